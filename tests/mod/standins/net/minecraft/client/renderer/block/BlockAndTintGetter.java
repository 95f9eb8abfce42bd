package net.minecraft.client.renderer.block;

import dev.bricktrace.host.Blocks;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.ColorResolver;
import net.minecraft.world.level.block.state.BlockState;

public interface BlockAndTintGetter {
    BlockAndTintGetter EMPTY = (_, _) -> -1;

    int getBlockTint(BlockPos position, ColorResolver resolver);

    default BlockState getBlockState(BlockPos position) {
        return Blocks.AIR;
    }
}
