package net.minecraft.client.renderer.texture;

public record TextureAtlasSprite(SpriteContents contents, float getU0, float getV0, float getU1, float getV1) {}
