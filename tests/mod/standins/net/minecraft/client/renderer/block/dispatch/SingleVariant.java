package net.minecraft.client.renderer.block.dispatch;

import java.util.List;
import net.minecraft.util.RandomSource;

/** Stands for all of the game's own kinds of model. */
public record SingleVariant(BlockStateModel parts) implements BlockStateModel {
    @Override
    public void collectParts(RandomSource random, List<BlockStateModelPart> out) {
        parts.collectParts(random, out);
    }
}
