package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class MotionVectorsTest {
    private final MotionVectors motions = new MotionVectors();

    /** Quads that are each one point, at these distances east of the camera. */
    private static EntityQuads at(float... east) {
        EntityQuads quads = new EntityQuads();
        for (int corner = 0; corner < 4 * east.length; corner++) {
            quads.corner(east[corner / 4], 0, 0, 0, 0, new EntityMaterial(null), -1);
        }
        return quads;
    }

    private void frame(double cameraX) {
        motions.nextFrame(new Vector3d(cameraX, 64, 0));
    }

    @Test
    void eachPartMovesInTheWorldWhateverTheCameraDoes() {
        frame(20_000_000);
        assertEquals(0, follow("cow", at(5, 6))[0]);
        frame(20_000_001);
        float[] moved = follow("cow", at(4, 5.25f));
        assertEquals(0, moved[0]);
        assertEquals(-0.25f, moved[12]);
        assertEquals(0, moved[13]);
    }

    @Test
    void entitiesAreKnownByTheirKeysAndForgottenWhenAbsent() {
        frame(0);
        follow("cow", at(1));
        follow("pig", at(9));
        frame(0);
        assertEquals(0.5f, follow("pig", at(8.5f))[0]);
        frame(0);
        assertEquals(0, follow("cow", at(2))[0]);
        assertEquals(-2, follow("pig", at(50))[0], 1e-5f, "the library's limit");
    }

    @Test
    void anEntityThatGainsAPartMovesAsAWhole() {
        frame(0);
        follow("zombie", at(1));
        frame(0);
        assertEquals(-0.5f, follow("zombie", at(1.5f, 7))[12]);
    }

    private float[] follow(Object key, EntityQuads quads) {
        motions.follow(key, quads);
        return motions.motions();
    }

    @Test
    void aParticleThatSeemsToJumpIsAnother() {
        frame(0);
        follow("smoke", at(1, 5));
        frame(0);
        EntityQuads cloud = at(1.125f, 9, 12);
        cloud.markScattered();
        float[] moved = follow("smoke", cloud);
        assertArrayEquals(new float[] {-0.125f, 0, 0}, new float[] {moved[0], moved[12], moved[24]}, 0);
    }

    @Test
    void aPartHasItsOwnLastPoseFromThisFramesCamera() {
        RigidPart leg = new RigidPart(at(0));
        float[] east = new float[3];
        for (int frame = 0; frame < 3; frame++) {
            frame(10 * frame);
            EntityQuads quads = new EntityQuads();
            quads.part(frame < 2 ? leg : new RigidPart(at(0)), new Matrix4f().translation(frame + 1, 0, 0), null, -1);
            follow("cow", quads);
            east[frame] = motions.previousPoses()[3];
        }
        assertArrayEquals(new float[] {1, 1 - 10, 3}, east);
    }
}
