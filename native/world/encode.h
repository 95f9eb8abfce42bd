// Turns a section and its neighbours into what the GPU reads (shared/voxels.h).
// The result depends on nothing else, which is why an edited world equals a fresh load of it.
#pragma once

#include "world/blocks.h"
#include "world/boxes.h"
#include "world/catalog.h"

// What a baseline layout needs on top of the bricks.
typedef enum bti_extras {
    BT_EXTRAS_NONE,
    BT_EXTRAS_NONEMPTY_MASK,
    BT_EXTRAS_FACES,
} bti_extras;

typedef struct bti_neighbourhood {
    int32_t position[3];
    bti_blocks *blocks[27]; // By bti_neighbour_index; NULL is air.
    bool overhung;          // Some shape here or next door may overhang into the section.
    bti_extras extras;
    bool wants_boxes;
    uint16_t far_columns; // By (dz + 1) * 3 + dx + 1: those that far terrain fills, so that a fluid goes on there.
} bti_neighbourhood;

// The triangle layout's form of a section: four corners and one hit record for every quad.
typedef struct bti_exposed_face {
    float corners[4][3];
    gpu_hit hit;
} bti_exposed_face;
typedef BT_ARRAY(bti_exposed_face) bti_exposed_faces;

typedef struct bti_encoded {
    struct bti_encoded *next; // In the list that a frame takes.
    int32_t position[4];      // The last is its level, which the others count in.
    bool repeats;             // Of far terrain: from here on, sections of those before it may come again.
    bool builds_blas;         // The section has arrived and so have its neighbours. Never set because of an edit.
    bool edited;
    uint64_t brick_mask; // The bricks that a ray can reach.
    uint64_t nonempty_mask;
    gpu_section header; // Without its addresses and brick mask.
    gpu_brick *bricks;  // 64, by their place; NULL if the mask is 0.
    BT_ARRAY(uint32_t) words;
    bti_boxes boxes;            // For its BLAS, if they were wanted.
    bti_exposed_faces faces[2]; // Opaque ones, and those that need their alpha tested.
} bti_encoded;

bt_result bti_encode(const bti_catalog *catalog, const bti_neighbourhood *around, bti_encoded **out, bt_error *error);
// One that has nothing to hit, or NULL when memory runs out.
bti_encoded *bti_encoded_create(const int32_t position[3], int level);
// Gives a brick its cells. Room for their words must be reserved; returns the first.
uint32_t bti_encoded_add_brick(bti_encoded *encoded, int index, uint64_t mask);
uint32_t bti_make_entry(const bti_shape *shape, uint32_t faces);
void bti_encoded_destroy(bti_encoded **encoded);

static inline bool bti_encoded_is_empty(const bti_encoded *encoded) {
    return !(encoded->brick_mask | encoded->nonempty_mask);
}

// A block within 16 of the section, in the section's coordinates.
static inline bt_material bti_neighbourhood_get(const bti_neighbourhood *around, int x, int y, int z) {
    return bti_blocks_get(around->blocks[bti_neighbour_index(x >> 4, y >> 4, z >> 4)], bti_block_index(x, y, z));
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
uint32_t bti_fluid_surface(const bti_catalog *catalog, const bt_material *block);
// The game's choice of variant, and its offset in SHIFT_UNITS, for a block position.
const bti_shape *bti_choose_shape(const bti_material_data *material, const int32_t block[3]);
void bti_choose_offset(const bti_material_data *material, const int32_t block[3], int shift[3]);
// These two return false when memory runs out.
bool bti_encode_tints(const bti_neighbourhood *around, bti_encoded *encoded);
bool bti_encode_faces(const bti_shape *shape, uint32_t entry, uint32_t extra, const int cell[3], bti_encoded *encoded);
