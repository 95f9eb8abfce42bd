// Gives sections that edits have outgrown a BLAS of their own again, in frames that have nothing else to update.
#include "render/gpu_world/gpu_world.h"

enum {
    // A player who is building there would only outgrow the new boxes too.
    QUIET_FRAMES = 120,
    // Rebuilds come in rounds, since each round also rebuilds the TLAS, and its search visits every section.
    FRAMES_BETWEEN_ROUNDS = 64,
    BUILDS_IN_A_ROUND = 32,
};

static bt_result rebuild(bti_gpu_world *gpu_world, bti_resident *resident, const bti_update *update, bti_batch *batch,
                         bt_error *error) {
    // If it cannot be encoded now, a change is on its way.
    resident->outgrown = false;
    gpu_world->outgrown_sections--;
    bti_encoded *encoded;
    BT_TRY(bti_world_encode_again(gpu_world->world, resident->position, &encoded, error));
    bt_result result = encoded ? bti_resident_apply(gpu_world, encoded, update->queries, batch, error) : BT_OK;
    bti_encoded_destroy(&encoded);
    return result;
}

bt_result bti_idle_rebuild(bti_gpu_world *gpu_world, const bti_update *update, bti_batch *batch, bt_error *error) {
    if (!gpu_world->outgrown_sections || (!update->flushes && gpu_world->updates < gpu_world->next_idle_search))
        return BT_OK;
    bti_resident *due[BUILDS_IN_A_ROUND];
    size_t count = 0, cursor = 0;
    for (bti_resident *one; count < BT_COUNT(due) && (one = bti_map_next(&gpu_world->residents, &cursor)) != NULL;)
        if (one->outgrown && (update->flushes || gpu_world->updates - one->changed_at >= QUIET_FRAMES))
            due[count++] = one;
    gpu_world->next_idle_search = gpu_world->updates + (count == BT_COUNT(due) ? 1 : FRAMES_BETWEEN_ROUNDS);
    for (size_t i = 0; i < count; i++)
        BT_TRY(rebuild(gpu_world, due[i], update, batch, error));
    return BT_OK;
}
