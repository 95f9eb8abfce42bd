package dev.bricktrace.host;

import com.mojang.blaze3d.vertex.VertexConsumer;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.minecraft.client.model.Model;
import net.minecraft.client.model.geom.ModelPart;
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

    /** As in the game, every entity of a kind shares one model. */
    public static final Walker MODEL = new Walker(ModelPart::new);

    private final List<ModelPart> limbs;

    /** A mod may bring its own kind of part. */
    public Walker(BiFunction<List<ModelPart.Cube>, Map<String, ModelPart>, ModelPart> newPart) {
        this(Stream.of(BOXES)
                .map(box -> {
                    ModelPart limb = newPart.apply(List.of(new ModelPart.Cube(box[3], box[4], box[5])), Map.of());
                    limb.x = box[0];
                    limb.y = box[1] + box[4] / 2f;
                    return limb;
                })
                .toList());
    }

    private Walker(List<ModelPart> limbs) {
        super(new ModelPart(
                List.of(),
                limbs.stream().collect(Collectors.toMap(limb -> "limb" + limbs.indexOf(limb), limb -> limb))));
        this.limbs = limbs;
    }

    public ModelPart head() {
        return limbs.getFirst();
    }

    /** With a texture from the pack. */
    public static RenderType type(String name, String texture) {
        return new RenderType(name, new Identifier("minecraft", "textures/entity/" + texture + ".png"));
    }

    public static Appearance wearing(RenderType type) {
        return (pose, collector) -> collector.submitModel(MODEL, 0f, pose, type);
    }

    @Override
    public void setupAnim(Float state) {
        for (int i = 0; i < BOXES.length; i++) {
            limbs.get(i).pitch = state * BOXES[i][6];
        }
    }

    /** From -1 to 1, with the whole texture on each face. */
    public static void cube(Matrix4f matrix, VertexConsumer vertices, int tint, int light) {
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
            vertices.addVertex(at.x, at.y, at.z)
                    .setColor(tint)
                    .setUv(u, v)
                    .setUv2(light, 0)
                    .setNormal(0, 1, 0);
        }
    }
}
