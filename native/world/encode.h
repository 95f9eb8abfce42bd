// Turns a section and its neighbours into what the GPU reads (shared/voxels.h).
// The result depends on nothing else, which is why an edited world equals a fresh load of it.
#pragma once

#include "world/blocks.h"
#include "world/boxes.h"
#include "world/catalog.h"

// What a baseline layout needs on top of the bricks.
typedef enum bt_extras {
    BT_EXTRAS_NONE,
    BT_EXTRAS_NONEMPTY_MASK,
    BT_EXTRAS_FACES,
} bt_extras;

typedef struct bt_neighbourhood {
    int32_t position[3];
    bt_blocks *blocks[27]; // By bt_neighbour_index; NULL is air.
    bool overhung;         // Some shape here or next door may overhang into the section.
    bt_extras extras;
    bool wants_boxes;
} bt_neighbourhood;

// The triangle layout's form of a section: four corners and one hit record for every quad.
typedef struct bt_exposed_face {
    float corners[4][3];
    gpu_hit hit;
} bt_exposed_face;
typedef BT_ARRAY(bt_exposed_face) bt_exposed_faces;

typedef struct bt_encoded {
    struct bt_encoded *next; // In the list that a frame takes.
    int32_t position[3];
    bool builds_blas; // The section has arrived and so have its neighbours. Never set because of an edit.
    bool edited;
    uint64_t brick_mask; // The bricks that a ray can reach.
    uint64_t nonempty_mask;
    gpu_section header; // Without its addresses and brick mask.
    gpu_brick *bricks;  // 64, by their place; NULL if the mask is 0.
    BT_ARRAY(uint32_t) words;
    bt_boxes boxes;            // For its BLAS, if they were wanted.
    bt_exposed_faces faces[2]; // Opaque ones, and those that need their alpha tested.
} bt_encoded;

bt_result bt_encode(const bt_catalog *catalog, const bt_neighbourhood *around, bt_encoded **out, bt_error *error);
void bt_encoded_destroy(bt_encoded **encoded);

static inline bool bt_encoded_is_empty(const bt_encoded *encoded) {
    return !(encoded->brick_mask | encoded->nonempty_mask);
}

// A block within 16 of the section, in the section's coordinates.
static inline bt_material bt_neighbourhood_get(const bt_neighbourhood *around, int x, int y, int z) {
    return bt_blocks_get(around->blocks[bt_neighbour_index(x >> 4, y >> 4, z >> 4)], bt_block_index(x, y, z));
}

// The section with a rim of one block, at (y * 18 + z) * 18 + x from the rim's corner.
enum {
    PADDED_X = 1,
    PADDED_Z = 18,
    PADDED_Y = 18 * 18,
    PADDED_BLOCKS = 18 * 18 * 18,
};

// The parts of encoding that have files of their own.

// The corner heights and flow of the fluid at `block`, which points into a padded section.
uint32_t bt_fluid_surface(const bt_catalog *catalog, const bt_material *block);
// The game's choice of variant, and its offset in SHIFT_UNITS, for a block position.
const bt_shape *bt_choose_shape(const bt_material_data *material, const int32_t block[3]);
void bt_choose_offset(const bt_material_data *material, const int32_t block[3], int shift[3]);
// These two return false when memory runs out.
bool bt_encode_tints(const bt_neighbourhood *around, bt_encoded *encoded);
bool bt_encode_faces(const bt_shape *shape, uint32_t entry, uint32_t extra, const int cell[3], bt_encoded *encoded);
