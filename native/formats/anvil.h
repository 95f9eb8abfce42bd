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

typedef BT_ARRAY(bt_anvil_region) bt_anvil_regions;

typedef struct bt_anvil {
    bt_zip *zip;
    const char *folder;       // On disk, where the game may add region files; NULL for a zip or a single file.
    bool has_lock_file;       // So a game may have it open.
    bt_anvil_regions regions; // Those with chunks, by Z and then X.
    bt_map external;          // From a chunk's X and Z to the path of its .mcc file.
    bt_mod_blocks mods;
    bt_arena strings;
} bt_anvil;

// `path` is a folder, a .mca file, or the zip that `anvil` holds. Otherwise `anvil` starts zeroed. It must be closed
// even on failure.
bt_result bt_anvil_open(bt_anvil *anvil, const char *path, const bt_source_params *params, bt_source_info *info,
                        bt_error *error);
void bt_anvil_close(bt_anvil *anvil);

bt_result bt_anvil_read(const bt_anvil *anvil, bt_reading *reading, bt_error *error);

// NULL if it had no chunks at the time of opening.
const bt_anvil_region *bt_anvil_find_region(const bt_anvil *anvil, int32_t x, int32_t z);

static inline int32_t bt_slot_x(const bt_anvil_region *region, uint32_t slot) {
    return region->x * 32 + (int32_t)(slot % 32);
}

static inline int32_t bt_slot_z(const bt_anvil_region *region, uint32_t slot) {
    return region->z * 32 + (int32_t)(slot / 32);
}

static inline bool bt_slot_stored(const bt_anvil_region *region, uint32_t slot) {
    return region->stored[slot / 32] >> slot % 32 & 1;
}
