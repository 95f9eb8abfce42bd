#include "formats/entity_store.h"

#include <stdlib.h>

const bti_entity_lists *bti_entity_store_find(const bti_entity_store *store, int32_t x, int32_t z) {
    const int32_t column[2] = {x, z};
    return bti_map_find(&store->columns, column, sizeof column);
}

bool bti_entity_store_file(bti_entity_store *store, const bt_source_entity *entity, bool of_block,
                           const int32_t column[2]) {
    bti_entity_lists *lists = bti_map_find(&store->columns, column, 2 * sizeof *column);
    if (!lists)
        lists = bti_map_add(&store->columns, column, 2 * sizeof *column, sizeof *lists);
    if (!lists)
        return false;
    bti_entity_array *list = of_block ? &lists->block_entities : &lists->entities;
    return BT_PUSH(*list, *entity);
}

void bti_entity_store_free(bti_entity_store *store) {
    for (size_t i = 0; i < store->documents.count; i++)
        bti_document_free(&store->documents.items[i]);
    free(store->documents.items);
    size_t cursor = 0;
    for (bti_entity_lists *lists; (lists = bti_map_next(&store->columns, &cursor));)
        bti_entity_lists_free(lists);
    bti_map_free(&store->columns);
    bti_entity_lists_free(&store->all);
    bti_arena_free(&store->ids);
    *store = (bti_entity_store){0};
}
