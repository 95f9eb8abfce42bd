// Brings one region up to date with the view, the world's columns and the source.
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "base/system.h"
#include "world/far/chunk.h"
#include "world/far/terrain.h"

// Columns leave row by row, and each would otherwise rewrite megabytes.
#define SAVE_DELAY_MS 30e3

struct bt_far_region {
    bt_far_terrain *terrain;
    const int32_t *position;
    bti_far_data *data;
};

bt_result bt_far_region_add(bt_far_region *region, const bt_far_column *column, bt_error *error) {
    if (!region || !column)
        return bti_fail(error, BT_ERROR_ARGUMENT, "adding to far terrain needs a region and a column");
    if (column->x >> 5 != region->position[0] || column->z >> 5 != region->position[1])
        return bti_fail(error, BT_ERROR_ARGUMENT, "chunk %d %d is not in region %d %d", column->x, column->z,
                        region->position[0], region->position[1]);
    bti_far_patch *patches[CHUNK_LEVELS];
    BT_TRY(bti_far_reduce(&region->terrain->looks, column, region->terrain->keep_caves,
                          __builtin_ctz(region->data->levels) + 1, patches, error));
    for (int i = 0; i < CHUNK_LEVELS; i++) {
        bti_far_patch **kept = &region->data->patches[i][(column->z & 31) * BT_REGION_CHUNKS + (column->x & 31)];
        free(*kept);
        *kept = patches[i];
    }
    return BT_OK;
}

static bt_result add_to_region(void *user, const bt_far_column *column, bt_error *error) {
    return bt_far_region_add(user, column, error);
}

static void list_chunks(bti_far_data *data) {
    for (int chunk = 0; chunk < REGION_CHUNKS; chunk++)
        bti_chunk_set_put(&data->chunks, chunk, data->patches[CHUNK_LEVELS - 1][chunk] != NULL);
}

static bool is_empty(const bti_chunk_set *set) {
    return !memcmp(set, &(bti_chunk_set){0}, sizeof *set);
}

static bt_result create_data(bti_region_state *region, unsigned levels, bt_error *error) {
    region->data = calloc(1, sizeof *region->data);
    if (!region->data)
        return bti_out_of_memory(error);
    region->data->levels = levels;
    return BT_OK;
}

// The cache gets the finest level that is wanted and all that are coarser.
static bt_result read_source(bt_far_terrain *terrain, bti_region_state *region, uint64_t stamp, unsigned wanted,
                             bt_error *error) {
    BT_TRY(create_data(region, ALL_LEVELS & -(wanted & -wanted), error));
    bt_far_region reading = {terrain, region->position, region->data};
    bt_result result =
        terrain->source.read(terrain->source.user, region->position[0], region->position[1], &reading, error);
    if (result != BT_OK) {
        bti_far_data_destroy(&region->data);
        return result;
    }
    terrain->regions_read++;
    list_chunks(region->data);
    region->unsaved = !bti_far_cache_store(&terrain->cache, region->position, stamp, region->data);
    return BT_OK;
}

// Leaves `data` NULL if there is no such region. `wanted` are the levels of all its tiles, `needed` those to load.
static bt_result load(bt_far_terrain *terrain, bti_region_state *region, unsigned needed, unsigned wanted,
                      bt_error *error) {
    if (region->data && !(needed & ~region->data->levels))
        return BT_OK;
    bti_far_data_destroy(&region->data);
    region->unsaved = false;
    const bt_far_source *source = &terrain->source;
    uint64_t stamp = source->read ? source->stamp(source->user, region->position[0], region->position[1]) : 1;
    if (!stamp)
        return BT_OK;
    stamp ^= terrain->keep_caves && source->read;
    BT_TRY(bti_far_cache_load(&terrain->cache, region->position, stamp, needed, &region->data, error));
    terrain->regions_cached += region->data != NULL;
    return region->data || !source->read ? BT_OK : read_source(terrain, region, stamp, wanted, error);
}

static bool touches(const bti_far_tile *tile, int chunk) {
    int x = chunk & 31, z = chunk >> 5, size = 1 << tile->level;
    return x >= tile->x - 1 && x <= tile->x + size && z >= tile->z - 1 && z <= tile->z + size;
}

