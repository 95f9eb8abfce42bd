package net.minecraft.client.renderer.block;

import dev.bricktrace.host.Pack;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.ColorResolver;
import net.minecraft.world.level.block.state.BlockState;

public class MovingBlockRenderState implements BlockAndTintGetter {
    public BlockPos randomSeedPos = BlockPos.ZERO;
    public BlockPos blockPos = BlockPos.ZERO;
    public BlockState blockState;

    @Override
    public int getBlockTint(BlockPos position, ColorResolver resolver) {
        return resolver.getColor(Pack.PLAINS, position.getX(), position.getZ());
    }
}
