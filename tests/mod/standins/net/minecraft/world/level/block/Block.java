package net.minecraft.world.level.block;

import dev.bricktrace.host.Look;
import net.minecraft.world.level.block.state.BlockState;

public class Block {
    public final Look look;
    private BlockState defaultState;

    public Block(Look look) {
        this.look = look;
    }

    public synchronized BlockState defaultBlockState() {
        if (defaultState == null) {
            defaultState = new BlockState(this, 0);
        }
        return defaultState;
    }
}
