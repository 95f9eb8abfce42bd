#include "view/block_names.h"

#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "load/scene.h"

void block_names_init(block_names *out, bt_assets *assets) {
    *out = (block_names){.assets = assets, .lock = PTHREAD_MUTEX_INITIALIZER};
}

void block_names_destroy(block_names *self) {
    if (self->assets)
        pthread_mutex_destroy(&self->lock);
    bti_map_free(&self->states);
    *self = (block_names){0};
}

static bt_result remember(void *user, const char *state, bt_material material, bt_error *error) {
    block_names *self = user;
    pthread_mutex_lock(&self->lock);
    char *kept = bti_map_find(&self->states, &material, sizeof material);
    if (!kept && (kept = bti_map_add(&self->states, &material, sizeof material, strlen(state) + 1)))
        memcpy(kept, state, strlen(state) + 1);
    pthread_mutex_unlock(&self->lock);
    return kept ? BT_OK : bti_out_of_memory(error);
}

bt_result block_names_material(block_names *self, const char *state, int32_t data_version, bt_material *out,
                               bt_error *error) {
    BT_TRY(bt_assets_material(self->assets, state, data_version, out, error));
    return remember(self, state, *out, error);
}

const char *block_names_state(block_names *self, bt_material material) {
    pthread_mutex_lock(&self->lock);
    const char *state = bti_map_find(&self->states, &material, sizeof material);
    pthread_mutex_unlock(&self->lock);
    return state && material != BT_MATERIAL_AIR ? state : "minecraft:air";
}

bool block_names_is_passable(block_names *self, bt_material material) {
    static const char *const names[] = {"minecraft:air", "minecraft:water", "minecraft:lava",
                                        "minecraft:bubble_column"};
    const char *state = block_names_state(self, material);
    size_t length = strcspn(state, "[");
    for (size_t i = 0; i < BT_COUNT(names); i++)
        if (length == strlen(names[i]) && !memcmp(state, names[i], length))
            return true;
    return false;
}

bt_result block_names_load_column(block_names *self, const bt_source_column *column, bt_world *world, bt_error *error) {
    for (uint32_t i = 0; i < column->section_count; i++) {
        baked_section section;
        BT_TRY(scene_bake_section(&(section_baker){self->assets, remember, self}, column, i, &section, error));
        if (section.desc.blocks || section.desc.biomes)
            BT_TRY(bt_world_set_section(world, &section.desc, error));
    }
    return BT_OK;
}
