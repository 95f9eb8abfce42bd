package dev.bricktrace.minecraft;

import com.mojang.renderpearl.backend.vulkan.VulkanDevice;
import dev.bricktrace.core.EntitySource;
import dev.bricktrace.core.Game;
import dev.bricktrace.core.Notice;
import dev.bricktrace.core.ViewState;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.components.toasts.SystemToast;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.network.chat.Component;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.block.state.BlockState;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/** The game, for the core. */
final class MinecraftGame implements Game<BlockState> {
    /** Mods that draw the terrain themselves, past the methods that we cancel. */
    private static final List<String> TERRAIN_MODS =
            List.of("embeddium", "iris", "vulkanmod", "meshelium", "radiante", "radiance", "caustica", "tilelight");

    /** Mods that draw terrain past the render distance, and their names. */
    private static final Map<String, String> FAR_TERRAIN_MODS =
            Map.of("distanthorizons", "Distant Horizons", "voxy", "Voxy");

    private static final long SHORT_TOAST_MILLISECONDS = 2000;
    private static final long LONG_TOAST_MILLISECONDS = 15_000;

    /** Null on OpenGL. */
    private static @Nullable VulkanDevice device;

    private final Loader loader;
    private final FrameNotes notes = new FrameNotes();
    private final Meshing meshing = new Meshing();
    private final Weather weather = new Weather();
    private @Nullable Map<String, String> mods;
    private @Nullable MinecraftGpu gpu;
    /** Weak, so that a level which is no longer traced is not kept after the player has left it. */
    private WeakReference<MinecraftLevel> lastLevel = new WeakReference<>(null);

    MinecraftGame(Loader loader) {
        this.loader = loader;
    }

    static void setDevice(@Nullable VulkanDevice created) {
        device = created;
    }

    private Map<String, String> mods() {
        if (mods == null) {
            mods = new TreeMap<>(loader.mods());
        }
        return mods;
    }

    private boolean hasSodium() {
        return mods().containsKey("sodium");
    }

    void beginFrame(Matrix4fc projection) {
        notes.projection.set(projection);
        notes.handTraced = false;
    }

    void afterTick(boolean tracing) {
        forgetEntities();
        if (meshing.isStopped() && !(tracing && Feature.NO_MESHING.works())) {
            meshing.setStopped(false);
        } else if (tracing && Feature.NO_MESHING.works() && (!hasSodium() || Feature.SODIUM_NO_MESHING.works())) {
            Feature.NO_MESHING.run(() -> meshing.setStopped(true));
        }
    }

    boolean isMeshingStopped() {
        return meshing.isStopped();
    }

    boolean isHandTraced() {
        return notes.handTraced;
    }

    void entityExtracted(Object state, Entity entity) {
        if (Minecraft.getInstance().isSameThread()) {
            notes.owners.put(state, entity);
        }
    }

    void columnChanged(int chunkX, int chunkZ) {
        MinecraftLevel level = lastLevel.get();
        if (level != null) {
            level.blockEntities().columnChanged(chunkX, chunkZ);
        }
    }

    void forgetEntities() {
        if (!notes.owners.isEmpty()) {
            notes.owners.clear();
        }
    }

    EntitySource entities(SubmitNodeCollector gameCollector) {
        return new MinecraftEntities(level(), weather, notes, gameCollector);
    }

    @Override
    public Optional<String> entityObstacle() {
        return Feature.ENTITIES.missing().stream().findFirst();
    }

    Optional<String> terrainMod() {
        return TERRAIN_MODS.stream().filter(mods()::containsKey).findFirst();
    }

    @Override
    public Optional<String> farTerrainMod() {
        return mods().keySet().stream()
                .map(FAR_TERRAIN_MODS::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    @Override
    public Optional<Notice> obstacle() {
        if (terrainMod().isPresent()) {
            return terrainMod().map(id -> new Notice(Notice.Kind.CONFLICT, id));
        }
        List<String> missing = new ArrayList<>(Feature.TERRAIN.missing());
        missing.addAll(hasSodium() ? Feature.SODIUM_TERRAIN.missing() : List.of());
        if (!missing.isEmpty() || !Feature.TERRAIN.works()) {
            return Optional.of(new Notice(
                    Notice.Kind.HOOK, missing.isEmpty() ? Feature.TERRAIN.describe() : String.join(", ", missing)));
        }
        if (device == null) {
            return Optional.of(new Notice(Notice.Kind.OPENGL));
        }
        return gpu().canCompute()
                ? Optional.empty()
                : Optional.of(new Notice(Notice.Kind.UNFIT_DEVICE, "no bufferDeviceAddress"));
    }

    @Override
    public List<String> describe() {
        List<String> lines = new ArrayList<>();
        mods().forEach((id, version) -> lines.add("Mod: " + id + " " + version));
        lines.addAll(device == null ? List.of("Graphics API: OpenGL") : MinecraftGpu.describe(device));
        for (Feature feature : Feature.values()) {
            if (hasSodium() || !feature.name().startsWith("SODIUM")) {
                lines.add("Feature " + feature.describe());
            }
        }
        lines.add("The game's own meshing: " + (meshing.isStopped() ? "stopped" : "running"));
        return lines;
    }

    @Override
    public MinecraftGpu gpu() {
        if (gpu == null) {
            gpu = new MinecraftGpu(device);
        }
        return gpu;
    }

    @Override
    public boolean isInWorld() {
        return Minecraft.getInstance().level != null;
    }

    @Override
    public @Nullable MinecraftLevel level() {
        Minecraft minecraft = Minecraft.getInstance();
        if (minecraft.level == null) {
            return null;
        }
        MinecraftLevel level = lastLevel.get();
        if (level == null || !level.isCurrent(minecraft)) {
            level = new MinecraftLevel(minecraft, loader.modelApi());
            lastLevel = new WeakReference<>(level);
        }
        return level;
    }

    @Override
    public ViewState view() {
        return ViewStates.capture(Minecraft.getInstance(), notes.projection, level().climates());
    }

    @Override
    public void hideClouds() {
        // The game draws no clouds whose colour is transparent, and sets the colour anew for each frame.
        Minecraft.getInstance().gameRenderer.gameRenderState().levelRenderState.cloudColor = 0;
    }

    @Override
    public void show(Notice notice) {
        boolean brief = notice.kind() == Notice.Kind.ON || notice.kind() == Notice.Kind.OFF;
        SystemToast.add(
                Minecraft.getInstance().gui.toastManager(),
                new SystemToast.SystemToastId(brief ? SHORT_TOAST_MILLISECONDS : LONG_TOAST_MILLISECONDS),
                Component.literal("BrickTrace"),
                Texts.of(notice));
    }
}
