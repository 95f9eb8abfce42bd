#include "formats/flatten.h"

#include <stdio.h>

#include <bricktrace/world.h>

#include "formats/derive.h"

typedef struct flat_palette {
    const char **states;
    uint32_t count;
    bti_map indices; // From a state to a uint16_t.
    bti_arena *arena;
} flat_palette;

bool bti_legacy_add_block_entity(bti_legacy_world *world, const int32_t at[3], const bti_tag *entity) {
    const bti_tag **kept = bti_map_find(&world->block_entities, at, 3 * sizeof *at);
    kept = kept ? kept : bti_map_add(&world->block_entities, at, 3 * sizeof *at, sizeof(const bti_tag *));
    if (kept)
        *kept = entity;
    return kept;
}

static bool find_index(flat_palette *p, const char *state, uint16_t *out) {
    size_t length = strlen(state);
    uint16_t *index = bti_map_find(&p->indices, state, length);
    if (!index) {
        index = bti_map_add(&p->indices, state, length, sizeof *index);
        p->states[p->count] = bti_arena_string(p->arena, state, length);
        if (!index || !p->states[p->count])
            return false;
        *index = (uint16_t)p->count++;
    }
    *out = *index;
    return true;
}

static bool flatten_blocks(const bti_legacy_world *world, const bti_legacy_block *blocks, const int32_t corner[3],
                           flat_palette *p, uint16_t *indices) {
    // A cache of the blocks whose state is the same wherever they stand.
    struct {
        bool known;
        bti_legacy_block block;
        uint16_t index;
    } recent[256] = {0};
    for (int i = 0; i < BT_SECTION_BLOCKS; i++) {
        const bti_legacy_block block = blocks[i];
        __typeof__(&recent[0]) seen = &recent[(block >> 4 ^ (block & 15) << 4) & 255];
        if (seen->known && seen->block == block) {
            indices[i] = seen->index;
            continue;
        }
        char text[BT_DERIVED_STATE_SIZE];
        const int32_t at[3] = {corner[0] + i % 16, corner[1] + i / 256, corner[2] + i / 16 % 16};
        const char *modded = world->mods ? world->mods->states[block >> 4] : NULL;
        const char *state = modded ? modded : bti_legacy_state(block);
        bool derived = !modded && state && bti_derive_state(world, at, block, text);
        if (!state)
            snprintf(text, sizeof text, "legacy:id_%d", block >> 4);
        if (!find_index(p, state && !derived ? state : text, &indices[i]))
            return false;
        seen->known = !derived;
        seen->block = block;
        seen->index = indices[i];
    }
    return true;
}

bool bti_flatten_section(const bti_legacy_world *world, const bti_legacy_block *blocks, const int32_t corner[3],
                         bti_arena *arena, bt_source_section *section) {
    flat_palette p = {.states = bti_arena_take(arena, BT_SECTION_BLOCKS * sizeof *p.states), .arena = arena};
    uint16_t *indices = bti_arena_take(arena, BT_SECTION_BLOCKS * sizeof *indices);
    bool done = p.states && indices && flatten_blocks(world, blocks, corner, &p, indices);
    bti_map_free(&p.indices);
    section->states = p.states;
    section->state_count = p.count;
    section->blocks = p.count > 1 ? indices : NULL;
    return done;
}
