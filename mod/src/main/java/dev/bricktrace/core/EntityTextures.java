package dev.bricktrace.core;

import dev.bricktrace.bridge.Bitmap;
import java.util.List;
import java.util.stream.IntStream;

/** Bakes into a texture what the game's shaders do to an entity's. */
final class EntityTextures {
    private static final int GLINT_FRAMES = 6;
    private static final int GLINT_FRAME_TICKS = 6;
    /** A larger or an animated texture gets a steady sheen, which takes no more memory. */
    private static final int MAX_SHIMMERING_TEXELS = 1 << 16;
    /** Red, green and blue that the crest of a wave adds. */
    private static final int[] GLINT = {96, 40, 160};

    private static final int GLINT_WAVES = 2;
    /** The game's overlay leaves a quarter of the texture even at its whitest. */
    private static final float MOST_WHITE = 0.75f;

    private EntityTextures() {}

    static Bitmap apply(Bitmap color, EntityMaterial material) {
        Bitmap shown = material.glints() ? glinting(color) : color;
        if (material.opacity() == EntityMaterial.OPAQUE && material.whiteness() == 0) {
            return shown;
        }
        float white = MOST_WHITE * material.whiteness() / EntityMaterial.WHITE;
        int[] abgr = shown.abgr().clone();
        for (int i = 0; i < abgr.length; i++) {
            int texel = (abgr[i] >>> 24) * material.opacity() / EntityMaterial.OPAQUE << 24;
            for (int shift = 0; shift < 24; shift += Byte.SIZE) {
                int channel = abgr[i] >> shift & 255;
                texel |= channel + (int) (white * (255 - channel)) << shift;
            }
            abgr[i] = texel;
        }
        return new Bitmap(shown.width(), shown.height(), abgr, shown.steps(), shown.interpolate());
    }

    private static Bitmap glinting(Bitmap color) {
        int texels = color.abgr().length;
        boolean shimmers = color.frameCount() == 1 && texels <= MAX_SHIMMERING_TEXELS;
        int[] abgr = new int[shimmers ? GLINT_FRAMES * texels : texels];
        for (int i = 0; i < abgr.length; i++) {
            int at = i % texels;
            double diagonal = (double) (at % color.width() + at / color.width()) / color.width();
            double phase = GLINT_WAVES * diagonal - (double) (i / texels) / GLINT_FRAMES;
            double strength = shimmers ? 0.6 + 0.4 * Math.sin(2 * Math.PI * phase) : 0.6;
            abgr[i] = color.abgr()[at] & 0xff000000;
            for (int channel = 0; channel < 3; channel++) {
                int value = (color.abgr()[at] >> Byte.SIZE * channel & 255) + (int) (strength * GLINT[channel]);
                abgr[i] |= Math.min(value, 255) << Byte.SIZE * channel;
            }
        }
        List<Bitmap.Step> steps = IntStream.range(0, GLINT_FRAMES)
                .mapToObj(frame -> new Bitmap.Step(frame, GLINT_FRAME_TICKS))
                .toList();
        return new Bitmap(
                color.width(), color.height(), abgr, shimmers ? steps : color.steps(), shimmers || color.interpolate());
    }
}
