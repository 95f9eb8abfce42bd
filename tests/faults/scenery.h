// A small world that has one of everything. Each call returns the library's first error, and can then be repeated.
#pragma once

#include <bricktrace/mesh.h>

typedef enum scenery_block {
    SCENERY_AIR,
    SCENERY_STONE,
    SCENERY_GRASS, // Tinted and animated, with all three maps.
    SCENERY_LEAVES,
    SCENERY_GLASS,
    SCENERY_PLANT, // Two variants, shifted so that it overhangs.
    SCENERY_TORCH,
    SCENERY_WATER,
    SCENERY_LAVA,
    SCENERY_BLOCK_COUNT,
} scenery_block;

typedef struct scenery {
    bt_world *world;
    bt_material blocks[SCENERY_BLOCK_COUNT];
    bt_finish cut_out, glass;
} scenery;

// Creates the world unless there is one, and adds its textures, materials and finishes.
bt_result scenery_create(scenery *self, bt_error *error);
// One section, whose ground is at y = 2 to 5, with a few blocks of every kind on it. It depends only on x and z.
bt_result scenery_load_column(const scenery *self, int32_t x, int32_t z, bt_error *error);

// A mesh of triangles and one of exact shapes, an instance of each, and a light.
typedef struct scenery_props {
    bt_instance_desc instances[2];
    bt_light light;
} scenery_props;

// Makes the meshes, or replaces them. `size`, 1 to 64, is the number of their pieces.
bt_result scenery_set_props(const scenery *self, bt_renderer *renderer, uint32_t size, scenery_props *props,
                            bt_error *error);
// Looks down at the ground from above `x`, `z`, where it puts the props. Those may be NULL.
bt_frame scenery_frame(double x, double z, bt_preset preset, scenery_props *props);
