// The mock's instance and device, and what it says about itself.
#include <string.h>

#include "faults/mock/inside.h"

#define MIB ((VkDeviceSize)1 << 20)
#define PHYSICAL_DEVICE ((VkPhysicalDevice)1)

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VISIBLE | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

// The limits are the least that Vulkan 1.2 and the ray tracing extensions require.
void mock_describe(mock_model model) {
    bool card = model == MOCK_CARD;
    mock =
        (mock_state){.model = model,
                     .properties = {.apiVersion = VK_API_VERSION_1_2,
                                    .deviceType = card                        ? VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU
                                                  : model == MOCK_SWIFTSHADER ? VK_PHYSICAL_DEVICE_TYPE_CPU
                                                                              : VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                                    .deviceName = "Mock",
                                    .limits = {.maxUniformBufferRange = 16384,
                                               .maxPushConstantsSize = 128,
                                               .maxMemoryAllocationCount = 4096,
                                               .bufferImageGranularity = 131072,
                                               .maxComputeWorkGroupCount = {65535, 65535, 65535},
                                               .maxComputeWorkGroupInvocations = 128,
                                               .maxComputeWorkGroupSize = {128, 128, 64},
                                               .minUniformBufferOffsetAlignment = card ? 256 : 16,
                                               .timestampPeriod = 83.3f,
                                               .nonCoherentAtomSize = 256}},
                     .memory = {5,
                                {{LOCAL, 0},
                                 {COHERENT, 1},
                                 {VISIBLE | CACHED, 1},
                                 {COHERENT | CACHED, 1},
                                 {LOCAL | COHERENT, card ? 2 : 0}},
                                card ? 3 : 2,
                                {{(card ? MOCK_CARD_MIB : MOCK_LOCAL_MIB) * MIB, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT},
                                 {MOCK_SYSTEM_MIB * MIB},
                                 {256 * MIB, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}}},
                     .pipelines = {.shaderGroupHandleSize = 32,
                                   .maxRayRecursionDepth = 1,
                                   .maxShaderGroupStride = 4096,
                                   .shaderGroupBaseAlignment = 64,
                                   .maxRayDispatchInvocationCount = 1 << 30,
                                   .shaderGroupHandleAlignment = 32,
                                   .maxRayHitAttributeSize = 32},
                     .structures = {.maxGeometryCount = (1 << 24) - 1,
                                    .maxInstanceCount = (1 << 24) - 1,
                                    .maxPrimitiveCount = (1 << 29) - 1,
                                    .minAccelerationStructureScratchOffsetAlignment = 256},
                     .max_allocation = 1024 * MIB,
                     .next_address = ADDRESS_TAG + MIB};
}

// The structure of a type in a chain, or NULL.
static void *chained(const void *chain, VkStructureType type) {
    VkBaseOutStructure *link = (VkBaseOutStructure *)chain;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

static void fill_chained(void *chain, VkStructureType type, const void *values, size_t size) {
    char *found = chained(chain, type);
    const size_t header = sizeof(VkBaseOutStructure);
    if (found)
        memcpy(found + header, (const char *)values + header, size - header);
}

static VkResult vkCreateInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *callbacks,
                                 VkInstance *out) {
    ENTER_CREATE(out);
    *out = mock_make(VK_OBJECT_TYPE_INSTANCE, (object){0});
    return VK_SUCCESS;
}

static void vkDestroyInstance(VkInstance instance, const VkAllocationCallbacks *callbacks) {
    ENTER;
    mock_destroy(instance, VK_OBJECT_TYPE_INSTANCE, __func__);
}

static VkResult vkEnumeratePhysicalDevices(VkInstance instance, uint32_t *count, VkPhysicalDevice *out) {
    MAY_FAIL;
    *count = 1;
    if (out)
        *out = PHYSICAL_DEVICE;
    return VK_SUCCESS;
}

static VkResult vkEnumerateDeviceExtensionProperties(VkPhysicalDevice physical, const char *layer, uint32_t *count,
                                                     VkExtensionProperties *out) {
    static const VkExtensionProperties offered[] = {
        {VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME},           {VK_KHR_RAY_QUERY_EXTENSION_NAME},
        {VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME},         {VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME},
        {VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME}, {VK_EXT_MEMORY_BUDGET_EXTENSION_NAME}};
    MAY_FAIL;
    *count = BT_COUNT(offered) - (mock.model == MOCK_CARD ? 0 : 2);
    if (out)
        memcpy(out, offered, *count * sizeof *out);
    return VK_SUCCESS;
}

static void vkGetPhysicalDeviceFeatures2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *out) {
    VkPhysicalDeviceVulkan12Features core = {.bufferDeviceAddress = VK_TRUE};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures = {.accelerationStructure = VK_TRUE};
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipelines = {.rayTracingPipeline = VK_TRUE,
                                                               .rayTracingPipelineTraceRaysIndirect =
                                                                   mock.model == MOCK_CARD,
                                                               .rayTraversalPrimitiveCulling = mock.model != MOCK_CARD};
    VkPhysicalDeviceRayQueryFeaturesKHR queries = {.rayQuery = VK_TRUE};
    out->features = (VkPhysicalDeviceFeatures){0};
    fill_chained(out, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR, &queries, sizeof queries);
    fill_chained(out, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &core, sizeof core);
    fill_chained(out, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR, &structures,
                 sizeof structures);
    fill_chained(out, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR, &pipelines,
                 sizeof pipelines);
}

static void vkGetPhysicalDeviceProperties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *out) {
    *out = mock.properties;
}

