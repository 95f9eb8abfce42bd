package dev.bricktrace.minecraft;

import dev.bricktrace.core.EntityMaterial;
import dev.bricktrace.core.Sprite;

/**
 * How one submission is lit and tinted.
 *
 * @param glowsFrom the block light from which it glows, in the game's sixteenths
 * @param tint multiplies its colours
 * @param whiteness as in {@link EntityMaterial}
 */
record Shade(int glowsFrom, int tint, int whiteness, boolean glints) {
    /** Block light 15, which renderers give to what glows. */
    static final int FULL_LIGHT = 240;

    static final int ALWAYS = 0;
    static final int NEVER = Integer.MAX_VALUE;

    /** An overlay is a column, which whitens, and above that a row, which below this one reddens. */
    private static final int FIRST_UNHURT_ROW = 8;

    private static final int WHITEST_COLUMN = 15;
    private static final int HURT_TINT = 0xffff8080;

    static Shade plain(int glowsFrom) {
        return new Shade(glowsFrom, -1, 0, false);
    }

    static Shade of(int glowsFrom, int overlay, boolean glints) {
        boolean hurt = overlay >>> 16 < FIRST_UNHURT_ROW;
        int column = hurt ? 0 : Math.min(overlay & 0xffff, WHITEST_COLUMN);
        return new Shade(
                glowsFrom, hurt ? HURT_TINT : -1, Math.ceilDiv(column * EntityMaterial.WHITE, WHITEST_COLUMN), glints);
    }

    /** For a quad that gives light, or has a glint, of its own. */
    Shade with(boolean glows, boolean glint) {
        return glows || glint ? new Shade(glows ? ALWAYS : glowsFrom, tint, whiteness, glints || glint) : this;
    }

    /** {@code light} has the block light in its lower half. */
    EntityMaterial material(Sprite sprite, int argb, int light) {
        int glow = (light & 0xffff) >= glowsFrom ? EntityMaterial.glowOf(argb) : 0;
        return new EntityMaterial(sprite, glow, EntityMaterial.opacityOf(argb), whiteness, glints);
    }
}
