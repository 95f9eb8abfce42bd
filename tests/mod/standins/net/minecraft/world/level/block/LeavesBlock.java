package net.minecraft.world.level.block;

import dev.bricktrace.host.Look;

public class LeavesBlock extends Block {
    public LeavesBlock(Look look) {
        super(look);
    }
}
