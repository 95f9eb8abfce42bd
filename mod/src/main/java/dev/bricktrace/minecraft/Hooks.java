package dev.bricktrace.minecraft;

import com.mojang.blaze3d.platform.NativeImage;
import com.mojang.renderpearl.backend.vulkan.VulkanDevice;
import com.mojang.renderpearl.backend.vulkan.init.FeatureSet;
import dev.bricktrace.core.Option;
import dev.bricktrace.core.Status;
import dev.bricktrace.core.Tracer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.texture.DynamicTexture;
import net.minecraft.client.renderer.texture.SpriteContents;
import net.minecraft.core.BlockPos;
import net.minecraft.world.entity.Entity;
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

    static Tracer<BlockState> tracer() {
        return tracer;
    }

    /** For tests, and for other mods. */
    public static Status status() {
        return tracer.status();
    }

    /** Puts Vulkan first, unless the player has chosen, ray tracing is off, or another mod rules it out. */
    public static void preferVulkan(Enum<?> choice, Object[] backends) {
        Feature.VULKAN_FIRST.run(() -> {
            boolean wanted = tracer == null
                    || tracer.settings().isOn(Option.ENABLED)
                            && game.terrainMod().isEmpty();
            if (wanted && choice.name().equals("DEFAULT")) {
                Arrays.sort(backends, Comparator.comparing(backend -> !backend.getClass()
                        .getSimpleName()
                        .equals("VulkanBackend")));
            }
        });
    }

    /** The game's optional device features, with ours. A loader may start the mod only after this and the next. */
    public static Set<FeatureSet> withOurFeatures(Set<FeatureSet> optional) {
        Set<FeatureSet> all = new HashSet<>(optional);
        Feature.TERRAIN.run(() -> {
            if (game == null || game.terrainMod().isEmpty()) {
                all.addAll(MinecraftGpu.featuresToRequest());
            }
        });
        return all;
    }

    public static void deviceCreated(VulkanDevice device) {
        MinecraftGame.setDevice(device);
    }

    public static void deviceClosing() {
        run(() -> tracer.deviceClosing());
        MinecraftGame.setDevice(null);
    }

    static void afterTick() {
        run(() -> game.afterTick(tracer.isTracing()));
    }

    /** A frame of the level begins, with this projection: bobbing, hurt tilt and nausea included. */
    public static void levelProjection(Matrix4fc projection) {
        terrainTraced = false;
        run(() -> game.beginFrame(projection));
    }

    public static void entityExtracted(Object state, Entity entity) {
        if (game != null) {
            Feature.ENTITIES.run(() -> game.entityExtracted(state, entity));
        }
    }

    /** The game is about to submit its entities and block entities to this collector. */
    public static void beforeEntities(SubmitNodeCollector collector) {
        if (isMeshingStopped()) {
            Feature.NO_MESHING.run(() -> Meshing.listBlockEntities(game.level().blockEntities()));
        }
        run(() -> {
            tracer.captureEntities(() -> game.entities(collector));
            game.forgetEntities();
        });
    }

    /** A block that has just landed lies exactly on the traced one. The game goes on to expire its copy. */
    public static SubmitNodeCollector forTransientBlocks(SubmitNodeCollector collector) {
        return tracer != null && tracer.isTracing() ? Overlays.NOTHING : collector;
    }

    public static void beforeMainPass() {
        terrainTraced = tracer != null && tracer.draw();
    }

    public static boolean isTerrainTraced() {
        return terrainTraced;
    }

    public static boolean isHandTraced() {
        return terrainTraced && game.isHandTraced();
    }

    public static boolean isMeshingStopped() {
        return game != null && game.isMeshingStopped();
    }

    /** The game takes a world's icon once this is over 10. */
    public static int tracedSections() {
        return status() instanceof Status.Tracing tracing && tracing.isSettled()
                ? (int) tracing.renderer().sections()
                : 0;
    }

    public static void columnChanged(ClientLevel level, ChunkPos position) {
        run(() -> {
            if (isShown(level)) {
                game.columnChanged(position.x(), position.z());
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

    /** A block entity has new data, which its block's model may show. */
    public static void blockRedrawn(BlockPos position) {
        if (Minecraft.getInstance().isSameThread()) {
            run(() -> tracer.blockRedrawn(position.getX(), position.getY(), position.getZ()));
        }
    }

    /** On any thread, before a sprite's pixels are freed. */
    public static void spriteClosing(SpriteContents contents) {
        AtlasSprite.closing(contents);
    }

    public static void textureRedrawn(DynamicTexture texture) {
        Feature.MAPS.run(() -> DrawnTextures.redrawn(texture));
    }

    /** The game is about to upload an armour trim in its material's colours, and will then free this image. */
    public static void trimRecoloured(NativeImage image) {
        Feature.TRIMS.run(() -> DrawnTextures.trimRecoloured(image));
    }

    public static void trimPlaced(Object handle) {
        Feature.TRIMS.run(() -> DrawnTextures.trimPlaced(handle));
    }

    public static void addSettingsButton(Screen videoSettings) {
        if (tracer != null) {
            Feature.VIDEO_SETTINGS.run(() -> SettingsScreen.addButtonTo(videoSettings));
        }
    }

    /** Adds to the right half of the F3 screen. */
    public static void addDebugLines(List<String> lines) {
        Feature.DEBUG_SCREEN.run(() -> {
            if (tracer != null && Minecraft.getInstance().debugEntries.isOverlayVisible()) {
                lines.addAll(Texts.debugLines(status()));
            }
        });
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
