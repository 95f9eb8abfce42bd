// Memory that is handed out piece by piece and given back all at once.
#pragma once

#include <stddef.h>

// Zero is an empty arena. Not thread safe.
typedef struct bti_arena {
    struct bti_arena_block *newest;
    size_t used; // Of the newest block.
} bti_arena;

// Both return NULL when memory runs out. Pieces are aligned for pointers, are not zeroed, and never move.
void *bti_arena_take(bti_arena *arena, size_t size);
char *bti_arena_string(bti_arena *arena, const char *chars, size_t length);

// Ends the life of every piece, but keeps the largest block for the next round.
void bti_arena_reset(bti_arena *arena);
void bti_arena_free(bti_arena *arena);
