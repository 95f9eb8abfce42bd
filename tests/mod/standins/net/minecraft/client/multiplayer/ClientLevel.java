package net.minecraft.client.multiplayer;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.chunk.LevelChunk;

public final class ClientLevel extends Level {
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
}
