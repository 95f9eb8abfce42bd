package dev.bricktrace.core;

import java.util.Arrays;

/**
 * Chooses the render scale that holds a frame rate, from the time of our frames on the GPU. A change drops the
 * denoiser's history and allocates its images again, so there are few steps, and it is far slower to rise than to fall.
 */
final class AutoScale {
    private static final float[] STEPS = {1, 0.85f, 0.67f, 0.5f, 0.33f, 0.25f};
    /** Of a frame's time. The rest is for what the game draws. */
    private static final double OUR_SHARE = 0.85;
    /** A larger scale must promise to stay this far within the budget. */
    private static final double HEADROOM = 0.9;

    private static final int WINDOW_FRAMES = 15;
    private static final int WINDOWS_BEFORE_RISING = 8;
    /** Times come from frames in flight, and the first at a new scale also allocates. */
    private static final int STALE_FRAMES = 4;

    private final double[] window = new double[WINDOW_FRAMES];
    private int step = 2;
    private int frames = -STALE_FRAMES;
    private int roomyWindows;

    float scale() {
        return STEPS[step];
    }

    /** A time of 0 means that the queue has no timestamps, and changes nothing. */
    void observe(double gpuMs, int framesPerSecond) {
        if (gpuMs <= 0 || frames++ < 0) {
            return;
        }
        window[frames - 1] = gpuMs;
        if (frames < WINDOW_FRAMES) {
            return;
        }
        frames = 0;
        Arrays.sort(window);
        double median = window[WINDOW_FRAMES / 2];
        double budget = OUR_SHARE * 1000 / framesPerSecond;
        int next = step;
        while (next < STEPS.length - 1 && expected(median, next) > budget) {
            next++;
        }
        roomyWindows = step > 0 && expected(median, step - 1) < HEADROOM * budget ? roomyWindows + 1 : 0;
        if (roomyWindows == WINDOWS_BEFORE_RISING) {
            next--;
        }
        if (next != step) {
            step = next;
            frames = -STALE_FRAMES;
            roomyWindows = 0;
        }
    }

    /** As if all time went by the pixel. Some does not, so a rise costs less than this says, and never falls back. */
    private double expected(double ms, int otherStep) {
        double ratio = STEPS[otherStep] / STEPS[step];
        return ms * ratio * ratio;
    }
}
