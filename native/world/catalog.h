// A world's textures, shapes and materials. Entries are only ever added, and never move. Only a texture that no
// renderer uses yet can change.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/array.h"
#include "base/map.h"
#include "world/shape.h"

enum {
    BT_MATERIAL_CAPACITY = 1 << 16
};

// What the section encoder asks of every block, in one byte.
enum {
    TRAIT_COVERS = 63, // The faces that hide a neighbour's.
    TRAIT_OPAQUE = 64, // A full opaque cube.
    TRAIT_OVERHANGS = 128,
};

typedef struct bti_choice {
    const bti_shape *shape;
    uint32_t weight;
} bti_choice;

typedef struct bti_material_data {
    float offset_horizontal, offset_vertical;
    uint32_t cull_group, total_weight, choice_count;
    uint8_t reach; // The faces past which it may overhang.
    uint8_t fluid_kind, fluid_level, cull_sides;
    bool multipart, solid, glows;
    const bti_shape *fluid;
    bti_choice choices[];
} bti_material_data;

typedef struct bti_catalog {
    pthread_mutex_t lock; // Guards all but `materials` and `traits`, which are readable below `material_count`.
    BT_ARRAY(bti_texture_data *) textures;
    BT_ARRAY(bti_shape *) shapes;
    uint32_t texel_count, element_count; // The lengths of the GPU's texel pool, and of its shapes and quads.
    uint32_t texel_limit;                // Of that pool.
    uint32_t texel_budget;               // Past this, textures lose another level.
    uint32_t dropped_levels;
    BT_ARRAY(const bti_shape *) finishes;
    bti_map shape_lookup, material_lookup, finish_lookup;
    bool warned_full;
    atomic_bool cull_overhangs; // Some shape has it, so an edit can matter two blocks away.
    atomic_bool has_water;
    atomic_uint material_count;
    const bti_material_data *materials[BT_MATERIAL_CAPACITY];
    uint8_t traits[BT_MATERIAL_CAPACITY];
} bti_catalog;

// Adds white, air, the placeholder and the white finish to a new world.
bt_result bti_catalog_init(bt_world *world, bt_error *error);
void bti_catalog_free(bti_catalog *catalog);
// Finds or adds a shape. `desc.textures` is filled in.
bt_result bti_catalog_intern_shape(bti_catalog *catalog, bti_shape_desc desc, const bti_shape **out, bt_error *error);
