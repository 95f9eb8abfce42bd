#include "world/encode.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

// Blocks. A shape that overhangs by less is not listed next door.
#define SLIVER 1e-4f
// Five times that of a lamp. A path that finds such a light by chance leaves a firefly.
#define SMALL_LIGHT_RADIANCE 4.f

static const int face_steps[6] = {-PADDED_X, PADDED_X, -PADDED_Y, PADDED_Y, -PADDED_Z, PADDED_Z};

// Something to hit in a cell: the block's shape, its fluid, or a neighbour's overhang.
typedef struct item {
    uint32_t entry, extra;
    uint32_t next; // The index of the cell's next item, plus one.
} item;

typedef struct encoder {
    const bti_catalog *catalog;
    const bti_neighbourhood *around;
    bti_encoded *out;
    bool failed; // Memory ran out.
    BT_ARRAY(item) items;
    BT_ARRAY(uint32_t) lights;
    uint64_t masks[64];
    // Not cleared from here on.
    uint32_t heads[BT_SECTION_BLOCKS]; // By brick * 64 + cell, where the mask has it: its first item, plus one.
    bt_material blocks[PADDED_BLOCKS];
    // Rows along x, one bit for each block of the padded section.
    uint32_t filled[18][18], opaque[18][18], overhanging[18][18];
} encoder;

static int padded_index(int x, int y, int z) {
    return (y + 1) * PADDED_Y + (z + 1) * PADDED_Z + x + 1;
}

static int brick_of(int x, int y, int z) {
    return (y >> 2) * 16 + (z >> 2) * 4 + (x >> 2);
}

// Whether a block is filled, opaque and overhanging, as the first bits of three masks side by side. That is a third of
// the shifting.
static uint64_t marks_of(const bti_catalog *catalog, bt_material material) {
    uint64_t traits = catalog->traits[material];
    return (material != BT_MATERIAL_AIR) | (traits & TRAIT_OPAQUE) << 14 | (traits & TRAIT_OVERHANGS) << 33;
}

// `bits` is a constant at each call, so that every shift is one too. Returns the row's masks.
static inline uint64_t unpack_indices(const bti_blocks *blocks, unsigned bits, const uint64_t *marks, int first,
                                      bt_material row[16]) {
    uint64_t masks = 0;
    const uint16_t *indices = blocks->indices + (unsigned)first * bits / 16;
    const bt_material *palette = blocks->palette;
#pragma GCC unroll 16
    for (unsigned x = 0; x < 16; x++) {
        unsigned index = indices[x * bits >> 4] >> (x * bits & 15) & ((1u << bits) - 1);
        row[x] = palette[index];
        masks |= marks[index] << x;
    }
    return masks;
}

// `marks` is NULL, or has those of the palette.
static uint64_t unpack_row(const encoder *e, const bti_blocks *blocks, const uint64_t *marks, int first,
                           bt_material row[16]) {
    if (marks && blocks->bits == 4)
        return unpack_indices(blocks, 4, marks, first, row);
    if (marks && blocks->bits == 8)
        return unpack_indices(blocks, 8, marks, first, row);
    uint64_t masks = 0;
    for (int x = 0; x < 16; x++) {
        row[x] = bti_blocks_get(blocks, first + x);
        masks |= marks_of(e->catalog, row[x]) << x;
    }
    return masks;
}

static void unpack(encoder *e) {
    bti_blocks *const *own = &e->around->blocks[bti_neighbour_index(0, 0, 0)];
    uint64_t marks[256];
    bool marked = *own && (*own)->palette_count <= BT_COUNT(marks);
    for (uint32_t i = 0; marked && i < (*own)->palette_count; i++)
        marks[i] = marks_of(e->catalog, (*own)->palette[i]);
    for (int y = -1; y <= 16; y++) {
        for (int z = -1; z <= 16; z++) {
            bti_blocks *const *sections = &e->around->blocks[bti_neighbour_index(0, y >> 4, z >> 4)];
            bt_material *row = &e->blocks[padded_index(-1, y, z)];
            int first = bti_block_index(0, y, z);
            row[0] = bti_blocks_get(sections[-1], first + 15);
            row[17] = bti_blocks_get(sections[1], first);
            uint64_t bits = unpack_row(e, *sections, marked && sections == own ? marks : NULL, first, row + 1) << 1 |
                            marks_of(e->catalog, row[0]) | marks_of(e->catalog, row[17]) << 17;
            e->filled[y + 1][z + 1] = bits & 0x3ffff;
            e->opaque[y + 1][z + 1] = bits >> 20 & 0x3ffff;
            e->overhanging[y + 1][z + 1] = (uint32_t)(bits >> 40);
        }
    }
}

