#include "formats/volume.h"

#include <stdlib.h>

#include "base/fail.h"
#include "formats/biomes.h"
#include "formats/entity_store.h"
#include "formats/states.h"

typedef struct column_queue {
    const bti_volume *volume;
    int32_t data_version;
    bti_reading *reading;
    size_t next; // In `sorted`; guarded by the reading's lock.
} column_queue;

bt_result bti_names_add(bti_names *names, const char *text, uint16_t *number, bt_error *error) {
    uint16_t *kept = bti_map_find(&names->numbers, text, strlen(text));
    if (!kept) {
        if (names->texts.count == BT_MAX_SCHEMATIC_STATES)
            return bti_fail(error, BT_ERROR_LIMIT, "it is past the limit of %d states", BT_MAX_SCHEMATIC_STATES);
        kept = bti_map_add(&names->numbers, text, strlen(text), sizeof *kept);
        if (!kept || !BT_RESERVE(names->texts, names->texts.count + 1))
            return bti_out_of_memory(error);
        *kept = (uint16_t)names->texts.count++;
        names->texts.items[*kept] = bti_map_key(kept);
    }
    *number = *kept;
    return BT_OK;
}

bt_result bti_volume_start(bti_volume *volume, bt_error *error) {
    uint16_t zero;
    BT_TRY(bti_names_add(&volume->states, BT_AIR_STATE, &zero, error));
    return bti_names_add(&volume->biomes, BT_DEFAULT_BIOME, &zero, error);
}

void bti_volume_free(bti_volume *volume) {
    bti_map_free(&volume->states.numbers);
    bti_map_free(&volume->biomes.numbers);
    bti_map_free(&volume->sections);
    free(volume->states.texts.items);
    free(volume->biomes.texts.items);
    free(volume->sorted.items);
    *volume = (bti_volume){0};
}

bt_result bti_volume_add_box(bti_volume *volume, const int64_t low[3], const int64_t size[3], bt_source_info *info,
                             bt_error *error) {
    if (size[0] <= 0 || size[1] <= 0 || size[2] <= 0)
        return bti_fail(error, BT_ERROR_FORMAT, "its size is missing, zero or negative");
    uint64_t sections = 1;
    for (int axis = 0; axis < 3; axis++) {
        int32_t reach = ((axis == 1 ? BT_MAX_SECTION_Y : BT_MAX_SECTION_XZ) - 1) * 16;
        int64_t high = low[axis] + size[axis] - 1;
        if (low[axis] < -reach || high > reach)
            return bti_fail(error, BT_ERROR_LIMIT, "it is past the limit of %d blocks from the origin along %c", reach,
                            "XYZ"[axis]);
        sections *= (high >> 4) - (low[axis] >> 4) + 1;
        info->box_min[axis] = (int32_t)(volume->boxed_sections ? BT_MIN(info->box_min[axis], low[axis]) : low[axis]);
        info->box_max[axis] = (int32_t)(volume->boxed_sections ? BT_MAX(info->box_max[axis], high) : high);
    }
    volume->boxed_sections += sections;
    if (volume->boxed_sections > BT_MAX_SCHEMATIC_SECTIONS)
        return bti_fail(error, BT_ERROR_LIMIT, "its volume is past the limit of %d sections of 16 x 16 x 16 blocks",
                        BT_MAX_SCHEMATIC_SECTIONS);
    return BT_OK;
}

static bti_volume_section *section_at(bti_volume *volume, const int32_t at[3]) {
    const size_t key_size = 3 * sizeof *at;
    if (volume->last && memcmp(volume->last->at, at, key_size) == 0)
        return volume->last;
    bti_volume_section *section = bti_map_find(&volume->sections, at, key_size);
    if (!section) {
        section = bti_map_add(&volume->sections, at, key_size, sizeof *section);
        if (!section || !BT_RESERVE(volume->sorted, volume->sorted.count + 1))
            return NULL;
        volume->sorted.items[volume->sorted.count++] = section;
        memcpy(section->at, at, key_size);
    }
    return volume->last = section;
}

