package net.minecraft.world.level.biome;

public record BiomeManager(long biomeZoomSeed) {}
