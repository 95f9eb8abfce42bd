// Memory that is handed out piece by piece and given back all at once.
#pragma once

#include <stddef.h>

// Zero is an empty arena. Not thread safe.
typedef struct bt_arena {
    struct bt_arena_block *newest;
    size_t used; // Of the newest block.
} bt_arena;

// Both return NULL when memory runs out. Pieces are aligned for pointers, are not zeroed, and never move.
void *bt_arena_take(bt_arena *arena, size_t size);
char *bt_arena_string(bt_arena *arena, const char *chars, size_t length);

// Ends the life of every piece, but keeps the largest block for the next round.
void bt_arena_reset(bt_arena *arena);
void bt_arena_free(bt_arena *arena);
