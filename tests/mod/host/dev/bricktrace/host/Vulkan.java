package dev.bricktrace.host;

import com.mojang.renderpearl.backend.vulkan.VulkanDevice;
import com.mojang.renderpearl.backend.vulkan.VulkanFeatureSets;
import com.mojang.renderpearl.backend.vulkan.VulkanQueue;
import com.mojang.renderpearl.backend.vulkan.init.FeatureSet;
import com.mojang.renderpearl.backend.vulkan.init.VulkanFeature;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Struct;
import org.lwjgl.vulkan.EXTDebugUtils;
import org.lwjgl.vulkan.EXTValidationFeatures;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackDataEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCreateInfoEXT;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkValidationFeaturesEXT;

/** A Vulkan 1.2 instance, and a device created as the game creates its own: from required and optional feature sets. */
public final class Vulkan implements AutoCloseable {
    private static final boolean VALIDATE = !Boolean.getBoolean("host.noValidation");

    static {
        VulkanSpy.install();
    }

    /** Warnings and errors of the validation layer, with its synchronization checks. */
    public final List<String> messages = new CopyOnWriteArrayList<>();

    public final VulkanDevice device;

    private final VkDebugUtilsMessengerCallbackEXT callback =
            VkDebugUtilsMessengerCallbackEXT.create((_, _, data, _) -> {
                messages.add(VkDebugUtilsMessengerCallbackDataEXT.create(data).pMessageString());
                return VK10.VK_FALSE;
            });
    private final VkInstance instance;
    private final long messenger;
    private final VkPhysicalDevice physical;

