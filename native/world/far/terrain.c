// Far terrain's life, and the queue of regions that follows the view.
#include "world/far/terrain.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "base/system.h"
#include "world/world.h"

#define DEFAULT_CACHE_LIMIT ((uint64_t)2 << 30)
// The view is followed once it has changed by more than these, so that hovering over a border changes nothing.
#define MOVE_SLACK 20.0 // Blocks.
#define SCALE_SLACK 0.1
#define TURN_SLACK 0.25 // Of its spread.

enum {
    MOST_WAITING = 4096, // Sections. Past that, workers wait for frames.
    VISITS_IN_A_CALL = 512,
};

static bt_result make_entries(bt_far_terrain *terrain, bt_error *error) {
    static const struct {
        uint32_t surface, kind;
    } kinds[FAR_KINDS] = {
        [FAR_MATTE] = {SURFACE_MATTE, KIND_OPAQUE},   [FAR_POLISHED] = {SURFACE_POLISHED, KIND_OPAQUE},
        [FAR_METAL] = {SURFACE_METAL, KIND_OPAQUE},   [FAR_WATER] = {SURFACE_WATER, KIND_FLUID},
        [FAR_LEAVES] = {SURFACE_FOLIAGE, KIND_SHEER}, [FAR_PLANTS] = {SURFACE_FOLIAGE, KIND_QUADS},
        [FAR_THIN] = {SURFACE_MATTE, KIND_SHEER},
    };
    bt_quad faces[6];
    bt_box_quads((float[]){0, 0, 0}, (float[]){1, 1, 1}, &(bt_quad){0}, faces);
    for (size_t i = 0; i < FAR_KINDS; i++) {
        const bti_shape *shape;
        bti_shape_desc white = {.quads = faces, .quad_count = 6, .surface = kinds[i].surface};
        BT_TRY(bti_catalog_intern_shape(&terrain->world->catalog, white, &shape, error));
        terrain->entries[i] = (bti_make_entry(shape, 63) & ~(3u << ENTRY_KIND_SHIFT)) | kinds[i].kind
                                                                                            << ENTRY_KIND_SHIFT;
    }
    return BT_OK;
}

bt_result bt_far_create(bt_world *world, const bt_far_params *params, bt_far_terrain **out, bt_error *error) {
    if (!world || !out)
        return bti_fail(error, BT_ERROR_ARGUMENT, "creating far terrain needs a world and an output");
    *out = NULL;
    const bt_far_params wanted = params ? *params : (bt_far_params){0};
    const char *name = wanted.name ? wanted.name : "", *folder = wanted.cache ? wanted.cache : "";
    if (!wanted.source.read != !wanted.source.stamp)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a source of far terrain needs both `stamp` and `read`");
    if (strlen(folder) >= BT_PATH_SIZE - 128)
        return bti_fail(error, BT_ERROR_LIMIT, "the path of far terrain's cache passes %d bytes", BT_PATH_SIZE - 128);
    bt_far_terrain *terrain = calloc(1, sizeof *terrain);
    if (!terrain)
        return bti_out_of_memory(error);
    terrain->world = world;
    terrain->source = wanted.source;
    terrain->keep_caves = wanted.keep_caves;
    memcpy(terrain->cache.folder, folder, strlen(folder) + 1);
    terrain->cache.name = bti_hash(name, strlen(name));
    terrain->cache.limit = wanted.cache_limit ? wanted.cache_limit : DEFAULT_CACHE_LIMIT;
    terrain->cache.listener = wanted.listener;
    terrain->lock = terrain->view_lock = terrain->looks.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    terrain->looks.catalog = &world->catalog;
    bt_result result = make_entries(terrain, error);
    if (result == BT_OK && !bti_far_attach(world))
        result = bti_fail(error, BT_ERROR_ARGUMENT, "this world has far terrain already");
    if (result == BT_OK)
        *out = terrain;
    else
        free(terrain);
    return result;
}

static bt_result check_view(const bt_far_terrain *terrain, const bt_far_view *view, bt_error *error) {
    if (!terrain || !view)
        return bti_fail(error, BT_ERROR_ARGUMENT, "far terrain or its view is NULL");
    if (view->radius > BT_MAX_FAR_RADIUS)
        return bti_fail(error, BT_ERROR_LIMIT, "a radius of %u chunks passes the limit of %d", view->radius,
                        BT_MAX_FAR_RADIUS);
    bool valid = (view->detail == 0 || (view->detail >= 1 && view->detail <= 65536)) && view->zoom >= 0 &&
                 view->zoom <= 65536 && fabs(view->yaw) <= 1e9 && view->spread >= 0 && view->spread <= 180 &&
                 view->level <= BT_MAX_FAR_LEVEL;
    for (int axis = 0; axis < 3; axis++)
        valid &= fabs(view->position[axis]) <= 1e9;
    return valid ? BT_OK
                 : bti_fail(error, BT_ERROR_ARGUMENT,
                            "a far view's position, detail, zoom, angles or level are out of range");
}

