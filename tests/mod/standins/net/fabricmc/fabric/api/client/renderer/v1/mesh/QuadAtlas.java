package net.fabricmc.fabric.api.client.renderer.v1.mesh;

import dev.bricktrace.host.Pack;
import net.minecraft.resources.Identifier;

public enum QuadAtlas {
    BLOCK;

    public Identifier getTextureLocation() {
        return Pack.ATLAS;
    }
}
