package net.minecraft.client.color.block;

import net.minecraft.client.renderer.block.BlockAndTintGetter;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.block.state.BlockState;

public interface BlockTintSource {
    int colorInWorld(BlockState state, BlockAndTintGetter level, BlockPos position);
}
