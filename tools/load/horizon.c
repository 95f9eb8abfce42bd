#include "load/horizon.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/map.h"
#include "base/path.h"
#include "base/system.h"
#include "load/tiling.h"

enum {
    BATCH_SIDE = 8 // Full chunks are read in squares, since every read opens its region file.
};

struct horizon_loader {
    horizon_params params;
    uint64_t stamp; // Of all but the blocks.
    bt_far_terrain *terrain;
    atomic_bool interrupted;
    pthread_mutex_t lock; // Guards the rest while chunks are read.
    bti_map asked;        // By X and Z, the full chunks that were looked for: whether they were found.
    uint64_t found, loads;
};

static uint64_t stamp_region(void *user, int32_t x, int32_t z) {
    const horizon_loader *self = user;
    const input *from = self->params.from;
    int32_t low[2], high[2];
    input_clip(from, &(chunk_area){.radius = -1}, low, high);
    if (x < low[0] >> 5 || x > high[0] >> 5 || z < low[1] >> 5 || z > high[1] >> 5)
        return 0;
    uint64_t blocks = from->tiles  ? tiling_stamp(from->tiles)
                      : from->demo ? 1
                                   : bt_source_region_stamp(from->source, x, z);
    return blocks ? bti_hash((uint64_t[]){blocks, self->stamp}, 2 * sizeof(uint64_t)) | 1 : 0;
}

typedef struct region_read {
    const horizon_loader *owner;
    bt_far_region *region;
} region_read;

static bt_result reduce_column(void *user, const bt_source_column *column, bt_error *error) {
    const region_read *read = user;
    if (read->owner->interrupted)
        return bti_fail(error, BT_ERROR_CANCELLED, "reading was cancelled");
    return bt_assets_reduce_column(read->owner->params.assets, column, read->region, error);
}

static bt_result read_region(void *user, int32_t x, int32_t z, bt_far_region *region, bt_error *error) {
    const horizon_loader *self = user;
    const int32_t side = BT_REGION_CHUNKS;
    const chunk_box box = {{x * side, z * side}, {x * side + side - 1, z * side + side - 1}, .threads = 1};
    bt_read_report report;
    return input_read_box(self->params.from, &box, reduce_column, &(region_read){self, region}, &report, error);
}

// Beside the results of `bricktrace check`.
static bool find_cache(char out[BT_PATH_SIZE]) {
#ifdef _WIN32
    const char *base = getenv("LOCALAPPDATA"), *name = "BrickTrace/far";
#else
    const char *base = getenv("XDG_CACHE_HOME"), *name = "bricktrace/far";
    if (!base || base[0] != '/') {
        base = getenv("HOME");
        name = ".cache/bricktrace/far";
    }
#endif
    return base && base[0] && bti_path_join(out, base, name, NULL) == BT_OK;
}

// Other looks, crops or tiles of a world get files of their own, so that changing between them renews nothing.
static void name_world(const horizon_loader *self, char *name, size_t size) {
    const input *from = self->params.from;
    char path[BT_PATH_SIZE] = "";
    if (self->params.path && !bti_path_absolute(self->params.path, path))
        snprintf(path, sizeof path, "%s", self->params.path);
    snprintf(name, size, "%llx %llx %s %s", (unsigned long long)self->stamp,
             (unsigned long long)(from->tiles ? tiling_stamp(from->tiles) : 0),
             from->info.dimension ? from->info.dimension : "", path);
}

bt_result horizon_create(const horizon_params *params, horizon_loader **out, bt_error *error) {
    horizon_loader *self = *out = malloc(sizeof *self);
    if (!self)
        return bti_out_of_memory(error);
    const uint64_t stamps[] = {bt_assets_stamp(params->assets), input_stamp(params->from),
                               bti_hash(bt_version(), strlen(bt_version()))};
    *self = (horizon_loader){*params, bti_hash(stamps, sizeof stamps), .lock = PTHREAD_MUTEX_INITIALIZER};
    char folder[BT_PATH_SIZE], name[BT_PATH_SIZE + 512];
    name_world(self, name, sizeof name);
    const bt_far_params wanted = {.source = {stamp_region, read_region, self},
                                  .cache = find_cache(folder) ? folder : NULL,
                                  .name = name,
                                  .keep_caves = input_sky(params->from) != BT_SKY_OVERWORLD,
                                  .listener = params->listener};
    bt_result result = bt_far_create(params->world, &wanted, &self->terrain, error);
    if (result != BT_OK)
        horizon_destroy(out);
    return result;
}

void horizon_destroy(horizon_loader **handle) {
    horizon_loader *self = *handle;
    if (!self)
        return;
    bt_far_destroy(&self->terrain);
    bti_map_free(&self->asked);
    pthread_mutex_destroy(&self->lock);
    free(self);
    *handle = NULL;
}

bt_far_terrain *horizon_terrain(const horizon_loader *self) {
    return self->terrain;
}

const detail_limits *horizon_limits(const horizon_loader *self) {
    return &self->params.limits;
}

void horizon_interrupt(horizon_loader *self, bool interrupted) {
    self->interrupted = interrupted;
}

