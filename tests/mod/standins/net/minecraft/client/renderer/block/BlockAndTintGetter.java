package net.minecraft.client.renderer.block;

import net.minecraft.core.BlockPos;
import net.minecraft.world.level.ColorResolver;

public interface BlockAndTintGetter {
    BlockAndTintGetter EMPTY = (_, _) -> -1;

    int getBlockTint(BlockPos position, ColorResolver resolver);
}
