#include "view/stream.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/map.h"
#include "base/system.h"

enum {
    MAX_WORKERS = 8,
    BATCH_SIDE = 4,  // Chunks are read in squares, because every read opens its region file, or unpacks it from a zip.
    KEEP_MARGIN = 1, // Chunks stay this far past the radius, so that hovering over a border loads nothing twice.
    PREPARE_SECTIONS = 8,
};

typedef struct streamed_chunk {
    int32_t at[2];
    bool loading; // A worker has claimed it, and alone may touch `found` or remove it.
    bool found;   // The input has it.
} streamed_chunk;

typedef struct batch {
    stream *owner;
    int32_t low[2], high[2];
    streamed_chunk *chunks[BATCH_SIDE][BATCH_SIDE]; // By X and Z from `low`; NULL for those that it has not claimed.
} batch;

typedef struct wish {
    int32_t at[2];
    int64_t distance; // Squared.
} wish;

typedef BT_ARRAY(stream_edit) edit_list;

struct stream {
    stream_params params;
    pthread_t workers[MAX_WORKERS];
    uint32_t worker_count;

    pthread_mutex_t lock; // Guards all that follows.
    pthread_cond_t wake;
    bool stopping, centred;
    bool caught_up; // The full chunks have all been there once. From then on they take turns with far terrain.
    uint32_t turn;
    detail_plan plan, kept; // With far terrain: what is loaded in full, and what may stay.
    bt_error failure;
    int32_t centre[2], low[2], high[2]; // The camera's chunk, and the stored ones within the radius.
    bti_map chunks;                     // Loaded or being loaded, by X and Z.
    BT_ARRAY(wish) wishes;              // Nearest last. Some may have been claimed along with a neighbour.
    bti_map edits;                      // An edit_list for each chunk that has any.
    stream_stats stats;
};

static bool is_stored(const stream *self, const int32_t at[2]) {
    const input *from = self->params.from;
    return from && at[0] >= from->info.chunk_min[0] && at[0] <= from->info.chunk_max[0] &&
           at[1] >= from->info.chunk_min[1] && at[1] <= from->info.chunk_max[1];
}

static bool is_far(const stream *self, const streamed_chunk *item) {
    if (self->params.horizon)
        return !detail_is_full(&self->kept, item->at[0], item->at[1]);
    int32_t distance = BT_MAX(abs(item->at[0] - self->centre[0]), abs(item->at[1] - self->centre[1]));
    return self->params.radius >= 0 && distance > self->params.radius + KEEP_MARGIN;
}

static bool is_wanted(const stream *self, const int32_t at[2]) {
    return (!self->params.horizon || detail_is_full(&self->plan, at[0], at[1])) &&
           !bti_map_find(&self->chunks, at, 2 * sizeof *at);
}

static void unload(stream *self, streamed_chunk *item) {
    bt_world_remove_column(self->params.world, item->at[0], item->at[1]);
    bt_entities_remove_column(self->params.entities, item->at[0], item->at[1]);
    self->stats.loaded -= item->found;
    bti_map_remove(&self->chunks, item);
}

// Claims the missing chunks of the square that holds the nearest one. `out->owner` stays NULL if there is none.
static bt_result claim_batch(stream *self, batch *out, bt_error *error) {
    const wish *wishes = self->wishes.items;
    while (self->wishes.count && bti_map_find(&self->chunks, wishes[self->wishes.count - 1].at, sizeof wishes->at))
        self->wishes.count--;
    if (!self->wishes.count)
        return BT_OK;
    out->owner = self;
    for (int axis = 0; axis < 2; axis++) {
        int32_t corner = wishes[self->wishes.count - 1].at[axis] & -BATCH_SIDE;
        out->low[axis] = BT_MAX(corner, self->low[axis]);
        out->high[axis] = BT_MIN(corner + BATCH_SIDE - 1, self->high[axis]);
    }
    for (int32_t x = out->low[0]; x <= out->high[0]; x++) {
        for (int32_t z = out->low[1]; z <= out->high[1]; z++) {
            int32_t at[2] = {x, z};
            if (!is_wanted(self, at))
                continue;
            streamed_chunk *item = bti_map_add(&self->chunks, at, sizeof at, sizeof *item);
            if (!item)
                return bti_out_of_memory(error);
            *item = (streamed_chunk){{x, z}, .loading = true};
            out->chunks[x - out->low[0]][z - out->low[1]] = item;
        }
    }
    return BT_OK;
}

