package dev.bricktrace.minecraft;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What the mod does in the game, in parts that stand or fall alone. Each needs all of its hooks.
 *
 * <p>Mixin loads this class very early, so it must not refer to the game's.
 */
enum Feature {
    TERRAIN(
            hook("requestFeatures", Owners.VULKAN + "VulkanFeatureSets", "optionalFeatureSets"),
            hook("deviceCreated", Owners.VULKAN + "VulkanDevice", "<init>"),
            hook("deviceClosing", Owners.VULKAN + "VulkanCommandEncoder", "destroy"),
            hook("captureProjection", Owners.RENDERER + "GameRenderer", "renderLevel"),
            hook("traceTerrain", Owners.RENDERER + "LevelRenderer", "prepareTranslucents"),
            hook("skipTerrain", Owners.RENDERER + "chunk.ChunkSectionsToRender", "renderGroup"),
            hook("skipTranslucentTerrain", Owners.RENDERER + "chunk.ChunkSectionsToRender", "renderOit"),
            hook("spriteClosing", Owners.RENDERER + "texture.SpriteContents", "close"),
            hook("chunkLoaded", Owners.CLIENT + "multiplayer.ClientLevel", "onChunkLoaded"),
            hook("chunkUnloaded", Owners.CLIENT + "multiplayer.ClientLevel", "unload"),
            hook("blockChanged", "net.minecraft.world.level.chunk.LevelChunk", "setBlockState")),
    ENTITIES(
            hook("captureEntities", Owners.RENDERER + "LevelRenderer", "submitFeatures"),
            hook("entityExtracted", Owners.RENDERER + "entity.EntityRenderDispatcher", "extractEntity")),
    PARTICLES,
    WEATHER,
    LIGHTNING,
    END_FLASH,
    CLIMATE,
    LEVEL_NAMES,
    RIGID_PARTS,
    HAND(hook("skipHand", Owners.RENDERER + "GameRenderer", "renderItemInHand")),
    MAPS(hook("textureRedrawn", Owners.RENDERER + "texture.DynamicTexture", "upload")),
    TRIMS(
            hook("trimRecoloured", Owners.CLIENT + "resources.palette.PalettedTextureManager", "prepareSlot"),
            hook("trimPlaced", Owners.CLIENT + "resources.palette.PalettedTextureManager", "prepareSlot")),
    TRANSIENT_BLOCKS(hook("skipTransientBlocks", Owners.RENDERER + "LevelRenderer", "submitTransientBlocks")),
    EMITTED_MODELS,
    REDRAWN_BLOCKS(hook("blockRedrawn", Owners.RENDERER + "extract.LevelExtractor", "blockChanged")),
    NO_MESHING(
            hook("captureEntities", Owners.RENDERER + "LevelRenderer", "submitFeatures"),
            hook("skipFullUpdate", Owners.RENDERER + "SectionOcclusionGraph", "scheduleFullUpdate"),
            hook("skipPartialUpdate", Owners.RENDERER + "SectionOcclusionGraph", "runPartialUpdate"),
            hook("showSection", Owners.RENDERER + "LevelRenderer", "isSectionCompiledAndVisible"),
            hook("countSections", Owners.RENDERER + "extract.LevelExtractor", "countRenderedSections")),
    SODIUM_TERRAIN(
            hook("skipTerrain", Owners.SODIUM + "util.SodiumChunkSection", "renderGroup"),
            hook("skipTranslucentTerrain", Owners.SODIUM + "util.SodiumChunkSection", "renderOit")),
    SODIUM_NO_MESHING(
            hook("skipMeshing", Owners.SODIUM + "render.SodiumWorldRenderer", "setupTerrain"),
            hook("showEntity", Owners.SODIUM + "render.SodiumWorldRenderer", "isEntityVisible")),
    VULKAN_FIRST(hook("preferVulkan", Owners.CLIENT + "PreferredGraphicsApi", "getBackendsToTry")),
    VIDEO_SETTINGS(hook("addButton", Owners.CLIENT + "gui.screens.options.VideoSettingsScreen", "addOptions")),
    DEBUG_SCREEN(hook("addLines", Owners.CLIENT + "gui.components.DebugScreenOverlay", "extractLines"));

    private final List<Hook> hooks;
    private volatile @Nullable List<String> missing;
    private volatile @Nullable Throwable failure;

    /** A handler, without its prefix, and the game's class and method that must call it. */
    record Hook(String handler, String owner, String method) {
        @Override
        public String toString() {
            return owner.substring(owner.lastIndexOf('.') + 1) + "." + method;
        }
    }

    private static final class Owners {
        static final String VULKAN = "com.mojang.renderpearl.backend.vulkan.";
        static final String CLIENT = "net.minecraft.client.";
        static final String RENDERER = CLIENT + "renderer.";
        static final String SODIUM = "net.caffeinemc.mods.sodium.client.";
    }

    Feature(Hook... hooks) {
        this.hooks = List.of(hooks);
    }

    private static Hook hook(String handler, String owner, String method) {
        return new Hook(handler, owner, method);
    }

    List<Hook> hooks() {
        return hooks;
    }

    /** The game's methods that lack their hook, such as "LevelRenderer.prepareTranslucents". */
    List<String> missing() {
        if (missing == null) {
            missing = hooks.stream()
                    .filter(hook -> !HookCheck.isApplied(hook))
                    .map(Hook::toString)
                    .distinct()
                    .toList();
        }
        return missing;
    }

    boolean works() {
        return failure == null && missing().isEmpty();
    }

    /** Runs a piece of it. If that throws, the game does without it from then on, and all else goes on. */
    void run(Runnable piece) {
        if (failure == null) {
            try {
                piece.run();
            } catch (RuntimeException | LinkageError e) {
                failure = e;
                LoggerFactory.getLogger("BrickTrace").warn("Going on without {}", this, e);
            }
        }
    }

    void tryAgain() {
        failure = null;
    }

    /** For a bug report. */
    String describe() {
        if (!missing().isEmpty()) {
            return this + ": no hook in " + String.join(", ", missing());
        }
        return this + (failure == null ? ": works" : ": stopped by " + failure);
    }
}