bt_result bti_volume_set_row(bti_volume *volume, int32_t x, int32_t y, int32_t z, const uint16_t *states,
                             uint32_t count, bt_error *error) {
    for (uint32_t i = 0; i < count; i++, x++) {
        if (!states[i])
            continue;
        bti_volume_section *section = section_at(volume, (int32_t[3]){x >> 4, y >> 4, z >> 4});
        if (!section)
            return bti_out_of_memory(error);
        section->blocks[(y & 15) * 256 + (z & 15) * 16 + (x & 15)] = states[i];
    }
    return BT_OK;
}

uint16_t bti_volume_block(const bti_volume *volume, int32_t x, int32_t y, int32_t z) {
    const int32_t at[3] = {x >> 4, y >> 4, z >> 4};
    const bti_volume_section *section = bti_map_find(&volume->sections, at, sizeof at);
    return section ? section->blocks[(y & 15) * 256 + (z & 15) * 16 + (x & 15)] : 0;
}

void bti_volume_set_biomes(bti_volume *volume, const uint16_t *cells, const int64_t size[3]) {
    volume->has_biomes = true;
    for (size_t i = 0; i < volume->sorted.count; i++) {
        bti_volume_section *section = volume->sorted.items[i];
        for (int cell = 0; cell < BT_SECTION_BIOME_CELLS; cell++) {
            int64_t x = BT_MIN(section->at[0] * 4 + cell % 4, size[0] - 1);
            int64_t y = BT_MIN(section->at[1] * 4 + cell / 16, size[1] - 1);
            int64_t z = BT_MIN(section->at[2] * 4 + cell / 4 % 4, size[2] - 1);
            section->biomes[cell] = cells[(y * size[2] + z) * size[0] + x];
        }
    }
}

static int compare_sections(const void *first, const void *second) {
    const int32_t *a = (*(bti_volume_section *const *)first)->at, *b = (*(bti_volume_section *const *)second)->at;
    return a[2] != b[2] ? a[2] - b[2] : a[0] != b[0] ? a[0] - b[0] : a[1] - b[1];
}

// Where the column that starts at `first` ends.
static size_t column_end(const bti_volume *volume, size_t first) {
    bti_volume_section *const *sorted = volume->sorted.items;
    size_t end = first + 1;
    while (end < volume->sorted.count && sorted[end]->at[0] == sorted[first]->at[0] &&
           sorted[end]->at[2] == sorted[first]->at[2])
        end++;
    return end;
}

void bti_volume_finish(bti_volume *volume, bt_source_info *info) {
    if (volume->sorted.count)
        qsort(volume->sorted.items, volume->sorted.count, sizeof(bti_volume_section *), compare_sections);
    const int32_t x = (info->box_min[0] + info->box_max[0]) / 2, z = (info->box_min[2] + info->box_max[2]) / 2;
    int64_t nearest = INT64_MAX;
    for (size_t i = 0; i < volume->sorted.count; i = column_end(volume, i)) {
        const int32_t *at = volume->sorted.items[i]->at;
        bti_info_add_chunk(info, at[0], at[2]);
        int32_t near_x = BT_CLAMP(x, at[0] * 16, at[0] * 16 + 15), near_z = BT_CLAMP(z, at[2] * 16, at[2] * 16 + 15);
        int64_t distance = (int64_t)(near_x - x) * (near_x - x) + (int64_t)(near_z - z) * (near_z - z);
        if (distance < nearest) {
            nearest = distance;
            info->focus[0] = near_x;
            info->focus[1] = near_z;
        }
    }
}

void bti_volume_near_column(const bti_volume *volume, const int32_t column[2], int32_t out[2]) {
    size_t low = 0, high = volume->sorted.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const int32_t *at = volume->sorted.items[middle]->at;
        if (at[2] != column[1] ? at[2] < column[1] : at[0] < column[0])
            low = middle + 1;
        else
            high = middle;
    }
    out[0] = out[1] = 0;
    int64_t nearest = INT64_MAX;
    for (size_t i = low ? low - 1 : 0; i <= low && i < volume->sorted.count; i++) {
        const int32_t *at = volume->sorted.items[i]->at;
        int64_t distance = llabs((int64_t)at[0] - column[0]) + llabs((int64_t)at[2] - column[1]);
        if (distance < nearest) {
            nearest = distance;
            out[0] = at[0];
            out[1] = at[2];
        }
    }
}

