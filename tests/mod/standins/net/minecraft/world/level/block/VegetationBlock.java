package net.minecraft.world.level.block;

import dev.bricktrace.host.Look;

public class VegetationBlock extends Block {
    public VegetationBlock(Look look) {
        super(look);
    }
}
