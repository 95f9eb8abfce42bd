package net.minecraft.client.renderer.chunk;

public class ChunkSectionsToRender {
    public void renderGroup(Runnable draw) {
        draw.run();
    }

    public void renderOit(Runnable draw) {
        draw.run();
    }
}