static bt_result load_column(void *user, const bt_source_column *column, bt_error *error) {
    batch *work = user;
    streamed_chunk *item = work->chunks[column->x - work->low[0]][column->z - work->low[1]];
    if (!item)
        return BT_OK;
    item->found = true;
    BT_TRY(bt_entities_add_column(work->owner->params.entities, column, error));
    return bt_assets_load_column(work->owner->params.assets, column, NULL, error);
}

static bt_result read_batch(batch *work, bt_error *error) {
    chunk_box box = {{work->low[0], work->low[1]},
                     {work->high[0], work->high[1]},
                     .threads = 1,
                     .entities = work->owner->params.entities};
    bt_read_report report;
    return input_read_box(work->owner->params.from, &box, load_column, work, &report, error);
}

static bt_result show_edit(const stream *self, const stream_edit *edit, bt_error *error) {
    const int32_t *at = edit->position;
    if (self->params.from && !crop_holds_block(&self->params.from->crop, at))
        return BT_OK;
    return bt_world_set_block(self->params.world, at[0], at[1], at[2], edit->material, error);
}

// Shows it too, if `shown`.
static bt_result keep_edit(stream *self, const stream_edit *edit, bool shown, bt_error *error) {
    int32_t at[2] = {edit->position[0] >> 4, edit->position[2] >> 4};
    edit_list *edits = bti_map_find(&self->edits, at, sizeof at);
    if (!edits)
        edits = bti_map_add(&self->edits, at, sizeof at, sizeof *edits);
    if (!edits || !BT_RESERVE(*edits, edits->count + 1))
        return bti_out_of_memory(error);
    if (shown)
        BT_TRY(show_edit(self, edit, error));
    size_t index = 0;
    while (index < edits->count && memcmp(edits->items[index].position, edit->position, sizeof edit->position) != 0)
        index++;
    if (index == edits->count) {
        edits->count++;
        self->stats.edits++;
    }
    edits->items[index] = *edit;
    return BT_OK;
}

static bt_result finish_chunk(stream *self, streamed_chunk *item, bt_error *error) {
    bt_world *world = self->params.world;
    item->loading = false;
    self->stats.loaded += item->found;
    if (is_far(self, item)) {
        unload(self, item);
        return BT_OK;
    }
    const edit_list *edits = bti_map_find(&self->edits, item->at, sizeof item->at);
    for (size_t i = 0; edits && i < edits->count; i++)
        BT_TRY(show_edit(self, &edits->items[i], error));
    // Neighbours past the input's edge will never arrive, and would keep this chunk on the fallback BLAS.
    for (int i = 0; i < 9; i++) {
        int32_t at[2] = {item->at[0] + i % 3 - 1, item->at[1] + i / 3 - 1};
        if (i == 4 || !is_stored(self, at))
            BT_TRY(bt_world_finish_column(world, at[0], at[1], error));
    }
    return BT_OK;
}

// Entered and left with the lock held. Waits if there is nothing to do.
static bt_result work_once(stream *self, bt_error *error) {
    uint32_t prepared = 0;
    self->caught_up |= self->centred && !self->stats.waiting;
    bool far_turn = self->params.horizon && (!self->wishes.count || (self->caught_up && self->turn++ % 2));
    bool worked = false;
    pthread_mutex_unlock(&self->lock);
    bt_result result = bt_world_prepare(self->params.world, PREPARE_SECTIONS, &prepared, error);
    if (result == BT_OK && !prepared && far_turn)
        result = bt_far_work(horizon_terrain(self->params.horizon), &worked, error);
    pthread_mutex_lock(&self->lock);
    if (result != BT_OK || prepared || worked || self->stopping)
        return result;

    batch work = {0};
    BT_TRY(claim_batch(self, &work, error));
    if (!work.owner) {
        pthread_cond_wait(&self->wake, &self->lock);
        return BT_OK;
    }
    pthread_mutex_unlock(&self->lock);
    result = read_batch(&work, error);
    pthread_mutex_lock(&self->lock);
    for (int i = 0; i < BATCH_SIDE * BATCH_SIDE && result == BT_OK; i++) {
        streamed_chunk *item = work.chunks[i / BATCH_SIDE][i % BATCH_SIDE];
        if (item) {
            self->stats.waiting--;
            result = finish_chunk(self, item, error);
        }
    }
    return result;
}

