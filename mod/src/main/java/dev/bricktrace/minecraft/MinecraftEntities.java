package dev.bricktrace.minecraft;

import com.mojang.blaze3d.vertex.PoseStack;
import dev.bricktrace.core.EntityQuads;
import dev.bricktrace.core.EntitySource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import net.minecraft.client.Minecraft;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.blockentity.state.BlockEntityRenderState;
import net.minecraft.client.renderer.entity.state.EntityRenderState;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import net.minecraft.client.renderer.state.level.ParticleGroupRenderState;
import net.minecraft.core.BlockPos;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.LightLayer;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.phys.Vec3;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Runs the game's renderers of all that moves for one frame, before the game does. */
final class MinecraftEntities implements EntitySource {
    /** What is out of view still casts shadows and is reflected, within so many blocks of the camera. */
    private static final int UNSEEN_REACH = 32;

    private static final int MAX_UNSEEN = 256;

    private final Minecraft minecraft = Minecraft.getInstance();
    private final LevelRenderState level = minecraft.gameRenderer.gameRenderState().levelRenderState;
    private final Vec3 eye = level.cameraRenderState.pos;
    private final QuadCollector collector;
    private final NearBlockEntities blockEntities;
    private final Weather weather;
    private final FrameNotes notes;
    private final SubmitNodeCollector gameCollector;
    private final Set<Object> keys =
            HashSet.newHashSet(level.entityRenderStates.size() + level.blockEntityRenderStates.size());
    private final Set<Object> tracedStates =
            Collections.newSetFromMap(new IdentityHashMap<>(level.entityRenderStates.size()));
    private final List<Consumer<SubmitNodeCollector>> overlaid = new ArrayList<>();
    private final List<ParticleGroupRenderState> tracedParticles = new ArrayList<>();
    /** One for all, as in the game, unless a renderer throws and leaves it unbalanced. */
    private PoseStack pose = new PoseStack();

    private boolean weatherTraced;
    private boolean handTraced;
    private int unseen;

    /** The key of the particles of one kind. */
    private record ParticleGroup(Class<?> kind) {}

    /** Leaves what it does not capture in {@code gameCollector}. */
    MinecraftEntities(MinecraftLevel shown, Weather weather, FrameNotes notes, SubmitNodeCollector gameCollector) {
        collector = shown.collector();
        blockEntities = shown.blockEntities();
        this.weather = weather;
        this.notes = notes;
        this.gameCollector = gameCollector;
    }

    @Override
    public Vector3dc camera() {
        return new Vector3d(eye.x, eye.y, eye.z);
    }

    @Override
    public void capture(Sink sink, Wanted wanted) {
        DrawnTextures.nextFrame();
        if (wanted.hand() && Feature.HAND.works()) {
            Feature.HAND.run(() -> addHand(sink));
        }
        for (EntityRenderState state : level.entityRenderStates) {
            Object key = notes.owners.getOrDefault(state, state);
            if (addSeen(sink, key, into -> submit(state, into), mode(state), wanted.entities())) {
                tracedStates.add(state);
            }
        }
        for (BlockEntityRenderState state : level.blockEntityRenderStates) {
            if (addSeen(
                    sink, state.blockPos, into -> submit(state, into), QuadCollector.Mode.GLOWING, wanted.entities())) {
                tracedStates.add(state);
            }
        }
        // First, so that no crowd takes the player's shadow.
        if (minecraft.player != null) {
            addUnseen(sink, minecraft.player);
        }
        minecraft.level.entitiesForRendering().forEach(entity -> addUnseen(sink, entity));
        blockEntities.forEach(eye, UNSEEN_REACH / 16, (position, entity) -> addUnseen(sink, position, entity));
        if (wanted.particles()) {
            Feature.PARTICLES.run(() -> addParticles(sink));
            Feature.WEATHER.run(() -> weatherTraced = sink.add(
                    weather,
                    weather.collect(level.weatherRenderState, eye, collector.sprites()),
                    Visibility.VIEW_ONLY));
        }
    }

    /** The game also gives full light to whatever burns or stands in a light, and to the wither, which is black. */
    private QuadCollector.Mode mode(EntityRenderState state) {
        if ((state.lightCoords & 0xffff) < Shade.FULL_LIGHT) {
            return QuadCollector.Mode.GLOWING;
        }
        String type = state.entityType == null ? "" : state.entityType.getDescriptionId();
        boolean lit = state.displayFireAnimation
                || type.equals("entity.minecraft.wither")
                || minecraft.level.getBrightness(
                                LightLayer.BLOCK, BlockPos.containing(state.x, state.y + state.eyeHeight, state.z))
                        == 15;
        return lit && !type.equals("entity.minecraft.blaze") ? QuadCollector.Mode.UNLIT : QuadCollector.Mode.GLOWING;
    }

