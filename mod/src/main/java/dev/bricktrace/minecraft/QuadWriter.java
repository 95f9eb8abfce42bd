package dev.bricktrace.minecraft;

import com.mojang.blaze3d.vertex.VertexConsumer;
import dev.bricktrace.core.EntityMaterial;
import dev.bricktrace.core.EntityQuads;

/** Takes the vertices of one model into a figure. */
final class QuadWriter implements VertexConsumer {
    private final EntityQuads quads;
    private final EntityMaterial material;
    private final int tint;
    private final float[] vertex = new float[5];
    private int color;
    private int count;
    private boolean faded;

    /** {@code tint} multiplies the vertices' colours. */
    QuadWriter(EntityQuads quads, EntityMaterial material, int tint) {
        this.quads = quads;
        this.material = material;
        this.tint = tint;
    }

    static int multiply(int first, int second) {
        int product = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            product |= (first >>> shift & 255) * (second >>> shift & 255) / 255 << shift;
        }
        return product;
    }

    /** Returns whether the figure has all that was written. A triangle's colour has no alpha, so it has no ghosts. */
    boolean finish() {
        flush();
        return !faded && count % 4 == 0;
    }

    /** A vertex is complete only when the next begins. */
    private void flush() {
        faded |= count > 0 && color >>> 24 != 255;
        if (count > 0 && !faded) {
            int argb = tint == -1 ? color : multiply(color, tint);
            quads.corner(vertex[0], vertex[1], vertex[2], vertex[3], vertex[4], material, argb);
        }
    }

    @Override
    public VertexConsumer addVertex(float x, float y, float z) {
        flush();
        count++;
        vertex[0] = x;
        vertex[1] = y;
        vertex[2] = z;
        color = -1;
        return this;
    }

    @Override
    public VertexConsumer setColor(int red, int green, int blue, int alpha) {
        return setColor(alpha << 24 | red << 16 | green << 8 | blue);
    }

    @Override
    public VertexConsumer setColor(int argb) {
        color = argb;
        return this;
    }

    @Override
    public VertexConsumer setUv(float u, float v) {
        vertex[3] = u;
        vertex[4] = v;
        return this;
    }

    @Override
    public VertexConsumer setUv1(int u, int v) {
        return this;
    }

    @Override
    public VertexConsumer setUv2(int u, int v) {
        return this;
    }

    @Override
    public VertexConsumer setUv3(float u, float v) {
        return this;
    }

    @Override
    public VertexConsumer setNormal(float x, float y, float z) {
        return this;
    }

    @Override
    public VertexConsumer setLineWidth(float width) {
        return this;
    }
}
