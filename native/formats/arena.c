#include "formats/arena.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

struct bti_arena_block {
    struct bti_arena_block *older;
    size_t size;
    _Alignas(8) unsigned char bytes[];
};

void *bti_arena_take(bti_arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (!arena->newest || size > arena->newest->size - arena->used) {
        size_t block_size = BT_MAX(size, arena->newest ? arena->newest->size * 2 : 16384);
        struct bti_arena_block *block = malloc(sizeof *block + block_size);
        if (!block)
            return NULL;
        block->older = arena->newest;
        block->size = block_size;
        *arena = (bti_arena){block, 0};
    }
    arena->used += size;
    return arena->newest->bytes + arena->used - size;
}

char *bti_arena_string(bti_arena *arena, const char *chars, size_t length) {
    char *copy = bti_arena_take(arena, length + 1);
    if (copy) {
        memcpy(copy, chars, length);
        copy[length] = 0;
    }
    return copy;
}

void bti_arena_reset(bti_arena *arena) {
    while (arena->newest && arena->newest->older) {
        struct bti_arena_block *gone = arena->newest->older;
        arena->newest->older = gone->older;
        free(gone);
    }
    arena->used = 0;
}

void bti_arena_free(bti_arena *arena) {
    bti_arena_reset(arena);
    free(arena->newest);
    *arena = (bti_arena){0};
}
