#include "world/heap.h"

static void place(bt_heap *heap, bt_heap_node *node, size_t index) {
    heap->nodes.items[index] = node;
    node->index = index;
}

static void sink(bt_heap *heap, bt_heap_node *node, size_t index) {
    bt_heap_node **nodes = heap->nodes.items;
    for (size_t child; (child = index * 2 + 1) < heap->nodes.count; index = child) {
        if (child + 1 < heap->nodes.count && nodes[child + 1]->key < nodes[child]->key)
            child++;
        if (nodes[child]->key >= node->key)
            break;
        place(heap, nodes[child], index);
    }
    place(heap, node, index);
}

static void settle(bt_heap *heap, bt_heap_node *node, size_t index) {
    for (; index && heap->nodes.items[(index - 1) / 2]->key > node->key; index = (index - 1) / 2)
        place(heap, heap->nodes.items[(index - 1) / 2], index);
    sink(heap, node, index);
}

void bt_heap_remove(bt_heap_node *node) {
    bt_heap *heap = node->heap;
    if (!heap)
        return;
    bt_heap_node *last = heap->nodes.items[--heap->nodes.count];
    if (last != node)
        settle(heap, last, node->index);
    node->heap = NULL;
}

void bt_heap_put(bt_heap *heap, bt_heap_node *node, uint64_t key) {
    bt_heap_remove(node);
    node->heap = heap;
    node->key = key;
    settle(heap, node, heap->nodes.count++);
}

void *bt_heap_first(const bt_heap *heap) {
    return heap->nodes.count ? heap->nodes.items[0]->owner : NULL;
}

void bt_heap_reorder(bt_heap *heap) {
    for (size_t i = heap->nodes.count / 2; i-- > 0;)
        sink(heap, heap->nodes.items[i], i);
}
