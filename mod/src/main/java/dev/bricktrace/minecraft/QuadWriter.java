package dev.bricktrace.minecraft;

import com.mojang.blaze3d.vertex.VertexConsumer;
import dev.bricktrace.core.EntityMaterial;
import dev.bricktrace.core.EntityQuads;
import dev.bricktrace.core.Sprite;
import org.jspecify.annotations.Nullable;

/** Takes the vertices of one submission into an entity's quads. */
final class QuadWriter implements VertexConsumer {
    private final EntityQuads quads;
    private final EntitySprites.Source source;
    private final Shade shade;
    /** As in {@link EmittedQuad}. */
    private final float[] corners = new float[4 * EmittedQuad.CORNER_FLOATS];

    private @Nullable EntityMaterial material;
    private int at = -EmittedQuad.CORNER_FLOATS;
    private int color;
    private int blockLight;
    private boolean whole = true;

    QuadWriter(EntityQuads quads, EntitySprites.Source source, Shade shade) {
        this.quads = quads;
        this.source = source;
        this.shade = shade;
    }

    static int multiply(int first, int second) {
        if (first == -1 || second == -1) {
            return first & second;
        }
        int product = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            product |= (first >>> shift & 255) * (second >>> shift & 255) / 255 << shift;
        }
        return product;
    }

    /** Returns whether all that was written has become quads. */
    boolean finish() {
        flush();
        return whole && at < 0;
    }

    /** A vertex is complete only when the next begins. A quad has the colour and the light of its last. */
    private void flush() {
        if (at == 3 * EmittedQuad.CORNER_FLOATS) {
            at = -EmittedQuad.CORNER_FLOATS;
            add(corners, color, blockLight);
        }
    }

    /** Takes a whole quad, whose corners are as in {@link EmittedQuad}. */
    void add(float[] quad, int argb, int light) {
        AtlasSprites.Entry entry =
                source.atlas() == null ? null : source.atlas().find(quad);
        Sprite sprite = entry == null ? source.sprite() : entry.sprite();
        whole &= sprite != null;
        if (sprite == null || EntityMaterial.opacityOf(argb) == 0) {
            return;
        }
        EntityMaterial next = shade.material(sprite, argb, light);
        material = next.equals(material) ? material : next;
        int tinted = multiply(argb, shade.tint());
        for (int i = 0; i < quad.length; i += EmittedQuad.CORNER_FLOATS) {
            float u = entry == null ? quad[i + 3] : entry.localU(quad[i + 3]);
            float v = entry == null ? quad[i + 4] : entry.localV(quad[i + 4]);
            quads.corner(quad[i], quad[i + 1], quad[i + 2], u, v, material, tinted);
        }
    }

    @Override
    public VertexConsumer addVertex(float x, float y, float z) {
        flush();
        at += EmittedQuad.CORNER_FLOATS;
        corners[at] = x;
        corners[at + 1] = y;
        corners[at + 2] = z;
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
        corners[at + 3] = u;
        corners[at + 4] = v;
        return this;
    }

    @Override
    public VertexConsumer setUv1(int u, int v) {
        return this;
    }

    @Override
    public VertexConsumer setUv2(int block, int sky) {
        blockLight = block;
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
