// Turns the NBT of a chunk, from 1.13 to 26.3, into a column. Layouts are told apart by shape, chunk by chunk.
#pragma once

#include "formats/arena.h"
#include "formats/nbt.h"

// The snapshot of 1.13 that replaced numeric block ids with names.
#define BT_FIRST_DATA_VERSION 1451
#define BT_SUPPORTED_TEXT "BrickTrace reads Java Edition saves from 1.13 on, and .schem, .litematic and .nbt files"

typedef enum bt_chunk_kind {
    BT_CHUNK_FULL,
    BT_CHUNK_UNFINISHED,
    BT_CHUNK_TOO_OLD,
    BT_CHUNK_DAMAGED,
    BT_CHUNK_KINDS,
} bt_chunk_kind;

// A failure means a damaged chunk. For a full one, fills `column` from the arena; for any, sets the coordinates that
// the chunk claims.
bt_result bt_chunk_decode(const bt_tag *root, bt_arena *arena, bt_chunk_kind *kind, bt_source_column *column,
                          bt_error *error);
