package dev.bricktrace.bridge;

import java.nio.ByteBuffer;
import java.util.List;

/** What a block looks like: {@code bt_material_desc}. */
public record Material(
        List<Variant> variants,
        boolean multipart,
        Offset offset,
        Surface surface,
        int lightLevel,
        int cullGroup,
        boolean solid,
        Fluid fluid,
        int cullSides) {
    public static final char AIR = 0;
    public static final char PLACEHOLDER = 1;
    public static final int MAX_VARIANTS = 256;

    /** With a cull group that counts on every side. */
    public Material(
            List<Variant> variants,
            boolean multipart,
            Offset offset,
            Surface surface,
            int lightLevel,
            int cullGroup,
            boolean solid,
            Fluid fluid) {
        this(variants, multipart, offset, surface, lightLevel, cullGroup, solid, fluid, 0);
    }

    /** The neighbour that can hide a quad. */
    public enum Side {
        NONE,
        WEST,
        EAST,
        DOWN,
        UP,
        NORTH,
        SOUTH
    }

    /** One of a biome's colours. */
    public enum Tint {
        NONE,
        GRASS,
        FOLIAGE,
        DRY_FOLIAGE,
        WATER
    }

    /** How light meets the block. */
    public enum Surface {
        MATTE,
        POLISHED,
        METAL,
        FOLIAGE,
        GLASS,
        ICE,
        FROSTED,
        STARFIELD;

        /** What the library gives a block of this name where the packs have no LabPBR maps. */
        public static Surface ofBlock(String name) {
            return values()[Natives.blockSurface(name)];
        }
    }

    /** Water can be seen through; lava is opaque, and glows. */
    public enum FluidKind {
        NONE,
        WATER,
        LAVA
    }

    /** What multiplies a texture: a fixed ARGB colour, and a biome's. */
    public record Paint(int color, Tint tint) {
        public static final Paint NONE = new Paint(-1, Tint.NONE);

        void write(ByteBuffer out) {
            // To the library a colour of 0 is white, so black needs its alpha.
            out.putInt(color | 0xff000000).putInt(tint.ordinal());
        }
    }

    /** How far a plant may stand from its place, sideways and down. */
    public record Offset(float horizontal, float vertical) {
        public static final Offset NONE = new Offset(0, 0);
    }

    /**
     * A face.
     *
     * @param positions X, Y and Z of four corners
     * @param uvs U and V of four corners, from 0 to 1 across the texture
     */
    public record Quad(float[] positions, float[] uvs, int texture, Paint paint, Side cull, int lightLevel) {
        private static final int WIRE_BYTES = Integer.BYTES * (12 + 8 + 5);

        void write(ByteBuffer out) {
            Wire.putFloats(out, positions);
            Wire.putFloats(out, uvs);
            paint.write(out.putInt(texture));
            out.putInt(cull.ordinal()).putInt(lightLevel);
        }
    }

    /** One look of a block, of those that its position picks from. */
    public record Variant(List<Quad> quads, int weight) {}

    /** The fluid in a block, alone or around its quads. */
    public record Fluid(FluidKind kind, int level, int stillTexture, int flowingTexture, Paint paint) {
        public static final Fluid NONE = new Fluid(FluidKind.NONE, 0, 0, 0, Paint.NONE);
    }

    long wireBytes() {
        long quads =
                variants.stream().mapToLong(variant -> variant.quads.size()).sum();
        return Integer.BYTES * (15L + 2L * variants.size()) + quads * Quad.WIRE_BYTES;
    }

    void write(ByteBuffer out) {
        out.putInt(Wire.flag(multipart)).putFloat(offset.horizontal).putFloat(offset.vertical);
        out.putInt(surface.ordinal())
                .putInt(lightLevel)
                .putInt(cullGroup)
                .putInt(cullSides)
                .putInt(Wire.flag(solid));
        out.putInt(fluid.kind.ordinal())
                .putInt(fluid.level)
                .putInt(fluid.stillTexture)
                .putInt(fluid.flowingTexture);
        fluid.paint.write(out);
        out.putInt(variants.size());
        for (Variant variant : variants) {
            out.putInt(variant.weight).putInt(variant.quads.size());
        }
        for (Variant variant : variants) {
            variant.quads.forEach(quad -> quad.write(out));
        }
    }
}
