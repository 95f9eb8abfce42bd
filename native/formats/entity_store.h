// The entities that no chunk holds: a schematic's, and a save's players. They are read when first asked for.
#pragma once

#include "formats/entities.h"
#include "formats/store.h"
#include "formats/volume.h"

// Zero is empty.
typedef struct bti_entity_store {
    BT_ARRAY(bti_document) documents; // That the tags point into.
    bti_arena ids;
    bti_entity_lists all;
    bti_map columns;         // A bti_entity_lists for each X and Z that has any.
    bt_source_player player; // As for bt_source_get_player; without a dimension if there is none.
} bti_entity_store;

// Each goes to the nearest column of the volume that has blocks, or to 0, 0 if there is none. The store takes the
// document over.
bt_result bti_entity_store_add_schematic(bti_entity_store *store, bti_document *document, const bti_volume *volume,
                                         const bt_source_info *info, const bt_listener *listener, bt_error *error);
// Those in the dimension. `save` is its folder, on disk or in `zip`.
bt_result bti_entity_store_add_players(bti_entity_store *store, bti_zip *zip, const char *save, const char *dimension,
                                       const bt_listener *listener, bt_error *error);

// NULL if it has none.
const bti_entity_lists *bti_entity_store_find(const bti_entity_store *store, int32_t x, int32_t z);
// Files an entity of `all` under a column. False when memory runs out.
bool bti_entity_store_file(bti_entity_store *store, const bt_source_entity *entity, bool of_block,
                           const int32_t column[2]);
void bti_entity_store_free(bti_entity_store *store);
