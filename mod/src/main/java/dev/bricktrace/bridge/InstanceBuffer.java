package dev.bricktrace.bridge;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Any number of a frame's instances, each with a pose: an array of {@code bt_instance_desc}. It grows as needed. */
public final class InstanceBuffer {
    /** Numbers in a pose: three rows, each of three factors and an offset from the buffer's origin. */
    public static final int POSE_FLOATS = 12;

    /** The most that a frame may have: {@code BT_MAX_INSTANCES}. */
    public static final int MAX_INSTANCES = 1 << 15;

    public static final int HOST_DRAWN = 1;
    public static final int VIEW_ONLY = 2;
    public static final int ONE_SIDED = 4;

    private final Vector3d origin = new Vector3d();
    private int[] meshesAndFlags = new int[2 * 64];
    private float[] poses = new float[2 * POSE_FLOATS * 64];
    private int count;

    public int count() {
        return count;
    }

    /** Empties it. Poses will count from this point of the world. */
    public void clear(Vector3dc newOrigin) {
        origin.set(newOrigin);
        count = 0;
    }

    /** Takes the pose, and that of the last frame, from index {@code at} of the two arrays. */
    public void add(int mesh, int flags, float[] pose, float[] previous, int at) {
        if (2 * count == meshesAndFlags.length) {
            meshesAndFlags = Arrays.copyOf(meshesAndFlags, 2 * meshesAndFlags.length);
            poses = Arrays.copyOf(poses, 2 * poses.length);
        }
        meshesAndFlags[2 * count] = mesh;
        meshesAndFlags[2 * count + 1] = flags;
        float[] to = poses;
        int first = 2 * POSE_FLOATS * count;
        // Quicker than two calls of arraycopy, for so few.
        for (int i = 0; i < POSE_FLOATS; i++) {
            to[first + i] = pose[at + i];
            to[first + POSE_FLOATS + i] = previous[at + i];
        }
        count++;
    }

    /** A copy in which each instance has the flags that {@code change} makes of its own. */
    public InstanceBuffer withFlags(IntUnaryOperator change) {
        InstanceBuffer copy = new InstanceBuffer();
        copy.origin.set(origin);
        copy.meshesAndFlags = meshesAndFlags.clone();
        copy.poses = poses.clone();
        copy.count = count;
        for (int i = 0; i < count; i++) {
            copy.meshesAndFlags[2 * i + 1] = change.applyAsInt(meshesAndFlags[2 * i + 1]);
        }
        return copy;
    }

    int wireBytes() {
        return count * (2 * Integer.BYTES + 2 * POSE_FLOATS * Float.BYTES);
    }

    void write(ByteBuffer out) {
        out.putInt(count).putDouble(origin.x).putDouble(origin.y).putDouble(origin.z);
        out.asIntBuffer().put(meshesAndFlags, 0, 2 * count);
        out.position(out.position() + 2 * count * Integer.BYTES);
        out.asFloatBuffer().put(poses, 0, 2 * POSE_FLOATS * count);
    }
}
