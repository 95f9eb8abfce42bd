package net.minecraft.client.renderer.texture;

import com.mojang.blaze3d.vertex.VertexConsumer;

public record TextureAtlasSprite(SpriteContents contents, float getU0, float getV0, float getU1, float getV1)
        implements UvMapping {
    @Override
    public VertexConsumer wrap(VertexConsumer vertices) {
        throw new AssertionError("the mod has no atlas to map coordinates into");
    }
}
