// The SPIR-V that the build compiles into the library.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct bti_embedded_shader {
    const char *name; // Such as "direct.rgen".
    const uint32_t *code;
    size_t bytes;
} bti_embedded_shader;

// Ends with a zeroed entry.
extern const bti_embedded_shader bti_embedded_shaders[];
