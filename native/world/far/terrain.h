// The inside of far terrain. terrain.c says which region is next, and region.c brings one up to date.
#pragma once

#include "world/far/link.h"
#include "world/far/looks.h"
#include "world/far/region.h"

typedef struct bti_region_state {
    int32_t position[2];

    // Guarded by the terrain's lock.
    bool due, busy;        // It is in a queue; a thread has it.
    bti_chunk_set changed; // Columns that the world has finished or removed.
    uint32_t counted;      // Its share of the terrain's `chunks`.

    // For the thread that has it.
    bti_chunk_set near;    // Columns that the world shows itself.
    bti_chunk_set leaving; // Columns that may go once a frame has taken all up to `leaves_at`.
    uint64_t leaves_at;
    bti_chunk_set stored; // Chunks that it had when it was last loaded.
    bti_far_tiles tiles;  // As they were published.
    uint32_t epoch, chunks;
    uint64_t published;
    bti_far_data *data; // Kept while the cache lacks it, or the world's columns are likely to change it.
    bool unsaved;       // The cache lacks some of `data`.
    double saves_at;    // When to try that next, in bti_now_ms.
} bti_region_state;

typedef struct bti_region_key {
    int32_t at[2];
    double distance;
} bti_region_key;
typedef BT_ARRAY(bti_region_key) bti_region_keys;

struct bt_far_terrain {
    bt_world *world;
    bt_far_source source;
    bool keep_caves;
    bti_far_cache cache;
    uint32_t entries[FAR_KINDS];
    atomic_ullong regions_read, regions_cached;

    pthread_mutex_t view_lock; // Guards the next alone, so that a frame never waits for a worker.
    bt_far_view wanted;

    pthread_mutex_t lock; // Guards all below but `looks`.
    bt_far_view view;     // That the regions are following.
    uint64_t reach, chunks;
    uint32_t epoch, waiting;
    uint32_t sweeps; // Calls that are visiting all regions. Workers keep out meanwhile.
    bool outdated;   // Not all regions have been queued for that view.
    bti_map regions;
    bti_region_keys queue; // The next is the last.
    bti_region_keys later; // Those that wait for a frame, a thread or the clock.

    bti_far_looks looks;
};

typedef struct bti_region_visit {
    bt_far_view view;
    bti_far_status status;
    bool settles;          // Arriving columns count as shown.
    bool saves;            // The world's columns are remembered as they are now, and nothing stays unsaved.
    bti_chunk_set changed; // Those that are still on their way are left in it.
    bool worked;
} bti_region_visit;

// region.c
bt_result bti_far_update_region(bt_far_terrain *terrain, bti_region_state *region, bti_region_visit *visit,
                                bt_error *error);
// Whether it needs another visit, even if nothing else happens.
bool bti_far_region_waits(const bt_far_terrain *terrain, const bti_region_state *region);
// Whether it can be forgotten.
bool bti_far_region_is_idle(const bti_region_state *region);
