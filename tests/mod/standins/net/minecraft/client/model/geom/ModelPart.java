package net.minecraft.client.model.geom;

import com.mojang.blaze3d.vertex.PoseStack;
import com.mojang.blaze3d.vertex.VertexConsumer;
import dev.bricktrace.host.Walker;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4f;
import org.joml.Quaternionf;

/** Lengths are in sixteenths of a block. */
public class ModelPart {
    public float x;
    public float y;
    public float pitch;
    public float scale = 1;
    public boolean visible = true;
    public boolean skipDraw;

    private final List<Cube> cubes;
    private final Map<String, ModelPart> children;

    /** It hangs from the middle of its top. */
    public record Cube(float width, float height, float depth) {
        public void compile(PoseStack.Pose pose, VertexConsumer vertices, int light, int overlay, int tint) {
            Walker.cube(
                    new Matrix4f(pose.pose())
                            .scale(width / 32, height / 32, depth / 32)
                            .translate(0, -1, 0),
                    vertices,
                    tint,
                    light);
        }
    }

    public ModelPart(List<Cube> cubes, Map<String, ModelPart> children) {
        this.cubes = cubes;
        this.children = children;
    }

    public void translateAndRotate(PoseStack pose) {
        pose.translate(x / 16, y / 16, 0);
        if (pitch != 0) {
            pose.rotate(new Quaternionf().rotationZYX(0, 0, pitch));
        }
        if (scale != 1) {
            pose.last().pose().scale(scale);
        }
    }

    public void render(PoseStack pose, VertexConsumer vertices, int light, int overlay, int tint) {
        if (visible) {
            pose.pushPose();
            translateAndRotate(pose);
            if (!skipDraw) {
                cubes.forEach(cube -> cube.compile(pose.last(), vertices, light, overlay, tint));
            }
            children.values().forEach(child -> child.render(pose, vertices, light, overlay, tint));
            pose.popPose();
        }
    }
}
