package net.minecraft.client.multiplayer;

import dev.bricktrace.host.Blocks;
import dev.bricktrace.host.Pack;
import dev.bricktrace.host.Terrain;
import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.renderer.block.BlockAndTintGetter;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Holder;
import net.minecraft.resources.Identifier;
import net.minecraft.resources.ResourceKey;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.ColorResolver;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.LightLayer;
import net.minecraft.world.level.biome.Biome;
import net.minecraft.world.level.biome.BiomeManager;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.level.chunk.LevelChunkSection;
import net.minecraft.world.level.chunk.status.ChunkStatus;
import net.minecraft.world.level.dimension.DimensionType;

public final class ClientLevel extends Level implements BlockAndTintGetter {
    public DimensionType.Skybox skybox;
    public int skyFlashTime;
    public long seed;
    public final List<Entity> entities = new ArrayList<>();
    public final List<BlockEntity> blockEntities = new ArrayList<>();

    private final ClientChunkCache chunks;

    public ClientLevel(int viewDistance) {
        chunks = new ClientChunkCache(this, viewDistance + 3);
    }

    public ClientChunkCache getChunkSource() {
        return chunks;
    }

    public Iterable<Entity> entitiesForRendering() {
        return entities;
    }

    public void onChunkLoaded(ChunkPos position) {}

    public void unload(LevelChunk chunk) {}

    public DimensionType dimensionType() {
        return new DimensionType(skybox);
    }

    private int getSkyFlashTime() {
        return skyFlashTime;
    }

    /** Null outside the loaded world. */
    public LevelChunkSection section(int x, int y, int z) {
        LevelChunk chunk = chunks.getChunk(x, z, ChunkStatus.FULL, false);
        int index = y - Terrain.LOWEST_SECTION;
        return chunk == null || index < 0 || index >= Terrain.SECTIONS ? null : chunk.getSections()[index];
    }

    @Override
    public BlockState getBlockState(BlockPos at) {
        LevelChunkSection section = section(at.getX() >> 4, at.getY() >> 4, at.getZ() >> 4);
        return section == null ? Blocks.AIR : section.getBlockState(at.getX() & 15, at.getY() & 15, at.getZ() & 15);
    }

    @Override
    public int getBlockTint(BlockPos position, ColorResolver resolver) {
        return -1;
    }

    public Holder<Biome> getBiome(BlockPos at) {
        LevelChunkSection section = section(at.getX() >> 4, at.getY() >> 4, at.getZ() >> 4);
        return section == null ? () -> Pack.PLAINS : section.getNoiseBiome(0, 0, 0);
    }

    public BiomeManager getBiomeManager() {
        return new BiomeManager(seed);
    }

    public ResourceKey<Level> dimension() {
        return new ResourceKey<>(new Identifier("minecraft", String.valueOf(skybox)));
    }

    public int getSeaLevel() {
        return 63;
    }

    /** Light does not spread here. */
    public int getBrightness(LightLayer layer, BlockPos position) {
        return getBlockState(position).getLightEmission();
    }
}
