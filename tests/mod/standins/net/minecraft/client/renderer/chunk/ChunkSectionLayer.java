package net.minecraft.client.renderer.chunk;

public enum ChunkSectionLayer {
    SOLID,
    CUTOUT,
    TRANSLUCENT
}
