package dev.bricktrace.bridge;

import java.nio.ByteBuffer;

/** Flat-shaded quads, as arrays of {@code bt_vertex} and {@code bt_triangle}. It grows as needed. */
public final class MeshBuffer {
    private static final int VERTEX_BYTES = 44;
    private static final int QUAD_TRIANGLE_BYTES = 2 * 20;
    private static final int FIRST_QUADS = 256;

    ByteBuffer vertices = Wire.allocate(FIRST_QUADS * 4 * VERTEX_BYTES);
    ByteBuffer triangles = Wire.allocate(FIRST_QUADS * QUAD_TRIANGLE_BYTES);

    public int quadCount() {
        return triangles.position() / QUAD_TRIANGLE_BYTES;
    }

    public void clear() {
        vertices.clear();
        triangles.clear();
    }

    /**
     * Adds quad number {@code quad} of arrays that hold four corners for each.
     *
     * @param motions where each corner was in the last frame, less where it is
     */
    public void addQuad(float[] positions, float[] uvs, float[] motions, int quad, int finish, int argb) {
        if (!triangles.hasRemaining()) {
            vertices = doubled(vertices);
            triangles = doubled(triangles);
        }
        int first = 4 * quadCount();
        for (int corner = 4 * quad; corner < 4 * quad + 4; corner++) {
            putVector(positions, 3 * corner);
            vertices.putFloat(0).putFloat(0).putFloat(0);
            vertices.putFloat(uvs[2 * corner]).putFloat(uvs[2 * corner + 1]);
            putVector(motions, 3 * corner);
        }
        for (int second = first + 1; second <= first + 2; second++) {
            triangles
                    .putInt(first)
                    .putInt(second)
                    .putInt(second + 1)
                    .putInt(finish)
                    .putInt(argb);
        }
    }

    private void putVector(float[] values, int at) {
        vertices.putFloat(values[at]).putFloat(values[at + 1]).putFloat(values[at + 2]);
    }

    private static ByteBuffer doubled(ByteBuffer full) {
        return Wire.allocate(2 * full.capacity()).put(full.flip());
    }
}
