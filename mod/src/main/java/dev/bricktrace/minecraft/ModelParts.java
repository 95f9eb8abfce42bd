package dev.bricktrace.minecraft;

import com.mojang.blaze3d.vertex.PoseStack;
import dev.bricktrace.core.EntityMaterial;
import dev.bricktrace.core.EntityQuads;
import dev.bricktrace.core.RigidPart;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import net.minecraft.client.model.geom.ModelPart;
import org.jspecify.annotations.Nullable;

/** Reads the game's models as rigid parts in poses, which is far less work in each frame than taking their vertices. */
final class ModelParts {
    /** For mods that make new models without end. */
    private static final int MAX_MODELS = 4096;

    /** Gives a part's quads what they must have, and is never shown. */
    private static final EntitySprites.Source NO_TEXTURE =
            new EntitySprites.Source(new EntitySprites.Packed(null, null), null);

    private final Map<ModelPart, Optional<Node>> trees = new IdentityHashMap<>();

    private record Node(ModelPart part, @Nullable RigidPart shape, Node[] children) {}

    /** Returns false, and adds nothing, for a model whose parts a mod draws in its own way. */
    boolean add(ModelPart root, PoseStack pose, EntityQuads quads, EntityMaterial material, int argb) {
        Optional<Node> tree = trees.get(root);
        if (tree == null) {
            if (trees.size() == MAX_MODELS) {
                trees.clear();
            }
            trees.put(root, Optional.empty());
            Feature.RIGID_PARTS.run(() -> trees.put(root, Optional.ofNullable(read(root))));
            tree = trees.get(root);
        }
        if (tree.isPresent()) {
            add(tree.get(), pose, quads, material, argb);
        }
        return tree.isPresent();
    }

    private static void add(Node node, PoseStack pose, EntityQuads quads, EntityMaterial material, int argb) {
        if (!node.part.visible || node.shape == null && node.children.length == 0) {
            return;
        }
        pose.pushPose();
        node.part.translateAndRotate(pose);
        if (node.shape != null && !node.part.skipDraw) {
            quads.part(node.shape, pose.last().pose(), material, argb);
        }
        for (Node child : node.children) {
            add(child, pose, quads, material, argb);
        }
        pose.popPose();
    }

    private static @Nullable Node read(ModelPart part) {
        if (part.getClass() != ModelPart.class) {
            return null;
        }
        EntityQuads local = new EntityQuads();
        QuadWriter writer = new QuadWriter(local, NO_TEXTURE, Shade.plain(Shade.NEVER));
        for (Object cube : PrivateField.read(part, "cubes", List.class)) {
            ((ModelPart.Cube) cube).compile(new PoseStack().last(), writer, 0, 0, -1);
        }
        Map<?, ?> children = PrivateField.read(part, "children", Map.class);
        Node[] nodes =
                children.values().stream().map(child -> read((ModelPart) child)).toArray(Node[]::new);
        boolean whole = writer.finish() && Stream.of(nodes).allMatch(Objects::nonNull);
        return whole ? new Node(part, local.isEmpty() ? null : new RigidPart(local), nodes) : null;
    }
}
