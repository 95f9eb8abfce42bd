package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class MotionsTest {
    private final Motions motions = new Motions();

    /** Quads that are each one point, at these distances east of the camera. */
    private static Figure at(float... east) {
        Figure figure = new Figure();
        for (int corner = 0; corner < 4 * east.length; corner++) {
            figure.corner(east[corner / 4], 0, 0, 0, 0, new Figure.Coat(null, false), -1);
        }
        return figure;
    }

    private void frame(double cameraX) {
        motions.nextFrame(new Vector3d(cameraX, 64, 0));
    }

    @Test
    void eachPartMovesInTheWorldWhateverTheCameraDoes() {
        frame(20_000_000);
        assertEquals(0, motions.of("cow", at(5, 6))[0]);
        frame(20_000_001);
        float[] moved = motions.of("cow", at(4, 5.25f));
        assertEquals(0, moved[0]);
        assertEquals(-0.25f, moved[12]);
        assertEquals(0, moved[13]);
    }

    @Test
    void figuresAreKnownByTheirKeysAndForgottenWhenAbsent() {
        frame(0);
        motions.of("cow", at(1));
        motions.of("pig", at(9));
        frame(0);
        assertEquals(0.5f, motions.of("pig", at(8.5f))[0]);
        frame(0);
        assertEquals(0, motions.of("cow", at(2))[0]);
        assertEquals(-2, motions.of("pig", at(50))[0], "the library's limit");
    }

    @Test
    void aFigureThatGainsAPartMovesAsAWhole() {
        frame(0);
        motions.of("zombie", at(1));
        frame(0);
        assertEquals(-0.5f, motions.of("zombie", at(1.5f, 7))[12]);
    }
}
