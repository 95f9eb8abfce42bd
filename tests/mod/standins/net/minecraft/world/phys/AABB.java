package net.minecraft.world.phys;

import net.minecraft.core.BlockPos;

public record AABB(BlockPos middle) {
    public AABB inflate(double by) {
        return this;
    }
}
