package dev.bricktrace.core;

import dev.bricktrace.bridge.FarTerrain;
import dev.bricktrace.bridge.Frame;
import org.joml.Matrix4fc;
import org.joml.Vector3f;

/** Chooses the detail of far terrain for a camera. */
final class FarViews {
    /** Detail goes by the game's default field of view, so that sprinting or drawing a bow changes nothing. */
    private static final double USUAL_TANGENT = Math.tan(Math.toRadians(35));
    /** The share of the window's height that is usually traced. */
    private static final double USUAL_SCALE = 2.0 / 3;

    private static final double LEAST_DETAIL = 16;
    /** Memory grows with its square. */
    private static final double MOST_DETAIL = 48;
    /** More than the narrowest field of view in the game's options: a spyglass, or a mod's zoom. */
    private static final double LEAST_ZOOM = 3;

    /** The factor on the detail then. */
    private static final double ZOOMED_DETAIL = 4;
    /** Degrees to each side of a zoomed picture. */
    private static final double MARGIN = 4;

    private FarViews() {}

    /** {@code height} is that of the window in pixels, and {@code radius} is in chunks. */
    static FarTerrain.View of(Frame.Camera camera, int height, int radius) {
        Matrix4fc clip = camera.viewProjection();
        // So many chunks away, a block is one pixel.
        double detail = Math.clamp(height * USUAL_SCALE / (2 * USUAL_TANGENT) / 16, LEAST_DETAIL, MOST_DETAIL);
        double zoom = USUAL_TANGENT * Vector3f.length(clip.m01(), clip.m11(), clip.m21());
        double x = camera.position().x();
        double z = camera.position().z();
        if (zoom >= LEAST_ZOOM) {
            double yaw = Math.toDegrees(Math.atan2(-clip.m03(), clip.m23()));
            double halfWidth = Math.toDegrees(Math.atan2(1, Vector3f.length(clip.m00(), clip.m10(), clip.m20())));
            return new FarTerrain.View(x, z, radius, detail, ZOOMED_DETAIL, yaw, halfWidth + MARGIN);
        }
        return new FarTerrain.View(x, z, radius, detail, 0, 0, 0);
    }
}
