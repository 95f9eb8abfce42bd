package dev.bricktrace.minecraft;

import dev.bricktrace.bridge.Material;
import dev.bricktrace.bridge.SectionBuffer;
import dev.bricktrace.core.GameLevel;
import dev.bricktrace.core.PlacedModel;
import dev.bricktrace.core.Sprite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.renderer.BiomeColors;
import net.minecraft.client.renderer.block.BlockAndTintGetter;
import net.minecraft.client.renderer.chunk.RenderRegionCache;
import net.minecraft.core.BlockPos;
import net.minecraft.core.SectionPos;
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
    private final NearBlockEntities blockEntities;
    private final Climates climates = new Climates();

    private final @Nullable ModelApi api;
    private final Predicate<BlockState> isEmitted = state -> this.placed != null && this.placed.covers(state);
    private @Nullable PlacedModels placed;
    private @Nullable QuadCollector collector;
    private @Nullable String name;

    MinecraftLevel(Minecraft minecraft, @Nullable ModelApi api) {
        this.api = api;
        level = minecraft.level;
        models = new BlockModels(minecraft);
        blockEntities = new NearBlockEntities(level);
        if (api != null) {
            Feature.EMITTED_MODELS.run(() -> placed = new PlacedModels(api, models, minecraft));
        }
    }

    /** It remembers textures and models, so it lasts no longer than the resources do. */
    QuadCollector collector() {
        if (collector == null) {
            collector = new QuadCollector(api, isEmitted);
        }
        return collector;
    }

    NearBlockEntities blockEntities() {
        return blockEntities;
    }

    Climates climates() {
        return climates;
    }

    boolean isCurrent(Minecraft minecraft) {
        return level == minecraft.level && models.areCurrent(minecraft);
    }

    private @Nullable LevelChunk chunk(int x, int z) {
        return level.getChunkSource().getChunk(x, z, ChunkStatus.FULL, false);
    }

    @Override
    public Optional<String> name() {
        Feature.LEVEL_NAMES.run(
                () -> name = LevelNames.of(Minecraft.getInstance(), level).orElse(null));
        return Optional.ofNullable(name);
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
        List<Section<BlockState>> copies = new ArrayList<>(chunk.getSections().length);
        RenderRegionCache regions = null;
        for (LevelChunkSection section : chunk.getSections()) {
            int y = chunk.getSectionYFromSectionIndex(copies.size());
            Surroundings surroundings = null;
            if (placed != null && !section.hasOnlyAir() && section.maybeHas(isEmitted)) {
                regions = regions == null ? new RenderRegionCache() : regions;
                surroundings =
                        new Surroundings(placed, regions.createRegion(level, SectionPos.asLong(chunkX, y, chunkZ)));
            }
            copies.add(new Copy(y, section.copy(), colors, surroundings));
        }
        return copies;
    }

    @Override
    public Material describe(BlockState state, ToIntFunction<Sprite> textures) {
        return isEmitted.test(state) ? placed.alone(state).describe(textures) : models.describe(state, textures);
    }

    @Override
    public @Nullable Placed<BlockState> placedAt(int x, int y, int z) {
        if (placed == null) {
            return null;
        }
        BlockPos position = new BlockPos(x, y, z);
        BlockState state = level.getBlockState(position);
        PlacedModel model = placed.at(level, position, state);
        return model == null ? null : new Placed<>(state, model);
    }

    /** The game's own copy of a section with its neighbours, which is what a mod's models expect to be shown. */
    private record Surroundings(PlacedModels models, BlockAndTintGetter region) {}

    private record Copy(
            int y,
            LevelChunkSection section,
            ColumnColors colors,
            @Nullable Surroundings surroundings) implements Section<BlockState> {
        @Override
        public boolean hasPlacedModels() {
            return surroundings != null;
        }

        @Override
        public @Nullable PlacedModel placedModel(int x, int blockY, int z) {
            BlockPos position = new BlockPos(colors.chunkX * 16 + x, y * 16 + blockY, colors.chunkZ * 16 + z);
            return surroundings.models.at(surroundings.region, position, block(x, blockY, z));
        }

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
