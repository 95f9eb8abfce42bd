package dev.bricktrace.minecraft;

import com.mojang.blaze3d.vertex.PoseStack;
import dev.bricktrace.core.EntityQuads;
import dev.bricktrace.core.EntitySource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import net.minecraft.client.Minecraft;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.blockentity.state.BlockEntityRenderState;
import net.minecraft.client.renderer.entity.state.EntityRenderState;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import net.minecraft.core.BlockPos;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.level.chunk.status.ChunkStatus;
import net.minecraft.world.phys.Vec3;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Runs the game's renderers of entities and block entities for one frame, before the game does. */
final class MinecraftEntities implements EntitySource {
    /** What is out of view still casts shadows and is reflected, within so many blocks of the camera. */
    private static final int UNSEEN_REACH = 32;

    private static final int MAX_UNSEEN = 256;

    private final Minecraft minecraft = Minecraft.getInstance();
    private final LevelRenderState level = minecraft.gameRenderer.gameRenderState().levelRenderState;
    private final Vec3 eye = level.cameraRenderState.pos;
    private final QuadCollector collector;
    private final Map<Object, Integer> ids;
    private final SubmitNodeCollector gameCollector;
    private final Consumer<RuntimeException> faults;
    private final Set<Object> keys = new HashSet<>();
    private final Set<Object> tracedStates = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Consumer<SubmitNodeCollector>> overlaid = new ArrayList<>();
    private int unseen;

    /**
     * Captures with {@code collector}, and leaves the rest in {@code gameCollector}.
     *
     * @param ids the entity that each state was extracted from
     * @param faults hears why something stays with the game
     */
    MinecraftEntities(
            QuadCollector collector,
            Map<Object, Integer> ids,
            SubmitNodeCollector gameCollector,
            Consumer<RuntimeException> faults) {
        this.collector = collector;
        this.ids = ids;
        this.gameCollector = gameCollector;
        this.faults = faults;
    }

    @Override
    public Vector3dc camera() {
        return new Vector3d(eye.x, eye.y, eye.z);
    }

    @Override
    public void capture(Sink sink) {
        for (EntityRenderState state : level.entityRenderStates) {
            Integer id = ids.get(state);
            addSeen(sink, id == null ? state : id, state, into -> submit(state, into));
        }
        for (BlockEntityRenderState state : level.blockEntityRenderStates) {
            addSeen(sink, state.blockPos, state, into -> submit(state, into));
        }
        // First, so that no crowd takes the player's shadow.
        if (minecraft.player != null) {
            addUnseen(sink, minecraft.player);
        }
        minecraft.level.entitiesForRendering().forEach(entity -> addUnseen(sink, entity));
        int reach = UNSEEN_REACH / 16;
        int chunkX = (int) Math.floor(eye.x / 16);
        int chunkZ = (int) Math.floor(eye.z / 16);
        for (int x = chunkX - reach; x <= chunkX + reach; x++) {
            for (int z = chunkZ - reach; z <= chunkZ + reach; z++) {
                LevelChunk chunk = minecraft.level.getChunkSource().getChunk(x, z, ChunkStatus.FULL, false);
                if (chunk != null) {
                    chunk.getBlockEntities().forEach((position, entity) -> addUnseen(sink, position, entity));
                }
            }
        }
    }

    private void addSeen(Sink sink, Object key, Object state, Consumer<SubmitNodeCollector> renderer) {
        keys.add(key);
        try {
            EntityQuads quads = collector.collect(renderer);
            if (sink.add(key, quads, collector.isComplete() ? Visibility.EITHER : Visibility.GAME)) {
                tracedStates.add(state);
                if (collector.hasOverlays()) {
                    overlaid.add(renderer);
                }
            }
        } catch (RuntimeException e) {
            faults.accept(e);
        }
    }

    private void addUnseen(Sink sink, Entity entity) {
        if (entity.distanceToSqr(eye) < UNSEEN_REACH * UNSEEN_REACH) {
            addUnseen(
                    sink,
                    entity.getId(),
                    into -> submit(
                            minecraft.getEntityRenderDispatcher().extractEntity(entity, level.worldPartialTicks),
                            into));
        }
    }

    private void addUnseen(Sink sink, BlockPos position, BlockEntity entity) {
        double squared =
                Vector3d.distanceSquared(position.getX(), position.getY(), position.getZ(), eye.x, eye.y, eye.z);
        if (squared < UNSEEN_REACH * UNSEEN_REACH) {
            addUnseen(sink, position, into -> {
                BlockEntityRenderState state = minecraft
                        .getBlockEntityRenderDispatcher()
                        .tryExtractRenderState(entity, level.worldPartialTicks, null, false);
                if (state != null) {
                    submit(state, into);
                }
            });
        }
    }

    private void addUnseen(Sink sink, Object key, Consumer<SubmitNodeCollector> renderer) {
        if (unseen == MAX_UNSEEN || !keys.add(key)) {
            return;
        }
        try {
            EntityQuads quads = collector.collect(renderer);
            unseen += quads.quadCount() > 0 ? 1 : 0;
            sink.add(key, quads, Visibility.NONE);
        } catch (RuntimeException e) {
            faults.accept(e);
        }
    }

    private void submit(EntityRenderState state, SubmitNodeCollector into) {
        minecraft
                .getEntityRenderDispatcher()
                .submit(
                        state,
                        level.cameraRenderState,
                        state.x - eye.x,
                        state.y - eye.y,
                        state.z - eye.z,
                        new PoseStack(),
                        into);
    }

    private void submit(BlockEntityRenderState state, SubmitNodeCollector into) {
        PoseStack pose = new PoseStack();
        pose.translate(state.blockPos.getX() - eye.x, state.blockPos.getY() - eye.y, state.blockPos.getZ() - eye.z);
        minecraft.getBlockEntityRenderDispatcher().submit(state, pose, into, level.cameraRenderState);
    }

    @Override
    public void withdrawTraced() {
        SubmitNodeCollector labels = Overlays.only(gameCollector);
        overlaid.forEach(renderer -> renderer.accept(labels));
        level.entityRenderStates.removeIf(tracedStates::contains);
        level.blockEntityRenderStates.removeIf(tracedStates::contains);
    }
}