static void *run_worker(void *user) {
    stream *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->stopping) {
        bt_error error = {0};
        error.code = work_once(self, &error);
        if (error.code != BT_OK && !self->stopping) {
            self->failure = error;
            self->stopping = true;
        }
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

bt_result stream_create(const stream_params *params, stream **out, bt_error *error) {
    stream *self = *out = malloc(sizeof *self);
    if (!self)
        return bti_out_of_memory(error);
    *self = (stream){.params = *params, .lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < params->edit_count; i++) {
        const stream_edit *edit = &params->edits[i];
        bool waits = is_stored(self, (int32_t[]){edit->position[0] >> 4, edit->position[2] >> 4});
        bt_result result = keep_edit(self, edit, !waits, error);
        if (result != BT_OK) {
            stream_destroy(out);
            return result;
        }
    }
    unsigned spare_cores = bti_core_count() - 1, wanted = BT_CLAMP(spare_cores, 1, MAX_WORKERS);
    while (self->worker_count < wanted && !pthread_create(&self->workers[self->worker_count], NULL, run_worker, self))
        self->worker_count++;
    if (self->worker_count)
        return BT_OK;
    stream_destroy(out);
    return bti_fail(error, BT_ERROR_MEMORY, "cannot start a thread to load chunks");
}

static void stop_workers(stream *self) {
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_broadcast(&self->wake);
    pthread_mutex_unlock(&self->lock);
    if (self->params.horizon)
        horizon_interrupt(self->params.horizon, true);
    for (uint32_t i = 0; i < self->worker_count; i++)
        pthread_join(self->workers[i], NULL);
    if (self->params.horizon)
        horizon_interrupt(self->params.horizon, false);
    self->worker_count = 0;
}

void stream_destroy(stream **handle) {
    stream *self = *handle;
    if (!self)
        return;
    stop_workers(self);
    size_t cursor = 0;
    for (edit_list *edits; (edits = bti_map_next(&self->edits, &cursor));)
        free(edits->items);
    bti_map_free(&self->edits);
    bti_map_free(&self->chunks);
    free(self->wishes.items);
    pthread_cond_destroy(&self->wake);
    pthread_mutex_destroy(&self->lock);
    free(self);
    *handle = NULL;
}

void stream_withdraw(stream **handle) {
    stream *self = *handle;
    if (!self)
        return;
    stop_workers(self);
    const bti_map *by_chunk[] = {&self->chunks, &self->edits};
    for (size_t i = 0; i < BT_COUNT(by_chunk); i++) {
        size_t cursor = 0;
        for (const void *entry; (entry = bti_map_next(by_chunk[i], &cursor));) {
            int32_t at[2];
            memcpy(at, bti_map_key(entry), sizeof at);
            bt_world_remove_column(self->params.world, at[0], at[1]);
            bt_entities_remove_column(self->params.entities, at[0], at[1]);
        }
    }
    stream_destroy(handle);
}

// Also starts the count of waiting chunks afresh, from those being read.
static bt_result unload_far_chunks(stream *self, bt_error *error) {
    streamed_chunk **leaving = calloc(self->chunks.count + 1, sizeof(streamed_chunk *));
    if (!leaving)
        return bti_out_of_memory(error);
    size_t cursor = 0, count = 0;
    self->stats.waiting = 0;
    for (streamed_chunk *item; (item = bti_map_next(&self->chunks, &cursor));) {
        if (item->loading)
            self->stats.waiting++;
        else if (is_far(self, item))
            leaving[count++] = item;
    }
    while (count)
        unload(self, leaving[--count]);
    free(leaving);
    return BT_OK;
}

static int farthest_first(const void *left, const void *right) {
    int64_t a = ((const wish *)left)->distance, b = ((const wish *)right)->distance;
    return (a < b) - (a > b);
}

static bt_result list_wishes(stream *self, bt_error *error) {
    self->wishes.count = 0;
    for (int32_t x = self->low[0]; x <= self->high[0]; x++) {
        for (int32_t z = self->low[1]; z <= self->high[1]; z++) {
            int64_t east = x - self->centre[0], south = z - self->centre[1];
            wish item = {{x, z}, east * east + south * south};
            if (is_wanted(self, item.at) && !BT_PUSH(self->wishes, item))
                return bti_out_of_memory(error);
        }
    }
    if (self->wishes.count)
        qsort(self->wishes.items, self->wishes.count, sizeof(wish), farthest_first);
    self->stats.waiting += self->wishes.count;
    return BT_OK;
}

static bool zoom_differs(const bt_far_view *a, const bt_far_view *b) {
    return fabs(a->detail - b->detail) > 1 || fabs(a->zoom - b->zoom) > 0.05 * a->zoom ||
           fabs(a->spread - b->spread) > 0.1 * a->spread || fabs(remainder(a->yaw - b->yaw, 360)) > 0.15 * a->spread;
}

// `plan` is NULL without far terrain.
static bt_result follow(stream *self, const double position[3], const detail_plan *plan, bt_error *error) {
    if (self->failure.code != BT_OK)
        return bti_fail(error, self->failure.code, "%s", self->failure.message);
    int32_t centre[2] = {(int32_t)floor(position[0] / 16), (int32_t)floor(position[2] / 16)};
    bool stays = self->centred && !memcmp(centre, self->centre, sizeof centre);
    if (!self->params.from || (stays && !(plan && zoom_differs(&plan->view, &self->plan.view))))
        return BT_OK;
    self->centred = true;
    memcpy(self->centre, centre, sizeof centre);
    chunk_area area = {{position[0], position[2]}, self->params.radius};
    if (plan) {
        self->plan = *plan;
        self->kept = detail_widened(*plan);
        area.radius = detail_full_box(plan).high[0] - centre[0];
    }
    input_clip(self->params.from, &area, self->low, self->high);
    BT_TRY(unload_far_chunks(self, error));
    return list_wishes(self, error);
}

static bt_result follow_and_wake(stream *self, const double position[3], const detail_plan *plan, bt_error *error) {
    pthread_mutex_lock(&self->lock);
    bt_result result = follow(self, position, plan, error);
    pthread_cond_broadcast(&self->wake); // Frames also leave sections to prepare.
    pthread_mutex_unlock(&self->lock);
    return result;
}

bt_result stream_follow(stream *self, const double position[3], bt_error *error) {
    return follow_and_wake(self, position, NULL, error);
}

bt_result stream_follow_camera(stream *self, const bt_camera *camera, uint32_t width, uint32_t height,
                               bt_error *error) {
    if (!self->params.horizon)
        return stream_follow(self, camera->position, error);
    const detail_plan plan = detail_plan_for(horizon_limits(self->params.horizon), camera, width, height);
    BT_TRY(bt_far_set_view(horizon_terrain(self->params.horizon), &plan.view, error));
    return follow_and_wake(self, camera->position, &plan, error);
}

stream_stats stream_get_stats(stream *self) {
    pthread_mutex_lock(&self->lock);
    stream_stats stats = self->stats;
    pthread_mutex_unlock(&self->lock);
    bt_far_stats far_terrain;
    bt_far_get_stats(self->params.horizon ? horizon_terrain(self->params.horizon) : NULL, &far_terrain);
    stats.loaded += (uint32_t)far_terrain.chunks;
    stats.waiting += far_terrain.waiting_regions;
    return stats;
}

static bt_result set_block(stream *self, const int32_t position[3], bt_material material, bt_error *error) {
    int32_t at[2] = {position[0] >> 4, position[2] >> 4};
    const streamed_chunk *item = bti_map_find(&self->chunks, at, sizeof at);
    if (is_stored(self, at) && (!item || item->loading))
        return bti_fail(error, BT_ERROR_ARGUMENT, "that chunk is not loaded");
    if (self->params.from && !crop_holds_block(&self->params.from->crop, position))
        return bti_fail(error, BT_ERROR_ARGUMENT, "that block is outside the crop");
    return keep_edit(self, &(stream_edit){{position[0], position[1], position[2]}, material}, true, error);
}

bt_result stream_set_block(stream *self, const int32_t position[3], bt_material material, bt_error *error) {
    pthread_mutex_lock(&self->lock);
    bt_result result = set_block(self, position, material, error);
    pthread_mutex_unlock(&self->lock);
    return result;
}

void stream_list_edits(stream *self, stream_edit *out) {
    size_t cursor = 0;
    pthread_mutex_lock(&self->lock);
    for (const edit_list *edits; (edits = bti_map_next(&self->edits, &cursor));)
        for (size_t i = 0; i < edits->count; i++)
            *out++ = edits->items[i];
    pthread_mutex_unlock(&self->lock);
}
