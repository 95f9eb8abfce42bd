#include "formats/focus.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/fail.h"
#include "formats/anvil_chunk.h"

typedef struct focus_search {
    const bti_anvil *anvil;
    bti_chunk_buffer buffer;
    bool found;
    int32_t chunk[2], data_version;
    uint64_t passed[BT_CHUNK_KINDS];
    bt_error damage; // The first.
} focus_search;

typedef struct candidate {
    int64_t distance; // Squared.
    size_t index;
} candidate;

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    return a->distance != b->distance ? (a->distance > b->distance ? 1 : -1) : (a->index > b->index ? 1 : -1);
}

static int64_t distance_to(const int32_t target[2], int32_t x, int32_t z) {
    int64_t dx = (int64_t)x - target[0], dz = (int64_t)z - target[1];
    return dx * dx + dz * dz;
}

static bt_result note_damage(focus_search *s, const bti_anvil_region *region, const bt_error *why, bt_error *error) {
    if (why->code == BT_ERROR_MEMORY)
        return bti_out_of_memory(error);
    if (s->damage.code == BT_OK)
        bti_error_set(&s->damage, why->code, "in %s %s", bti_path_name(region->path), why->message);
    return BT_OK;
}

// Tries a region's chunks that are no farther than `reach` (squared) from the target, nearest first.
static bt_result search_region(focus_search *s, const bti_anvil_region *region, const int32_t target[2], int64_t reach,
                               bt_error *error) {
    candidate slots[BT_REGION_SLOTS];
    size_t count = 0;
    for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++) {
        slots[count] = (candidate){distance_to(target, bti_slot_x(region, slot), bti_slot_z(region, slot)), slot};
        count += bti_slot_stored(region, slot) && slots[count].distance <= reach;
    }
    if (count == 0)
        return BT_OK;
    qsort(slots, count, sizeof *slots, compare_candidates);

    bti_region file;
    bt_error why;
    if (bti_region_open(s->anvil->zip, region->path, false, &file, &why) != BT_OK) {
        s->passed[BT_CHUNK_DAMAGED] += count;
        return note_damage(s, region, &why, error);
    }
    bt_result result = BT_OK;
    for (size_t i = 0; i < count && !s->found && result == BT_OK; i++) {
        uint32_t slot = (uint32_t)slots[i].index;
        bti_chunk chunk = {0};
        if (bti_anvil_stored_chunk(s->anvil, region, &file, slot, &s->buffer, &chunk, &why) != BT_OK) {
            chunk.kind = BT_CHUNK_DAMAGED;
            result = note_damage(s, region, &why, error);
        }
        s->passed[chunk.kind]++;
        s->found = chunk.kind == BT_CHUNK_FULL;
        s->chunk[0] = bti_slot_x(region, slot);
        s->chunk[1] = bti_slot_z(region, slot);
        s->data_version = chunk.column.data_version;
    }
    bti_region_close(&file);
    return result;
}

// Counts the chunks at or below a coordinate on one axis.
static uint64_t count_up_to(const bti_anvil *anvil, int axis, int32_t limit) {
    uint64_t count = 0;
    for (size_t i = 0; i < anvil->regions.count; i++) {
        const bti_anvil_region *region = &anvil->regions.items[i];
        int32_t lines = BT_CLAMP(limit - (axis ? region->z : region->x) * 32 + 1, 0, 32);
        uint32_t columns = axis ? UINT32_MAX : (uint32_t)(((uint64_t)1 << lines) - 1);
        for (int32_t z = 0; z < (axis ? lines : 32); z++)
            count += __builtin_popcount(region->stored[z] & columns);
    }
    return count;
}

// The median, since one far journey would drag the centre of the bounds into nothing.
static int32_t middle(const bti_anvil *anvil, const bt_source_info *info, int axis) {
    int32_t low = info->chunk_min[axis], high = info->chunk_max[axis];
    while (low < high) {
        int32_t guess = low + (high - low) / 2;
        if (count_up_to(anvil, axis, guess) * 2 >= info->chunks)
            high = guess;
        else
            low = guess + 1;
    }
    return low;
}

static bt_result search_from_middle(focus_search *s, const bt_source_info *info, bt_error *error) {
    const bti_anvil_region *regions = s->anvil->regions.items;
    size_t count = s->anvil->regions.count;
    candidate *order = malloc(count * sizeof *order);
    if (!order)
        return bti_out_of_memory(error);
    const int32_t target[2] = {middle(s->anvil, info, 0), middle(s->anvil, info, 1)};
    for (size_t i = 0; i < count; i++) {
        int32_t x = regions[i].x * 32, z = regions[i].z * 32;
        order[i] = (candidate){distance_to(target, BT_CLAMP(target[0], x, x + 31), BT_CLAMP(target[1], z, z + 31)), i};
    }
    qsort(order, count, sizeof *order, compare_candidates);
    bt_result result = BT_OK;
    for (size_t i = 0; i < count && !s->found && result == BT_OK; i++)
        result = search_region(s, &regions[order[i].index], target, INT64_MAX, error);
    free(order);
    return result;
}

static bt_result explain_nothing_found(const focus_search *s, const char *dimension, bt_error *error) {
    if (s->passed[BT_CHUNK_TOO_OLD])
        return bti_fail(error, BT_ERROR_UNSUPPORTED,
                        "this save is from before 1.2. " BT_SUPPORTED_TEXT ". " BT_MCREGION_CURE);
    bt_result code = s->damage.code == BT_ERROR_LIMIT ? BT_ERROR_LIMIT : BT_ERROR_FORMAT;
    return bti_fail(error, code, "no finished chunks of %s: %" PRIu64 " unfinished, %" PRIu64 " damaged%s%s", dimension,
                    s->passed[BT_CHUNK_UNFINISHED], s->passed[BT_CHUNK_DAMAGED], s->damage.code ? "; " : "",
                    s->damage.message);
}

static bt_result find_focus(focus_search *s, const bti_level *level, bt_source_info *info, bt_error *error) {
    const int32_t spawn_chunk[2] = {level->spawn[0] >> 4, level->spawn[2] >> 4};
    for (size_t i = 0; level->has_spawn && i < s->anvil->regions.count; i++) {
        const bti_anvil_region *region = &s->anvil->regions.items[i];
        if (region->x == spawn_chunk[0] >> 5 && region->z == spawn_chunk[1] >> 5)
            BT_TRY(search_region(s, region, spawn_chunk, 0, error));
    }
    bool at_spawn = s->found;
    if (!at_spawn) {
        memset(s->passed, 0, sizeof s->passed);
        BT_TRY(search_from_middle(s, info, error));
    }
    if (!s->found)
        return explain_nothing_found(s, info->dimension, error);
    info->focus[0] = at_spawn ? level->spawn[0] : s->chunk[0] * 16 + 8;
    info->focus[1] = at_spawn ? level->spawn[2] : s->chunk[1] * 16 + 8;
    info->data_version = s->data_version;
    return BT_OK;
}

bt_result bti_find_focus(const bti_anvil *anvil, const bti_level *level, bt_source_info *info, bt_error *error) {
    focus_search s = {.anvil = anvil};
    bt_result result = find_focus(&s, level, info, error);
    bti_chunk_buffer_free(&s.buffer);
    return result;
}
