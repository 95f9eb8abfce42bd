// One dimension of an Anvil save. Opening reads only the tables of its region files, and enough chunks to find a
// finished one.
#pragma once

#include "base/map.h"
#include "formats/reading.h"
#include "formats/region.h"

typedef struct bti_anvil_region {
    const char *path;
    int32_t x, z;
    uint32_t stored[32]; // At the time of opening: bit x of word z is set for a chunk.
    bool of_entities;    // It is in an "entities" folder.
} bti_anvil_region;

typedef BT_ARRAY(bti_anvil_region) bti_anvil_regions;

typedef struct bti_anvil {
    bti_zip *zip;
    const char *folder;        // On disk, where the game may add region files; NULL for a zip or a single file.
    bool has_lock_file;        // So a game may have it open.
    bti_anvil_regions regions; // Those with chunks, by Z and then X.
    bti_map external;          // From a chunk's X and Z to the path of its .mcc file.
    bti_mod_blocks mods;
    bti_arena strings;
} bti_anvil;

// `path` is a folder, a .mca file, or the zip that `anvil` holds. Otherwise `anvil` starts zeroed. It must be closed
// even on failure.
bt_result bti_anvil_open(bti_anvil *anvil, const char *path, const bt_source_params *params, bt_source_info *info,
                         bt_error *error);
void bti_anvil_close(bti_anvil *anvil);

bt_result bti_anvil_read(const bti_anvil *anvil, bti_reading *reading, bt_error *error);

uint64_t bti_anvil_region_stamp(const bti_anvil *anvil, int32_t x, int32_t z);

// NULL if it had no chunks at the time of opening.
const bti_anvil_region *bti_anvil_find_region(const bti_anvil *anvil, int32_t x, int32_t z);

static inline int32_t bti_slot_x(const bti_anvil_region *region, uint32_t slot) {
    return region->x * 32 + (int32_t)(slot % 32);
}

static inline int32_t bti_slot_z(const bti_anvil_region *region, uint32_t slot) {
    return region->z * 32 + (int32_t)(slot / 32);
}

static inline bool bti_slot_stored(const bti_anvil_region *region, uint32_t slot) {
    return region->stored[slot / 32] >> slot % 32 & 1;
}
