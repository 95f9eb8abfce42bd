#include "formats/reading.h"

#include "base/fail.h"
#include "base/system.h"

void bti_info_add_chunk(bt_source_info *info, int32_t x, int32_t z) {
    const int32_t at[2] = {x, z};
    for (int axis = 0; axis < 2; axis++) {
        info->chunk_min[axis] = info->chunks ? BT_MIN(info->chunk_min[axis], at[axis]) : at[axis];
        info->chunk_max[axis] = info->chunks ? BT_MAX(info->chunk_max[axis], at[axis]) : at[axis];
    }
    info->chunks++;
}

bool bti_reading_wants(const bti_reading *reading, int32_t x, int32_t z) {
    const bt_read_params *p = reading->params;
    return !p->bounded ||
           (x >= p->chunk_min[0] && x <= p->chunk_max[0] && z >= p->chunk_min[1] && z <= p->chunk_max[1]);
}

bt_result bti_reading_run(bti_reading *reading, void (*work)(void *user), void *user, bt_error *error) {
    unsigned threads = reading->params->threads ? reading->params->threads : bti_core_count();
    pthread_mutex_init(&reading->lock, NULL);
    bti_run_workers(BT_MIN(threads, BT_MAX_READ_THREADS), work, user);
    pthread_mutex_destroy(&reading->lock);
    if (error && reading->failure.code != BT_OK)
        *error = reading->failure;
    return reading->failure.code;
}

uint32_t bti_reading_join(bti_reading *reading) {
    return reading->workers++;
}

void bti_reading_count(bti_reading *reading, bti_chunk_kind kind, uint64_t chunks) {
    reading->counts[kind] += chunks;
    reading->done += chunks;
    // A running game may add chunks after they were counted.
    uint64_t shown = BT_MIN(reading->done, reading->total);
    if (reading->failure.code == BT_OK && !reading->params->quiet &&
        !bti_progress(reading->listener, "Reading chunks", shown, reading->total))
        bti_error_set(&reading->failure, BT_ERROR_CANCELLED, "reading was cancelled");
}

void bti_reading_fail(bti_reading *reading, bt_result result, const bt_error *error) {
    if (reading->failure.code == BT_OK)
        bti_error_set(&reading->failure, result, "%s", error->message);
}