    /** Behaves as if the card lacked the features with these names. */
    Vulkan(Set<String> lacking) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            instance = createInstance(stack);
            var info = VkDebugUtilsMessengerCreateInfoEXT.calloc(stack)
                    .sType$Default()
                    .pfnUserCallback(callback)
                    .messageSeverity(EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT
                            | EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT)
                    .messageType(EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT);
            messenger = create(out -> EXTDebugUtils.vkCreateDebugUtilsMessengerEXT(instance, info, null, out));
            PointerBuffer first = stack.callocPointer(1);
            check(Math.min(VK10.vkEnumeratePhysicalDevices(instance, stack.ints(1), first), VK10.VK_SUCCESS));
            physical = new VkPhysicalDevice(first.get(0), instance);
            Set<String> extensions = new HashSet<>(VulkanFeatureSets.REQUIRED_FEATURESET.extensions());
            Set<VulkanFeature> features = new HashSet<>(VulkanFeatureSets.REQUIRED_FEATURESET.features());
            for (FeatureSet optional : VulkanFeatureSets.optionalFeatureSets()) {
                if (optional.features().stream()
                        .allMatch(feature -> !lacking.contains(feature.name()) && supports(feature, stack))) {
                    extensions.addAll(optional.extensions());
                    features.addAll(optional.features());
                }
            }
            device = createDevice(new FeatureSet("Enabled", extensions, features), stack);
        }
    }

    public static void check(int result) {
        if (result != VK10.VK_SUCCESS) {
            throw new IllegalStateException("VkResult " + result);
        }
    }

    /** Runs a call that writes a handle, and returns the handle. */
    public static long create(ToIntFunction<long[]> call) {
        long[] handle = {0};
        check(call.applyAsInt(handle));
        return handle[0];
    }

    private static VkInstance createInstance(MemoryStack stack) {
        var info = VkInstanceCreateInfo.calloc(stack)
                .sType$Default()
                .pApplicationInfo(
                        VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK12.VK_API_VERSION_1_2))
                .ppEnabledExtensionNames(strings(List.of("VK_EXT_debug_utils"), stack));
        if (VALIDATE) {
            info.ppEnabledLayerNames(strings(List.of("VK_LAYER_KHRONOS_validation"), stack))
                    .pNext(VkValidationFeaturesEXT.calloc(stack)
                            .sType$Default()
                            .pEnabledValidationFeatures(stack.ints(
                                    EXTValidationFeatures
                                            .VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)));
        }
        PointerBuffer handle = stack.mallocPointer(1);
        check(VK10.vkCreateInstance(info, null, handle));
        return new VkInstance(handle.get(0), info);
    }

    private static PointerBuffer strings(Collection<String> texts, MemoryStack stack) {
        return stack.pointers(texts.stream().map(stack::ASCII).toArray(ByteBuffer[]::new));
    }

    private boolean supports(VulkanFeature feature, MemoryStack stack) {
        VkPhysicalDeviceFeatures2 chain =
                VkPhysicalDeviceFeatures2.calloc(stack).sType$Default();
        long flag = flagAddress(feature, chain, new HashMap<>(), stack);
        VK11.vkGetPhysicalDeviceFeatures2(physical, chain);
        return MemoryUtil.memGetInt(flag) != 0;
    }

    /** Finds a feature by its name, as the game does, adding its struct to the chain if it is not among those there. */
    private static long flagAddress(
            VulkanFeature feature, VkPhysicalDeviceFeatures2 chain, Map<Class<?>, Long> structs, MemoryStack stack) {
        Class<?> type = feature.struct().type();
        try {
            if (!structs.containsKey(type)) {
                Object struct = type.getMethod("calloc", MemoryStack.class).invoke(null, stack);
                type.getMethod("sType$Default").invoke(struct);
                type.getMethod("pNext", long.class).invoke(struct, chain.pNext());
                structs.put(type, ((Struct<?>) struct).address());
                chain.pNext(structs.get(type));
            }
            return structs.get(type)
                    + type.getField(feature.name().toUpperCase(Locale.ROOT)).getInt(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(feature.toString(), e);
        }
    }

    private VulkanDevice createDevice(FeatureSet enabled, MemoryStack stack) {
        VkPhysicalDeviceFeatures2 chain =
                VkPhysicalDeviceFeatures2.calloc(stack).sType$Default();
        Map<Class<?>, Long> structs = new HashMap<>();
        enabled.features()
                .forEach(feature -> MemoryUtil.memPutInt(flagAddress(feature, chain, structs, stack), VK10.VK_TRUE));
        // Every desktop driver has graphics and compute in its first family.
        int family = 0;
        var queues = VkDeviceQueueCreateInfo.calloc(1, stack)
                .sType$Default()
                .queueFamilyIndex(family)
                .pQueuePriorities(stack.floats(1));
        var info = VkDeviceCreateInfo.calloc(stack)
                .sType$Default()
                .pNext(chain.address())
                .pQueueCreateInfos(queues)
                .ppEnabledExtensionNames(strings(enabled.extensions(), stack));
        PointerBuffer handle = stack.mallocPointer(1);
        check(VK10.vkCreateDevice(physical, info, null, handle));
        VkDevice created = new VkDevice(handle.get(0), physical, info, VK12.VK_API_VERSION_1_2);
        VK10.vkGetDeviceQueue(created, family, 0, handle);
        return new VulkanDevice(enabled, created, new VulkanQueue(new VkQueue(handle.get(0), created), family));
    }

    long allocate(VkMemoryRequirements needs, int flags, MemoryStack stack) {
        VkPhysicalDeviceMemoryProperties memory = VkPhysicalDeviceMemoryProperties.malloc(stack);
        VK10.vkGetPhysicalDeviceMemoryProperties(physical, memory);
        int type = IntStream.range(0, memory.memoryTypeCount())
                .filter(i -> (needs.memoryTypeBits() >> i & 1) != 0
                        && (memory.memoryTypes(i).propertyFlags() & flags) == flags)
                .findFirst()
                .orElseThrow();
        var info = VkMemoryAllocateInfo.calloc(stack)
                .sType$Default()
                .allocationSize(needs.size())
                .memoryTypeIndex(type);
        return create(out -> VK10.vkAllocateMemory(device.vkDevice(), info, null, out));
    }

    /** Whatever the mod has left on the device shows in the messages. */
    @Override
    public void close() {
        device.createCommandEncoder().destroy();
        VK10.vkDestroyDevice(device.vkDevice(), null);
        EXTDebugUtils.vkDestroyDebugUtilsMessengerEXT(instance, messenger, null);
        VK10.vkDestroyInstance(instance, null);
        callback.free();
    }
}
