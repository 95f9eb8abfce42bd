// Reads one chunk of a save, also while the game moves it, and with the neighbours that an old one needs.
#pragma once

#include "formats/anvil.h"

// The memory of one chunk, which lives until the buffer's next use. Zero is ready for use.
typedef struct bt_chunk_buffer {
    bt_document document;
    bt_arena arena;
    // The last chunk that was past a limit. Finding that out is slow, and a small file can hold it in every slot.
    uint64_t refused_hash;
    bt_error refusal;
} bt_chunk_buffer;

// The chunk on one side of the one that is being decoded.
typedef struct bt_neighbour {
    bt_chunk_buffer buffer;
    bt_chunk chunk;
    bool sought, found;
    const bt_anvil_region *region; // The last other one that it lay in, which stays open as `file`.
    bt_region file;
} bt_neighbour;

// One thread's memory for decoding chunks. Zero is ready for use.
typedef struct bt_chunk_decoder {
    bt_chunk_buffer own;
    bt_neighbour neighbours[4];
} bt_chunk_decoder;

// Both read the chunk in a slot of `file`, which is `region` opened. A failure means a damaged chunk, unless it is
// BT_ERROR_MEMORY. The column has the coordinates that the chunk claims. Only the second flattens an old one.
bt_result bt_anvil_stored_chunk(const bt_anvil *anvil, const bt_anvil_region *region, bt_region *file, uint32_t slot,
                                bt_chunk_buffer *buffer, bt_chunk *chunk, bt_error *error);
bt_result bt_anvil_chunk(const bt_anvil *anvil, const bt_anvil_region *region, bt_region *file, uint32_t slot,
                         bt_chunk_decoder *decoder, bt_chunk *chunk, bt_error *error);

void bt_chunk_buffer_free(bt_chunk_buffer *buffer);
void bt_chunk_decoder_free(bt_chunk_decoder *decoder);
