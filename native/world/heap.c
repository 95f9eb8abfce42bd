#include "world/heap.h"

static void place(bti_heap *heap, bti_heap_node *node, size_t index) {
    heap->nodes.items[index] = node;
    node->index = index;
}

static void sink(bti_heap *heap, bti_heap_node *node, size_t index) {
    bti_heap_node **nodes = heap->nodes.items;
    for (size_t child; (child = index * 2 + 1) < heap->nodes.count; index = child) {
        if (child + 1 < heap->nodes.count && nodes[child + 1]->key < nodes[child]->key)
            child++;
        if (nodes[child]->key >= node->key)
            break;
        place(heap, nodes[child], index);
    }
    place(heap, node, index);
}

static void settle(bti_heap *heap, bti_heap_node *node, size_t index) {
    for (; index && heap->nodes.items[(index - 1) / 2]->key > node->key; index = (index - 1) / 2)
        place(heap, heap->nodes.items[(index - 1) / 2], index);
    sink(heap, node, index);
}

void bti_heap_remove(bti_heap_node *node) {
    bti_heap *heap = node->heap;
    if (!heap)
        return;
    bti_heap_node *last = heap->nodes.items[--heap->nodes.count];
    if (last != node)
        settle(heap, last, node->index);
    node->heap = NULL;
}

void bti_heap_put(bti_heap *heap, bti_heap_node *node, uint64_t key) {
    bti_heap_remove(node);
    node->heap = heap;
    node->key = key;
    settle(heap, node, heap->nodes.count++);
}

void *bti_heap_first(const bti_heap *heap) {
    return heap->nodes.count ? heap->nodes.items[0]->owner : NULL;
}

void bti_heap_reorder(bti_heap *heap) {
    for (size_t i = heap->nodes.count / 2; i-- > 0;)
        sink(heap, heap->nodes.items[i], i);
}
