package net.caffeinemc.mods.sodium.client.render;

import net.minecraft.client.renderer.LevelRenderer;

/** Meshes without the game's occlusion graph. */
public class SodiumWorldRenderer {
    public void setupTerrain(LevelRenderer renderer) {
        renderer.buildMeshes();
    }

    public boolean isEntityVisible(LevelRenderer renderer) {
        return renderer.hasMeshes;
    }
}
