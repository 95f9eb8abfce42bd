package net.minecraft.client.resources.model.sprite;

import net.minecraft.client.renderer.texture.TextureAtlasSprite;

public final class Material {
    public record Baked(TextureAtlasSprite sprite) {}
}
