package dev.bricktrace.core;

import dev.bricktrace.bridge.InstanceBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Finds how each corner and each part of an entity has moved in the world since the last frame. */
final class MotionVectors {
    /** The library's limit, in blocks each way. */
    static final float MAX_MOTION = 2;

    /** A particle that seems to have moved further than this is another particle. */
    private static final float MAX_PARTICLE_MOTION = 0.25f;

    private final Vector3d camera = new Vector3d();
    /** From this frame's camera to the last one's. */
    private final float[] shift = new float[3];

    private final Map<Object, Track> tracks = new HashMap<>();
    private float[] motions = new float[0];
    private float[] previousPoses = new float[0];
    private long frame;

    /** An entity as it was last seen. */
    private static final class Track {
        float[] positions = new float[0];
        int positionCount;
        float[] poses = new float[0];
        RigidPart[] parts = new RigidPart[0];
        long frame = -1;
    }

    void nextFrame(Vector3dc newCamera) {
        for (int axis = 0; axis < 3; axis++) {
            shift[axis] = (float) (camera.get(axis) - newCamera.get(axis));
        }
        camera.set(newCamera);
        if (++frame % 64 == 0) {
            tracks.values().removeIf(track -> track.frame < frame - 1);
        }
    }

    /** Notes where an entity is. The two results after it are valid until the next call. */
    void follow(Object key, EntityQuads quads) {
        Track track = tracks.computeIfAbsent(key, _ -> new Track());
        boolean known = track.frame == frame - 1;
        followCorners(track, quads, known && track.positionCount > 0);
        followParts(track, quads, known);
        track.frame = frame;
    }

    /** Where each loose corner was, less where it is. */
    float[] motions() {
        return motions;
    }

    /** Where each part was, from this frame's camera. */
    float[] previousPoses() {
        return previousPoses;
    }

    private void followCorners(Track track, EntityQuads quads, boolean known) {
        int count = 12 * quads.quadCount();
        if (motions.length < count) {
            motions = new float[2 * count];
        }
        boolean paired = quads.scattered || track.positionCount == count;
        int moving = !known ? 0 : paired ? Math.min(count, track.positionCount) : count;
        float limit = quads.scattered ? MAX_PARTICLE_MOTION : Float.MAX_VALUE;
        for (int i = 0; i < moving; i += 3) {
            // An entity that has gained or lost a quad moves as a whole, with its first corner.
            int at = paired ? i : 0;
            float x = track.positions[at] + shift[0] - quads.positions[at];
            float y = track.positions[at + 1] + shift[1] - quads.positions[at + 1];
            float z = track.positions[at + 2] + shift[2] - quads.positions[at + 2];
            float length = Math.abs(x) + Math.abs(y) + Math.abs(z);
            float share = length > limit ? 0 : length > MAX_MOTION ? MAX_MOTION / length : 1;
            motions[i] = x * share;
            motions[i + 1] = y * share;
            motions[i + 2] = z * share;
        }
        Arrays.fill(motions, moving, count, 0);
        if (track.positions.length < count) {
            track.positions = new float[2 * count];
        }
        System.arraycopy(quads.positions, 0, track.positions, 0, count);
        track.positionCount = count;
    }

    private void followParts(Track track, EntityQuads quads, boolean known) {
        int floats = InstanceBuffer.POSE_FLOATS * quads.partCount();
        if (previousPoses.length < floats) {
            previousPoses = new float[2 * floats];
        }
        if (track.parts.length != quads.partCount()) {
            track.parts = Arrays.copyOf(track.parts, quads.partCount());
            track.poses = Arrays.copyOf(track.poses, floats);
        }
        System.arraycopy(track.poses, 0, previousPoses, 0, floats);
        for (int part = 0; part < quads.partCount(); part++) {
            int at = InstanceBuffer.POSE_FLOATS * part;
            RigidPart shape = quads.parts.get(part).shape();
            if (known && track.parts[part] == shape) {
                shiftPose(previousPoses, at);
            } else {
                track.parts[part] = shape;
                System.arraycopy(quads.poses, at, previousPoses, at, InstanceBuffer.POSE_FLOATS);
            }
        }
        System.arraycopy(quads.poses, 0, track.poses, 0, floats);
    }

    /** Makes a pose of the last frame count from this frame's camera. */
    void shiftPose(float[] poses, int at) {
        for (int axis = 0; axis < 3; axis++) {
            poses[at + 4 * axis + 3] += shift[axis];
        }
    }
}
