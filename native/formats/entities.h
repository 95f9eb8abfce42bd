// Lists entities and block entities, from the ways in which chunks and schematics store them.
#pragma once

#include "base/map.h"
#include "formats/arena.h"
#include "formats/nbt.h"

// What was skipped. Zero is nothing.
typedef struct bti_entity_damage {
    uint64_t count;
    char first[160];
} bti_entity_damage;

typedef BT_ARRAY(bt_source_entity) bti_entity_array;

// Those of one column. Zero is empty.
typedef struct bti_entity_lists {
    bti_entity_array entities, block_entities;
} bti_entity_lists;

typedef struct bti_entity_reader {
    bti_entity_lists *out;
    bti_arena *ids;
    bti_entity_damage *damage;
    int32_t data_version;
    bool out_of_memory;
} bti_entity_reader;

// Both add to the reader's lists, or else to its damage. `position` may be NULL, for one that has none.
// The result lasts until the next is added.
bt_source_entity *bti_add_entity(bti_entity_reader *reader, bti_text id, const bti_tag *tags, const double *position);
bt_source_entity *bti_add_block_entity(bti_entity_reader *reader, bti_text id, const bti_tag *tags,
                                       const int32_t *position);
// From a chunk's two lists, of which either may be NULL. Block entities are put in the chunk at `x` and `z`.
void bti_add_chunk_entities(bti_entity_reader *reader, const bti_tag *entities, const bti_tag *block_entities,
                            int32_t x, int32_t z);
// False when memory runs out. `from` may be NULL.
bool bti_entity_lists_append(bti_entity_lists *to, const bti_entity_lists *from);
void bti_entity_lists_give(const bti_entity_lists *lists, bt_source_column *column);
void bti_entity_lists_free(bti_entity_lists *lists);

// A list of three finite numbers within a world's reach.
bool bti_tag_place(const bti_tag *tag, double out[3]);

void bti_entity_damage_add(bti_entity_damage *to, const bti_entity_damage *from);
// One warning, if there is any damage. `file` may be NULL.
void bti_entity_damage_warn(const bti_entity_damage *damage, const char *file, const bt_listener *listener);
