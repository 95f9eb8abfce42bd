package net.minecraft.world.level.block;

import dev.bricktrace.host.BlockAssets;

public class VegetationBlock extends Block {
    public VegetationBlock(BlockAssets assets) {
        super(assets);
    }
}
