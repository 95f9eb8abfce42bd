// A region file: a table of 32 x 32 slots, at z * 32 + x, that point to chunks in sectors of 4096 bytes.
#pragma once

#include <stdatomic.h>

#include "formats/store.h"

#define BT_LINEAR_TEXT                                                                                                 \
    "in the Linear format of some servers, which cannot be read. Convert a copy to .mca files with "                   \
    "LinearRegionFileFormatTools"

enum {
    BT_REGION_SLOTS = 1024,
    BT_REGION_SECTOR = 4096,
    BT_REGION_NAME_SIZE = 32, // Also for a .mcc file.
};

typedef struct bti_region {
    bti_file *file;
    uint32_t slots[BT_REGION_SLOTS]; // First sector << 8 | sector count; 0 where there is no chunk.
    atomic_int waits;                // For the game to finish a write, since opening.
} bti_region;

// Reads the X and Z in a name such as "r.-1.2.mca", given 'r' and ".mca", in either case.
bool bti_parse_file_name(const char *name, char letter, const char *extension, int32_t out[2]);
// Whether all of a region's chunks are within a world's coordinates.
bool bti_region_in_reach(int32_t x, int32_t z);
// The name of a region file that is in reach.
bool bti_parse_region_name(const char *name, int32_t out[2]);

bool bti_parse_linear_name(const char *name, int32_t out[2]);

// With `table_only` no chunk can be read. Slots that a short file lacks are empty.
bt_result bti_region_open(bti_zip *zip, const char *path, bool table_only, bti_region *region, bt_error *error);
void bti_region_close(bti_region *region);

// The two below are safe from any thread.

// What the table says of a slot now, where `slots` has what it said at opening.
bt_result bti_region_entry(const bti_region *region, uint32_t slot, uint32_t *entry, bt_error *error);
// Reads the chunk that an entry of the table points to, as it is stored. An external one is in a .mcc file instead.
bt_result bti_region_read(const bti_region *region, uint32_t entry, bti_bytes *packed, int *compression, bool *external,
                          bt_error *error);