bt_result bt_far_set_view(bt_far_terrain *terrain, const bt_far_view *view, bt_error *error) {
    BT_TRY(check_view(terrain, view, error));
    pthread_mutex_lock(&terrain->view_lock);
    terrain->wanted = *view;
    pthread_mutex_unlock(&terrain->view_lock);
    return BT_OK;
}

// From here to `visit_next`, all need the lock.

static bti_region_state *make_region(bt_far_terrain *terrain, const int32_t at[2]) {
    bti_region_state *region = bti_map_find(&terrain->regions, at, sizeof region->position);
    if (!region && (region = bti_map_add(&terrain->regions, at, sizeof region->position, sizeof *region)) != NULL)
        memcpy(region->position, at, sizeof region->position);
    return region;
}

// It may be in the queue more than once, and counts the first time that it comes up.
static bool enqueue(bt_far_terrain *terrain, bti_region_state *region) {
    double x = (region->position[0] + 0.5) * 16 * BT_REGION_CHUNKS - terrain->view.position[0];
    double z = (region->position[1] + 0.5) * 16 * BT_REGION_CHUNKS - terrain->view.position[2];
    if (!BT_PUSH(terrain->queue, (bti_region_key){{region->position[0], region->position[1]}, x * x + z * z}))
        return false;
    terrain->waiting += !region->due;
    region->due = true;
    return true;
}

static bool note_column(void *user, int32_t x, int32_t z) {
    bt_far_terrain *terrain = user;
    bti_region_state *region = make_region(terrain, (int32_t[]){x >> 5, z >> 5});
    const bti_region_keys *queue = &terrain->queue;
    bool is_next = region && region->due && queue->count &&
                   !memcmp(queue->items[queue->count - 1].at, region->position, sizeof region->position);
    if (!region || (!is_next && !enqueue(terrain, region)))
        return false;
    bti_chunk_set_put(&region->changed, (z & 31) * BT_REGION_CHUNKS + (x & 31), true);
    return true;
}

static int farthest_first(const void *left, const void *right) {
    double a = ((const bti_region_key *)left)->distance, b = ((const bti_region_key *)right)->distance;
    return (a < b) - (a > b);
}

// Queues those within the radius, and those that have something to take back.
static bool queue_all(bt_far_terrain *terrain) {
    int32_t low[2], high[2], radius = (int32_t)terrain->view.radius;
    for (size_t axis = 0; axis < 2; axis++) {
        int32_t chunk = (int32_t)floor(terrain->view.position[axis * 2] / 16);
        low[axis] = BT_MAX(chunk - radius, -BT_MAX_SECTION_XZ) >> 5;
        high[axis] = BT_MIN(chunk + radius, BT_MAX_SECTION_XZ - 1) >> 5;
    }
    for (int32_t z = low[1]; z <= high[1] && radius; z++)
        for (int32_t x = low[0]; x <= high[0]; x++)
            if (!make_region(terrain, (int32_t[]){x, z}))
                return false;
    if (!BT_RESERVE(terrain->queue, terrain->regions.count + 1))
        return false;
    size_t cursor = terrain->queue.count = 0;
    for (bti_region_state *region; (region = bti_map_next(&terrain->regions, &cursor)) != NULL;)
        enqueue(terrain, region);
    qsort(terrain->queue.items, terrain->queue.count, sizeof *terrain->queue.items, farthest_first);
    terrain->outdated = false;
    return true;
}

static bool scales_differ(double a, double b) {
    return fabs(a - b) > SCALE_SLACK * fmax(a, b);
}

static bool has_changed(const bt_far_view *now, const bt_far_view *then) {
    bool turned = fabs(remainder(now->yaw - then->yaw, 360)) > TURN_SLACK * now->spread;
    return now->radius != then->radius || now->level != then->level || scales_differ(now->detail, then->detail) ||
           fmax(fabs(now->position[0] - then->position[0]), fabs(now->position[2] - then->position[2])) > MOVE_SLACK ||
           scales_differ(fmax(now->zoom, 1), fmax(then->zoom, 1)) ||
           (now->zoom > 1 && (turned || scales_differ(now->spread, then->spread)));
}

