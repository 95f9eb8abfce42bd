package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class MotionVectorsTest {
    private final MotionVectors motions = new MotionVectors();

    /** Quads that are each one point, at these distances east of the camera. */
    private static EntityQuads at(float... east) {
        EntityQuads quads = new EntityQuads();
        for (int corner = 0; corner < 4 * east.length; corner++) {
            quads.corner(east[corner / 4], 0, 0, 0, 0, new EntityMaterial(null, false), -1);
        }
        return quads;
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
