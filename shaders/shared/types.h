// Lets the headers in this folder be both C and GLSL. Vectors have their std430 alignment in C too.
#ifndef BT_SHARED_TYPES_H
#define BT_SHARED_TYPES_H

#ifdef GL_core_profile

#define GPU_STRUCT(name) struct name
#define GPU_SIZE(name, bytes)
#define GPU_VEC3 vec3
#define gpu_address uvec2

#else

#include <stdint.h>

typedef uint32_t uint;
typedef uint64_t gpu_address;
typedef struct uvec2 {
    _Alignas(8) uint x;
    uint y;
} uvec2;
typedef struct vec2 {
    _Alignas(8) float x;
    float y;
} vec2;
// As a field it is aligned like a vec4, and a scalar may follow in its fourth word.
typedef struct gpu_vec3 {
    float x, y, z;
} gpu_vec3;
#define GPU_VEC3 _Alignas(16) gpu_vec3
typedef struct vec4 {
    _Alignas(16) float x;
    float y, z, w;
} vec4;
typedef struct ivec4 {
    _Alignas(16) int x;
    int y, z, w;
} ivec4;

#define GPU_STRUCT(name)                                                                                               \
    typedef struct name name;                                                                                          \
    struct name
#define GPU_SIZE(name, bytes) _Static_assert(sizeof(name) == (bytes), #name " must match its std430 layout");

#endif
#endif
