package net.caffeinemc.mods.sodium.client.util;

import net.minecraft.client.renderer.chunk.ChunkSectionsToRender;

/** Draws without calling the game's methods. */
public class SodiumChunkSection extends ChunkSectionsToRender {
    @Override
    public void renderGroup(Runnable draw) {
        draw.run();
    }

    @Override
    public void renderOit(Runnable draw) {
        draw.run();
    }
}
