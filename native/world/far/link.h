// What a world keeps for its far terrain: which columns have come or gone, and the sections that wait for a frame.
#pragma once

#include <bricktrace/far.h>

#include "world/encode.h"

struct bti_column;

// Guarded by the world's lock.
typedef struct bti_far_link {
    bool attached;            // The world has far terrain.
    bool shown;               // No renderer has declined it.
    struct bti_column *noted; // Finished or removed since far terrain last looked.
    bti_encoded *first, *last;
    uint32_t count;
    uint64_t published, taken; // Sections so far.
    uint64_t inherited;        // Of those, by earlier far terrains.
    uint32_t epoch;            // Grows when all that was published is lost, since a new renderer has the world.
} bti_far_link;

// These need the lock.
void bti_far_link_note(bti_far_link *link, struct bti_column *column);
// The oldest, in order. None is in the list twice.
bti_encoded *bti_far_link_take(bti_far_link *link, uint32_t budget);
// For a new renderer.
void bti_far_link_restart(bti_far_link *link);
void bti_far_link_discard(bti_far_link *link);

// The rest is far terrain's side, and takes the lock.

// Notes every finished column. Returns false if the world has far terrain already.
bool bti_far_attach(bt_world *world);
// Lets the leaving columns go.
void bti_far_detach(bt_world *world);

typedef struct bti_far_status {
    uint32_t epoch, waiting;
    uint64_t taken; // As the link's; UINT64_MAX if no renderer takes any.
    uint64_t reach; // This and the next are the world's.
    bool wants_boxes;
} bti_far_status;
bti_far_status bti_far_get_status(bt_world *world);

// Calls `changed`, with the world locked, for each noted column. One for which it fails stays noted.
bool bti_far_list_changes(bt_world *world, bool (*changed)(void *user, int32_t x, int32_t z), void *user);

typedef enum bti_column_state {
    COLUMN_ABSENT,
    COLUMN_ARRIVING, // Finished, but a frame has still to take some of it.
    COLUMN_PRESENT,
    COLUMN_LEAVING,
} bti_column_state;
bti_column_state bti_far_column_state(bt_world *world, int32_t x, int32_t z);
// Removes its sections, if it is leaving and has not changed since it was listed.
void bti_far_release_column(bt_world *world, int32_t x, int32_t z);

// Gives `use` the blocks that a finished or leaving column has now. Does nothing for another.
bt_result bti_far_read_column(bt_world *world, int32_t x, int32_t z,
                              bt_result (*use)(void *user, const bt_far_column *column, bt_error *error), void *user,
                              bt_error *error);

// Queues a list of sections, and takes it. It is dropped if `epoch` has passed. `previous` is what the last call for
// any of these sections returned, or 0.
uint64_t bti_far_publish(bt_world *world, bti_encoded *list, uint32_t epoch, uint64_t previous);
void bti_encoded_destroy_list(bti_encoded *list);
