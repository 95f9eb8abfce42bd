package dev.bricktrace.minecraft;

import com.mojang.renderpearl.backend.vulkan.VulkanDevice;
import com.mojang.renderpearl.backend.vulkan.init.FeatureSet;
import dev.bricktrace.core.Status;
import dev.bricktrace.core.Tracer;
import java.util.HashSet;
import java.util.Set;
import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.texture.SpriteContents;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/** What the mixins call. It is static because they have nothing else to reach the mod by. Nothing here throws. */
public final class Hooks {
    private static @Nullable MinecraftGame game;
    private static @Nullable Tracer<BlockState> tracer;
    private static boolean terrainTraced;

    private Hooks() {}

    static void install(MinecraftGame newGame, Tracer<BlockState> newTracer) {
        game = newGame;
        tracer = newTracer;
    }

    /** For tests, and for other mods. */
    public static Status status() {
        return tracer.status();
    }

    /** The game's optional device features, with ours. */
    public static Set<FeatureSet> withOurFeatures(Set<FeatureSet> optional) {
        Set<FeatureSet> all = new HashSet<>(optional);
        run(() -> all.addAll(game.featuresToRequest()));
        return all;
    }

    public static void deviceCreated(VulkanDevice device) {
        run(() -> game.setDevice(device));
    }

    public static void deviceClosing() {
        run(() -> tracer.deviceClosing());
    }

    /** A frame of the level begins, with this projection: bobbing, hurt tilt and nausea included. */
    public static void levelProjection(Matrix4fc projection) {
        terrainTraced = false;
        run(() -> game.setProjection(projection));
    }

    public static void entityExtracted(Object state, int id) {
        if (game != null && Minecraft.getInstance().isSameThread()) {
            game.entityExtracted(state, id);
        }
    }

    /** The game is about to submit its entities and block entities to this collector. */
    public static void beforeEntities(SubmitNodeCollector collector) {
        run(() -> tracer.captureEntities(() -> game.entities(collector)));
    }

    public static void beforeMainPass() {
        terrainTraced = tracer != null && tracer.draw();
    }

    public static boolean isTerrainTraced() {
        return terrainTraced;
    }

    public static void columnChanged(ClientLevel level, ChunkPos position) {
        run(() -> {
            if (isShown(level)) {
                tracer.columnChanged(position.x(), position.z());
            }
        });
    }

    /** Also called on the integrated server's thread, for its own chunks. */
    public static void blockChanged(LevelChunk chunk, BlockPos position, BlockState state) {
        if (isShown(chunk.getLevel())) {
            run(() -> tracer.blockChanged(position.getX(), position.getY(), position.getZ(), state));
        }
    }

    /** On any thread, before a sprite's pixels are freed. */
    public static void spriteClosing(SpriteContents contents) {
        AtlasSprite.closing(contents);
    }

    private static boolean isShown(Object level) {
        Minecraft minecraft = Minecraft.getInstance();
        return level == minecraft.level && minecraft.isSameThread();
    }

    private static void run(Runnable action) {
        if (tracer != null) {
            tracer.guard(action);
        }
    }
}
