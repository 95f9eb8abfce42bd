package net.minecraft.world.level.material;

public enum FogType {
    LAVA,
    WATER,
    POWDER_SNOW,
    ATMOSPHERIC,
    NONE
}
