package net.minecraft.client.multiplayer;

import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.chunk.LevelChunk;

public final class ClientLevel extends Level {
    private final ClientChunkCache chunks;

    public ClientLevel(int viewDistance) {
        chunks = new ClientChunkCache(this, viewDistance + 3);
    }

    public ClientChunkCache getChunkSource() {
        return chunks;
    }

    public void onChunkLoaded(ChunkPos position) {}

    public void unload(LevelChunk chunk) {}
}
