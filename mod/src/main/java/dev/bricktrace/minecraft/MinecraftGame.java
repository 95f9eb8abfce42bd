package dev.bricktrace.minecraft;

import com.mojang.renderpearl.backend.vulkan.VulkanDevice;
import com.mojang.renderpearl.backend.vulkan.init.FeatureSet;
import dev.bricktrace.core.EntitySource;
import dev.bricktrace.core.Game;
import dev.bricktrace.core.GameLevel;
import dev.bricktrace.core.Notice;
import dev.bricktrace.core.ViewState;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import net.fabricmc.loader.api.FabricLoader;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.components.toasts.SystemToast;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.network.chat.Component;
import net.minecraft.world.level.block.state.BlockState;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The game, for the core. */
final class MinecraftGame implements Game<BlockState> {
    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");

    /** Mods that draw the terrain themselves, past the methods that we cancel. */
    private static final List<String> TERRAIN_MODS = List.of(
            "sodium", "embeddium", "iris", "vulkanmod", "meshelium", "radiante", "radiance", "caustica", "tilelight");

    private static final long SHORT_TOAST_MILLISECONDS = 2000;
    private static final long LONG_TOAST_MILLISECONDS = 15_000;

    private static final int MAX_ENTITY_WARNINGS = 20;

    private final Matrix4f projection = new Matrix4f();
    /** The entity of each render state. Weak, since nothing says when the game is done with a state. */
    private final Map<Object, Integer> entityIds = new WeakHashMap<>();

    private @Nullable QuadCollector collector;
    private int entityWarnings;
    private @Nullable MinecraftGpu gpu;
    private @Nullable VulkanDevice device;
    /** Weak, so that a level which is no longer traced is not kept after the player has left it. */
    private WeakReference<MinecraftLevel> lastLevel = new WeakReference<>(null);

    /** Optional features, each set of which the game enables only on a device that has it. */
    List<FeatureSet> featuresToRequest() {
        return terrainMod().isPresent()
                ? List.of()
                : List.of(MinecraftGpu.computeFeatures(), MinecraftGpu.rayTracingFeatures());
    }

    void setDevice(VulkanDevice created) {
        device = created;
        gpu = null;
    }

    void setProjection(Matrix4fc matrix) {
        projection.set(matrix);
    }

    void entityExtracted(Object state, int id) {
        entityIds.put(state, id);
    }

    EntitySource entities(SubmitNodeCollector gameCollector) {
        if (collector == null) {
            collector = new QuadCollector();
        }
        return new MinecraftEntities(collector, entityIds, gameCollector, fault -> {
            if (entityWarnings < MAX_ENTITY_WARNINGS) {
                entityWarnings++;
                LOG.warn("Leaving an entity to the game", fault);
            }
        });
    }

    @Override
    public Optional<String> entityObstacle() {
        return HookCheck.missingForEntities().stream().findFirst();
    }

    private static Optional<String> terrainMod() {
        return TERRAIN_MODS.stream()
                .filter(FabricLoader.getInstance()::isModLoaded)
                .findFirst();
    }

    @Override
    public Optional<Notice> obstacle() {
        if (terrainMod().isPresent()) {
            return terrainMod().map(id -> new Notice(Notice.Kind.CONFLICT, id));
        }
        List<String> missing = HookCheck.missing();
        if (!missing.isEmpty()) {
            return Optional.of(new Notice(Notice.Kind.HOOK, String.join(", ", missing)));
        }
        if (device == null) {
            return Optional.of(new Notice(Notice.Kind.OPENGL));
        }
        return gpu().canCompute()
                ? Optional.empty()
                : Optional.of(new Notice(Notice.Kind.UNFIT_DEVICE, "no bufferDeviceAddress"));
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
    public @Nullable GameLevel<BlockState> level() {
        Minecraft minecraft = Minecraft.getInstance();
        if (minecraft.level == null) {
            return null;
        }
        MinecraftLevel level = lastLevel.get();
        if (level == null || !level.isCurrent(minecraft)) {
            level = new MinecraftLevel(minecraft);
            lastLevel = new WeakReference<>(level);
        }
        return level;
    }

    @Override
    public ViewState view() {
        return ViewStates.capture(Minecraft.getInstance(), projection);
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
