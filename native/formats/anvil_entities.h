// The entities of a save's chunk: those that it holds itself, those in the "entities" folder since 1.17, and players.
#pragma once

#include "formats/anvil_chunk.h"
#include "formats/entity_store.h"

typedef struct bti_entity_losses {
    bti_entity_damage in_terrain, apart;
    uint32_t chunks; // Of the "entities" folder, that could not be read.
    char first_chunk[200];
} bti_entity_losses;

// The file that goes with a region of terrain. Zero is one without chunks.
typedef struct bti_entity_region {
    bti_anvil_region region;
    bti_region file;
    char path[BT_PATH_SIZE];
    bti_entity_losses losses;
} bti_entity_region;

// One thread's memory. Zero is ready for use.
typedef struct bti_entity_decoder {
    bti_chunk_buffer buffer;
    bti_arena ids;
    bti_entity_lists lists;
    bti_entity_losses losses; // Since they were last counted.
} bti_entity_decoder;

// A file that cannot be read gives a warning, and no chunks.
void bti_entity_region_open(const bti_anvil *anvil, const bti_anvil_region *terrain, const bt_listener *listener,
                            bti_entity_region *out);
// Moves the decoder's losses to the region. One thread at a time.
void bti_entity_region_count(bti_entity_region *region, bti_entity_decoder *decoder);
// Warns of the losses.
void bti_entity_region_close(bti_entity_region *region, const bti_anvil_region *terrain, const bt_listener *listener);

// Gives the chunk's column its entities, which live until the decoder's next use. Fails only when memory runs out.
bt_result bti_anvil_entities(const bti_anvil *anvil, bti_entity_region *region, uint32_t slot,
                             const bti_entity_store *players, bti_entity_decoder *decoder, bti_chunk *chunk,
                             bt_error *error);
void bti_entity_decoder_free(bti_entity_decoder *decoder);
