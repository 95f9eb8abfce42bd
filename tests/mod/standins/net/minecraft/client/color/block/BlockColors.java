package net.minecraft.client.color.block;

import net.minecraft.world.level.block.state.BlockState;

public class BlockColors {
    public BlockTintSource getTintSource(BlockState state, int layer) {
        return layer == 0 ? state.getBlock().assets.tint() : null;
    }
}
