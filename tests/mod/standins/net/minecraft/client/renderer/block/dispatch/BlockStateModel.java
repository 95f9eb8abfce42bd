package net.minecraft.client.renderer.block.dispatch;

import java.util.List;
import net.fabricmc.fabric.api.client.renderer.v1.model.FabricBlockStateModel;
import net.minecraft.util.RandomSource;

public interface BlockStateModel extends FabricBlockStateModel {
    void collectParts(RandomSource random, List<BlockStateModelPart> parts);
}
