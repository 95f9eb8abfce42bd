package net.minecraft.client.model;

import com.mojang.blaze3d.vertex.PoseStack;
import com.mojang.blaze3d.vertex.VertexConsumer;
import net.minecraft.client.model.geom.ModelPart;

public abstract class Model<S> {
    private final ModelPart root;

    protected Model(ModelPart root) {
        this.root = root;
    }

    public abstract void setupAnim(S state);

    public final ModelPart root() {
        return root;
    }

    public final void renderToBuffer(PoseStack pose, VertexConsumer vertices, int light, int overlay, int tint) {
        root.render(pose, vertices, light, overlay, tint);
    }
}
