package net.minecraft.world.level.chunk.status;

public class ChunkStatus {
    public static final ChunkStatus FULL = new ChunkStatus();
}
