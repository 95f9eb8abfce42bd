package net.minecraft.world.level.biome;

import net.minecraft.core.BlockPos;

public record Biome(int grass, int foliage, int dryFoliage, int water, Precipitation precipitation) {
    public enum Precipitation {
        NONE,
        RAIN,
        SNOW
    }

    public Biome(int grass, int foliage, int dryFoliage, int water) {
        this(grass, foliage, dryFoliage, water, Precipitation.RAIN);
    }

    public Precipitation getPrecipitationAt(BlockPos position, int seaLevel) {
        return precipitation;
    }
}
