package dev.bricktrace.minecraft;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.spongepowered.asm.mixin.extensibility.IMixinConfigPlugin;
import org.spongepowered.asm.mixin.extensibility.IMixinInfo;

/**
 * Finds out which hooks took hold. The mixins are all optional, so that one that does not fit cannot stop the game from
 * starting; but tracing with only some of them would give a wrong picture.
 *
 * <p>Mixin loads this class very early, so it must not refer to the game's.
 */
public final class HookCheck implements IMixinConfigPlugin {
    private static final String VULKAN = "com.mojang.renderpearl.backend.vulkan.";
    private static final String RENDERER = "net.minecraft.client.renderer.";

    /** Each handler, without its prefix, and the game's class and method that must call it. */
    private static final List<Hook> HOOKS = List.of(
            new Hook("requestFeatures", VULKAN + "VulkanFeatureSets", "optionalFeatureSets"),
            new Hook("deviceCreated", VULKAN + "VulkanDevice", "<init>"),
            new Hook("deviceClosing", VULKAN + "VulkanCommandEncoder", "destroy"),
            new Hook("captureProjection", RENDERER + "GameRenderer", "renderLevel"),
            new Hook("traceTerrain", RENDERER + "LevelRenderer", "prepareTranslucents"),
            new Hook("skipTerrain", RENDERER + "chunk.ChunkSectionsToRender", "renderGroup"),
            new Hook("skipTranslucentTerrain", RENDERER + "chunk.ChunkSectionsToRender", "renderOit"),
            new Hook("spriteClosing", RENDERER + "texture.SpriteContents", "close"),
            new Hook("chunkLoaded", "net.minecraft.client.multiplayer.ClientLevel", "onChunkLoaded"),
            new Hook("chunkUnloaded", "net.minecraft.client.multiplayer.ClientLevel", "unload"),
            new Hook("blockChanged", "net.minecraft.world.level.chunk.LevelChunk", "setBlockState"));

    /** The terrain can be traced without these. */
    private static final List<Hook> ENTITY_HOOKS = List.of(
            new Hook("captureEntities", RENDERER + "LevelRenderer", "submitFeatures"),
            new Hook("entityExtracted", RENDERER + "entity.EntityRenderDispatcher", "extractEntity"));

    private static final Set<Hook> APPLIED = ConcurrentHashMap.newKeySet();

    private record Hook(String handler, String owner, String method) {
        /** Mixin gives a handler a longer name that ends in its own. */
        boolean isCalledIn(ClassNode type) {
            for (MethodNode caller : type.methods) {
                for (AbstractInsnNode instruction : caller.instructions) {
                    if (instruction instanceof MethodInsnNode call
                            && call.name.contains("bricktrace")
                            && call.name.endsWith("$" + handler)) {
                        return true;
                    }
                }
            }
            return false;
        }

        boolean isApplied() {
            try {
                // Mixins are applied as their targets load.
                Class.forName(owner, false, HookCheck.class.getClassLoader());
                return APPLIED.contains(this);
            } catch (ClassNotFoundException _) {
                return false;
            }
        }
    }

    /** The game's methods that lack their hook, such as "LevelRenderer.prepareTranslucents". */
    static List<String> missing() {
        return missing(HOOKS);
    }

    static List<String> missingForEntities() {
        return missing(ENTITY_HOOKS);
    }

    private static List<String> missing(List<Hook> hooks) {
        return hooks.stream()
                .filter(hook -> !hook.isApplied())
                .map(hook -> hook.owner.substring(hook.owner.lastIndexOf('.') + 1) + "." + hook.method)
                .toList();
    }

    @Override
    public void postApply(String targetName, ClassNode target, String mixinName, IMixinInfo mixin) {
        for (Hook hook : Stream.concat(HOOKS.stream(), ENTITY_HOOKS.stream()).toList()) {
            if (hook.owner.equals(targetName) && hook.isCalledIn(target)) {
                APPLIED.add(hook);
            }
        }
    }

    @Override
    public void preApply(String targetName, ClassNode target, String mixinName, IMixinInfo mixin) {}

    @Override
    public void onLoad(String mixinPackage) {}

    @Override
    public @Nullable String getRefMapperConfig() {
        return null;
    }

    @Override
    public boolean shouldApplyMixin(String targetName, String mixinName) {
        return true;
    }

    @Override
    public void acceptTargets(Set<String> ours, Set<String> others) {}

    @Override
    public List<String> getMixins() {
        return List.of();
    }
}