// Without this, a lake would end in a wall of water where far terrain takes over, and sag towards it.
static void continue_fluids(encoder *e) {
    for (int i = 0; i < 18 * 18; i++) {
        int x = i % 18 - 1, z = i / 18 - 1;
        for (int y = -1; y <= 16 && e->around->far_columns >> (((z >> 4) + 1) * 3 + (x >> 4) + 1) & 1; y++) {
            bt_material inside = e->blocks[padded_index(BT_CLAMP(x, 0, 15), y, BT_CLAMP(z, 0, 15))];
            if (e->catalog->materials[inside]->fluid)
                e->blocks[padded_index(x, y, z)] = inside;
        }
    }
}

static uint32_t grow_bounds(uint32_t bounds, const int cell[3]) {
    uint32_t grown = 0;
    for (int axis = 0; axis < 3; axis++) {
        grown |= BT_MIN(bounds >> axis * 4 & 15, (uint32_t)cell[axis]) << axis * 4;
        grown |= BT_MAX(bounds >> (12 + axis * 4) & 15, (uint32_t)cell[axis]) << (12 + axis * 4);
    }
    return grown;
}

// A bright point, as a torch is, or a light that no path can hit.
static bool is_small_light(const bti_shape *shape) {
    return shape->kind == KIND_QUADS && (shape->header.full_glow > SMALL_LIGHT_RADIANCE || !shape->header.quad_count);
}

#define NO_BOUNDS 0xfffu

uint32_t bti_make_entry(const bti_shape *shape, uint32_t faces) {
    return shape->index | (bti_surface_is_clear(shape->header.surface) ? ENTRY_CLEAR : 0) | faces << ENTRY_FACES_SHIFT |
           shape->kind << ENTRY_KIND_SHIFT;
}

static void add_item(encoder *e, const int cell[3], uint32_t entry, uint32_t extra) {
    int brick = brick_of(cell[0], cell[1], cell[2]), bit = (cell[1] & 3) * 16 + (cell[2] & 3) * 4 + (cell[0] & 3);
    uint32_t *head = &e->heads[brick * 64 + bit];
    uint32_t next = e->masks[brick] >> bit & 1 ? *head : 0;
    // An opaque cube has its cell to itself. It can meet company when only some of a block's variants are cubes.
    if (next && e->items.items[next - 1].entry >> ENTRY_KIND_SHIFT == KIND_OPAQUE)
        return;
    if (!BT_PUSH(e->items, (item){entry, extra, entry >> ENTRY_KIND_SHIFT == KIND_OPAQUE ? 0 : next})) {
        e->failed = true;
        return;
    }
    *head = (uint32_t)e->items.count;
    e->masks[brick] |= (uint64_t)1 << bit;
}

// An item in the block's own cell, which is also where its light and its triangles come from.
static void add_own_item(encoder *e, const int cell[3], const bti_shape *shape, uint32_t faces, uint32_t extra) {
    uint32_t entry = bti_make_entry(shape, faces);
    add_item(e, cell, entry, extra);
    if (e->around->extras == BT_EXTRAS_FACES)
        e->failed |= !bti_encode_faces(shape, entry, extra, cell, e->out);
    float power = shape->header.light_power;
    if (power <= 0)
        return;
    // A cube or a fluid shines only from the faces that show.
    if (shape->kind != KIND_QUADS)
        power *= (float)__builtin_popcount(faces) / 6;
    uint32_t place;
    memcpy(&place, &power, sizeof place);
    place = (place & LIGHT_POWER_MASK) | (uint32_t)(cell[0] | cell[1] << 4 | cell[2] << 8);
    e->failed |= !BT_PUSH(e->lights, entry) || !BT_PUSH(e->lights, place);
    e->out->header.light_power += power;
    uint32_t small_count = e->out->header.light_bounds >> SMALL_LIGHTS_SHIFT;
    if (!e->failed && small_count < MOST_SMALL_LIGHTS && is_small_light(shape)) {
        uint32_t *first_large = &e->lights.items[2 * (size_t)small_count++];
        memmove(&e->lights.items[e->lights.count - 2], first_large, 2 * sizeof *first_large);
        first_large[0] = entry;
        first_large[1] = place;
    }
    e->out->header.light_bounds = grow_bounds(e->out->header.light_bounds, cell) | small_count << SMALL_LIGHTS_SHIFT;
}

