// A priority queue whose members know their place in it, so that they can leave or move at any time.
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef struct bti_heap bti_heap;

typedef struct bti_heap_node {
    bti_heap *heap; // NULL while it is in none.
    size_t index;
    uint64_t key; // The lowest comes first.
    void *owner;
} bti_heap_node;

struct bti_heap {
    BT_ARRAY(bti_heap_node *) nodes;
};

// Takes the node out of any heap that it is in. Room must have been reserved, so this cannot fail.
void bti_heap_put(bti_heap *heap, bti_heap_node *node, uint64_t key);
void bti_heap_remove(bti_heap_node *node);
// The owner of the first node, or NULL.
void *bti_heap_first(const bti_heap *heap);
// Call after changing keys in place.
void bti_heap_reorder(bti_heap *heap);
