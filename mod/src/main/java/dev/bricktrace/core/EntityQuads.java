package dev.bricktrace.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;

/** The quads of one entity or block entity, relative to the camera. One object serves for each in turn. */
public final class EntityQuads {
    /** The game draws clothes and markings in the plane of the skin, later. A ray needs them to be in front. */
    private static final float LAYER_GAP = 1f / 1024;

    private static final int MAX_LIFTED_LAYERS = 16;
    /** Blocks from the camera. */
    private static final float MAX_COORDINATE = 4096;

    float[] positions = new float[12 * 64];
    float[] uvs = new float[8 * 64];
    int[] colors = new int[64];
    /** One for each quad. */
    final List<EntityMaterial> materials = new ArrayList<>();

    private final Vector3f normal = new Vector3f();
    private int corners;
    private int firstLayer;
    private int layer;
    private int layersUsed;

    public void clear() {
        materials.clear();
        corners = 0;
        firstLayer = 0;
        layer = 0;
        layersUsed = 0;
    }

    public int quadCount() {
        return materials.size();
    }

    /** Puts the quads from here on over those so far. A quad that lacks corners is dropped. */
    public void nextLayer() {
        corners = 4 * quadCount();
        firstLayer = layersUsed;
        useSublayer(0);
    }

    /** Orders the quads within a layer, such as a potion's liquid and its bottle. */
    public void useSublayer(int index) {
        layer = Math.min(firstLayer + index, MAX_LIFTED_LAYERS);
    }

    /** Four corners, anticlockwise from the front, make a quad, which has the material and the colour of the last. */
    public void corner(float x, float y, float z, float u, float v, EntityMaterial material, int argb) {
        // Written so that NaN fails.
        if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(u) + Math.abs(v) < MAX_COORDINATE)) {
            throw new IllegalArgumentException("a vertex is out of range: " + x + ", " + y + ", " + z);
        }
        if (corners == 4 * colors.length) {
            positions = Arrays.copyOf(positions, 2 * positions.length);
            uvs = Arrays.copyOf(uvs, 2 * uvs.length);
            colors = Arrays.copyOf(colors, 2 * colors.length);
        }
        positions[3 * corners] = x;
        positions[3 * corners + 1] = y;
        positions[3 * corners + 2] = z;
        uvs[2 * corners] = u;
        uvs[2 * corners + 1] = v;
        if (++corners % 4 == 0) {
            if (layer > 0) {
                lift(12 * quadCount());
            }
            layersUsed = Math.max(layersUsed, layer + 1);
            colors[quadCount()] = argb;
            materials.add(material);
        }
    }

    private void lift(int at) {
        float[] p = positions;
        normal.set(p[at + 6] - p[at], p[at + 7] - p[at + 1], p[at + 8] - p[at + 2])
                .cross(p[at + 9] - p[at + 3], p[at + 10] - p[at + 4], p[at + 11] - p[at + 5])
                .normalize(layer * LAYER_GAP);
        if (normal.isFinite()) {
            for (int i = 0; i < 12; i++) {
                p[at + i] += normal.get(i % 3);
            }
        }
    }
}
