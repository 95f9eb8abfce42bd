package dev.bricktrace.minecraft;

import dev.bricktrace.bridge.Material;
import dev.bricktrace.bridge.SectionBuffer;
import dev.bricktrace.core.GameLevel;
import dev.bricktrace.core.Sprite;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.renderer.BiomeColors;
import net.minecraft.world.level.biome.Biome;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.level.chunk.LevelChunkSection;
import net.minecraft.world.level.chunk.status.ChunkStatus;
import org.jspecify.annotations.Nullable;

/** The client's level, with the models that were loaded when this was created. */
final class MinecraftLevel implements GameLevel<BlockState> {
    private final ClientLevel level;
    private final BlockModels models;

    MinecraftLevel(Minecraft minecraft) {
        level = minecraft.level;
        models = new BlockModels(minecraft);
    }

    boolean isCurrent(Minecraft minecraft) {
        return level == minecraft.level && models.areCurrent(minecraft);
    }

    private @Nullable LevelChunk chunk(int x, int z) {
        return level.getChunkSource().getChunk(x, z, ChunkStatus.FULL, false);
    }

    @Override
    public boolean isLoaded(int chunkX, int chunkZ) {
        return chunk(chunkX, chunkZ) != null;
    }

    @Override
    public List<Section<BlockState>> copyColumn(int chunkX, int chunkZ) {
        LevelChunk chunk = chunk(chunkX, chunkZ);
        if (chunk == null) {
            return List.of();
        }
        ColumnColors colors = new ColumnColors(chunkX, chunkZ);
        List<Section<BlockState>> copies = new ArrayList<>();
        for (LevelChunkSection section : chunk.getSections()) {
            copies.add(new Copy(chunk.getSectionYFromSectionIndex(copies.size()), section.copy(), colors));
        }
        return copies;
    }

    @Override
    public Material describe(BlockState state, ToIntFunction<Sprite> textures) {
        return models.describe(state, textures);
    }

    private record Copy(int y, LevelChunkSection section, ColumnColors colors) implements Section<BlockState> {
        @Override
        public boolean isEmpty() {
            return section.hasOnlyAir();
        }

        @Override
        public BlockState block(int x, int y, int z) {
            return section.getBlockState(x, y, z);
        }

        @Override
        public SectionBuffer.BiomeColors biome(int x, int y, int z) {
            return colors.of(section.getNoiseBiome(x, y, z).value(), x, z);
        }
    }

    /** Colours depend on the biome and, in swamps, on X and Z, so a cell mostly has those of the one below it. */
    private static final class ColumnColors {
        private final int chunkX;
        private final int chunkZ;
        private final Biome[] biomes = new Biome[16];
        private final SectionBuffer.BiomeColors[] colors = new SectionBuffer.BiomeColors[16];

        ColumnColors(int chunkX, int chunkZ) {
            this.chunkX = chunkX;
            this.chunkZ = chunkZ;
        }

        SectionBuffer.BiomeColors of(Biome biome, int cellX, int cellZ) {
            int cell = cellZ * 4 + cellX;
            if (biomes[cell] != biome) {
                double x = chunkX * 16 + cellX * 4 + 2;
                double z = chunkZ * 16 + cellZ * 4 + 2;
                biomes[cell] = biome;
                colors[cell] = new SectionBuffer.BiomeColors(
                        BiomeColors.GRASS_COLOR_RESOLVER.getColor(biome, x, z),
                        BiomeColors.FOLIAGE_COLOR_RESOLVER.getColor(biome, x, z),
                        BiomeColors.DRY_FOLIAGE_COLOR_RESOLVER.getColor(biome, x, z),
                        BiomeColors.WATER_COLOR_RESOLVER.getColor(biome, x, z));
            }
            return colors[cell];
        }
    }
}
