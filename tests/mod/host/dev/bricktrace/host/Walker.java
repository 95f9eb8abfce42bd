package dev.bricktrace.host;

import com.mojang.blaze3d.vertex.PoseStack;
import com.mojang.blaze3d.vertex.VertexConsumer;
import net.minecraft.client.model.Model;
import net.minecraft.client.renderer.rendertype.RenderType;
import net.minecraft.resources.Identifier;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** A figure of six boxes, two blocks tall, like most of the game's. Its state is how far its limbs swing. */
public final class Walker extends Model<Float> {
    /** The middle and the size of each box in sixteenths, and which way it swings. */
    private static final int[][] BOXES = {
        {0, 28, 0, 8, 8, 8, 0},
        {0, 18, 0, 8, 12, 4, 0},
        {-6, 18, 0, 4, 12, 4, 1},
        {6, 18, 0, 4, 12, 4, -1},
        {-2, 6, 0, 4, 12, 4, -1},
        {2, 6, 0, 4, 12, 4, 1}
    };

    private float swing;

    /** With a texture from the pack. */
    public static RenderType type(String name, String texture) {
        return new RenderType(name, new Identifier("minecraft", "textures/entity/" + texture + ".png"));
    }

    public static Appearance wearing(RenderType type) {
        return (pose, collector) -> collector.submitModel(new Walker(), 0f, pose, type);
    }

    @Override
    public void setupAnim(Float state) {
        swing = state;
    }

    @Override
    public void renderToBuffer(PoseStack pose, VertexConsumer vertices, int light, int overlay, int tint) {
        for (int[] box : BOXES) {
            Matrix4f matrix = new Matrix4f(pose.last().pose())
                    .scale(1 / 16f)
                    .translate(box[0], box[1] + box[4] / 2f, box[2])
                    .rotateX(swing * box[6])
                    .scale(box[3] / 2f, box[4] / 2f, box[5] / 2f)
                    .translate(0, -1, 0);
            cube(matrix, vertices, tint);
        }
    }

    /** From -1 to 1, with the whole texture on each face. */
    public static void cube(Matrix4f matrix, VertexConsumer vertices, int tint) {
        Vector3f at = new Vector3f();
        for (int i = 0; i < 24; i++) {
            int axis = i / 8;
            int side = i / 4 % 2 * 2 - 1;
            int u = (i + 1) / 2 % 2;
            int v = i / 2 % 2;
            at.setComponent(axis, side)
                    .setComponent((axis + 1) % 3, (2 * u - 1) * side)
                    .setComponent((axis + 2) % 3, 2 * v - 1);
            matrix.transformPosition(at);
            vertices.addVertex(at.x, at.y, at.z).setColor(tint).setUv(u, v).setNormal(0, 1, 0);
        }
    }
}
