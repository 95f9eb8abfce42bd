package dev.bricktrace.core;

import dev.bricktrace.bridge.MeshBuffer;
import dev.bricktrace.bridge.Renderer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The meshes of rigid parts: one for each finish, colour and layer in which a part is seen. */
final class PartMeshes {
    /** Each is a BLAS to build. A part that has to wait goes with the loose quads meanwhile. */
    private static final int NEW_MESHES_PER_FRAME = 32;

    private static final int MAX_MESHES = 4096;
    private static final int FRAMES_BETWEEN_SWEEPS = 600;

    private final Renderer renderer;
    private final Map<RigidPart, List<Variant>> variants = new IdentityHashMap<>();
    private final MeshBuffer buffer = new MeshBuffer();
    private int meshCount;
    private int buildsLeft;
    private long frame;

    private static final class Variant {
        int finish;
        int color;
        int layer;
        int mesh;
        long lastSeen;
    }

    PartMeshes(Renderer renderer) {
        this.renderer = renderer;
    }

    void nextFrame() {
        buildsLeft = NEW_MESHES_PER_FRAME;
        if (++frame % FRAMES_BETWEEN_SWEEPS == 0) {
            variants.values().forEach(list -> list.removeIf(this::removeIfUnused));
            variants.values().removeIf(List::isEmpty);
        }
    }

    private boolean removeIfUnused(Variant variant) {
        boolean unused = variant.lastSeen < frame - FRAMES_BETWEEN_SWEEPS;
        if (unused && variant.mesh != 0) {
            renderer.removeMesh(variant.mesh);
            meshCount--;
        }
        return unused;
    }

    /** Returns 0 if there is none yet. One is made only for a look that lasts, which a fading colour does not. */
    int of(RigidPart part, int finish, int color, int layer) {
        List<Variant> list = variants.get(part);
        if (list == null) {
            list = new ArrayList<>();
            variants.put(part, list);
        }
        Variant spare = null;
        for (int i = 0; i < list.size(); i++) {
            Variant variant = list.get(i);
            if (variant.finish == finish && variant.color == color && variant.layer == layer) {
                if (variant.mesh == 0 && variant.lastSeen < frame && buildsLeft > 0 && meshCount < MAX_MESHES) {
                    variant.mesh = build(part.quads, variant);
                }
                variant.lastSeen = frame;
                return variant.mesh;
            }
            spare = variant.mesh == 0 && variant.lastSeen < frame - 1 ? variant : spare;
        }
        if (spare == null) {
            spare = new Variant();
            list.add(spare);
        }
        spare.finish = finish;
        spare.color = color;
        spare.layer = layer;
        spare.lastSeen = frame;
        return 0;
    }

    private int build(EntityQuads quads, Variant variant) {
        float[] positions = quads.lifted(variant.layer);
        float[] still = new float[positions.length];
        buffer.clear();
        for (int quad = 0; quad < quads.quadCount(); quad++) {
            buffer.addQuad(positions, quads.uvs, still, quad, variant.finish, variant.color);
        }
        buildsLeft--;
        meshCount++;
        return renderer.setMesh(0, buffer);
    }
}
