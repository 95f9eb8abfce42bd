package net.minecraft.client.model;

import com.mojang.blaze3d.vertex.PoseStack;
import com.mojang.blaze3d.vertex.VertexConsumer;

public abstract class Model<S> {
    public abstract void setupAnim(S state);

    public abstract void renderToBuffer(PoseStack pose, VertexConsumer vertices, int light, int overlay, int tint);
}
