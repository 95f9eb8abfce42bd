package dev.bricktrace.minecraft;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.spongepowered.asm.mixin.extensibility.IMixinConfigPlugin;
import org.spongepowered.asm.mixin.extensibility.IMixinInfo;

/**
 * Finds out which hooks took hold. The mixins are all optional, so that one that does not fit cannot stop the game from
 * starting; but a {@link Feature} with only some of its hooks would give a wrong picture.
 *
 * <p>Mixin loads this class very early, so it must not refer to the game's.
 */
public final class HookCheck implements IMixinConfigPlugin {
    private static final Set<Feature.Hook> APPLIED = ConcurrentHashMap.newKeySet();

    static boolean isApplied(Feature.Hook hook) {
        try {
            // Mixins are applied as their targets load.
            Class.forName(hook.owner(), false, HookCheck.class.getClassLoader());
            return APPLIED.contains(hook);
        } catch (ClassNotFoundException | LinkageError _) {
            return false;
        }
    }

    /** Mixin gives a handler a longer name that ends in its own. */
    private static boolean isCalledIn(Feature.Hook hook, ClassNode type) {
        for (MethodNode caller : type.methods) {
            for (AbstractInsnNode instruction : caller.instructions) {
                if (instruction instanceof MethodInsnNode call
                        && call.name.contains("bricktrace")
                        && call.name.endsWith("$" + hook.handler())) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public void postApply(String targetName, ClassNode target, String mixinName, IMixinInfo mixin) {
        for (Feature feature : Feature.values()) {
            for (Feature.Hook hook : feature.hooks()) {
                if (hook.owner().equals(targetName) && isCalledIn(hook, target)) {
                    APPLIED.add(hook);
                }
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