uint64_t horizon_full_loads(const horizon_loader *self) {
    return self->loads;
}

uint64_t horizon_chunks(const horizon_loader *self) {
    bt_far_stats stats;
    bt_far_get_stats(self->terrain, &stats);
    return self->found + stats.chunks;
}

static bt_result remove_others(horizon_loader *self, const detail_plan *plan, const column_sink *sink,
                               bt_error *error) {
    bool **leaving = malloc((self->asked.count + 1) * sizeof(bool *));
    if (!leaving)
        return bti_out_of_memory(error);
    size_t cursor = 0, count = 0;
    for (bool *found; (found = bti_map_next(&self->asked, &cursor));) {
        int32_t at[2];
        memcpy(at, bti_map_key(found), sizeof at);
        if (detail_is_full(plan, at[0], at[1]))
            continue;
        if (*found)
            sink->remove(sink->user, at[0], at[1]);
        self->found -= *found;
        leaving[count++] = found;
    }
    while (count)
        bti_map_remove(&self->asked, leaving[--count]);
    free((void *)leaving);
    return BT_OK;
}

typedef struct batch {
    struct full_load *load;
    chunk_box box;
    bool *found[BATCH_SIDE][BATCH_SIDE]; // By X and Z within the square; NULL for those that are not wanted.
} batch;

typedef struct full_load {
    horizon_loader *owner;
    const column_sink *sink;
    bt_read_report *report;
    BT_ARRAY(batch) batches;
} full_load;

// Claims the chunks of the square at (x, z) that are wanted and not yet looked for.
static bool add_batch(full_load *load, const detail_plan *plan, int32_t x, int32_t z) {
    batch work = {load, {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}, .threads = 1}};
    if (!BT_RESERVE(load->batches, load->batches.count + 1))
        return false;
    for (int i = 0; i < BATCH_SIDE * BATCH_SIDE; i++) {
        const int32_t at[2] = {x + i / BATCH_SIDE, z + i % BATCH_SIDE};
        if (!detail_is_full(plan, at[0], at[1]) || bti_map_find(&load->owner->asked, at, sizeof at))
            continue;
        if (!(work.found[i / BATCH_SIDE][i % BATCH_SIDE] =
                  bti_map_add(&load->owner->asked, at, sizeof at, sizeof(bool))))
            return false;
        for (int axis = 0; axis < 2; axis++) {
            work.box.low[axis] = BT_MIN(work.box.low[axis], at[axis]);
            work.box.high[axis] = BT_MAX(work.box.high[axis], at[axis]);
        }
    }
    if (work.box.low[0] <= work.box.high[0])
        load->batches.items[load->batches.count++] = work;
    return true;
}

static bt_result add_column(void *user, const bt_source_column *column, bt_error *error) {
    const batch *work = user;
    bool *found = work->found[column->x & (BATCH_SIDE - 1)][column->z & (BATCH_SIDE - 1)];
    if (!found)
        return BT_OK;
    *found = true;
    return work->load->sink->add(work->load->sink->user, column, error);
}

static bt_result read_batch(void *user, int64_t index, uint32_t worker, bt_error *error) {
    (void)worker;
    full_load *load = user;
    batch *work = &load->batches.items[index];
    work->box.entities = load->owner->params.entities;
    bt_read_report report;
    bt_result result = input_read_box(load->owner->params.from, &work->box, add_column, work, &report, error);
    pthread_mutex_lock(&load->owner->lock);
    for (int i = 0; i < BATCH_SIDE * BATCH_SIDE; i++) {
        const bool *found = work->found[i / BATCH_SIDE][i % BATCH_SIDE];
        load->owner->found += found && *found;
        load->owner->loads += found && *found;
    }
    load->report->skipped_chunks += report.skipped_chunks;
    load->report->unfinished_chunks += report.unfinished_chunks;
    load->report->damaged_chunks += report.damaged_chunks;
    load->report->too_old_chunks += report.too_old_chunks;
    pthread_mutex_unlock(&load->owner->lock);
    BT_TRY(result);
    bool goes_on =
        bti_progress(&load->owner->params.listener, "Reading chunks", (uint64_t)index + 1, load->batches.count);
    return goes_on ? BT_OK : bti_fail(error, BT_ERROR_CANCELLED, "reading was cancelled");
}

bt_result horizon_load_full(horizon_loader *self, const detail_plan *plan, const column_sink *sink,
                            bt_read_report *report, bt_error *error) {
    BT_TRY(remove_others(self, plan, sink, error));
    full_load load = {self, sink, report};
    chunk_box box = detail_full_box(plan);
    bool listed = true;
    for (int32_t z = box.low[1] & -BATCH_SIDE; z <= box.high[1] && listed; z += BATCH_SIDE)
        for (int32_t x = box.low[0] & -BATCH_SIDE; x <= box.high[0] && listed; x += BATCH_SIDE)
            listed = add_batch(&load, plan, x, z);
    bt_result result =
        listed ? bti_run_items(0, (int64_t)load.batches.count, read_batch, &load, error) : bti_out_of_memory(error);
    free(load.batches.items);
    return result;
}
