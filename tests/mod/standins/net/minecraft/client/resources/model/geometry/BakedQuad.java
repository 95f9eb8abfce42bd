package net.minecraft.client.resources.model.geometry;

import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import org.joml.Vector3fc;

public record BakedQuad(Vector3fc[] positions, long[] uvs, MaterialInfo materialInfo) {
    public record MaterialInfo(TextureAtlasSprite sprite, int tintIndex, int lightEmission) {}

    public Vector3fc position(int corner) {
        return positions[corner];
    }

    public long packedUV(int corner) {
        return uvs[corner];
    }
}