    private void addHand(Sink sink) {
        if (!Hand.isShown(minecraft)) {
            return;
        }
        try {
            EntityQuads quads = collector.collect(into -> Hand.submit(minecraft, level, into), QuadCollector.Mode.HAND);
            Matrix4f placed = Hand.pose(level.cameraRenderState, notes.projection);
            handTraced = collector.isComplete()
                    && !collector.hasOverlays()
                    && placed.isFinite()
                    && sink.addHand(quads, placed);
        } catch (RuntimeException e) {
            fault(e);
        }
    }

    private void addParticles(Sink sink) {
        for (ParticleGroupRenderState group : level.particlesRenderState.particles) {
            if (addSeen(
                    sink,
                    new ParticleGroup(group.getClass()),
                    into -> group.submit(into, level.cameraRenderState),
                    QuadCollector.Mode.GLOWING,
                    true)) {
                tracedParticles.add(group);
            }
        }
    }

    /** Returns whether it will be traced into the picture. */
    private boolean addSeen(
            Sink sink, Object key, Consumer<SubmitNodeCollector> renderer, QuadCollector.Mode mode, boolean wanted) {
        try {
            keys.add(key);
            EntityQuads quads = collector.collect(renderer, mode);
            boolean traced =
                    sink.add(key, quads, wanted && collector.isComplete() ? Visibility.EITHER : Visibility.GAME);
            if (traced && collector.hasOverlays()) {
                overlaid.add(renderer);
            }
            return traced;
        } catch (RuntimeException e) {
            fault(e);
            return false;
        }
    }

    private void addUnseen(Sink sink, Entity entity) {
        if (entity.distanceToSqr(eye) < UNSEEN_REACH * UNSEEN_REACH) {
            addUnseen(sink, entity, () -> {
                EntityRenderState state =
                        minecraft.getEntityRenderDispatcher().extractEntity(entity, level.worldPartialTicks);
                return collector.collect(into -> submit(state, into), mode(state));
            });
        }
    }

    private void addUnseen(Sink sink, BlockPos position, BlockEntity entity) {
        double squared =
                Vector3d.distanceSquared(position.getX(), position.getY(), position.getZ(), eye.x, eye.y, eye.z);
        if (squared < UNSEEN_REACH * UNSEEN_REACH) {
            addUnseen(sink, position, () -> {
                BlockEntityRenderState state = minecraft
                        .getBlockEntityRenderDispatcher()
                        .tryExtractRenderState(entity, level.worldPartialTicks, null, false);
                return collector.collect(
                        state == null ? _ -> {} : into -> submit(state, into), QuadCollector.Mode.GLOWING);
            });
        }
    }

    private void addUnseen(Sink sink, Object key, Supplier<EntityQuads> collect) {
        try {
            if (unseen < MAX_UNSEEN && keys.add(key)) {
                EntityQuads quads = collect.get();
                unseen += quads.isEmpty() ? 0 : 1;
                sink.add(key, quads, Visibility.NONE);
            }
        } catch (RuntimeException e) {
            fault(e);
        }
    }

    private void fault(RuntimeException cause) {
        pose = new PoseStack();
        notes.warn(cause);
    }

    private void submit(EntityRenderState state, SubmitNodeCollector into) {
        minecraft
                .getEntityRenderDispatcher()
                .submit(state, level.cameraRenderState, state.x - eye.x, state.y - eye.y, state.z - eye.z, pose, into);
    }

    private void submit(BlockEntityRenderState state, SubmitNodeCollector into) {
        minecraft
                .getBlockEntityRenderDispatcher()
                .submit(state, poseAt(state.blockPos, eye), into, level.cameraRenderState);
    }

    static PoseStack poseAt(BlockPos position, Vec3 eye) {
        PoseStack pose = new PoseStack();
        pose.translate(position.getX() - eye.x, position.getY() - eye.y, position.getZ() - eye.z);
        return pose;
    }

    @Override
    public void withdrawTraced() {
        SubmitNodeCollector overlays = Overlays.only(gameCollector);
        overlaid.forEach(renderer -> renderer.accept(overlays));
        level.entityRenderStates.removeIf(tracedStates::contains);
        level.blockEntityRenderStates.removeIf(tracedStates::contains);
        for (ParticleGroupRenderState group : tracedParticles) {
            // The game reuses a group, and clears only those that are still on its list.
            group.clear();
            level.particlesRenderState.particles.removeIf(listed -> listed == group);
        }
        if (weatherTraced) {
            level.weatherRenderState.rainColumns.clear();
            level.weatherRenderState.snowColumns.clear();
        }
        notes.handTraced = handTraced;
    }
}
