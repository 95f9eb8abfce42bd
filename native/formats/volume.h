// The blocks of a schematic, held as the sections that are not all air, and read out as columns.
#pragma once

#include <bricktrace/world.h>

#include "base/map.h"
#include "formats/reading.h"

// Texts that are stored once each and known by their number.
typedef struct bt_names {
    bt_map numbers;
    BT_ARRAY(const char *) texts;
} bt_names;

typedef struct bt_volume_section {
    int32_t at[3];
    uint16_t biomes[BT_SECTION_BIOME_CELLS];
    uint16_t blocks[BT_SECTION_BLOCKS];
} bt_volume_section;

// Zero is an empty volume.
typedef struct bt_volume {
    bt_names states, biomes; // State 0 is air, and biome 0 is plains.
    bt_map sections;
    bt_volume_section *last;              // The one written to last.
    BT_ARRAY(bt_volume_section *) sorted; // By Z, X and Y.
    uint64_t boxed_sections;              // Touched by the boxes so far, counted once for each.
    bool has_biomes;
} bt_volume;

// Must come first.
bt_result bt_volume_start(bt_volume *volume, bt_error *error);
void bt_volume_free(bt_volume *volume);

bt_result bt_names_add(bt_names *names, const char *text, uint16_t *number, bt_error *error);

// Announces a box that blocks will be put in, widens the one in `info` to it, and refuses it past the limits.
bt_result bt_volume_add_box(bt_volume *volume, const int64_t low[3], const int64_t size[3], bt_source_info *info,
                            bt_error *error);
// Sets a row of blocks along X, inside a box. Air leaves what is there.
bt_result bt_volume_set_row(bt_volume *volume, int32_t x, int32_t y, int32_t z, const uint16_t *states, uint32_t count,
                            bt_error *error);

// 0 where nothing was set.
uint16_t bt_volume_block(const bt_volume *volume, int32_t x, int32_t y, int32_t z);

// Ends the setting of blocks, and gives `info` its chunks and its focus.
void bt_volume_finish(bt_volume *volume, bt_source_info *info);

// Gives the sections their biomes from `cells`, a box of 4 x 4 x 4 blocks each at (y * size[2] + z) * size[0] + x
// whose lowest corner is at 0. Its edge repeats beyond it.
void bt_volume_set_biomes(bt_volume *volume, const uint16_t *cells, const int64_t size[3]);

bt_result bt_volume_read(const bt_volume *volume, int32_t data_version, bt_reading *reading, bt_error *error);
