// From a source's columns to a world's sections.
#include <stdlib.h>
#include <string.h>

#include "assets/assets.h"
#include "base/array.h"
#include "base/fail.h"

typedef struct source_load {
    bt_assets *assets;
    const bt_read_params *params;
} source_load;

// Only the states in use are baked: palettes keep blocks that are long gone.
static bt_result look_up_blocks(bt_assets *assets, const bt_source_section *section, int32_t data_version,
                                int32_t *palette, bt_material blocks[BT_SECTION_BLOCKS], bt_error *error) {
    const uint32_t count = section->state_count;
    const uint16_t *indices = section->blocks;
    for (uint32_t i = 0; i < count; i++)
        palette[i] = -1;
    for (int i = 0; i < (indices ? BT_SECTION_BLOCKS : 1); i++) {
        uint32_t index = indices ? indices[i] : 0;
        if (index >= count)
            return bti_fail(error, BT_ERROR_ARGUMENT, "a section's block is state %u of only %u", index, count);
        if (palette[index] < 0) {
            bt_material material = BT_MATERIAL_AIR;
            BT_TRY(bt_assets_material(assets, section->states[index], data_version, &material, error));
            palette[index] = material;
        }
        blocks[i] = (bt_material)palette[index];
    }
    const bt_material first = blocks[0];
    if (!indices)
        for (int i = 0; i < BT_SECTION_BLOCKS; i++)
            blocks[i] = first;
    return BT_OK;
}

static bt_result check_section(const bt_source_section *section, bt_error *error) {
    if (!section->states || !section->state_count || (section->biome_count && !section->biomes))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a section needs a state, and the names of its biomes");
    for (int i = 0; section->biome_count && section->biome_cells && i < BT_SECTION_BIOME_CELLS; i++)
        if (section->biome_cells[i] >= section->biome_count)
            return bti_fail(error, BT_ERROR_ARGUMENT, "a section's cell is biome %u of only %u",
                            section->biome_cells[i], section->biome_count);
    return BT_OK;
}

static bt_result bake_blocks(bt_assets *assets, const bt_source_section *section, int32_t data_version,
                             bt_material blocks[BT_SECTION_BLOCKS], bt_error *error) {
    BT_TRY(check_section(section, error));
    int32_t *palette = malloc(section->state_count * sizeof *palette);
    if (!palette)
        return bti_out_of_memory(error);
    bt_result result = look_up_blocks(assets, section, data_version, palette, blocks, error);
    free(palette);
    return result;
}

static bool is_all_air(const bt_material blocks[BT_SECTION_BLOCKS]) {
    return blocks[0] == BT_MATERIAL_AIR && !memcmp(blocks, blocks + 1, (BT_SECTION_BLOCKS - 1) * sizeof *blocks);
}

static bt_result load_section(bt_assets *assets, const bt_source_column *column, const bt_source_section *section,
                              const bt_section_filter *filter, bt_error *error) {
    bt_material blocks[BT_SECTION_BLOCKS];
    BT_TRY(bake_blocks(assets, section, column->data_version, blocks, error));
    if (filter && filter->apply)
        BT_TRY(filter->apply(filter->user, column->x, section->y, column->z, blocks, error));

    bt_section_desc desc = {.x = column->x, .y = section->y, .z = column->z};
    desc.blocks = is_all_air(blocks) ? NULL : blocks;
    bt_biome_colors biomes[BT_SECTION_BIOME_CELLS];
    if (section->biome_count) {
        desc.biome_count =
            bt_assets_section_biomes(assets, section->biomes, section->biome_cells, column->x, column->z, biomes);
        desc.biomes = biomes;
    }
    return desc.blocks || desc.biomes ? bt_world_set_section(bti_assets_world(assets), &desc, error) : BT_OK;
}

bt_result bt_assets_load_column(bt_assets *assets, const bt_source_column *column, const bt_section_filter *filter,
                                bt_error *error) {
    if (!assets || !column || (column->section_count && !column->sections))
        return bti_fail(error, BT_ERROR_ARGUMENT, "bt_assets_load_column needs assets, and a column with its sections");
    for (uint32_t i = 0; i < column->section_count; i++)
        BT_TRY(load_section(assets, column, &column->sections[i], filter, error));
    return BT_OK;
}

typedef struct far_load {
    bt_assets *assets;
    const bt_source_column *column;
    const bt_source_section *sections[2 * BT_MAX_SECTION_Y]; // Those that are not plain air.
} far_load;

static bt_result fetch_section(void *user, uint32_t index, bt_material blocks[BT_SECTION_BLOCKS],
                               bt_biome_colors biomes[BT_SECTION_BIOME_CELLS], bt_error *error) {
    const far_load *load = user;
    const bt_source_section *section = load->sections[index];
    BT_TRY(bake_blocks(load->assets, section, load->column->data_version, blocks, error));
    biomes[0] = (bt_biome_colors){0};
    uint32_t count = section->biome_count
                         ? bt_assets_section_biomes(load->assets, section->biomes, section->biome_cells,
                                                    load->column->x, load->column->z, biomes)
                         : 1;
    for (; count < BT_SECTION_BIOME_CELLS; count++)
        biomes[count] = biomes[0];
    return BT_OK;
}

static bool is_plain_air(const bt_source_section *section) {
    return section->state_count == 1 && section->states && !strcmp(section->states[0], "minecraft:air");
}

bt_result bt_assets_reduce_column(bt_assets *assets, const bt_source_column *column, bt_far_region *region,
                                  bt_error *error) {
    if (!assets || !column || (column->section_count && !column->sections))
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "bt_assets_reduce_column needs assets, and a column with its sections");
    far_load load = {assets, column};
    int32_t ys[BT_COUNT(load.sections)];
    if (column->section_count > BT_COUNT(ys))
        return bti_fail(error, BT_ERROR_LIMIT, "a column has more than %zu sections", BT_COUNT(ys));
    uint32_t count = 0;
    for (uint32_t i = 0; i < column->section_count; i++) {
        load.sections[count] = &column->sections[i];
        ys[count] = column->sections[i].y;
        count += !is_plain_air(&column->sections[i]);
    }
    return bt_far_region_add(region, &(bt_far_column){column->x, column->z, ys, count, fetch_section, &load}, error);
}

static bt_result load_and_finish(void *user, const bt_source_column *column, bt_error *error) {
    const source_load *load = user;
    BT_TRY(bt_assets_load_column(load->assets, column, NULL, error));
    BT_TRY(bt_world_finish_column(bti_assets_world(load->assets), column->x, column->z, error));
    return load->params->column ? load->params->column(load->params->user, column, error) : BT_OK;
}

bt_result bt_assets_load_source(bt_assets *assets, bt_source *source, const bt_read_params *params,
                                bt_read_report *report, bt_error *error) {
    if (!assets || !source)
        return bti_fail(error, BT_ERROR_ARGUMENT, "bt_assets_load_source needs assets and a source");
    const bt_read_params everything = {0};
    source_load load = {assets, params ? params : &everything};
    bt_read_params reading = *load.params;
    reading.column = load_and_finish;
    reading.user = &load;
    BT_TRY(bt_source_read(source, &reading, report, error));
    bt_world_finish_loading(bti_assets_world(assets));
    bt_assets_report_unknown(assets);
    return BT_OK;
}
