package net.minecraft.world.level.block;

public enum Rotation {
    CLOCKWISE_180
}
