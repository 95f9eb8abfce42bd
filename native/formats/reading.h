// What the threads of one bt_source_read share, whatever the format: progress, counts and the first failure.
#pragma once

#include <pthread.h>

#include "formats/chunk.h"

typedef struct bti_reading {
    const bt_read_params *params;
    const bt_listener *listener;
    const struct bti_entity_store *store; // NULL unless entities are asked for.
    uint64_t total;                       // Chunks to go through.

    pthread_mutex_t lock; // For the fields below, and for the format's own queue.
    uint64_t done, counts[BT_CHUNK_KINDS];
    uint32_t workers;
    bt_error failure;
} bti_reading;

// Counts a stored chunk and widens the bounds to it.
void bti_info_add_chunk(bt_source_info *info, int32_t x, int32_t z);

bool bti_reading_wants(const bti_reading *reading, int32_t x, int32_t z);

// Runs `work` on the threads that the parameters ask for, and returns the first failure.
bt_result bti_reading_run(bti_reading *reading, void (*work)(void *user), void *user, bt_error *error);

// The three below need the lock.

// Gives a thread its number.
uint32_t bti_reading_join(bti_reading *reading);
// Counts chunks that have been dealt with, and reports progress.
void bti_reading_count(bti_reading *reading, bti_chunk_kind kind, uint64_t chunks);
// Threads stop taking work once `failure` is set. `error` holds the message of `result`.
void bti_reading_fail(bti_reading *reading, bt_result result, const bt_error *error);
