#include "view/bakery.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"

void bakery_init(bakery *out, bt_assets *assets) {
    *out = (bakery){.assets = assets, .lock = PTHREAD_MUTEX_INITIALIZER};
}

void bakery_destroy(bakery *self) {
    if (self->assets)
        pthread_mutex_destroy(&self->lock);
    bt_map_free(&self->states);
    *self = (bakery){0};
}

bt_result bakery_material(bakery *self, const char *state, int32_t data_version, bt_material *out, bt_error *error) {
    BT_TRY(bt_assets_material(self->assets, state, data_version, out, error));
    pthread_mutex_lock(&self->lock);
    char *kept = bt_map_find(&self->states, out, sizeof *out);
    if (!kept && (kept = bt_map_add(&self->states, out, sizeof *out, strlen(state) + 1)))
        memcpy(kept, state, strlen(state) + 1);
    pthread_mutex_unlock(&self->lock);
    return kept ? BT_OK : bt_out_of_memory(error);
}

const char *bakery_state(bakery *self, bt_material material) {
    pthread_mutex_lock(&self->lock);
    const char *state = bt_map_find(&self->states, &material, sizeof material);
    pthread_mutex_unlock(&self->lock);
    return state && material != BT_MATERIAL_AIR ? state : "minecraft:air";
}

bool bakery_is_passable(bakery *self, bt_material material) {
    static const char *const names[] = {"minecraft:air", "minecraft:water", "minecraft:lava",
                                        "minecraft:bubble_column"};
    const char *state = bakery_state(self, material);
    size_t length = strcspn(state, "[");
    for (size_t i = 0; i < BT_COUNT(names); i++)
        if (length == strlen(names[i]) && !memcmp(state, names[i], length))
            return true;
    return false;
}

// Only the states in use are baked: a section's list keeps blocks that are long gone.
static bt_result bake_blocks(bakery *self, const bt_source_section *section, int32_t data_version,
                             bt_material blocks[BT_SECTION_BLOCKS], bt_error *error) {
    struct {
        bool known;
        bt_material material;
    } *baked = calloc(section->state_count, sizeof *baked);
    if (!baked)
        return bt_out_of_memory(error);
    bt_result result = BT_OK;
    for (int i = 0; i < BT_SECTION_BLOCKS && result == BT_OK; i++) {
        uint32_t index = section->blocks ? section->blocks[i] : 0;
        if (!baked[index].known)
            result = bakery_material(self, section->states[index], data_version, &baked[index].material, error);
        baked[index].known = true;
        blocks[i] = baked[index].material;
    }
    free(baked);
    return result;
}

bt_result bakery_load_column(bakery *self, const bt_source_column *column, bt_world *world, bt_error *error) {
    for (uint32_t i = 0; i < column->section_count; i++) {
        const bt_source_section *section = &column->sections[i];
        bt_material blocks[BT_SECTION_BLOCKS];
        bt_biome_colors biomes[BT_SECTION_BIOME_CELLS];
        BT_TRY(bake_blocks(self, section, column->data_version, blocks, error));
        bt_section_desc desc = {.x = column->x, .y = section->y, .z = column->z};
        if (section->blocks || blocks[0] != BT_MATERIAL_AIR)
            desc.blocks = blocks;
        if (section->biome_count) {
            const uint8_t *cells = section->biome_cells;
            desc.biomes = biomes;
            desc.biome_count = cells ? BT_SECTION_BIOME_CELLS : 1;
            for (uint32_t cell = 0; cell < desc.biome_count; cell++)
                biomes[cell] = cell && cells[cell] == cells[cell - 1]
                                   ? biomes[cell - 1]
                                   : bt_assets_biome(self->assets, section->biomes[cells ? cells[cell] : 0]);
        }
        if (desc.blocks || desc.biomes)
            BT_TRY(bt_world_set_section(world, &desc, error));
    }
    return BT_OK;
}