static bool hides(const bti_catalog *catalog, const bti_material_data *material, bt_material neighbour, int face) {
    return (catalog->traits[neighbour] >> (face ^ 1) & 1) ||
           (material->cull_group && (material->cull_sides >> face & 1) &&
            material->cull_group == catalog->materials[neighbour]->cull_group);
}

static void world_position(const encoder *e, const int cell[3], int32_t block[3]) {
    for (int axis = 0; axis < 3; axis++)
        block[axis] = e->around->position[axis] * 16 + cell[axis];
}

static uint32_t pack_shift(const int shift[3]) {
    return (uint32_t)((shift[0] & 1023) | (shift[1] & 1023) << 10 | (shift[2] & 1023) << 20);
}

static void add_fluid(encoder *e, const int cell[3], const bt_material *block) {
    const bti_catalog *catalog = e->catalog;
    uint32_t faces = 0, covered = catalog->traits[*block] & TRAIT_COVERS;
    for (int face = 0; face < 6; face++) {
        bt_material neighbour = block[face_steps[face]];
        covered |= (uint32_t)(catalog->traits[neighbour] >> (face ^ 1) & 1) << face;
        faces |= (uint32_t)(catalog->materials[neighbour]->fluid_kind != catalog->materials[*block]->fluid_kind)
                 << face;
    }
    // The top lies below the ceiling, so it shows under a cover too.
    faces &= ~covered | 1u << (BT_SIDE_UP - 1);
    if (faces)
        add_own_item(e, cell, catalog->materials[*block]->fluid, faces, bti_fluid_surface(catalog, block));
}

static void add_block(encoder *e, const int cell[3]) {
    const bt_material *block = &e->blocks[padded_index(cell[0], cell[1], cell[2])];
    const bti_material_data *material = e->catalog->materials[*block];
    int32_t position[3];
    world_position(e, cell, position);
    const bti_shape *shape = bti_choose_shape(material, position);
    if (material->fluid)
        add_fluid(e, cell, block);
    if (!shape)
        return;
    uint32_t faces = 0;
    for (int face = 0; face < 6; face++)
        faces |= (uint32_t)!hides(e->catalog, material, block[face_steps[face]], face) << face;
    for (int face = 0; shape->kind == KIND_SHEER && face < 6; face++)
        faces |= (uint32_t)!(shape->quads[face].flags & QUAD_CULL_MASK) << face;
    // An opaque cube that only shaped blocks hide stays, to stop what slips between their quads.
    if (shape->kind != KIND_OPAQUE && !shape->always_shows && !(faces & shape->cull_faces))
        return;
    int shift[3] = {0};
    if (shape->kind == KIND_QUADS)
        bti_choose_offset(material, position, shift);
    add_own_item(e, cell, shape, faces, pack_shift(shift));
}

static void add_blocks(encoder *e) {
    for (int y = 1; y <= 16; y++) {
        for (int z = 1; z <= 16; z++) {
            uint32_t row = e->opaque[y][z];
            uint32_t buried = row & row << 1 & row >> 1 & e->opaque[y - 1][z] & e->opaque[y + 1][z] &
                              e->opaque[y][z - 1] & e->opaque[y][z + 1];
            uint32_t filled = e->filled[y][z] >> 1 & 0xffff;
            for (int x = 0; x < 16 && e->around->extras == BT_EXTRAS_NONEMPTY_MASK; x += 4)
                e->out->nonempty_mask |= (uint64_t)((filled >> x & 15) != 0) << brick_of(x, y - 1, z - 1);
            for (uint32_t left = filled & ~(buried >> 1); left; left &= left - 1)
                add_block(e, (int[]){__builtin_ctz(left), y - 1, z - 1});
        }
    }
}

