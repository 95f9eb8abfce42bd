package net.minecraft.client.renderer.block;

import dev.bricktrace.host.Blocks;
import net.minecraft.world.level.material.FluidState;

public record FluidStateModelSet(FluidModel water, FluidModel lava) {
    public FluidModel get(FluidState state) {
        return state.createLegacyBlock().getBlock() == Blocks.LAVA.getBlock() ? lava : water;
    }
}
