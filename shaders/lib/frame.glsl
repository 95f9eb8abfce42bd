// What every shader starts with: the frame's constants, and the buffers that they point to.
#ifndef FRAME_GLSL
#define FRAME_GLSL
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require

#include "shared/frame.h"
#include "shared/paths.h"

layout(set = 0, binding = 0, std140) uniform FrameBlock { gpu_frame frame; };
layout(push_constant, std430) uniform PushBlock { gpu_push push; };

// Without meshes their code is compiled out.
layout(constant_id = 0) const bool MESHES = false;
// And so is that of far terrain.
layout(constant_id = 2) const bool FAR = false;
#define MAX_DISTANCE (FAR ? FAR_DISTANCE : NEAR_DISTANCE)

#define INPUT(name, type, alignment) \
    layout(buffer_reference, std430, buffer_reference_align = alignment) restrict readonly buffer name { type at[]; }
#define OUTPUT(name, type, alignment) \
    layout(buffer_reference, std430, buffer_reference_align = alignment) buffer name { type at[]; }

INPUT(Sections, gpu_section, 16);
INPUT(Bricks, gpu_brick, 16);
INPUT(Hits, gpu_hit, 16);
INPUT(Shapes, gpu_shape, 16);
INPUT(Quads, gpu_quad, 16);
INPUT(Bitmaps, gpu_bitmap, 16);
INPUT(Primitives, gpu_primitive, 16);
INPUT(Nodes, gpu_node, 16);
INPUT(Cuboids, gpu_cuboid, 16);
INPUT(Instances, gpu_instance, 16);
INPUT(Lamps, gpu_lamp, 16);
INPUT(Words, uint, 4);
INPUT(Floats, float, 4);
INPUT(Uvec2s, uvec2, 8);
INPUT(Uvec4s, uvec4, 16);
INPUT(Colors, vec4, 16);
OUTPUT(WordsOut, uint, 4);
OUTPUT(FloatsOut, float, 4);
OUTPUT(Uvec2sOut, uvec2, 8);
OUTPUT(Uvec4sOut, uvec4, 16);
OUTPUT(ColorsOut, vec4, 16);

const float PI = 3.14159265;
// Of the automatic exposure. It keeps night and caves dark, as the lightmap that lights the game's entities does.
const float MOST_EXPOSURE = 12;
const vec3 HELD_LIGHT_COLOR = vec3(1.45, 0.98, 0.57);

bool has_flag(uint flag) {
    return (frame.flags & flag) != 0u;
}

float max3(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float min3(vec3 v) {
    return min(v.x, min(v.y, v.z));
}

float square(float x) {
    return x * x;
}

// The floor, for sizes under 2 ^ 22. Adding this leaves a whole number in a float's last bits, which is quicker than
// a conversion on NVIDIA's cards, and far quicker on a CPU.
const float WHOLE_BIAS = 12582912;
#define FLOOR_TO_INT(x) (floatBitsToInt(floor(x) + WHOLE_BIAS) - floatBitsToInt(WHOLE_BIAS))

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec3 srgb_to_linear(vec3 c) {
    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
}

vec3 linear_to_srgb(vec3 c) {
    return mix(1.055 * pow(max(c, 1e-6), vec3(1 / 2.4)) - 0.055, c * 12.92, lessThanEqual(c, vec3(0.0031308)));
}

uint hash(uint x) {
    x = (x ^ x >> 16) * 0x21f0aaadu;
    x = (x ^ x >> 15) * 0x735a2d97u;
    return x ^ x >> 15;
}

float to_unit(uint bits) {
    return float(bits >> 8) / 16777216.0;
}

float current_exposure() {
    if (frame.exposure > 0)
        return frame.exposure;
    return pow(Floats(frame.adapted_exposure).at[0], frame.env.exposure_power) * frame.env.exposure_factor;
}

uint pixel_index(ivec2 pixel, uvec2 size) {
    return uint(pixel.y) * size.x + uint(pixel.x);
}

bool inside(ivec2 pixel, uvec2 size) {
    return all(lessThan(uvec2(pixel), size));
}

// 0 outside the grid too.
uint grid_cell(ivec3 section) {
    uvec3 at = uvec3(section - frame.grid_low.xyz), size = uvec3(frame.grid_size.xyz);
    return all(lessThan(at, size)) ? Words(frame.grid).at[(at.z * size.x + at.x) * size.y + at.y] : 0u;
}

uint grid_slot(uint cell) {
    return (cell & ~GRID_LIGHTS) - 1u;
}

ivec3 bounds_low(uint bounds) {
    return ivec3(uvec3(bounds) >> uvec3(0, 4, 8) & 15u);
}

// Exclusive.
ivec3 bounds_high(uint bounds) {
    return bounds_low(bounds >> 12) + 1;
}

#endif