// Lists the shape of a block, which may be in the rim, in the other cells of this section that it reaches.
static void add_overhangs_of(encoder *e, const int owner[3]) {
    const bti_material_data *material = e->catalog->materials[e->blocks[padded_index(owner[0], owner[1], owner[2])]];
    int32_t position[3];
    world_position(e, owner, position);
    const bti_shape *shape = bti_choose_shape(material, position);
    int offset[3], low[3], high[3], cell[3];
    bti_choose_offset(material, position, offset);
    for (int axis = 0; axis < 3; axis++) {
        float moved = (float)offset[axis] / SHIFT_UNITS;
        low[axis] = BT_MAX(owner[axis] - (shape->bounds.low.at[axis] + moved < -SLIVER), 0);
        high[axis] = BT_MIN(owner[axis] + (shape->bounds.high.at[axis] + moved > 1 + SLIVER), 15);
    }
    uint32_t faces = 0;
    for (int face = 0; shape->cull_overhangs && face < 6; face++) {
        int beside[3] = {owner[0], owner[1], owner[2]};
        beside[face / 2] += face & 1 ? 1 : -1;
        bt_material neighbour = bti_neighbourhood_get(e->around, beside[0], beside[1], beside[2]);
        faces |= (uint32_t)!hides(e->catalog, material, neighbour, face) << face;
    }
    for (cell[1] = low[1]; cell[1] <= high[1]; cell[1]++) {
        for (cell[2] = low[2]; cell[2] <= high[2]; cell[2]++) {
            for (cell[0] = low[0]; cell[0] <= high[0]; cell[0]++) {
                if (memcmp(cell, owner, sizeof cell) == 0 || e->opaque[cell[1] + 1][cell[2] + 1] >> (cell[0] + 1) & 1)
                    continue;
                int shift[3];
                for (int axis = 0; axis < 3; axis++)
                    shift[axis] = offset[axis] + (owner[axis] - cell[axis]) * (int)SHIFT_UNITS;
                add_item(e, cell, bti_make_entry(shape, faces), pack_shift(shift));
            }
        }
    }
}

static void add_overhangs(encoder *e) {
    for (int y = 0; y < 18; y++)
        for (int z = 0; z < 18; z++)
            for (uint32_t left = e->overhanging[y][z]; left; left &= left - 1)
                add_overhangs_of(e, (int[]){__builtin_ctz(left) - 1, y - 1, z - 1});
}

// Room for the list must be reserved. `previous` is the last list word, whose list is shared if it is the same.
static uint32_t cell_word(encoder *e, uint32_t head, uint32_t *previous) {
    const item *first = &e->items.items[head - 1];
    if (!first->next && first->extra == (first->entry >> ENTRY_KIND_SHIFT == KIND_FLUID ? FLUID_CALM : 0))
        return first->entry;
    uint32_t *words = e->out->words.items, start = (uint32_t)e->out->words.count, count = 0;
    for (; head; head = e->items.items[head - 1].next, count++) {
        words[start + count * 2] = e->items.items[head - 1].entry;
        words[start + count * 2 + 1] = e->items.items[head - 1].extra;
    }
    uint32_t word = CELL_LIST | count << LIST_COUNT_SHIFT;
    if ((*previous & ~LIST_FIRST_MASK) != word ||
        memcmp(words + (*previous & LIST_FIRST_MASK), words + start, count * 2 * sizeof *words) != 0) {
        *previous = word | start;
        e->out->words.count += count * 2;
    }
    return *previous;
}