static bt_result remember(bt_far_terrain *terrain, bti_region_state *region, const bti_chunk_set *columns,
                          bt_error *error) {
    BT_TRY(load(terrain, region, ALL_LEVELS, ALL_LEVELS, error));
    if (!region->data)
        BT_TRY(create_data(region, ALL_LEVELS, error));
    region->saves_at = region->unsaved ? region->saves_at : bti_now_ms() + SAVE_DELAY_MS;
    region->unsaved = true;
    bt_far_region reading = {terrain, region->position, region->data};
    bt_result result = BT_OK;
    for (int chunk = 0; chunk < REGION_CHUNKS && result == BT_OK; chunk++) {
        if (!bti_chunk_set_has(columns, chunk))
            continue;
        result =
            bti_far_read_column(terrain->world, region->position[0] * BT_REGION_CHUNKS + (chunk & 31),
                                region->position[1] * BT_REGION_CHUNKS + (chunk >> 5), add_to_region, &reading, error);
        for (size_t i = 0; i < region->tiles.count && !bti_chunk_set_has(&region->near, chunk); i++)
            if (touches(&region->tiles.items[i], chunk))
                region->tiles.items[i].signature = 0;
    }
    list_chunks(region->data);
    return result;
}

// Those that are arriving stay in `visit->changed`, and so do those that are leaving, until they have far terrain.
static void follow_columns(const bt_far_terrain *terrain, bti_region_state *region, bti_region_visit *visit,
                           bti_chunk_set *leaving) {
    for (int row = 0; row < BT_REGION_CHUNKS; row++) {
        region->leaving.rows[row] &= ~visit->changed.rows[row];
        for (uint32_t left = visit->changed.rows[row]; left; left &= left - 1) {
            int x = __builtin_ctz(left), chunk = row * BT_REGION_CHUNKS + x;
            bti_column_state state = bti_far_column_state(terrain->world, region->position[0] * BT_REGION_CHUNKS + x,
                                                          region->position[1] * BT_REGION_CHUNKS + row);
            if (state == COLUMN_ARRIVING && !visit->settles && !visit->saves)
                continue;
            bti_chunk_set_put(&region->near, chunk, state == COLUMN_PRESENT || state == COLUMN_ARRIVING);
            bti_chunk_set_put(leaving, chunk, state == COLUMN_LEAVING);
            bti_chunk_set_put(&visit->changed, chunk, state == COLUMN_LEAVING);
        }
    }
}

// `fresh` have just got their far terrain.
static void release_columns(const bt_far_terrain *terrain, bti_region_state *region, bti_region_visit *visit,
                            const bti_chunk_set *fresh) {
    if (!is_empty(fresh))
        region->leaves_at = region->published;
    bool due = visit->settles || visit->status.taken >= region->leaves_at;
    for (int row = 0; row < BT_REGION_CHUNKS; row++) {
        visit->changed.rows[row] &= ~fresh->rows[row];
        uint32_t *left = &region->leaving.rows[row];
        *left |= fresh->rows[row];
        visit->worked |= due && *left;
        for (; due && *left; *left &= *left - 1)
            bti_far_release_column(terrain->world, region->position[0] * BT_REGION_CHUNKS + __builtin_ctz(*left),
                                   region->position[1] * BT_REGION_CHUNKS + row);
    }
}

static const bti_far_tile *find_tile(const bti_far_tile *tiles, size_t count, const bti_far_tile *like) {
    for (size_t i = 0; i < count; i++)
        if (tiles[i].level == like->level && tiles[i].x == like->x && tiles[i].z == like->z)
            return &tiles[i];
    return NULL;
}

static unsigned level_bit(const bti_far_tile *tile) {
    return 1u << (BT_MIN(tile->level, CHUNK_LEVELS) - 1);
}

