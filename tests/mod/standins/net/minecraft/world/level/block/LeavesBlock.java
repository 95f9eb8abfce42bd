package net.minecraft.world.level.block;

import dev.bricktrace.host.BlockAssets;

public class LeavesBlock extends Block {
    public LeavesBlock(BlockAssets assets) {
        super(assets);
    }
}
