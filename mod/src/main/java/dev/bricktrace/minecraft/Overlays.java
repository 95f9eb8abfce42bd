package dev.bricktrace.minecraft;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import net.minecraft.client.renderer.SubmitNodeCollector;

/**
 * What the game can draw over an entity while we trace the rest: what stands clear of its surface, and cracks. Text
 * would be hidden by a layer that we have lifted.
 */
final class Overlays {
    /** A collector that drops everything. */
    static final SubmitNodeCollector NOTHING =
            proxy((self, method, _) -> method.getName().equals("order") ? self : null);

    private static final Set<String> CALLS =
            Set.of("submitNameTag", "submitLeash", "submitFlame", "submitCrumblingOverlay");

    private Overlays() {}

    static boolean includes(Method call) {
        return CALLS.contains(call.getName());
    }

    /** A collector that passes overlays on to the game's, and drops all else. */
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
