package dev.bricktrace.core;

import dev.bricktrace.bridge.InstanceBuffer;
import dev.bricktrace.bridge.MeshBuffer;
import dev.bricktrace.bridge.Renderer;
import dev.bricktrace.bridge.World;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Makes a frame's instances of what was captured. A rigid part is an instance of a mesh that lasts. Loose quads are
 * gathered into one mesh for each way of being seen, which is built anew in each frame.
 */
final class EntityMeshes implements EntitySource.Sink {
    /** What would take a frame past either limit stays with the game. */
    private static final int MAX_QUADS = 1 << 17;

    private static final int MAX_PARTS = InstanceBuffer.MAX_INSTANCES - 8;
    private static final float[] AT_THE_CAMERA = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

    private final Renderer renderer;
    private final EntityMaterials materials;
    private final PartMeshes partMeshes;
    private final MotionVectors motions = new MotionVectors();
    private final MotionVectors handMotions = new MotionVectors();
    private final InstanceBuffer instances = new InstanceBuffer();
    private final Group traced = new Group(0);
    private final Group viewOnly = new Group(InstanceBuffer.VIEW_ONLY);
    private final Group gameDrawn = new Group(InstanceBuffer.HOST_DRAWN);
    /** One-sided, so that light reaches the hand, which lies within the player's head. */
    private final Group unseen = new Group(InstanceBuffer.HOST_DRAWN | InstanceBuffer.ONE_SIDED);

    private final Group hand = new Group(InstanceBuffer.VIEW_ONLY);
    private final List<Group> groups = List.of(traced, viewOnly, gameDrawn, unseen);
    private float @Nullable [] handPose;
    private float @Nullable [] previousHandPose;
    /** Those of the loose quads, then those of the parts. */
    private int[] finishes = new int[0];

    private int looseQuads;

    private static final class Group {
        final MeshBuffer quads = new MeshBuffer();
        final int flags;
        int mesh;

        Group(int flags) {
            this.flags = flags;
        }
    }

    EntityMeshes(Renderer renderer, World world) {
        this.renderer = renderer;
        materials = new EntityMaterials(world);
        partMeshes = new PartMeshes(renderer);
    }

    /** A frame's instances for a screenshot, to which the game adds nothing. */
    static InstanceBuffer forScreenshot(InstanceBuffer inFrame) {
        return inFrame.withFlags(flags -> flags == InstanceBuffer.HOST_DRAWN ? 0 : flags);
    }

    /** Takes from the game what can be traced. If this throws, the game still has it all. Reuses its result. */
    InstanceBuffer capture(EntitySource source, EntitySource.Wanted wanted) {
        Vector3dc camera = source.camera();
        materials.nextFrame();
        partMeshes.nextFrame();
        motions.nextFrame(camera);
        handMotions.nextFrame(new Vector3d());
        instances.clear(camera);
        groups.forEach(group -> group.quads.clear());
        looseQuads = 0;
        previousHandPose = handPose;
        handPose = null;
        source.capture(this, wanted);
        groups.forEach(group -> place(group, AT_THE_CAMERA, AT_THE_CAMERA));
        source.withdrawTraced();
        return instances;
    }

    private void place(Group group, float[] pose, float[] previous) {
        if (group.quads.quadCount() > 0) {
            group.mesh = renderer.setMesh(group.mesh, group.quads);
            instances.add(group.mesh, group.flags, pose, previous, 0);
        }
    }

    @Override
    public boolean add(Object key, EntityQuads quads, EntitySource.Visibility visibility) {
        if (quads.isEmpty() || !fits(quads)) {
            return false;
        }
        boolean whole = findFinishes(quads);
        Group group =
                switch (visibility) {
                    case EITHER -> whole ? traced : gameDrawn;
                    case VIEW_ONLY -> whole ? viewOnly : null;
                    case GAME -> gameDrawn;
                    case NONE -> unseen;
                };
        if (group == null) {
            return false;
        }
        motions.follow(key, quads);
        addLoose(quads, motions.motions(), group);
        for (int part = 0; part < quads.partCount(); part++) {
            addPart(quads, part, group);
        }
        return group == traced || group == viewOnly;
    }

    @Override
    public boolean addHand(EntityQuads quads, Matrix4f pose) {
        if (quads.quadCount() == 0 || !fits(quads) || !findFinishes(quads)) {
            return false;
        }
        handMotions.follow(hand, quads);
        hand.quads.clear();
        addLoose(quads, handMotions.motions(), hand);
        handPose = new float[InstanceBuffer.POSE_FLOATS];
        EntityQuads.writePose(pose, handPose, 0);
        if (previousHandPose != null) {
            motions.shiftPose(previousHandPose, 0);
        }
        place(hand, handPose, previousHandPose == null ? handPose : previousHandPose);
        return true;
    }

    private boolean fits(EntityQuads quads) {
        return looseQuads + quads.quadCount() <= MAX_QUADS && instances.count() + quads.partCount() <= MAX_PARTS;
    }

    private void addLoose(EntityQuads quads, float[] moved, Group group) {
        looseQuads += quads.quadCount();
        for (int quad = 0; quad < quads.quadCount(); quad++) {
            if (finishes[quad] != EntityMaterials.NONE) {
                group.quads.addQuad(quads.positions, quads.uvs, moved, quad, finishes[quad], quads.colors[quad]);
            }
        }
    }

    private void addPart(EntityQuads quads, int index, Group group) {
        EntityQuads.Part part = quads.parts.get(index);
        int finish = finishes[quads.quadCount() + index];
        if (finish == EntityMaterials.NONE) {
            return;
        }
        int at = InstanceBuffer.POSE_FLOATS * index;
        int mesh = partMeshes.of(part.shape(), finish, part.color(), part.layer());
        if (mesh != 0) {
            instances.add(mesh, group.flags, quads.poses, motions.previousPoses(), at);
            return;
        }
        EntityQuads local = part.shape().quads;
        float[] lifted = local.lifted(part.layer());
        float[] positions = transform(quads.poses, at, lifted);
        float[] moved = transform(motions.previousPoses(), at, lifted);
        for (int i = 0; i < moved.length; i++) {
            moved[i] = Math.clamp(moved[i] - positions[i], -MotionVectors.MAX_MOTION, MotionVectors.MAX_MOTION);
        }
        looseQuads += local.quadCount();
        for (int quad = 0; quad < local.quadCount(); quad++) {
            group.quads.addQuad(positions, local.uvs, moved, quad, finish, part.color());
        }
    }

    private static float[] transform(float[] poses, int at, float[] points) {
        float[] result = new float[points.length];
        for (int i = 0; i < points.length; i++) {
            int row = at + i % 3 * 4;
            int point = i - i % 3;
            result[i] = poses[row] * points[point]
                    + poses[row + 1] * points[point + 1]
                    + poses[row + 2] * points[point + 2]
                    + poses[row + 3];
        }
        return result;
    }

    /** Returns whether every quad and part has one. */
    private boolean findFinishes(EntityQuads quads) {
        int loose = quads.quadCount();
        int count = loose + quads.partCount();
        if (finishes.length < count) {
            finishes = new int[2 * count];
        }
        boolean whole = true;
        EntityMaterial before = null;
        for (int i = 0; i < count; i++) {
            EntityMaterial material = i < loose
                    ? quads.materials.get(i)
                    : quads.parts.get(i - loose).material();
            finishes[i] = material == before ? finishes[i - 1] : materials.of(material);
            whole &= finishes[i] != EntityMaterials.NONE;
            before = material;
        }
        return whole;
    }
}
