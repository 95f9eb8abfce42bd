package dev.bricktrace.host;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.regex.Pattern;

/** While it is open, notes which of Vulkan's functions that can fail the mod calls, and fails one of them. */
@SuppressWarnings("restricted")
public final class FailingCalls implements AutoCloseable {
    private static final Pattern FALLIBLE = Pattern.compile("vk(Create|Allocate|Bind|Map|Enumerate|Begin|End|Reset|Wait"
            + "|QueueSubmit|GetPipelineCacheData|GetQueryPoolResults|GetRayTracingShaderGroupHandles).*");
    /** The most that any of them takes. On x64 a function that takes fewer ignores the rest. */
    private static final int WORDS = 8;

    private static final MethodHandle DOWNCALL = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    ValueLayout.JAVA_INT,
                    Collections.nCopies(WORDS, ValueLayout.JAVA_LONG).toArray(MemoryLayout[]::new)))
            .asSpreader(long[].class, WORDS);

    private static volatile FailingCalls open;

    private final Map<Function, Long> stubs = new ConcurrentHashMap<>();
    private final Set<String> called = new CopyOnWriteArraySet<>();
    private volatile Fault fault;

    private record Function(String name, long address) {}

    private record Fault(String name, int result) {}

    private FailingCalls() {}

    /** It applies to the renderers that start from now on. */
    public static FailingCalls open() {
        open = new FailingCalls();
        return open;
    }

    /** In the order of their first calls. */
    public List<String> called() {
        return List.copyOf(called);
    }

    /** Every call of this function gives this {@code VkResult}, until {@link #heal}. */
    public void fail(String name, int result) {
        fault = new Fault(name, result);
    }

    public void heal() {
        fault = null;
    }

    static long wrap(String name, long address) {
        FailingCalls calls = open;
        return calls == null || !FALLIBLE.matcher(name).matches()
                ? address
                : calls.stubs.computeIfAbsent(new Function(name, address), calls::stub);
    }

    private long stub(Function function) {
        try {
            return VulkanSpy.upcall(MethodHandles.lookup()
                    .bind(this, "call", MethodType.methodType(int.class, Function.class, long[].class))
                    .bindTo(function)
                    .asCollector(long[].class, WORDS));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    private int call(Function function, long[] words) throws Throwable {
        called.add(function.name);
        Fault now = fault;
        boolean fails = now != null && now.name.equals(function.name);
        // A lost device has stopped working, which the real one only does once it has been waited for.
        if (fails && !function.name.startsWith("vkWait")) {
            return now.result;
        }
        int result = (int) DOWNCALL.invokeExact(MemorySegment.ofAddress(function.address), words);
        return fails ? now.result : result;
    }

    @Override
    public void close() {
        open = null;
    }
}
