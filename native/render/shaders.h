// The SPIR-V that the build compiles into the library.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct bt_embedded_shader {
    const char *name; // Such as "direct.rgen".
    const uint32_t *code;
    size_t bytes;
} bt_embedded_shader;

// Ends with a zeroed entry.
extern const bt_embedded_shader bt_embedded_shaders[];
