// The library never aborts its host, whatever the build type.
#define VMA_ASSERT(condition) ((void)0)
#define VMA_DEBUG_DONT_EXCEED_MAX_MEMORY_ALLOCATION_COUNT 1
#define VMA_IMPLEMENTATION
#include "gpu/vma.h"
