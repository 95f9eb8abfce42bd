// A priority queue whose members know their place in it, so that they can leave or move at any time.
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef struct bt_heap bt_heap;

typedef struct bt_heap_node {
    bt_heap *heap; // NULL while it is in none.
    size_t index;
    uint64_t key; // The lowest comes first.
    void *owner;
} bt_heap_node;

struct bt_heap {
    BT_ARRAY(bt_heap_node *) nodes;
};

// Takes the node out of any heap that it is in. Room must have been reserved, so this cannot fail.
void bt_heap_put(bt_heap *heap, bt_heap_node *node, uint64_t key);
void bt_heap_remove(bt_heap_node *node);
// The owner of the first node, or NULL.
void *bt_heap_first(const bt_heap *heap);
// Call after changing keys in place.
void bt_heap_reorder(bt_heap *heap);
