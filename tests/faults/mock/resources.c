// The mock's memory, buffers and acceleration structures.
#include "faults/mock/inside.h"

enum {
    FULL_HEAP = 2 // The card's window: others have taken it all.
};

static VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                                 const VkAllocationCallbacks *callbacks, VkDeviceMemory *out) {
    ENTER_CREATE(out);
    VkMemoryType type = mock.memory.memoryTypes[info->memoryTypeIndex];
    if (!RULE(info->allocationSize <= mock.max_allocation) || type.heapIndex == FULL_HEAP ||
        mock.heap_usage[type.heapIndex] + info->allocationSize > mock.memory.memoryHeaps[type.heapIndex].size)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkMemoryAllocateFlagsInfo *flags = info->pNext;
    while (flags && flags->sType != VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO)
        flags = flags->pNext;
    RULE(flags && flags->flags & VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT);
    bool skewed = mock.model == MOCK_INTEGRATED && type.propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    *out = mock_make(VK_OBJECT_TYPE_DEVICE_MEMORY, (object){.size = info->allocationSize,
                                                            .address = mock.next_address + (skewed ? 16 : 0),
                                                            .flags = info->memoryTypeIndex});
    mock.next_address += (info->allocationSize | 255) + 257;
    mock.heap_usage[type.heapIndex] += info->allocationSize;
    return VK_SUCCESS;
}

static void vkFreeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks *callbacks) {
    ENTER;
    const object *found = FIND(memory, DEVICE_MEMORY);
    mock.heap_usage[mock.memory.memoryTypes[found->flags].heapIndex] -= found->size;
    mock_destroy(memory, VK_OBJECT_TYPE_DEVICE_MEMORY, __func__);
}

