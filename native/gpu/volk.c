#include <vulkan/vulkan_core.h>

#define VOLK_IMPLEMENTATION
#include <volk.h>
