package dev.bricktrace.host;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.JNI;
import org.lwjgl.system.Library;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Platform;
import org.lwjgl.system.SharedLibrary;
import org.lwjgl.vulkan.VK;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryHeap;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;

/**
 * Sits between the mod and the driver, to see for itself what the mod allocates and whether it waits, and to run it out
 * of memory. LWJGL keeps the real entry points, so the host's own calls are neither counted nor failed.
 */
@SuppressWarnings("restricted")
public final class VulkanSpy {
    /** Allocations past this many bytes fail. */
    public static final AtomicLong MEMORY_LIMIT = new AtomicLong(Long.MAX_VALUE);
    /** When the mod asks for its budget, no heap is larger than this many bytes. */
    public static final AtomicLong HEAP_LIMIT = new AtomicLong(Long.MAX_VALUE);
    /** Timestamps are multiplied by this. */
    public static final AtomicLong SLOWDOWN = new AtomicLong(1);
    /** Calls that submit, or that wait for the GPU. */
    public static final AtomicInteger BLOCKING_CALLS = new AtomicInteger();
    /** While set, the host submits frames without their commands, and every query gives {@link #MADE_UP_RESULT}. */
    public static final AtomicBoolean DRY_RUN = new AtomicBoolean();

    /** As the size of a compacted BLAS, about what a section's has. */
    private static final long MADE_UP_RESULT = 2048;

    private static final Map<String, Long> REAL = new ConcurrentHashMap<>();
    private static final Map<String, Long> SPIES = new ConcurrentHashMap<>();
    private static final Map<Long, Long> ALLOCATIONS = new ConcurrentHashMap<>();

    private VulkanSpy() {}

    /** Starts LWJGL's Vulkan. */
    static void install() {
        Configuration.VULKAN_EXPLICIT_INIT.set(true);
        SharedLibrary loader = Library.loadNative(
                VK.class, "org.lwjgl.vulkan", Platform.get() == Platform.WINDOWS ? "vulkan-1" : "libvulkan.so.1");
        FunctionProvider provider =
                name -> spyOn(MemoryUtil.memASCII(MemoryUtil.memAddress(name)), loader.getFunctionAddress(name));
        VK.create(provider);
        for (var method : VulkanSpy.class.getDeclaredMethods()) {
            if (method.getName().startsWith("vk")) {
                try {
                    SPIES.put(method.getName(), upcall(MethodHandles.lookup().unreflect(method)));
                } catch (IllegalAccessException e) {
                    throw new AssertionError(e);
                }
            }
        }
    }

    /** From now on, puts the time of the driver's work on acceleration structures on {@link Stopwatch#DRIVER}. */
    public static void timeStructureCalls() throws ReflectiveOperationException {
        MethodType fiveWords = MethodType.methodType(long.class, Collections.nCopies(5, long.class));
        MethodHandle timed = MethodHandles.lookup()
                .findStatic(VulkanSpy.class, "timed", fiveWords.insertParameterTypes(0, String.class));
        for (String name : List.of(
                "vkGetAccelerationStructureBuildSizesKHR",
                "vkCreateAccelerationStructureKHR",
                "vkCmdBuildAccelerationStructuresKHR",
                "vkCmdCopyAccelerationStructureKHR",
                "vkDestroyAccelerationStructureKHR")) {
            SPIES.put(name, upcall(timed.bindTo(name)));
        }
    }

    /** On x64 a function that takes fewer than five words ignores the rest. */
    private static long timed(String name, long a, long b, long c, long d, long e) {
        return Stopwatch.DRIVER.time(() -> JNI.callPPPPPI(a, b, c, d, e, REAL.get(name)));
    }

    static long upcall(MethodHandle target) {
        Map<Class<?>, MemoryLayout> layouts =
                Map.of(long.class, ValueLayout.JAVA_LONG, int.class, ValueLayout.JAVA_INT);
        MemoryLayout[] parameters =
                Arrays.stream(target.type().parameterArray()).map(layouts::get).toArray(MemoryLayout[]::new);
        MemoryLayout result = layouts.get(target.type().returnType());
        FunctionDescriptor descriptor =
                result == null ? FunctionDescriptor.ofVoid(parameters) : FunctionDescriptor.of(result, parameters);
        return Linker.nativeLinker()
                .upcallStub(target, descriptor, Arena.global())
                .address();
    }

