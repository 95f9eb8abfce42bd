package dev.bricktrace.minecraft;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import net.minecraft.client.renderer.SubmitNodeCollector;

/**
 * What stands clear of an entity's surface, so that the game can draw it while we trace the rest. Whatever lies on the
 * surface, such as a sign's text, would flicker against the traced depth.
 */
final class Overlays {
    private static final Set<String> CALLS = Set.of("submitNameTag", "submitLeash", "submitFlame");

    private Overlays() {}

    static boolean includes(Method call) {
        return CALLS.contains(call.getName());
    }

    /** A collector that passes labels on to the game's, and drops all else. */
    static SubmitNodeCollector only(Object collector) {
        return proxy((_, method, arguments) -> {
            if (method.getName().equals("order")) {
                return only(method.invoke(collector, arguments));
            }
            return includes(method) ? method.invoke(collector, arguments) : null;
        });
    }

    static SubmitNodeCollector proxy(InvocationHandler handler) {
        return (SubmitNodeCollector) Proxy.newProxyInstance(
                SubmitNodeCollector.class.getClassLoader(), new Class<?>[] {SubmitNodeCollector.class}, handler);
    }
}
