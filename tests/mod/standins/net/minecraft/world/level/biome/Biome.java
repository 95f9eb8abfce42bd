package net.minecraft.world.level.biome;

public record Biome(int grass, int foliage, int dryFoliage, int water) {}
