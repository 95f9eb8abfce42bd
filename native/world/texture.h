// A texture with its mip levels, as it will lie in the GPU's texel pool. Immutable once it is in a world.
#pragma once

#include <bricktrace/material.h>

#include "shared/voxels.h"

typedef struct bt_mip_chain {
    uint32_t width, height, frame_count; // All 0 if there is no such map.
    uint32_t frame_texels;               // With all levels.
    uint32_t first;                      // Within the texture's texels.
    bt_animation_step *steps;
    uint32_t step_count;
    uint64_t period; // Ticks.
    bool interpolate;
} bt_mip_chain;

typedef struct bt_texture_data {
    bt_mip_chain maps[MAP_COUNT];
    uint8_t (*texels)[4];
    uint32_t texel_count;
    uint32_t pool_offset; // Of the texels.
    uint32_t alpha_flags; // bt_texture_alpha over all of it.
    bool animated;
} bt_texture_data;

bt_result bt_texture_create(const bt_texture_desc *desc, bt_texture_data **out, bt_error *error);
void bt_texture_destroy(bt_texture_data **texture);

// What a quad needs that shows this part of any frame: 0, QUAD_CUTOUT or QUAD_TRANSLUCENT.
uint32_t bt_texture_alpha(const bt_texture_data *texture, const float low[2], const float high[2]);
// The nearest full-size texel, or NULL if there is no such map.
const uint8_t *bt_texture_texel(const bt_texture_data *texture, uint32_t map, uint32_t frame, const float uv[2]);
// The GPU's records for this moment of the animation.
void bt_texture_records(const bt_texture_data *texture, double ticks, gpu_bitmap out[MAP_COUNT]);

float bt_srgb_to_linear(uint8_t value);