    public static long allocatedBytes() {
        return ALLOCATIONS.values().stream().mapToLong(Long::longValue).sum();
    }

    private static long spyOn(String name, long real) {
        if (real == 0) {
            return 0;
        }
        REAL.put(name, real);
        return FailingCalls.wrap(name, SPIES.getOrDefault(name, real));
    }

    private static long blocking(String name) {
        BLOCKING_CALLS.incrementAndGet();
        return REAL.get(name);
    }

    private static long vkGetInstanceProcAddr(long instance, long name) {
        return spyOn(MemoryUtil.memASCII(name), JNI.callPPP(instance, name, REAL.get("vkGetInstanceProcAddr")));
    }

    private static long vkGetDeviceProcAddr(long device, long name) {
        return spyOn(MemoryUtil.memASCII(name), JNI.callPPP(device, name, REAL.get("vkGetDeviceProcAddr")));
    }

    /** A software driver passes for a card, since on a CPU the library would never choose the rt backend. */
    private static void vkGetPhysicalDeviceProperties(long physical, long out) {
        JNI.callPPV(physical, out, REAL.get("vkGetPhysicalDeviceProperties"));
        if (VkPhysicalDeviceProperties.ndeviceType(out) == VK10.VK_PHYSICAL_DEVICE_TYPE_CPU) {
            MemoryUtil.memPutInt(
                    out + VkPhysicalDeviceProperties.DEVICETYPE, VK10.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
        }
    }

    private static void vkGetPhysicalDeviceMemoryProperties2(long physical, long out) {
        JNI.callPPV(physical, out, REAL.get("vkGetPhysicalDeviceMemoryProperties2"));
        for (VkMemoryHeap heap :
                VkPhysicalDeviceMemoryProperties2.create(out).memoryProperties().memoryHeaps()) {
            MemoryUtil.memPutLong(heap.address() + VkMemoryHeap.SIZE, Math.min(heap.size(), HEAP_LIMIT.get()));
        }
    }

    private static int vkAllocateMemory(long device, long info, long allocator, long out) {
        long size = VkMemoryAllocateInfo.nallocationSize(info);
        if (allocatedBytes() + size > MEMORY_LIMIT.get()) {
            return VK10.VK_ERROR_OUT_OF_DEVICE_MEMORY;
        }
        int result = JNI.callPPPPI(device, info, allocator, out, REAL.get("vkAllocateMemory"));
        if (result == VK10.VK_SUCCESS) {
            ALLOCATIONS.put(MemoryUtil.memGetLong(out), size);
        }
        return result;
    }

    private static void vkFreeMemory(long device, long memory, long allocator) {
        ALLOCATIONS.remove(memory);
        JNI.callPJPV(device, memory, allocator, REAL.get("vkFreeMemory"));
    }

    /** Cannot tell timestamps from other queries, which only the rt backend has. */
    private static int vkGetQueryPoolResults(
            long device, long pool, int first, int count, long size, long data, long stride, int flags) {
        long real = (flags & VK10.VK_QUERY_RESULT_WAIT_BIT) == 0
                ? REAL.get("vkGetQueryPoolResults")
                : blocking("vkGetQueryPoolResults");
        int result = JNI.callPJPPJI(device, pool, first, count, size, data, stride, flags, real);
        for (long at = data; at < data + count * stride; at += stride) {
            MemoryUtil.memPutLong(at, DRY_RUN.get() ? MADE_UP_RESULT : MemoryUtil.memGetLong(at) * SLOWDOWN.get());
        }
        return DRY_RUN.get() ? VK10.VK_SUCCESS : result;
    }

    private static int vkQueueSubmit(long queue, int count, long submits, long fence) {
        return JNI.callPPJI(queue, count, submits, fence, blocking("vkQueueSubmit"));
    }

    private static int vkQueueWaitIdle(long queue) {
        return JNI.callPI(queue, blocking("vkQueueWaitIdle"));
    }

    private static int vkDeviceWaitIdle(long device) {
        return JNI.callPI(device, blocking("vkDeviceWaitIdle"));
    }

    private static int vkWaitForFences(long device, int count, long fences, int all, long timeout) {
        return JNI.callPPJI(device, count, fences, all, timeout, blocking("vkWaitForFences"));
    }

    private static int vkWaitSemaphores(long device, long info, long timeout) {
        return JNI.callPPJI(device, info, timeout, blocking("vkWaitSemaphores"));
    }
}
