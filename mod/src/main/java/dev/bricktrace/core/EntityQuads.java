package dev.bricktrace.core;

import dev.bricktrace.bridge.InstanceBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/**
 * What one entity, block entity or cloud of particles looks like, relative to the camera: loose quads, and rigid parts
 * in their poses. One object serves for each in turn.
 */
public final class EntityQuads {
    /** The game draws clothes and markings in the plane of the skin, later. A ray needs them to be in front. */
    private static final float LAYER_GAP = 1f / 1024;

    /** A banner's pole, bar, cloth and dye, and 16 patterns. */
    private static final int MAX_LIFTED_LAYERS = 20;
    /** Blocks from the camera. */
    private static final float MAX_COORDINATE = 4096;

    float[] positions = new float[12 * 8];
    float[] uvs = new float[8 * 8];
    int[] colors = new int[8];
    /** One for each quad. */
    final List<EntityMaterial> materials = new ArrayList<>();

    final List<Part> parts = new ArrayList<>();
    /** One for each part, in the form of {@link InstanceBuffer}. */
    float[] poses = new float[0];
    /** Its quads come and go one by one, as particles do. */
    boolean scattered;

    private final Vector3f normal = new Vector3f();
    private int corners;
    private int firstLayer;
    private int layer;
    private int layersUsed;

    record Part(RigidPart shape, EntityMaterial material, int color, int layer) {}

    public void clear() {
        materials.clear();
        parts.clear();
        scattered = false;
        corners = 0;
        firstLayer = 0;
        layer = 0;
        layersUsed = 0;
    }

    /** Of loose quads. */
    public int quadCount() {
        return materials.size();
    }

    public int partCount() {
        return parts.size();
    }

    public boolean isEmpty() {
        return materials.isEmpty() && parts.isEmpty();
    }

    public void markScattered() {
        scattered = true;
    }

    /** Puts what comes from here on over what came so far. A quad that lacks corners is dropped. */
    public void nextLayer() {
        corners = 4 * quadCount();
        firstLayer = layersUsed;
        useSublayer(0);
    }

    /** Orders the quads within a layer, such as a potion's liquid and its bottle. */
    public void useSublayer(int index) {
        layer = Math.min(firstLayer + index, MAX_LIFTED_LAYERS);
    }

    /** Gives a glint to the quads and the parts from these on. */
    public void addGlint(int firstQuad, int firstPart) {
        materials.subList(firstQuad, quadCount()).replaceAll(EntityMaterial::glinting);
        parts.subList(firstPart, partCount())
                .replaceAll(part -> new Part(part.shape, part.material.glinting(), part.color, part.layer));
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
                lift(positions, 12 * quadCount(), layer);
            }
            layersUsed = Math.max(layersUsed, layer + 1);
            colors[quadCount()] = argb;
            materials.add(material);
        }
    }

    /** A part that its pose flattens is left out: the game hides parts by scaling them to nothing. */
    public void part(RigidPart shape, Matrix4f pose, EntityMaterial material, int argb) {
        int at = InstanceBuffer.POSE_FLOATS * partCount();
        if (at == poses.length) {
            poses = Arrays.copyOf(poses, 2 * at + InstanceBuffer.POSE_FLOATS);
        }
        writePose(pose, poses, at);
        float size = magnitude(pose.m00(), pose.m01(), pose.m02())
                + magnitude(pose.m10(), pose.m11(), pose.m12())
                + magnitude(pose.m20(), pose.m21(), pose.m22());
        if (!(size + magnitude(pose.m30(), pose.m31(), pose.m32()) < MAX_COORDINATE)) {
            throw new IllegalArgumentException("a part's pose is out of range");
        }
        if (Math.abs(pose.determinant3x3()) > 1e-7f * (1 + size * size)) {
            layersUsed = Math.max(layersUsed, layer + 1);
            parts.add(new Part(shape, material, argb, layer));
        }
    }

    private static float magnitude(float x, float y, float z) {
        return Math.abs(x) + Math.abs(y) + Math.abs(z);
    }

    static void writePose(Matrix4f pose, float[] out, int at) {
        out[at] = pose.m00();
        out[at + 1] = pose.m10();
        out[at + 2] = pose.m20();
        out[at + 3] = pose.m30();
        out[at + 4] = pose.m01();
        out[at + 5] = pose.m11();
        out[at + 6] = pose.m21();
        out[at + 7] = pose.m31();
        out[at + 8] = pose.m02();
        out[at + 9] = pose.m12();
        out[at + 10] = pose.m22();
        out[at + 11] = pose.m32();
    }

    /** The positions as they would be in this layer. */
    float[] lifted(int layers) {
        float[] copy = Arrays.copyOf(positions, 12 * quadCount());
        for (int at = 0; layers > 0 && at < copy.length; at += 12) {
            lift(copy, at, layers);
        }
        return copy;
    }

    private void lift(float[] p, int at, int layers) {
        normal.set(p[at + 6] - p[at], p[at + 7] - p[at + 1], p[at + 8] - p[at + 2])
                .cross(p[at + 9] - p[at + 3], p[at + 10] - p[at + 4], p[at + 11] - p[at + 5])
                .normalize(layers * LAYER_GAP);
        if (normal.isFinite()) {
            for (int i = 0; i < 12; i++) {
                p[at + i] += normal.get(i % 3);
            }
        }
    }
}