uint32_t bti_encoded_add_brick(bti_encoded *encoded, int index, uint64_t mask) {
    gpu_brick *brick = &encoded->bricks[index];
    *brick = (gpu_brick){{(uint32_t)mask, (uint32_t)(mask >> 32)}, (uint32_t)encoded->words.count};
    encoded->brick_mask |= (uint64_t)1 << index;
    encoded->words.count += (size_t)__builtin_popcountll(mask);
    uint32_t used[3] = {0}; // For each axis, the layers of the brick that have a cell.
    for (int layer = 0; layer < 4; layer++) {
        used[0] |= (uint32_t)((mask & 0x1111111111111111u << layer) != 0) << layer;
        used[1] |= (uint32_t)((mask & (uint64_t)0xffff << layer * 16) != 0) << layer;
        used[2] |= (uint32_t)((mask & 0x000f000f000f000fu << layer * 4) != 0) << layer;
    }
    int low[3] = {(index & 3) * 4, (index >> 4) * 4, (index >> 2 & 3) * 4}, high[3];
    for (int axis = 0; axis < 3; axis++) {
        high[axis] = low[axis] + 31 - __builtin_clz(used[axis]);
        low[axis] += __builtin_ctz(used[axis]);
    }
    brick->bounds = grow_bounds(grow_bounds(NO_BOUNDS, low), high);
    encoded->header.bounds = grow_bounds(grow_bounds(encoded->header.bounds, low), high);
    return brick->cells;
}

static bool write_bricks(encoder *e) {
    bti_encoded *out = e->out;
    out->bricks = calloc(64, sizeof *out->bricks);
    if (!out->bricks || !BT_RESERVE(out->words, e->items.count * 3 + e->lights.count + 4))
        return false;
    uint32_t previous_list = 0;
    for (int index = 0; index < 64; index++) {
        uint64_t mask = e->masks[index];
        for (uint32_t word = mask ? bti_encoded_add_brick(out, index, mask) : 0; mask; mask &= mask - 1)
            out->words.items[word++] = cell_word(e, e->heads[index * 64 + __builtin_ctzll(mask)], &previous_list);
    }
    out->header.lights = (uint32_t)out->words.count;
    out->header.light_count = (uint32_t)e->lights.count / 2;
    for (size_t i = 0; i < e->lights.count; i++)
        out->words.items[out->words.count++] = e->lights.items[i];
    if (e->around->wants_boxes)
        bti_boxes_choose(out->brick_mask, out->bricks, &out->boxes);
    return bti_encode_tints(e->around, out);
}

static bool encode(const bti_catalog *catalog, const bti_neighbourhood *around, bti_encoded *out) {
    const bti_blocks *own = around->blocks[bti_neighbour_index(0, 0, 0)];
    if ((!own || (!own->bits && own->palette[0] == BT_MATERIAL_AIR)) && !around->overhung)
        return true;
    encoder *e = malloc(sizeof *e);
    if (!e)
        return false;
    memset(e, 0, offsetof(encoder, heads));
    e->catalog = catalog;
    e->around = around;
    e->out = out;
    unpack(e);
    if (around->far_columns)
        continue_fluids(e);
    add_blocks(e);
    add_overhangs(e);
    bool done = !e->failed && (!e->items.count || write_bricks(e));
    free(e->items.items);
    free(e->lights.items);
    free(e);
    return done;
}

bti_encoded *bti_encoded_create(const int32_t position[3], int level) {
    bti_encoded *encoded = malloc(sizeof *encoded);
    if (encoded)
        *encoded = (bti_encoded){.position = {position[0], position[1], position[2], level},
                                 .header = {.bounds = NO_BOUNDS, .light_bounds = NO_BOUNDS}};
    return encoded;
}

bt_result bti_encode(const bti_catalog *catalog, const bti_neighbourhood *around, bti_encoded **out, bt_error *error) {
    bti_encoded *encoded = *out = bti_encoded_create(around->position, 0);
    if (!encoded)
        return bti_out_of_memory(error);
    if (encode(catalog, around, encoded))
        return BT_OK;
    bti_encoded_destroy(out);
    return bti_out_of_memory(error);
}

void bti_encoded_destroy(bti_encoded **encoded) {
    if (!*encoded)
        return;
    free((*encoded)->bricks);
    free((*encoded)->words.items);
    free((*encoded)->faces[0].items);
    free((*encoded)->faces[1].items);
    free(*encoded);
    *encoded = NULL;
}
