package net.minecraft.client.renderer.texture;

import com.mojang.blaze3d.vertex.VertexConsumer;

public record TextureAtlasSprite(SpriteContents contents, float getU0, float getV0, float getU1, float getV1)
        implements UvMapping {
    public float getU(float share) {
        return getU0 + share * (getU1 - getU0);
    }

    public float getV(float share) {
        return getV0 + share * (getV1 - getV0);
    }

    @Override
    public VertexConsumer wrap(VertexConsumer vertices) {
        throw new AssertionError("the mod has no atlas to map coordinates into");
    }
}
