package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bricktrace.bridge.FarTerrain;
import dev.bricktrace.bridge.Frame;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class FarViewsTest {
    /** With a yaw of 30 degrees, as on the F3 screen, in a square window. */
    private static FarTerrain.View view(double fov, int height) {
        Matrix4f clip = new Matrix4f()
                .setPerspective((float) Math.toRadians(fov), 1, 2048, 0.05f, true)
                .rotateX(0.2f)
                .rotateY((float) Math.toRadians(30 + 180));
        return FarViews.of(new Frame.Camera(new Vector3d(1, 2, 3), clip), height, 256);
    }

    @Test
    void detailFollowsTheWindowAndNotTheUsualFieldsOfView() {
        assertEquals(32, view(70, 1080).detail(), 0.5);
        assertEquals(48, view(70, 4320).detail());
        assertEquals(view(30, 1080), view(110, 1080));
    }

    @Test
    void aSpyglassGetsMoreWhereItPoints() {
        FarTerrain.View view = view(7, 1080);
        assertEquals(4, view.zoom());
        assertEquals(30, view.yaw(), 0.01);
        assertEquals(3.5 + 4, view.spread(), 0.01);
    }
}