// Queues what has happened since the last call. With `exact`, any change of the view counts.
static bt_result catch_up(bt_far_terrain *terrain, const bti_far_status *status, bool exact, bt_error *error) {
    pthread_mutex_lock(&terrain->view_lock);
    if (exact || has_changed(&terrain->wanted, &terrain->view)) {
        terrain->view = terrain->wanted;
        terrain->outdated = true;
    }
    pthread_mutex_unlock(&terrain->view_lock);
    terrain->outdated |= status->reach != terrain->reach || status->epoch != terrain->epoch;
    terrain->reach = status->reach;
    terrain->epoch = status->epoch;
    if (terrain->outdated && !queue_all(terrain))
        return bti_out_of_memory(error);
    for (; terrain->later.count; terrain->later.count--) {
        const bti_region_key *key = &terrain->later.items[terrain->later.count - 1];
        bti_region_state *region = bti_map_find(&terrain->regions, key->at, sizeof key->at);
        if (region && !enqueue(terrain, region))
            return bti_out_of_memory(error);
    }
    return bti_far_list_changes(terrain->world, note_column, terrain) ? BT_OK : bti_out_of_memory(error);
}

// Without room to note it, all regions are queued again.
static void put_off(bt_far_terrain *terrain, const bti_region_state *region) {
    terrain->outdated |= !BT_PUSH(terrain->later, (bti_region_key){{region->position[0], region->position[1]}});
}

static bti_region_state *claim_next(bt_far_terrain *terrain) {
    while (terrain->queue.count) {
        const bti_region_key *key = &terrain->queue.items[--terrain->queue.count];
        bti_region_state *region = bti_map_find(&terrain->regions, key->at, sizeof key->at);
        if (region && region->due && region->busy) {
            put_off(terrain, region);
        } else if (region && region->due) {
            region->due = false;
            region->busy = true;
            return region;
        }
    }
    return NULL;
}

static void hand_back(bt_far_terrain *terrain, bti_region_state *region, const bti_region_visit *visit, bool failed) {
    bool waits = failed || bti_far_region_waits(terrain, region);
    for (int row = 0; row < BT_REGION_CHUNKS; row++) {
        region->changed.rows[row] |= visit->changed.rows[row];
        waits |= visit->changed.rows[row] != 0;
    }
    region->busy = false;
    terrain->waiting--;
    terrain->chunks += (uint64_t)region->chunks - region->counted;
    region->counted = region->chunks;
    if (waits) {
        put_off(terrain, region);
    } else if (!region->due && bti_far_region_is_idle(region)) {
        free(region->tiles.items);
        bti_map_remove(&terrain->regions, region);
    }
}

static bool keeps_out(const bt_far_terrain *terrain, const bti_region_visit *visit) {
    return terrain->sweeps && !visit->settles && !visit->saves;
}

// `found` is false if the queue is empty.
static bt_result visit_next(bt_far_terrain *terrain, bti_region_visit *visit, bool *found, bt_error *error) {
    pthread_mutex_lock(&terrain->lock);
    bti_region_state *region = keeps_out(terrain, visit) ? NULL : claim_next(terrain);
    if (region) {
        visit->view = terrain->view;
        visit->status.epoch = terrain->epoch;
        visit->status.reach = terrain->reach;
        visit->changed = region->changed;
        region->changed = (bti_chunk_set){0};
    }
    pthread_mutex_unlock(&terrain->lock);
    *found = region != NULL;
    if (!region)
        return BT_OK;
    bt_result result = bti_far_update_region(terrain, region, visit, error);
    pthread_mutex_lock(&terrain->lock);
    hand_back(terrain, region, visit, result != BT_OK);
    pthread_mutex_unlock(&terrain->lock);
    return result;
}

static bt_result begin(bt_far_terrain *terrain, bti_region_visit *visit, bool exact, bt_error *error) {
    pthread_mutex_lock(&terrain->lock);
    visit->status = bti_far_get_status(terrain->world);
    bt_result result = keeps_out(terrain, visit) ? BT_OK : catch_up(terrain, &visit->status, exact, error);
    pthread_mutex_unlock(&terrain->lock);
    return result;
}

bt_result bt_far_work(bt_far_terrain *terrain, bool *worked, bt_error *error) {
    if (!terrain || !worked)
        return bti_fail(error, BT_ERROR_ARGUMENT, "working on far terrain needs it, and an output");
    bti_region_visit visit = {0};
    bt_result result = begin(terrain, &visit, false, error);
    bool found = visit.status.waiting < MOST_WAITING;
    for (int visits = 0; result == BT_OK && found && !visit.worked && visits < VISITS_IN_A_CALL; visits++)
        result = visit_next(terrain, &visit, &found, error);
    *worked = result == BT_OK && (found || visit.worked);
    return result;
}