// The library flushes nothing, so all that it maps must be coherent.
static VkResult vkMapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                            VkMemoryMapFlags flags, void **out) {
    ENTER_CREATE(out);
    object *found = FIND(memory, DEVICE_MEMORY);
    RULE(mock.memory.memoryTypes[found->flags].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    if (!found->bytes)
        found->bytes = __real_realloc(NULL, found->size);
    *out = (char *)found->bytes + offset;
    return VK_SUCCESS;
}

static void vkUnmapMemory(VkDevice device, VkDeviceMemory memory) {
    ENTER;
    RULE(FIND(memory, DEVICE_MEMORY)->bytes);
}

// It takes memory from the caller's callbacks, as drivers do.
static VkResult vkCreateBuffer(VkDevice device, const VkBufferCreateInfo *info, const VkAllocationCallbacks *callbacks,
                               VkBuffer *out) {
    ENTER_CREATE(out);
    const VkBufferUsageFlags rays = VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                                    VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                                    VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
    RULE(info->size > 0 && (mock.backend != BT_BACKEND_COMPUTE || !(info->usage & rays)));
    char *own =
        callbacks ? callbacks->pfnAllocation(callbacks->pUserData, 1, 64, VK_SYSTEM_ALLOCATION_SCOPE_OBJECT) : NULL;
    if (callbacks && RULE(own)) {
        *own = 'b';
        own = callbacks->pfnReallocation(callbacks->pUserData, own, 200, 64, VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
        RULE(own && *own == 'b' && (uintptr_t)own % 64 == 0);
    }
    *out = mock_make(VK_OBJECT_TYPE_BUFFER,
                     (object){.size = info->size, .flags = info->usage, .callbacks = callbacks, .called_back = own});
    return VK_SUCCESS;
}

static void vkDestroyBuffer(VkDevice device, VkBuffer buffer, const VkAllocationCallbacks *callbacks) {
    ENTER;
    const object *found = FIND(buffer, BUFFER);
    if (RULE(!found->callbacks == !callbacks) && callbacks)
        callbacks->pfnFree(callbacks->pUserData, found->called_back);
    mock_destroy(buffer, VK_OBJECT_TYPE_BUFFER, __func__);
}

// Structures can only lie in the first type of memory.
static VkMemoryRequirements requirements_of(const object *buffer) {
    bool structures = buffer->flags & VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR;
    return (VkMemoryRequirements){buffer->size,
                                  structures ? 256 : mock.properties.limits.minUniformBufferOffsetAlignment,
                                  structures ? 1 : (1u << mock.memory.memoryTypeCount) - 1};
}

static void vkGetBufferMemoryRequirements2(VkDevice device, const VkBufferMemoryRequirementsInfo2 *info,
                                           VkMemoryRequirements2 *out) {
    ENTER;
    out->memoryRequirements = requirements_of(FIND(info->buffer, BUFFER));
}

static VkResult vkBindBufferMemory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
    ENTER;
    MAY_FAIL;
    object *bound = FIND(buffer, BUFFER);
    const object *backing = FIND(memory, DEVICE_MEMORY);
    VkMemoryRequirements needed = requirements_of(bound);
    RULE(offset % needed.alignment == 0 && offset + needed.size <= backing->size &&
         needed.memoryTypeBits >> backing->flags & 1);
    bound->parent = memory;
    bound->offset = offset;
    bound->address = backing->address + offset;
    return VK_SUCCESS;
}

static VkDeviceAddress vkGetBufferDeviceAddress(VkDevice device, const VkBufferDeviceAddressInfo *info) {
    ENTER;
    const object *buffer = FIND(info->buffer, BUFFER);
    RULE(buffer->parent && buffer->flags & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    return buffer->address;
}

static void vkGetAccelerationStructureBuildSizesKHR(VkDevice device, VkAccelerationStructureBuildTypeKHR type,
                                                    const VkAccelerationStructureBuildGeometryInfoKHR *info,
                                                    const uint32_t *counts,
                                                    VkAccelerationStructureBuildSizesInfoKHR *out) {
    out->accelerationStructureSize = 1001;
    for (uint32_t i = 0; i < info->geometryCount; i++)
        out->accelerationStructureSize += (VkDeviceSize)counts[i] * 67;
    out->buildScratchSize = out->updateScratchSize = out->accelerationStructureSize;
}

static VkResult vkCreateAccelerationStructureKHR(VkDevice device, const VkAccelerationStructureCreateInfoKHR *info,
                                                 const VkAllocationCallbacks *callbacks,
                                                 VkAccelerationStructureKHR *out) {
    ENTER_CREATE(out);
    const object *buffer = FIND(info->buffer, BUFFER);
    RULE(buffer->flags & VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR);
    RULE(info->offset % 256 == 0 && info->offset + info->size <= buffer->size);
    *out = mock_make(VK_OBJECT_TYPE_ACCELERATION_STRUCTURE_KHR,
                     (object){.parent = info->buffer, .size = info->size, .address = buffer->address + info->offset});
    return VK_SUCCESS;
}

static void vkDestroyAccelerationStructureKHR(VkDevice device, VkAccelerationStructureKHR structure,
                                              const VkAllocationCallbacks *callbacks) {
    ENTER;
    mock_destroy(structure, VK_OBJECT_TYPE_ACCELERATION_STRUCTURE_KHR, __func__);
}

static VkDeviceAddress
vkGetAccelerationStructureDeviceAddressKHR(VkDevice device, const VkAccelerationStructureDeviceAddressInfoKHR *info) {
    ENTER;
    return FIND(info->accelerationStructure, ACCELERATION_STRUCTURE_KHR)->address;
}

const mock_entry mock_resource_entries[] = {ENTRY(vkAllocateMemory),
                                            ENTRY(vkFreeMemory),
                                            ENTRY(vkMapMemory),
                                            ENTRY(vkUnmapMemory),
                                            ENTRY(vkCreateBuffer),
                                            ENTRY(vkDestroyBuffer),
                                            ENTRY(vkGetBufferMemoryRequirements2),
                                            ENTRY(vkBindBufferMemory),
                                            ENTRY(vkGetBufferDeviceAddress),
                                            ENTRY(vkGetAccelerationStructureBuildSizesKHR),
                                            ENTRY(vkCreateAccelerationStructureKHR),
                                            ENTRY(vkDestroyAccelerationStructureKHR),
                                            ENTRY(vkGetAccelerationStructureDeviceAddressKHR),
                                            {0}};
