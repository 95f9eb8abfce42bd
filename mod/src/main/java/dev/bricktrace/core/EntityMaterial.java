package dev.bricktrace.core;

/**
 * A texture, and what the game does to it. Its values come in few steps, since each costs a texture or a material.
 *
 * @param glow the RGB colour in which it shows in the dark, or 0
 * @param opacity from 0 to {@link #OPAQUE}
 * @param whiteness the flash of a fuse, from 0 to {@link #WHITE}
 * @param glints whether it has the shimmer of an enchantment
 */
public record EntityMaterial(Sprite sprite, int glow, int opacity, int whiteness, boolean glints) {
    public static final int OPAQUE = 8;
    public static final int WHITE = 4;

    public EntityMaterial(Sprite sprite) {
        this(sprite, 0, OPAQUE, 0, false);
    }

    /** The opacity of an ARGB colour. */
    public static int opacityOf(int argb) {
        return ((argb >>> 24) * OPAQUE + 127) / 255;
    }

    /** The glow of what has this ARGB colour: each channel keeps its three highest bits. */
    public static int glowOf(int argb) {
        int high = argb & 0xe0e0e0;
        return high | high >> 3 | high >> 6 & 0x030303;
    }

    EntityMaterial glinting() {
        return new EntityMaterial(sprite, glow, opacity, whiteness, true);
    }
}