static void vkGetPhysicalDeviceProperties2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *out) {
    VkPhysicalDeviceMaintenance3Properties sizes = {.maxMemoryAllocationSize = mock.max_allocation};
    VkPhysicalDeviceDriverProperties driver = {
        .driverID = mock.model == MOCK_SWIFTSHADER ? VK_DRIVER_ID_GOOGLE_SWIFTSHADER : VK_DRIVER_ID_MESA_RADV};
    out->properties = mock.properties;
    fill_chained(out, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES, &driver, sizeof driver);
    fill_chained(out, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES, &sizes, sizeof sizes);
    fill_chained(out, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR, &mock.pipelines,
                 sizeof mock.pipelines);
    fill_chained(out, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR, &mock.structures,
                 sizeof mock.structures);
}

static void vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties *out) {
    *out = mock.memory;
}

static void vkGetPhysicalDeviceMemoryProperties2(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties2 *out) {
    ENTER;
    const VkStructureType type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT;
    RULE(mock.model == MOCK_CARD || !chained(out, type));
    VkPhysicalDeviceMemoryBudgetPropertiesEXT budget = {
        .heapBudget = {MOCK_CARD_BUDGET_MIB * MIB, MOCK_SYSTEM_MIB * MIB, 256 * MIB},
        .heapUsage = {mock.heap_usage[0] + MOCK_CARD_OTHERS_MIB * MIB, mock.heap_usage[1], 256 * MIB}};
    out->memoryProperties = mock.memory;
    fill_chained(out, type, &budget, sizeof budget);
    mock.budget_queries++;
}

uint32_t mock_budget_queries(void) {
    ENTER;
    return mock.budget_queries;
}

// The first family can only copy.
static void vkGetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physical, uint32_t *count,
                                                     VkQueueFamilyProperties *out) {
    *count = 2;
    if (!out)
        return;
    out[0] = (VkQueueFamilyProperties){VK_QUEUE_TRANSFER_BIT, 1};
    out[1] =
        (VkQueueFamilyProperties){VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT, 1, mock.model == MOCK_CARD ? 36 : 0};
}

// As on AMD's cards, there is no 24-bit depth.
static void vkGetPhysicalDeviceFormatProperties(VkPhysicalDevice physical, VkFormat format, VkFormatProperties *out) {
    *out = (VkFormatProperties){.optimalTilingFeatures =
                                    format == VK_FORMAT_R8G8B8A8_UNORM ? VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT
                                    : format == VK_FORMAT_D32_SFLOAT   ? VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                                       : 0};
}

VkDevice mock_make_device(bt_backend backend) {
    mock.backend = backend;
    mock.culls_primitives = mock.traces_indirectly = mock.keeps_statistics = false;
    return mock_make(VK_OBJECT_TYPE_DEVICE, (object){0});
}

static VkResult vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                               const VkAllocationCallbacks *callbacks, VkDevice *out) {
    ENTER_CREATE(out);
    const VkPhysicalDeviceRayTracingPipelineFeaturesKHR *pipelines =
        chained(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR);
    bool culls = pipelines && pipelines->rayTraversalPrimitiveCulling;
    if (culls && mock.model == MOCK_CARD)
        return VK_ERROR_FEATURE_NOT_PRESENT;
    RULE(info->pQueueCreateInfos->queueFamilyIndex == 1);
    *out = mock_make_device(pipelines ? BT_BACKEND_RT
                            : chained(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR)
                                ? BT_BACKEND_QUERY
                                : BT_BACKEND_COMPUTE);
    mock.culls_primitives = culls;
    mock.keeps_statistics =
        chained(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR) != NULL;
    RULE(mock.model == MOCK_CARD || !mock.keeps_statistics);
    mock.traces_indirectly = pipelines && pipelines->rayTracingPipelineTraceRaysIndirect;
    return VK_SUCCESS;
}

static void vkDestroyDevice(VkDevice device, const VkAllocationCallbacks *callbacks) {
    ENTER;
    mock_destroy(device, VK_OBJECT_TYPE_DEVICE, __func__);
}

static void vkGetDeviceQueue(VkDevice device, uint32_t family, uint32_t index, VkQueue *out) {
    *out = (VkQueue)device;
}

static PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice device, const char *name) {
    if (strstr(name, "PipelineExecutable"))
        return mock.keeps_statistics ? mock_proc_addr(VK_NULL_HANDLE, name) : NULL;
    bool absent =
        strstr(name, "Ray") ? mock.backend != BT_BACKEND_RT : strstr(name, "KHR") && mock.backend == BT_BACKEND_COMPUTE;
    return absent ? NULL : mock_proc_addr(VK_NULL_HANDLE, name);
}

const mock_entry mock_physical_entries[] = {ENTRY(vkCreateInstance),
                                            ENTRY(vkDestroyInstance),
                                            ENTRY(vkEnumeratePhysicalDevices),
                                            ENTRY(vkEnumerateDeviceExtensionProperties),
                                            ENTRY(vkGetPhysicalDeviceFeatures2),
                                            ENTRY(vkGetPhysicalDeviceProperties),
                                            ENTRY(vkGetPhysicalDeviceProperties2),
                                            ENTRY(vkGetPhysicalDeviceMemoryProperties),
                                            ENTRY(vkGetPhysicalDeviceMemoryProperties2),
                                            ENTRY(vkGetPhysicalDeviceQueueFamilyProperties),
                                            ENTRY(vkGetPhysicalDeviceFormatProperties),
                                            ENTRY(vkCreateDevice),
                                            ENTRY(vkDestroyDevice),
                                            ENTRY(vkGetDeviceQueue),
                                            ENTRY(vkGetDeviceProcAddr),
                                            {0}};
