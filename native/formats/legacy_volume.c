#include "formats/legacy_volume.h"

#include "base/fail.h"

bt_result bti_legacy_volume_add_entities(bti_legacy_volume *old, const bti_tag *list, const int64_t origin[3],
                                         bt_error *error) {
    BT_EACH_TAG (entity, list) {
        int32_t at[3];
        if (!bti_tag_position(entity, at) && !bti_tag_position(bti_tag_get(entity, "Pos"), at))
            continue;
        for (int axis = 0; axis < 3; axis++)
            at[axis] = (int32_t)(at[axis] + origin[axis]);
        const bti_tag *wrapped = bti_tag_get(entity, "TileNBT"); // In the first litematics.
        if (!bti_legacy_add_block_entity(&old->world, at, wrapped ? wrapped : entity))
            return bti_out_of_memory(error);
    }
    return BT_OK;
}

static bti_legacy_block block_in_grid(void *user, int32_t x, int32_t y, int32_t z) {
    return bti_volume_block(user, x, y, z);
}

static bt_result flatten_section(const bti_legacy_world *world, const bti_volume_section *from, bti_arena *arena,
                                 bti_volume *volume, bt_error *error) {
    const int32_t corner[3] = {from->at[0] * 16, from->at[1] * 16, from->at[2] * 16};
    bt_source_section section;
    if (!bti_flatten_section(world, from->blocks, corner, arena, &section))
        return bti_out_of_memory(error);
    uint16_t numbers[BT_MAX_SECTION_STATES] = {0}, run[16];
    for (uint32_t i = 0; i < section.state_count; i++)
        BT_TRY(bti_names_add(&volume->states, section.states[i], &numbers[i], error));
    for (int32_t row = 0; row < 256; row++) {
        for (int32_t x = 0; x < 16; x++)
            run[x] = numbers[section.blocks ? section.blocks[row * 16 + x] : 0];
        BT_TRY(bti_volume_set_row(volume, corner[0], corner[1] + row / 16, corner[2] + row % 16, run, 16, error));
    }
    return BT_OK;
}

bt_result bti_legacy_volume_flatten(bti_legacy_volume *old, bti_volume *volume, bt_source_info *info, bt_error *error) {
    old->world.block_at = block_in_grid;
    old->world.user = &old->blocks;
    old->world.mods = &old->mods;
    info->data_version = BT_FLATTENED_DATA_VERSION;
    bti_arena arena = {0};
    bt_result result = BT_OK;
    for (size_t i = 0; i < old->blocks.sorted.count && result == BT_OK; i++) {
        bti_arena_reset(&arena);
        result = flatten_section(&old->world, old->blocks.sorted.items[i], &arena, volume, error);
    }
    bti_arena_free(&arena);
    return result;
}

void bti_legacy_volume_free(bti_legacy_volume *old) {
    bti_volume_free(&old->blocks);
    bti_arena_free(&old->mods.strings);
    bti_map_free(&old->world.block_entities);
}
