package net.minecraft.client.renderer;

import net.minecraft.world.level.ColorResolver;

public class BiomeColors {
    public static final ColorResolver GRASS_COLOR_RESOLVER = (biome, _, _) -> biome.grass();
    public static final ColorResolver FOLIAGE_COLOR_RESOLVER = (biome, _, _) -> biome.foliage();
    public static final ColorResolver DRY_FOLIAGE_COLOR_RESOLVER = (biome, _, _) -> biome.dryFoliage();
    public static final ColorResolver WATER_COLOR_RESOLVER = (biome, _, _) -> biome.water();
}
