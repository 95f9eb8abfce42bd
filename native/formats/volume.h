// The blocks of a schematic, held as the sections that are not all air, and read out as columns.
#pragma once

#include <bricktrace/world.h>

#include "base/map.h"
#include "formats/reading.h"

// Texts that are stored once each and known by their number.
typedef struct bti_names {
    bti_map numbers;
    BT_ARRAY(const char *) texts;
} bti_names;

typedef struct bti_volume_section {
    int32_t at[3];
    uint16_t biomes[BT_SECTION_BIOME_CELLS];
    uint16_t blocks[BT_SECTION_BLOCKS];
} bti_volume_section;

// Zero is an empty volume.
typedef struct bti_volume {
    bti_names states, biomes; // State 0 is air, and biome 0 is plains.
    bti_map sections;
    bti_volume_section *last;              // The one written to last.
    BT_ARRAY(bti_volume_section *) sorted; // By Z, X and Y.
    uint64_t boxed_sections;               // Touched by the boxes so far, counted once for each.
    bool has_biomes;
    int32_t stored_version; // The file's data version, also if its blocks were flattened.
} bti_volume;

// Must come first.
bt_result bti_volume_start(bti_volume *volume, bt_error *error);
void bti_volume_free(bti_volume *volume);

bt_result bti_names_add(bti_names *names, const char *text, uint16_t *number, bt_error *error);

// Announces a box that blocks will be put in, widens the one in `info` to it, and refuses it past the limits.
bt_result bti_volume_add_box(bti_volume *volume, const int64_t low[3], const int64_t size[3], bt_source_info *info,
                             bt_error *error);
// Sets a row of blocks along X, inside a box. Air leaves what is there.
bt_result bti_volume_set_row(bti_volume *volume, int32_t x, int32_t y, int32_t z, const uint16_t *states,
                             uint32_t count, bt_error *error);

// 0 where nothing was set.
uint16_t bti_volume_block(const bti_volume *volume, int32_t x, int32_t y, int32_t z);

// Ends the setting of blocks, and gives `info` its chunks and its focus.
void bti_volume_finish(bti_volume *volume, bt_source_info *info);

// The column itself if it has blocks, else the nearer of those before and after it by Z and X; 0, 0 if there is none.
void bti_volume_near_column(const bti_volume *volume, const int32_t column[2], int32_t out[2]);

// Gives the sections their biomes from `cells`, a box of 4 x 4 x 4 blocks each at (y * size[2] + z) * size[0] + x
// whose lowest corner is at 0. Its edge repeats beyond it.
void bti_volume_set_biomes(bti_volume *volume, const uint16_t *cells, const int64_t size[3]);

bt_result bti_volume_read(const bti_volume *volume, int32_t data_version, bti_reading *reading, bt_error *error);
