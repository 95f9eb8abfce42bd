package dev.bricktrace.core;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.MeshBuffer;
import dev.bricktrace.bridge.Renderer;
import dev.bricktrace.bridge.World;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;

/** Gathers each frame's figures into three meshes: those that we draw, those that the game draws, and the unseen. */
final class EntityMeshes {
    /** Some 3,500 zombies. Figures past this stay with the game. */
    private static final int MAX_QUADS = 1 << 17;

    private final Renderer renderer;
    private final EntityMaterials finishes;
    private final MotionVectors motions = new MotionVectors();
    private final Group traced = new Group();
    private final Group gameDrawn = new Group();
    private final Group unseen = new Group();
    private final List<Group> groups = List.of(traced, gameDrawn, unseen);
    private int[] quadFinishes = new int[0];

    private static final class Group {
        final MeshBuffer quads = new MeshBuffer();
        int mesh;
    }

    /** What a frame lists, and what a screenshot does, to which the game adds nothing. */
    record Instances(List<Frame.Instance> inFrame, List<Frame.Instance> inScreenshot) {
        static final Instances NONE = new Instances(List.of(), List.of());
    }

    EntityMeshes(Renderer renderer, World world) {
        this.renderer = renderer;
        finishes = new EntityMaterials(world);
    }

    /** With {@code direct}, takes from the game what can be traced. If this throws, the game still has it all. */
    Instances capture(EntitySource source, boolean direct) {
        Vector3dc camera = source.camera();
        finishes.nextFrame();
        motions.nextFrame(camera);
        groups.forEach(group -> group.quads.clear());
        source.capture((key, quads, visibility) -> add(key, quads, visibility, direct));
        Instances instances = new Instances(new ArrayList<>(), new ArrayList<>());
        for (Group group : groups) {
            if (group.quads.quadCount() > 0) {
                group.mesh = renderer.setMesh(group.mesh, group.quads);
                instances.inFrame.add(new Frame.Instance(group.mesh, camera, group != traced));
                instances.inScreenshot.add(new Frame.Instance(group.mesh, camera, group == unseen));
            }
        }
        source.withdrawTraced();
        return instances;
    }

    private boolean add(Object key, EntityQuads quads, EntitySource.Visibility visibility, boolean direct) {
        int count = quads.quadCount();
        int held = traced.quads.quadCount() + gameDrawn.quads.quadCount() + unseen.quads.quadCount();
        if (count == 0 || held + count > MAX_QUADS) {
            return false;
        }
        boolean whole = findFinishes(quads);
        Group group =
                switch (visibility) {
                    case EITHER -> direct && whole ? traced : gameDrawn;
                    case GAME -> gameDrawn;
                    case NONE -> unseen;
                };
        float[] moved = motions.of(key, quads);
        for (int quad = 0; quad < count; quad++) {
            if (quadFinishes[quad] != EntityMaterials.NONE) {
                group.quads.addQuad(quads.positions, quads.uvs, moved, quad, quadFinishes[quad], quads.colors[quad]);
            }
        }
        return group == traced;
    }

    /** Returns whether every quad has one. */
    private boolean findFinishes(EntityQuads quads) {
        if (quadFinishes.length < quads.quadCount()) {
            quadFinishes = new int[2 * quads.quadCount()];
        }
        boolean whole = true;
        for (int quad = 0; quad < quads.quadCount(); quad++) {
            EntityMaterial material = quads.materials.get(quad);
            boolean asBefore = quad > 0 && material == quads.materials.get(quad - 1);
            quadFinishes[quad] = asBefore ? quadFinishes[quad - 1] : finishes.of(material);
            whole &= quadFinishes[quad] != EntityMaterials.NONE;
        }
        return whole;
    }
}
