package dev.bricktrace.bridge;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * One map of a texture, with its animation.
 *
 * @param abgr the frames one after another, each top row first
 * @param steps empty for a still picture
 */
public record Bitmap(int width, int height, int[] abgr, List<Step> steps, boolean interpolate) {
    /** Stands for a map that the texture does not have. */
    public static final Bitmap NONE = new Bitmap(1, 1, new int[0], List.of(), false);

    /** Shows a frame for some ticks. */
    public record Step(int frame, int ticks) {}

    public int frameCount() {
        return abgr.length / (width * height);
    }

    long wireBytes() {
        return Integer.BYTES * (5L + 2L * steps.size() + abgr.length);
    }

    void write(ByteBuffer out) {
        out.putInt(frameCount());
        if (frameCount() == 0) {
            return;
        }
        out.putInt(width).putInt(height).putInt(Wire.flag(interpolate)).putInt(steps.size());
        for (Step step : steps) {
            out.putInt(step.frame).putInt(step.ticks);
        }
        int texels = frameCount() * width * height;
        out.asIntBuffer().put(abgr, 0, texels);
        out.position(out.position() + texels * Integer.BYTES);
    }
}
