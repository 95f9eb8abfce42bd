package dev.bricktrace.core;

import java.nio.FloatBuffer;
import java.util.Arrays;

/** Averages batches of samples in two halves, whose difference tells how much noise is left. */
final class TileAverage {
    private static final int MIN_SAMPLES = 32;
    private static final int MAX_SAMPLES = 1024;
    /** The mean error, as a share of the mean light. */
    private static final double NOISE_LIMIT = 0.01;

    private final float[][] sums;
    private final int[] counts = new int[2];

    TileAverage(int values) {
        sums = new float[2][values];
    }

    void clear() {
        Arrays.fill(sums[0], 0);
        Arrays.fill(sums[1], 0);
        Arrays.fill(counts, 0);
    }

    int samples() {
        return counts[0] + counts[1];
    }

    void add(FloatBuffer mean, int samples) {
        int half = counts[0] <= counts[1] ? 0 : 1;
        counts[half] += samples;
        for (int i = 0; i < sums[half].length; i++) {
            sums[half][i] += mean.get(i) * samples;
        }
    }

    boolean isConverged() {
        if (samples() < MIN_SAMPLES || counts[1] == 0) {
            return false;
        }
        double difference = 0;
        double light = 0;
        for (int i = 0; i < sums[0].length; i++) {
            float first = sums[0][i] / counts[0];
            float second = sums[1][i] / counts[1];
            difference += Math.abs(first - second);
            light += first + second;
        }
        return difference <= NOISE_LIMIT * light || samples() >= MAX_SAMPLES;
    }

    float mean(int index) {
        return (sums[0][index] + sums[1][index]) / samples();
    }
}
