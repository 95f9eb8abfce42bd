// Keeps the sections within the memory that they may use, by shortening the world's reach.
#include <stdlib.h>
#include <string.h>

#include <bricktrace/far.h>

#include "render/gpu_world/gpu_world.h"

enum {
    // Left on the device for what one frame may add before the next check, and for the host.
    HEADROOM = 128 << 20,
    // The camera's column and those around it are always kept.
    LEAST_REACH = 2,
    // Asking the driver is a call into the kernel, so with room to spare it is done once in so many frames.
    EASY_UPDATES = 16,
};

// A tenth is left free, so that the next few arrivals do not shorten the reach again.
#define FILL 0.9

typedef struct holding {
    uint64_t distance, bytes;
    bti_resident *resident;
} holding;

static int nearest_first(const void *left, const void *right) {
    uint64_t a = ((const holding *)left)->distance, b = ((const holding *)right)->distance;
    return (a > b) - (a < b);
}

// The greatest reach within which the sections take no more than `bytes`.
static uint64_t reach_for(holding *holdings, size_t count, uint64_t bytes) {
    qsort(holdings, count, sizeof *holdings, nearest_first);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        if ((sum += holdings[i].bytes) > bytes)
            return BT_MAX(holdings[i].distance, LEAST_REACH + 1) - 1;
    return BT_NO_REACH_LIMIT;
}

// To the nearest column that it covers.
static uint64_t distance_of(const bti_resident *resident, const int32_t focus[3]) {
    int32_t size = 1 << resident->position[3], nearest[3];
    for (int axis = 0; axis < 3; axis++)
        nearest[axis] =
            BT_CLAMP(focus[axis], resident->position[axis] * size, (resident->position[axis] + 1) * size - 1);
    return bti_column_distance(nearest, focus);
}

// Evicts what is out of reach, after shortening the reach if the sections take more than `bytes`.
static bt_result trim(bti_gpu_world *gpu_world, uint64_t bytes, bti_batch *batch, bt_error *error) {
    bti_budget *budget = &gpu_world->budget;
    holding *holdings = malloc((gpu_world->residents.count + 1) * sizeof *holdings);
    if (!holdings)
        return bti_out_of_memory(error);
    size_t count = 0, cursor = 0;
    for (bti_resident *resident; (resident = bti_map_next(&gpu_world->residents, &cursor)) != NULL;)
        holdings[count++] =
            (holding){distance_of(resident, budget->focus), resident->data.size + resident->blas.memory.size, resident};
    uint64_t reach = bytes < UINT64_MAX ? reach_for(holdings, count, bytes) : BT_NO_REACH_LIMIT;
    budget->reach = BT_MIN(budget->reach, reach);
    bt_result result = BT_OK;
    for (size_t i = 0; i < count && result == BT_OK; i++) {
        if (holdings[i].distance <= budget->reach)
            continue;
        budget->far_dropped += holdings[i].resident->position[3] != 0;
        result = bti_resident_evict(gpu_world, holdings[i].resident, batch, error);
    }
    free(holdings);
    return result;
}

static uint64_t used_bytes(const bti_gpu_world *gpu_world) {
    return gpu_world->data_bytes + gpu_world->blas_bytes;
}

// The pools' holes count as room. Evicting mostly makes holes, and would otherwise only call for more evicting.
static uint64_t allowed_bytes(bti_gpu_world *gpu_world, const bti_update *update) {
    uint64_t room = bti_pool_bytes(&gpu_world->data_pool) + bti_pool_bytes(&gpu_world->pools.lasting) +
                    bti_pool_bytes(&gpu_world->pools.passing) + bti_device_spare_bytes(gpu_world->device);
    room -= BT_MIN(room, HEADROOM + update->screen_bytes + bti_tlas_bytes(&gpu_world->tlas) +
                             gpu_world->tlas.world.scratch.size);
    return update->memory_limit ? BT_MIN(update->memory_limit, room) : room;
}

static bool is_at_ease(const bti_gpu_world *gpu_world, const bti_update *update) {
    const bti_budget *budget = &gpu_world->budget;
    return gpu_world->updates % EASY_UPDATES && !update->flushes && !update->screen_bytes && !update->memory_limit &&
           budget->reach == BT_NO_REACH_LIMIT && used_bytes(gpu_world) + HEADROOM < budget->allowed;
}

// Memory grows with the area, which is what a reach measures. Steps are small, since far sections may be the larger.
static uint64_t longer_reach(uint64_t reach, uint64_t used, uint64_t allowed) {
    double growth = BT_MIN(FILL * (double)allowed / (double)(used + 1), 2);
    return BT_MAX((uint64_t)BT_MIN((double)reach * growth, 1e18), reach + 1);
}

bt_result bti_budget_keep(bti_gpu_world *gpu_world, const int32_t focus[3], const bti_update *update, bti_batch *batch,
                          bt_error *error) {
    bti_budget *budget = &gpu_world->budget;
    bool moved = bti_column_distance(focus, budget->focus) != 0;
    memcpy(budget->focus, focus, sizeof budget->focus);
    uint64_t used = used_bytes(gpu_world);
    uint64_t allowed = is_at_ease(gpu_world, update) ? budget->allowed : allowed_bytes(gpu_world, update);
    if (used > allowed && budget->reach > LEAST_REACH) {
        BT_TRY(trim(gpu_world, (uint64_t)(FILL * (double)allowed), batch, error));
        budget->slack = allowed - BT_MIN(used_bytes(gpu_world), allowed);
    } else if (budget->reach != BT_NO_REACH_LIMIT && moved) {
        BT_TRY(trim(gpu_world, UINT64_MAX, batch, error));
    } else if (budget->reach != BT_NO_REACH_LIMIT && allowed > used + budget->slack + allowed / 10) {
        bt_world_stats queue;
        bt_world_get_stats(gpu_world->world, &queue);
        if (!queue.dirty_sections && !queue.prepared_sections)
            budget->reach = budget->dropped ? longer_reach(budget->reach, used, allowed) : BT_NO_REACH_LIMIT;
    }
    budget->allowed = allowed;
    if (budget->reach > (uint64_t)2 * BT_MAX_FAR_RADIUS * BT_MAX_FAR_RADIUS)
        budget->far_dropped = 0;
    budget->dropped = bti_world_set_focus(gpu_world->world, focus, budget->reach) + budget->far_dropped;
    return BT_OK;
}

double bti_budget_distance(const bti_budget *budget) {
    // The camera and the nearest dropped block may each be anywhere in their columns.
    return budget->dropped ? fmax(sqrt((double)budget->reach + 1) - 1, 1) * 16 : 0;
}
