package net.minecraft.client.renderer.block.dispatch;

import java.util.List;
import net.minecraft.util.RandomSource;

public interface BlockStateModel {
    void collectParts(RandomSource random, List<BlockStateModelPart> parts);
}
