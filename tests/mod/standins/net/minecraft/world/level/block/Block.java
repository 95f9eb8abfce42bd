package net.minecraft.world.level.block;

import dev.bricktrace.host.BlockAssets;
import net.minecraft.world.level.block.state.BlockState;

public class Block {
    public final BlockAssets assets;
    private BlockState defaultState;

    public Block(BlockAssets assets) {
        this.assets = assets;
    }

    public synchronized BlockState defaultBlockState() {
        if (defaultState == null) {
            defaultState = new BlockState(this, 0);
        }
        return defaultState;
    }
}
