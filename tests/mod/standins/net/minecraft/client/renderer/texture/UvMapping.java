package net.minecraft.client.renderer.texture;

import com.mojang.blaze3d.vertex.VertexConsumer;

public interface UvMapping {
    VertexConsumer wrap(VertexConsumer vertices);
}