typedef struct settling {
    bt_far_terrain *terrain;
    bti_region_visit visit;
    uint32_t total;
} settling;

static bt_result settle_one(void *user, int64_t index, uint32_t worker, bt_error *error) {
    (void)worker;
    const settling *work = user;
    bti_region_visit visit = work->visit;
    bool found;
    BT_TRY(visit_next(work->terrain, &visit, &found, error));
    bool goes_on = !visit.worked || visit.saves ||
                   bti_progress(&work->terrain->cache.listener, "Far terrain", (uint64_t)index, work->total);
    return goes_on ? BT_OK : bti_fail(error, BT_ERROR_CANCELLED, "cancelled");
}

// Visits every region once. One that another thread has is waited for.
static bt_result sweep(bt_far_terrain *terrain, bti_region_visit visit, unsigned threads, bt_error *error) {
    settling work = {terrain, visit};
    for (bool first = true;; first = false) {
        BT_TRY(begin(terrain, &work.visit, first, error));
        pthread_mutex_lock(&terrain->lock);
        work.total = (uint32_t)terrain->queue.count;
        pthread_mutex_unlock(&terrain->lock);
        BT_TRY(bti_run_items(threads, work.total, settle_one, &work, error));
        pthread_mutex_lock(&terrain->lock);
        bool missed = false;
        for (size_t i = 0; i < terrain->later.count; i++) {
            const bti_region_state *region =
                bti_map_find(&terrain->regions, terrain->later.items[i].at, sizeof region->position);
            missed |= region && region->due;
        }
        pthread_mutex_unlock(&terrain->lock);
        if (!missed)
            return BT_OK;
        bti_sleep_ms(1);
    }
}

static bt_result visit_all(bt_far_terrain *terrain, bti_region_visit visit, unsigned threads, bt_error *error) {
    pthread_mutex_lock(&terrain->lock);
    terrain->sweeps++;
    pthread_mutex_unlock(&terrain->lock);
    bt_result result = sweep(terrain, visit, threads, error);
    pthread_mutex_lock(&terrain->lock);
    terrain->sweeps--;
    pthread_mutex_unlock(&terrain->lock);
    return result;
}

bt_result bt_far_settle(bt_far_terrain *terrain, const bt_far_view *view, bt_error *error) {
    BT_TRY(bt_far_set_view(terrain, view, error));
    return visit_all(terrain, (bti_region_visit){.settles = true}, 0, error);
}

bt_result bt_far_save(bt_far_terrain *terrain, bt_error *error) {
    if (!terrain)
        return bti_fail(error, BT_ERROR_ARGUMENT, "far terrain is NULL");
    bool keeps = !terrain->source.read && terrain->cache.folder[0];
    return keeps ? visit_all(terrain, (bti_region_visit){.saves = true}, 1, error) : BT_OK;
}

void bt_far_destroy(bt_far_terrain **handle) {
    bt_far_terrain *terrain = handle ? *handle : NULL;
    if (!terrain)
        return;
    // With no radius, every region takes back what it has shown.
    terrain->wanted.radius = 0;
    bti_region_visit last = {.settles = true, .saves = terrain->cache.folder[0] != 0};
    bt_error error;
    bt_listener *listener = &terrain->cache.listener;
    listener->progress = NULL;
    if (visit_all(terrain, last, 0, &error) != BT_OK)
        bti_warn(listener, "some far terrain was not kept: %s", error.message);
    bti_far_detach(terrain->world);
    bti_far_cache_trim(&terrain->cache);
    size_t cursor = 0;
    for (bti_region_state *region; (region = bti_map_next(&terrain->regions, &cursor)) != NULL;) {
        bti_far_data_destroy(&region->data);
        free(region->tiles.items);
    }
    bti_map_free(&terrain->regions);
    bti_far_looks_free(&terrain->looks);
    free(terrain->queue.items);
    free(terrain->later.items);
    pthread_mutex_destroy(&terrain->lock);
    pthread_mutex_destroy(&terrain->view_lock);
    free(terrain);
    *handle = NULL;
}

void bt_far_get_stats(bt_far_terrain *terrain, bt_far_stats *out) {
    *out = (bt_far_stats){0};
    if (!terrain)
        return;
    pthread_mutex_lock(&terrain->lock);
    *out = (bt_far_stats){terrain->chunks, terrain->waiting, terrain->regions_read, terrain->regions_cached};
    pthread_mutex_unlock(&terrain->lock);
}
