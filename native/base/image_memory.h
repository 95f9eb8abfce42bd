// The allocator of a private copy of stb_image. Include it before stb_image.h.
#pragma once

#include <errno.h>
#include <stdlib.h>

enum {
    MAX_GROWTH_MIB = 256
};

// stb grows a buffer only for a PNG's own bytes, and for pixel data that is larger than the header says. Capping
// that stops a small image that inflates without end.
static inline void *bti_image_grow(void *block, size_t size) {
    if (size <= (size_t)MAX_GROWTH_MIB << 20)
        return realloc(block, size);
    errno = EFBIG;
    return NULL;
}

#define STBI_MALLOC malloc
#define STBI_REALLOC bti_image_grow
#define STBI_FREE free
