package net.minecraft.client.multiplayer;

import dev.bricktrace.host.Stopwatch;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.level.chunk.status.ChunkStatus;

/** Like the game's, it holds a square around a centre, and says nothing of what a move of the centre leaves out. */
public class ClientChunkCache {
    public int centreX;
    public int centreZ;

    private final ClientLevel level;
    private final int radius;
    private final int side;
    private final LevelChunk[] chunks;

    ClientChunkCache(ClientLevel level, int radius) {
        this.level = level;
        this.radius = radius;
        side = 2 * radius + 1;
        chunks = new LevelChunk[side * side];
    }

    private int slot(int x, int z) {
        return Math.floorMod(x, side) * side + Math.floorMod(z, side);
    }

    public LevelChunk getChunk(int x, int z, ChunkStatus status, boolean create) {
        LevelChunk chunk = Math.max(Math.abs(x - centreX), Math.abs(z - centreZ)) <= radius ? chunks[slot(x, z)] : null;
        return chunk != null && chunk.getPos().x() == x && chunk.getPos().z() == z ? chunk : null;
    }

    public void receive(LevelChunk chunk) {
        int slot = slot(chunk.getPos().x(), chunk.getPos().z());
        LevelChunk replaced = chunks[slot];
        chunks[slot] = chunk;
        if (replaced != null) {
            Stopwatch.HOOKS.run(() -> level.unload(replaced));
        }
        Stopwatch.HOOKS.run(() -> level.onChunkLoaded(chunk.getPos()));
    }

    public void drop(int x, int z) {
        LevelChunk chunk = getChunk(x, z, ChunkStatus.FULL, false);
        if (chunk != null) {
            chunks[slot(x, z)] = null;
            Stopwatch.HOOKS.run(() -> level.unload(chunk));
        }
    }
}
