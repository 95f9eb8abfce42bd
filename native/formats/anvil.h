// One dimension of an Anvil save. Opening reads only the tables of its region files, and enough chunks to find a
// finished one.
#pragma once

#include "base/map.h"
#include "formats/reading.h"
#include "formats/region.h"

typedef struct bt_anvil_region {
    const char *path;
    int32_t x, z;
    uint32_t stored[32]; // At the time of opening: bit x of word z is set for a chunk.
} bt_anvil_region;

typedef struct bt_anvil {
    bt_zip *zip;
    BT_ARRAY(bt_anvil_region) regions; // Those with chunks, by Z and then X.
    bt_map external;                   // From a chunk's X and Z to the path of its .mcc file.
    bt_arena strings;
} bt_anvil;

// One thread's memory for decoding chunks. Zero is ready for use.
typedef struct bt_chunk_decoder {
    bt_document document;
    bt_arena arena;
    // The last chunk that was past a limit. Finding that out is slow, and a small file can hold it in every slot.
    uint64_t refused_hash;
    bt_error refusal;
} bt_chunk_decoder;

// `path` is a folder, a .zip or a .mca file. `anvil` starts zeroed and must be closed even on failure.
bt_result bt_anvil_open(bt_anvil *anvil, const char *path, const bt_source_params *params, bt_source_info *info,
                        bt_error *error);
void bt_anvil_close(bt_anvil *anvil);

bt_result bt_anvil_read(const bt_anvil *anvil, bt_reading *reading, bt_error *error);

// Reads and decodes the chunk in a slot of `file`, which is `region` opened. A failure means a damaged chunk, unless
// it is BT_ERROR_MEMORY. The column has the coordinates that the chunk claims, and lives until the decoder's next use.
bt_result bt_anvil_chunk(const bt_anvil *anvil, const bt_anvil_region *region, const bt_region *file, uint32_t slot,
                         bt_chunk_decoder *decoder, bt_chunk_kind *kind, bt_source_column *column, bt_error *error);
void bt_chunk_decoder_free(bt_chunk_decoder *decoder);

static inline int32_t bt_slot_x(const bt_anvil_region *region, uint32_t slot) {
    return region->x * 32 + (int32_t)(slot % 32);
}

static inline int32_t bt_slot_z(const bt_anvil_region *region, uint32_t slot) {
    return region->z * 32 + (int32_t)(slot / 32);
}

static inline bool bt_slot_stored(const bt_anvil_region *region, uint32_t slot) {
    return region->stored[slot / 32] >> slot % 32 & 1;
}
