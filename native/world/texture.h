// A texture with its mip levels, as it will lie in the GPU's texel pool.
// In a world it may lose its largest levels, under the catalog's lock, until a renderer has asked for its records. What
// shapes read of it never changes, so they come out the same whenever they are made.
#pragma once

#include <stdatomic.h>

#include <bricktrace/material.h>

#include "shared/voxels.h"

enum {
    BT_KEPT_TEXTURE_SIDE = 64 // A map no larger than this loses no level.
};

// The texels that shapes read: the map itself, or a spread of its texels where it may lose levels.
typedef struct bti_texel_samples {
    const uint8_t (*texels)[4];
    uint32_t width, height, frame_texels;
} bti_texel_samples;

typedef struct bti_mip_chain {
    uint32_t width, height, frame_count; // All 0 if there is no such map.
    uint32_t frame_texels;               // With all levels.
    uint32_t first;                      // Within the texture's texels.
    bt_animation_step *steps;
    uint32_t step_count;
    uint64_t period; // Ticks.
    bool interpolate;
    bti_texel_samples samples; // None of a normal map.
} bti_mip_chain;

typedef struct bti_texture_data {
    bti_mip_chain maps[MAP_COUNT];
    uint8_t (*texels)[4];
    uint32_t texel_count;
    uint32_t pool_offset; // Of the texels.
    uint32_t alpha_flags; // bti_texture_alpha over all of it.
    bool animated;
    uint32_t dropped_levels;
    uint32_t full_size[2]; // Of the colour map as it was given.
    uint8_t *alpha_kinds;  // For each texel at that size, the worst of its frames. NULL if all are opaque.
    uint8_t (*sample_memory)[4];
    atomic_bool
        *in_use; // A renderer has its records, so it must stay as it is. Behind a pointer, as they hold it const.
} bti_texture_data;

bt_result bti_texture_create(const bt_texture_desc *desc, bti_texture_data **out, bt_error *error);
void bti_texture_destroy(bti_texture_data **texture);

// The texel count that it would have without its largest `levels`, as far as its maps can lose them.
uint32_t bti_texture_reduced_size(const bti_texture_data *texture, uint32_t levels);
// Drops them. `levels` counts from the full size, and is never fewer than before.
void bti_texture_reduce(bti_texture_data *texture, uint32_t levels);

// What a quad needs that shows this part of any frame: 0, QUAD_CUTOUT or QUAD_TRANSLUCENT.
uint32_t bti_texture_alpha(const bti_texture_data *texture, const float low[2], const float high[2]);
// The nearest sample of the colour or the specular map, or NULL if there is no such map.
const uint8_t *bti_texture_texel(const bti_texture_data *texture, uint32_t map, uint32_t frame, const float uv[2]);
// The GPU's records for this moment of the animation. The first call needs the catalog's lock.
void bti_texture_records(const bti_texture_data *texture, double ticks, gpu_bitmap out[MAP_COUNT]);

float bti_srgb_to_linear(uint8_t value);
