// The inside of a world: its sections, and the dirty-section queue that feeds a renderer.
//
// A change marks sections dirty. Preparing one encodes it, with its neighbours, outside the lock, and the result
// waits until a frame takes it. A section is in each stage at most once, which is what merges repeated edits.
#pragma once

#include "world/catalog.h"
#include "world/encode.h"
#include "world/far/link.h"
#include "world/heap.h"

typedef struct bti_section {
    struct bti_section *next_in_column;
    int32_t position[3];
    bti_blocks *blocks; // NULL while it only holds its neighbours' overhangs, or is on its way out.
    bool wants_blas;    // It has arrived, and has not been encoded with all its neighbours yet.
    bool settled;       // Its neighbours have arrived.
    bool shown;         // The last result that the renderer took had something to hit.
    bool dropped;       // It is out of reach, and has something that the renderer would otherwise be told of.
    uint32_t encoders;  // Threads encoding it now.
    // Encodings are numbered as they start, so that a slow old one cannot replace a newer one.
    uint64_t last_started, last_finished;
    bti_encoded *encoded;
    bti_heap_node dirty, ready;
} bti_section;

typedef struct bti_column {
    bti_section *sections;
    // The same from `lowest` up, with NULL where there is none. Finding 27 sections then takes 9 look-ups.
    BT_ARRAY(bti_section *) by_height;
    int32_t lowest;
    uint32_t filled; // Sections that have blocks.
    bool finished;
    bool leaving; // The host has removed it, and its sections stay until far terrain has taken their place.
    bool noted;   // It is in the far link's list of changes.
    struct bti_column *next_noted;
} bti_column;

enum {
    BT_RECENT_EDITS = 16
};

// Where blocks have changed, so that a renderer can forget the light that it has gathered there.
typedef struct bti_edit_log {
    struct {
        int32_t low[3], high[3]; // Blocks, inclusive.
        bool glows;              // A light came or went.
    } areas[BT_RECENT_EDITS];
    uint32_t count;
} bti_edit_log;

struct bt_world {
    bt_listener listener;
    bti_catalog catalog;

    pthread_mutex_t lock; // Guards all below.
    bti_map sections, columns;
    bti_heap edited, changed; // Dirty by an edit, and by arrivals and removals.
    bti_heap deferred;        // Dirty since the renderer began to flush.
    bti_heap ready;
    bti_edit_log edits;
    int32_t focus[3]; // The camera's section.
    uint64_t reach;   // The greatest bti_column_distance from it at which sections are prepared.
    uint32_t encoders, filled_sections, dropped_sections;
    uint64_t section_bytes;
    bool attached, defers_changes;
    bool orphaned; // The host has destroyed it, and it lasts only until it is detached.
    bti_extras extras;
    bool wants_boxes;
    bti_far_link far_link;
};

#define BT_NO_REACH_LIMIT UINT64_MAX

// Between two sections, sideways, and squared.
uint64_t bti_column_distance(const int32_t a[3], const int32_t b[3]);

// These need the lock.
bti_section *bti_world_find(bt_world *world, int32_t x, int32_t y, int32_t z);
// The sections around one, and itself, by bti_neighbour_index. Returns the columns among theirs that have no block, as
// bits by (dz + 1) * 3 + dx + 1.
uint16_t bti_world_find_around(bt_world *world, const int32_t at[3], bti_section *out[27]);
bti_column *bti_world_find_column(bt_world *world, int32_t x, int32_t z);
// Removes its sections now. Both may free it.
void bti_world_clear_column(bt_world *world, bti_column *column);
void bti_world_drop_column_if_idle(bt_world *world, bti_column *column);
void bti_world_mark_dirty(bt_world *world, bti_section *section, bool edited);
// The same for a change that the host made, which may be deferred.
void bti_world_mark_changed(bt_world *world, bti_section *section, bool edited);
// Frees a section that holds nothing and that nothing waits for.
void bti_world_drop_if_idle(bt_world *world, bti_section *section);
// Forgets what was or is being prepared for a section that the renderer no longer has.
void bti_section_start_over(bti_section *section);
bool bti_world_reaches(const bt_world *world, const bti_section *section);
// Takes a section that is out of reach from the queue. It may be freed.
void bti_world_hold_back(bt_world *world, bti_section *section);
// After a change of the focus or the reach.
void bti_world_apply_reach(bt_world *world);

// What fills the world at a point, as shaders/lib/medium.glsl names it.
uint32_t bti_world_medium(bt_world *world, const double point[3]);

// The renderer's side of the queue.

// Queues every section as a new arrival. Fails if the world already has a renderer.
// With `wants_boxes`, workers also choose the boxes of the sections that are due a BLAS.
bt_result bti_world_attach(bt_world *world, bti_extras extras, bool wants_boxes, bt_error *error);
// Frees a world that the host has destroyed.
void bti_world_detach(bt_world *world);
// Keeps sections that the host changes from now on out of the queue, so that it runs dry however busy the host is.
void bti_world_defer_changes(bt_world *world, bool defer);

// The sections in the queue, without the deferred ones.
typedef struct bti_backlog {
    uint32_t dirty, prepared;
} bti_backlog;
bti_backlog bti_world_backlog(bt_world *world);

// The renderer must have let go of every section that is out of reach. Returns how many are held back.
uint32_t bti_world_set_focus(bt_world *world, const int32_t section[3], uint64_t reach);
// Like bt_world_prepare, for edited sections. `log` gets the edits; they are repeated until all have been prepared.
bt_result bti_world_prepare_edits(bt_world *world, uint32_t limit, uint32_t *prepared, bti_edit_log *log,
                                  bt_error *error);
// Encodes a section that has not changed, for a new BLAS. `out` is NULL if it has, or if its neighbours have not
// arrived. The result must be used before the next bti_world_take, which may have a newer one.
bt_result bti_world_encode_again(bt_world *world, const int32_t position[3], bti_encoded **out, bt_error *error);
// A list of prepared sections, edits first and then the nearest, for the caller to destroy. None is in it twice.
// It has at most `budget` that hold blocks; a removal is about a third of the work, and counts so.
// Those of far terrain come last.
bti_encoded *bti_world_take(bt_world *world, uint32_t budget, bool far_terrain);
// The same with the edits alone.
bti_encoded *bti_world_take_edited(bt_world *world, uint32_t budget);
