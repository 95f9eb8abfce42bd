#include "far/shown.h"

#include "shared/far.h"
#include "world/world.h"

void shown_attach(shown *out, bt_world *world) {
    *out = (shown){world};
    assert_ok(bti_world_attach(world, BT_EXTRAS_NONE, false, &error));
}

void shown_detach(shown *self) {
    size_t cursor = 0;
    for (bti_encoded **kept; (kept = bti_map_next(&self->sections, &cursor)) != NULL;)
        bti_encoded_destroy(kept);
    bti_map_free(&self->sections);
    bti_world_detach(self->world);
}

uint32_t shown_take(shown *self, uint32_t budget) {
    assert_ok(bti_world_prepare_edits(self->world, budget, NULL, &(bti_edit_log){0}, &error));
    assert_ok(bt_world_prepare(self->world, UINT32_MAX, NULL, &error));
    uint32_t count = 0;
    bti_map seen = {0};
    for (bti_encoded *next, *encoded = bti_world_take(self->world, budget, true); encoded; encoded = next, count++) {
        next = encoded->next;
        require(!bti_map_find(&seen, encoded->position, sizeof encoded->position));
        require(bti_map_add(&seen, encoded->position, sizeof encoded->position, 1));
        bti_encoded **kept = bti_map_find(&self->sections, encoded->position, sizeof encoded->position);
        if (kept) {
            bti_encoded_destroy(kept);
            bti_map_remove(&self->sections, (void *)kept);
        }
        if (!encoded->brick_mask) {
            bti_encoded_destroy(&encoded);
            continue;
        }
        require((kept = bti_map_add(&self->sections, encoded->position, sizeof encoded->position, sizeof(void *))));
        *kept = encoded;
    }
    bti_map_free(&seen);
    return count;
}

void shown_take_all(shown *self) {
    while (shown_take(self, 1024))
        continue;
}

static void add_cell(const bti_encoded *section, int32_t x, int32_t y, int32_t z, shown_column *out) {
    const gpu_brick *brick = &section->bricks[(y >> 2 & 3) * 16 + (z >> 2 & 3) * 4 + (x >> 2 & 3)];
    uint64_t mask = (uint64_t)brick->mask.y << 32 | brick->mask.x;
    int bit = (y & 3) * 16 + (z & 3) * 4 + (x & 3), level = section->position[3];
    out->levels |= (unsigned)(mask >> bit & 1) << level;
    if (!(mask >> bit & 1) || !level)
        return;
    uint32_t list =
        section->words.items[brick->cells + (uint32_t)__builtin_popcountll(mask & (((uint64_t)1 << bit) - 1))];
    const uint32_t *pieces = list & CELL_LIST ? section->words.items + (list & LIST_FIRST_MASK) : &list;
    for (uint32_t i = 0; i < (list & CELL_LIST ? (list & ~CELL_LIST) >> LIST_COUNT_SHIFT : 1); i++) {
        require(out->count < (int)BT_COUNT(out->pieces));
        uint32_t piece = pieces[i];
        const uint32_t *colors =
            section->words.items + FAR_KINDS + (size_t)(piece >> PIECE_COLORS_SHIFT) * PALETTE_WORDS;
        int32_t floor = y * (1 << level);
        out->pieces[out->count++] = (shown_piece){
            level,
            (int)(piece >> PIECE_KIND_SHIFT & 7),
            floor + (int32_t)(piece & 31),
            floor + (int32_t)(piece >> PIECE_TOP_SHIFT & 31) + 1,
            colors[0],
            colors[1],
            piece >> PIECE_SIDE_COVER_SHIFT & 63,
            piece & HIT_FAR_GLOWS ? exp2(((double)(colors[2] >> 8 & 255) - FAR_GLOW_ONE) / FAR_GLOW_STEPS) : 0,
            pow((piece >> PIECE_TOP_COVER_SHIFT & 15) / 15.0, 2)};
    }
}

shown_column shown_at(const shown *self, int32_t x, int32_t z) {
    shown_column column = {0};
    for (int level = 0; level <= BT_MAX_FAR_LEVEL; level++) {
        for (int32_t y = 47 >> level; y >= 0; y--) {
            const int32_t key[4] = {x >> level >> 4, y >> 4, z >> level >> 4, level};
            bti_encoded **section = bti_map_find(&self->sections, key, sizeof key);
            if (section)
                add_cell(*section, x >> level, y, z >> level, &column);
        }
    }
    return column;
}

shown_piece shown_top(const shown *self, int32_t x, int32_t z, int kind) {
    shown_column column = shown_at(self, x, z);
    shown_piece highest = {.top = INT32_MIN};
    for (int i = 0; i < column.count; i++)
        if (column.pieces[i].kind == kind && column.pieces[i].top > highest.top)
            highest = column.pieces[i];
    require(highest.level);
    return highest;
}

uint64_t shown_hash(const shown *self) {
    uint64_t sum = 0;
    size_t cursor = 0;
    for (bti_encoded **kept; (kept = bti_map_next(&self->sections, &cursor)) != NULL;)
        sum += bti_hash((*kept)->position, sizeof(*kept)->position) *
               bti_hash((*kept)->words.items, (*kept)->words.count * sizeof(uint32_t));
    return sum;
}
