package net.minecraft.client.renderer.block.dispatch;

import java.util.List;
import net.minecraft.client.resources.model.geometry.BakedQuad;
import net.minecraft.core.Direction;

public interface BlockStateModelPart {
    List<BakedQuad> getQuads(Direction cull);
}