// What is new comes before what goes. For a few frames both may show, which they do within a pixel of each other.
static bt_result encode_changes(bt_far_terrain *terrain, bti_region_state *region, bti_far_plan *plan, bool wants_boxes,
                                bti_encoded **list, bt_error *error) {
    unsigned needed = 0, wanted = 0;
    bool fresh[BT_COUNT(plan->tiles)] = {0};
    for (uint32_t i = 0; i < plan->tile_count; i++) {
        const bti_far_tile *old = find_tile(region->tiles.items, region->tiles.count, &plan->tiles[i]);
        fresh[i] = !old || old->signature != plan->tiles[i].signature;
        plan->tiles[i] = fresh[i] ? plan->tiles[i] : *old;
        needed |= fresh[i] ? level_bit(&plan->tiles[i]) : 0;
        wanted |= level_bit(&plan->tiles[i]);
    }
    if (needed) {
        BT_TRY(load(terrain, region, needed, wanted, error));
        region->stored = region->data ? region->data->chunks : (bti_chunk_set){0};
    }
    const bti_tile_job job = {region->position, region->data, plan, terrain->entries, wants_boxes};
    for (uint32_t i = 0; i < plan->tile_count && region->data; i++)
        if (fresh[i])
            BT_TRY(bti_far_encode_tile(&job, &plan->tiles[i], &list, error));
    for (size_t i = 0; i < region->tiles.count; i++) {
        const bti_far_tile *old = &region->tiles.items[i], *now = find_tile(plan->tiles, plan->tile_count, old);
        for (int32_t y = old->low; y < old->high; y++)
            if (!now || y < now->low || y >= now->high)
                BT_TRY(bti_far_encode_removal(region->position, old, y, &list, error));
    }
    return BT_OK;
}

static bt_result show(bt_far_terrain *terrain, bti_region_state *region, bti_region_visit *visit, bt_error *error) {
    bti_far_plan plan;
    bti_far_plan_region(&visit->view, visit->status.reach, region->position, &region->near, &plan);
    if (!BT_RESERVE(region->tiles, plan.tile_count))
        return bti_out_of_memory(error);
    bti_encoded *list = NULL;
    bt_result result = encode_changes(terrain, region, &plan, visit->status.wants_boxes, &list, error);
    if (result != BT_OK) {
        bti_encoded_destroy_list(list);
        return result;
    }
    visit->worked |= list != NULL;
    if (list)
        region->published = bti_far_publish(terrain->world, list, region->epoch, region->published);
    for (region->tiles.count = 0; region->tiles.count < plan.tile_count; region->tiles.count++)
        region->tiles.items[region->tiles.count] = plan.tiles[region->tiles.count];
    region->chunks = 0;
    for (int chunk = 0; chunk < REGION_CHUNKS; chunk++)
        region->chunks += plan.levels[chunk] && bti_chunk_set_has(&region->stored, chunk);
    return BT_OK;
}

static void save_and_unload(bt_far_terrain *terrain, bti_region_state *region, const bti_region_visit *visit) {
    bool remembers = !terrain->source.read, in_use = remembers && !is_empty(&region->near);
    if (remembers && region->unsaved && (visit->saves || bti_now_ms() >= region->saves_at)) {
        region->unsaved = !bti_far_cache_store(&terrain->cache, region->position, 1, region->data);
        region->saves_at = bti_now_ms() + SAVE_DELAY_MS;
    }
    // A source can give it again.
    region->unsaved &= remembers || region->tiles.count;
    if (!region->unsaved && !in_use)
        bti_far_data_destroy(&region->data);
}

bt_result bti_far_update_region(bt_far_terrain *terrain, bti_region_state *region, bti_region_visit *visit,
                                bt_error *error) {
    if (region->epoch != visit->status.epoch) {
        region->epoch = visit->status.epoch;
        region->published = region->leaves_at = region->tiles.count = 0;
    }
    bti_chunk_set leaving = {0};
    follow_columns(terrain, region, visit, &leaving);
    bti_chunk_set seen = leaving;
    for (int row = 0; visit->saves && row < BT_REGION_CHUNKS; row++)
        seen.rows[row] |= region->near.rows[row];
    if (!terrain->source.read && !is_empty(&seen))
        BT_TRY(remember(terrain, region, &seen, error));
    bt_result result = show(terrain, region, visit, error);
    if (result == BT_OK)
        release_columns(terrain, region, visit, &leaving);
    save_and_unload(terrain, region, visit);
    return result;
}

bool bti_far_region_waits(const bt_far_terrain *terrain, const bti_region_state *region) {
    return !is_empty(&region->leaving) || (region->unsaved && !terrain->source.read && terrain->cache.folder[0]);
}

bool bti_far_region_is_idle(const bti_region_state *region) {
    return !region->tiles.count && !region->data && is_empty(&region->near) && is_empty(&region->changed);
}
