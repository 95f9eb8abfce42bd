// Reads one chunk of a save, also while the game moves it, and with the neighbours that an old one needs.
#pragma once

#include "formats/anvil.h"

// The memory of one chunk, which lives until the buffer's next use. Zero is ready for use.
typedef struct bti_chunk_buffer {
    bti_document document;
    bti_arena arena;
    // The last chunk that was past a limit. Finding that out is slow, and a small file can hold it in every slot.
    uint64_t refused_hash;
    bt_error refusal;
} bti_chunk_buffer;

// The chunk on one side of the one that is being decoded.
typedef struct bti_neighbour {
    bti_chunk_buffer buffer;
    bti_chunk chunk;
    bool sought, found;
    const bti_anvil_region *region; // The last other one that it lay in, which stays open as `file`.
    bti_region file;
} bti_neighbour;

// One thread's memory for decoding chunks. Zero is ready for use.
typedef struct bti_chunk_decoder {
    bti_chunk_buffer own;
    bti_neighbour neighbours[4];
} bti_chunk_decoder;

// Both read the chunk in a slot of `file`, which is `region` opened. A failure means a damaged chunk, unless it is
// BT_ERROR_MEMORY. The column has the coordinates that the chunk claims. Only the second flattens an old one.
bt_result bti_anvil_stored_chunk(const bti_anvil *anvil, const bti_anvil_region *region, bti_region *file,
                                 uint32_t slot, bti_chunk_buffer *buffer, bti_chunk *chunk, bt_error *error);
bt_result bti_anvil_chunk(const bti_anvil *anvil, const bti_anvil_region *region, bti_region *file, uint32_t slot,
                          bti_chunk_decoder *decoder, bti_chunk *chunk, bt_error *error);

void bti_chunk_buffer_free(bti_chunk_buffer *buffer);
void bti_chunk_decoder_free(bti_chunk_decoder *decoder);
