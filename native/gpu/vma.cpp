// The library never aborts its host, whatever the build type.
#define VMA_ASSERT(condition) ((void)0)
#define VMA_IMPLEMENTATION
#include "gpu/vma.h"
