package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.FloatBuffer;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TileAverageTest {
    /** Adds samples of 1, give or take {@code spread}, until the average is content. */
    private static TileAverage converge(float spread) {
        Random random = new Random(1);
        TileAverage average = new TileAverage(1000);
        FloatBuffer sample = FloatBuffer.allocate(1000);
        while (!average.isConverged()) {
            IntStream.range(0, 1000).forEach(i -> sample.put(i, 1 + spread * random.nextFloat(-1, 1)));
            average.add(sample, 1);
        }
        return average;
    }

    @Test
    void samplingStopsWhenTheErrorIsOnePercent() {
        TileAverage average = converge(0.3f);
        double error = IntStream.range(0, 1000)
                .mapToDouble(i -> Math.abs(average.mean(i) - 1))
                .average()
                .orElseThrow();
        assertEquals(0.01, error, 0.0015);
    }

    @Test
    void theNumberOfSamplesIsBounded() {
        assertEquals(32, converge(0).samples());
        assertEquals(1024, converge(5).samples());
    }
}
