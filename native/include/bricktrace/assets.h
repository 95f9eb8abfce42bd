// Turns block states into a world's materials, from the game's assets and resource packs. Needs no GPU.
#pragma once

#include <bricktrace/far.h>
#include <bricktrace/source.h>
#include <bricktrace/world.h>

BT_BEGIN_DECLS

typedef struct bt_assets bt_assets;

typedef struct bt_assets_params {
    // The game's jar, an unpacked one, or a launcher folder. "none": our own looks.
    // Default: the installed game if one is found, else our own looks.
    const char *minecraft;
    // Resource packs, data packs, mods' jars or folders of them. Later ones on top.
    const char *const *packs;
    uint32_t pack_count;
    bool untextured; // Every block is an opaque cube of one fitting colour.
    bt_listener listener;
    // As in bt_source_info, or NULL. The save's own resource pack and data packs go on top of `packs`.
    const char *save, *save_prefix;
} bt_assets_params;

// `world` must outlive the assets, which can be closed as soon as it is filled.
bt_result bt_assets_open(const bt_assets_params *params, bt_world *world, bt_assets **out, bt_error *error);
void bt_assets_close(bt_assets **assets);

// The material of a state such as "minecraft:oak_log[axis=y]", baked on first use. Safe from any thread.
// The namespace and any property may be left out. `data_version` is that of the save, or 0 for the newest.
bt_result bt_assets_material(bt_assets *assets, const char *state, int32_t data_version, bt_material *out,
                             bt_error *error);

// The first state that gave this material, as it was spelled: states that look the same share one. "minecraft:air" for
// air, and NULL for a material that the assets did not give. It lasts as long as they do. Safe from any thread.
const char *bt_assets_state(bt_assets *assets, bt_material material);

// The colours of a biome such as "minecraft:swamp"; those of plains for an unknown one. Safe from any thread.
bt_biome_colors bt_assets_biome(bt_assets *assets, const char *biome);

typedef struct bt_biome_climate {
    float temperature;
    bt_color fog; // 0 where the biome sets none.
} bt_biome_climate;

// That of plains for an unknown biome. Safe from any thread.
bt_biome_climate bt_assets_climate(bt_assets *assets, const char *biome);

// The colours for the section at chunk `x` and `z`, with the two colours of a swamp's grass in their places. `biomes`
// and `cells` are those of a bt_source_section that has any. Returns the count for a bt_section_desc.
uint32_t bt_assets_section_biomes(bt_assets *assets, const char *const *biomes, const uint8_t *cells, int32_t x,
                                  int32_t z, bt_biome_colors out[BT_SECTION_BIOME_CELLS]);

// Lets a host change the blocks of each section, at section coordinates, before the world gets them.
typedef struct bt_section_filter {
    bt_result (*apply)(void *user, int32_t x, int32_t y, int32_t z, bt_material blocks[BT_SECTION_BLOCKS],
                       bt_error *error);
    void *user;
} bt_section_filter;

// Bakes a column's blocks and biomes and gives its sections to the assets' world. Follow it with
// bt_world_finish_column. To replace a column, remove it first. `filter` may be NULL. Safe from any thread.
bt_result bt_assets_load_column(bt_assets *assets, const bt_source_column *column, const bt_section_filter *filter,
                                bt_error *error);

// The same for far terrain: call it from a bt_far_source's `read`. Only the sections that show are baked.
bt_result bt_assets_reduce_column(bt_assets *assets, const bt_source_column *column, bt_far_region *region,
                                  bt_error *error);

// All that a picture of a source needs: loads and finishes each column that bt_source_read gives, then calls
// bt_world_finish_loading and bt_assets_report_unknown. `params` and `report` may be NULL. So may the `column`
// callback, which gets each column once it is loaded.
bt_result bt_assets_load_source(bt_assets *assets, bt_source *source, const bt_read_params *params,
                                bt_read_report *report, bt_error *error);

// Lists what could not be drawn as in the game since the last call, in one warning for each kind: blocks that got the
// placeholder or a stand-in shape, unknown biomes, and so on.
void bt_assets_report_unknown(bt_assets *assets);

typedef struct bt_assets_info {
    const char *game; // Where the base assets come from; NULL for our own looks.
    uint32_t states;  // Baked so far.
    double bake_ms;   // Spent opening and baking so far.
} bt_assets_info;

void bt_assets_get_info(bt_assets *assets, bt_assets_info *out);

// A number that changes with the game, the packs, any of their files, and `untextured`. It goes through all the files.
uint64_t bt_assets_stamp(bt_assets *assets);

BT_END_DECLS
