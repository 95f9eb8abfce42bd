package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoScaleTest {
    private final AutoScale auto = new AutoScale();
    private final Random random = new Random(1);

    /** Frames take a fixed time and a time by the pixel, give or take a tenth. Returns how often the scale changed. */
    private int play(int frames, double fixedMs, double fullSizeMs) {
        int changes = 0;
        for (int frame = 0; frame < frames; frame++) {
            float before = auto.scale();
            auto.observe((fixedMs + fullSizeMs * before * before) * random.nextDouble(0.9, 1.1), 60);
            changes += auto.scale() == before ? 0 : 1;
        }
        return changes;
    }

    @ParameterizedTest
    @CsvSource({"1, 5, 1", "1, 14, 0.85", "2, 22, 0.67", "2, 40, 0.5", "1, 90, 0.33", "30, 500, 0.25"})
    void itFindsTheLargestScaleThatHoldsTheRate(double fixedMs, double fullSizeMs, float scale) {
        assertTrue(play(600, fixedMs, fullSizeMs) <= 2);
        assertEquals(scale, auto.scale());
    }

    @Test
    void itNeverGoesToAndFroInASceneThatStaysTheSame() {
        for (double fullSizeMs = 5; fullSizeMs < 200; fullSizeMs *= 1.03) {
            play(1000, 1, fullSizeMs);
            assertTrue(play(3000, 1, fullSizeMs) <= 1, fullSizeMs + " ms");
        }
    }

    @Test
    void itFallsAtOnceRisesSlowlyAndIgnoresAHitch() {
        play(600, 0, 5);
        assertEquals(0, play(3, 0, 300) + play(60, 0, 5));
        play(30, 0, 45);
        assertEquals(0.5f, auto.scale());
        assertEquals(0, play(90, 0, 5));
        assertEquals(0, play(1000, 0, 0), "a queue without timestamps");
    }
}
