package dev.bricktrace.core;

import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Finds how each corner of a figure has moved in the world since the last frame. */
final class MotionVectors {
    /** The library's limit, in blocks each way. */
    private static final float MAX_MOTION = 2;

    private final Vector3d camera = new Vector3d();
    /** From this frame's camera to the last one's. */
    private final float[] shift = new float[3];

    private Map<Object, float[]> before = new HashMap<>();
    private Map<Object, float[]> now = new HashMap<>();
    private float[] motions = new float[0];

    void nextFrame(Vector3dc newCamera) {
        for (int axis = 0; axis < 3; axis++) {
            shift[axis] = (float) (camera.get(axis) - newCamera.get(axis));
        }
        camera.set(newCamera);
        Map<Object, float[]> spare = before;
        spare.clear();
        before = now;
        now = spare;
    }

    /** For a figure with quads. The result is in the order of its positions, and is valid until the next call. */
    float[] of(Object key, EntityQuads quads) {
        int count = 12 * quads.quadCount();
        if (motions.length < count) {
            motions = new float[2 * count];
        }
        float[] old = before.remove(key);
        boolean sameShape = old != null && old.length == count;
        for (int i = 0; i < count; i++) {
            // A figure that has gained or lost a part moves as a whole, with its first corner.
            int at = sameShape ? i : i % 3;
            float motion = old == null ? 0 : old[at] + shift[i % 3] - quads.positions[at];
            motions[i] = Math.clamp(motion, -MAX_MOTION, MAX_MOTION);
        }
        float[] kept = sameShape ? old : new float[count];
        System.arraycopy(quads.positions, 0, kept, 0, count);
        now.put(key, kept);
        return motions;
    }
}
