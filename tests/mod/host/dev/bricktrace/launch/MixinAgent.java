package dev.bricktrace.launch;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.ClassNode;
import org.spongepowered.asm.launch.MixinBootstrap;
import org.spongepowered.asm.mixin.MixinEnvironment;
import org.spongepowered.asm.mixin.Mixins;
import org.spongepowered.asm.mixin.transformer.IMixinTransformer;
import org.spongepowered.asm.service.MixinService;

/**
 * Applies the mod's mixins to the stand-ins with the real Mixin library, as Fabric Loader would.
 *
 * <p>An argument such as {@code a/b/Type.method()V} renames that method first, as an update of the game might.
 * Commas separate several.
 */
public final class MixinAgent implements ClassFileTransformer {
    private static Map<String, String> renames = Map.of();

    private final IMixinTransformer mixin;

    private MixinAgent(IMixinTransformer mixin) {
        this.mixin = mixin;
    }

    public static void premain(String argument, Instrumentation instrumentation) throws ReflectiveOperationException {
        if (argument != null) {
            renames = Stream.of(argument.split(","))
                    .collect(Collectors.toMap(method -> method, method -> "renamed" + method.length()));
        }
        System.setProperty("mixin.service", StandInService.class.getName());
        MixinBootstrap.init();
        Mixins.addConfiguration("bricktrace.mixins.json");
        // A loader has no public way to say that the game is about to start.
        var gotoPhase = MixinEnvironment.class.getDeclaredMethod("gotoPhase", MixinEnvironment.Phase.class);
        gotoPhase.setAccessible(true);
        gotoPhase.invoke(null, MixinEnvironment.Phase.DEFAULT);
        instrumentation.addTransformer(
                new MixinAgent(((StandInService) MixinService.getService()).createTransformer()));
    }

    static ClassNode read(byte[] bytes, int flags) {
        ClassNode node = new ClassNode();
        new ClassReader(bytes)
                .accept(new ClassRemapper(node, new SimpleRemapper(org.objectweb.asm.Opcodes.ASM9, renames)), flags);
        return node;
    }

    @Override
    public byte[] transform(
            ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (name == null || !name.matches("(net/minecraft|com/mojang|net/caffeinemc)/.*")) {
            return null;
        }
        ClassWriter renamed = new ClassWriter(0);
        read(bytes, 0).accept(renamed);
        String dotted = name.replace('/', '.');
        return mixin.transformClassBytes(dotted, dotted, renamed.toByteArray());
    }
}