static bt_result give(const bti_reading *reading, bt_source_column *column, bt_error *error) {
    const bti_entity_lists *lists = reading->store ? bti_entity_store_find(reading->store, column->x, column->z) : NULL;
    if (lists)
        bti_entity_lists_give(lists, column);
    return reading->params->column ? reading->params->column(reading->params->user, column, error) : BT_OK;
}

// Gives a section a palette of its own. `local` has a zero for each state of the volume, and is left that way.
static bool make_section(const bti_volume *volume, const bti_volume_section *from, uint16_t *local, bti_arena *arena,
                         bt_source_section *out) {
    const char **states = bti_arena_take(arena, BT_MIN(volume->states.texts.count, BT_SECTION_BLOCKS) * sizeof *states);
    uint16_t *blocks = bti_arena_take(arena, sizeof from->blocks), used[BT_SECTION_BLOCKS], count = 0;
    if (!states || !blocks)
        return false;
    for (int i = 0; i < BT_SECTION_BLOCKS; i++) {
        uint16_t state = from->blocks[i];
        if (!local[state]) {
            states[count] = volume->states.texts.items[state];
            used[count++] = state;
            local[state] = count;
        }
        blocks[i] = local[state] - 1;
    }
    for (int i = 0; i < count; i++)
        local[used[i]] = 0;
    *out = (bt_source_section){from->at[1], states, count, count > 1 ? blocks : NULL};
    if (!volume->has_biomes)
        return true;
    const char *cells[BT_SECTION_BIOME_CELLS];
    for (int cell = 0; cell < BT_SECTION_BIOME_CELLS; cell++)
        cells[cell] = volume->biomes.texts.items[from->biomes[cell]];
    return bti_section_set_biomes(out, cells, arena);
}

static bt_result give_column(const column_queue *q, size_t first, uint32_t worker, uint16_t *local, bti_arena *arena,
                             bt_error *error) {
    bti_volume_section *const *from = q->volume->sorted.items + first;
    uint32_t count = (uint32_t)(column_end(q->volume, first) - first);
    bti_arena_reset(arena);
    bt_source_section *sections = bti_arena_take(arena, count * sizeof *sections);
    if (!sections || !local)
        return bti_out_of_memory(error);
    for (uint32_t i = 0; i < count; i++)
        if (!make_section(q->volume, from[i], local, arena, &sections[i]))
            return bti_out_of_memory(error);
    bt_source_column column = {from[0]->at[0], from[0]->at[2], q->data_version, sections, count, worker};
    return give(q->reading, &column, error);
}

static bool wants_column(const column_queue *q, size_t first) {
    const int32_t *at = q->volume->sorted.items[first]->at;
    return bti_reading_wants(q->reading, at[0], at[2]);
}

static void work(void *user) {
    column_queue *q = user;
    bti_arena arena = {0};
    uint16_t *local = calloc(q->volume->states.texts.count, sizeof *local);
    pthread_mutex_lock(&q->reading->lock);
    uint32_t worker = bti_reading_join(q->reading);
    while (q->reading->failure.code == BT_OK && q->next < q->volume->sorted.count) {
        size_t first = q->next;
        q->next = column_end(q->volume, first);
        if (!wants_column(q, first))
            continue;
        pthread_mutex_unlock(&q->reading->lock);
        bt_error why = {0};
        bt_result result = give_column(q, first, worker, local, &arena, &why);
        pthread_mutex_lock(&q->reading->lock);
        if (result != BT_OK)
            bti_reading_fail(q->reading, result, &why);
        bti_reading_count(q->reading, BT_CHUNK_FULL, 1);
    }
    pthread_mutex_unlock(&q->reading->lock);
    free(local);
    bti_arena_free(&arena);
}

bt_result bti_volume_read(const bti_volume *volume, int32_t data_version, bti_reading *reading, bt_error *error) {
    column_queue q = {.volume = volume, .data_version = data_version, .reading = reading};
    if (!volume->sorted.count && reading->store && reading->store->columns.count && bti_reading_wants(reading, 0, 0))
        return give(reading, &(bt_source_column){.data_version = data_version}, error);
    for (size_t i = 0; i < volume->sorted.count; i = column_end(volume, i))
        reading->total += wants_column(&q, i);
    return bti_reading_run(reading, work, &q, error);
}
