// The dirty-section queue.
#include <string.h>

#include "base/fail.h"
#include "world/world.h"

// In the key of a prepared or deferred section: it yields to every edit.
#define NOT_EDITED ((uint64_t)1 << 63)

static uint64_t distance_squared(const bt_world *world, const bti_section *section) {
    uint64_t sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t along = (int64_t)section->position[axis] - world->focus[axis];
        sum += (uint64_t)(along * along);
    }
    return sum;
}

static bool is_queued(const bt_world *world, const bti_section *section) {
    return section->dirty.heap && section->dirty.heap != &world->deferred;
}

void bti_world_mark_dirty(bt_world *world, bti_section *section, bool edited) {
    if (edited ? section->dirty.heap != &world->edited : !is_queued(world, section))
        bti_heap_put(edited ? &world->edited : &world->changed, &section->dirty, distance_squared(world, section));
}

void bti_world_mark_changed(bt_world *world, bti_section *section, bool edited) {
    if (!world->defers_changes || is_queued(world, section))
        bti_world_mark_dirty(world, section, edited);
    else if (edited || !section->dirty.heap)
        bti_heap_put(&world->deferred, &section->dirty, edited ? 0 : NOT_EDITED);
}

void bti_world_defer_changes(bt_world *world, bool defer) {
    pthread_mutex_lock(&world->lock);
    world->defers_changes = defer;
    for (bti_section *section; !defer && (section = bti_heap_first(&world->deferred)) != NULL;)
        bti_world_mark_dirty(world, section, section->dirty.key != NOT_EDITED);
    pthread_mutex_unlock(&world->lock);
}

bti_backlog bti_world_backlog(bt_world *world) {
    pthread_mutex_lock(&world->lock);
    bti_backlog backlog = {(uint32_t)(world->edited.nodes.count + world->changed.nodes.count) + world->encoders,
                           (uint32_t)world->ready.nodes.count + (world->far_link.shown ? world->far_link.count : 0)};
    pthread_mutex_unlock(&world->lock);
    return backlog;
}

static void discard_encoded(bti_section *section) {
    bti_heap_remove(&section->ready);
    bti_encoded_destroy(&section->encoded);
}

void bti_section_start_over(bti_section *section) {
    discard_encoded(section);
    section->last_finished = ++section->last_started;
    section->wants_blas = true;
    section->shown = false;
}

uint32_t bti_world_set_focus(bt_world *world, const int32_t section[3], uint64_t reach) {
    pthread_mutex_lock(&world->lock);
    bool rim_moves =
        reach != world->reach || (reach != BT_NO_REACH_LIMIT && bti_column_distance(section, world->focus));
    world->reach = reach;
    if (memcmp(world->focus, section, sizeof world->focus) != 0) {
        memcpy(world->focus, section, sizeof world->focus);
        bti_heap *heaps[] = {&world->edited, &world->changed, &world->ready};
        for (size_t i = 0; i < BT_COUNT(heaps); i++) {
            for (size_t j = 0; j < heaps[i]->nodes.count; j++) {
                bti_heap_node *node = heaps[i]->nodes.items[j];
                node->key = (node->key & NOT_EDITED) | distance_squared(world, node->owner);
            }
            bti_heap_reorder(heaps[i]);
        }
    }
    if (rim_moves)
        bti_world_apply_reach(world);
    uint32_t dropped = world->dropped_sections;
    pthread_mutex_unlock(&world->lock);
    return dropped;
}

bt_result bti_world_attach(bt_world *world, bti_extras extras, bool wants_boxes, bt_error *error) {
    pthread_mutex_lock(&world->lock);
    bool taken = world->attached;
    size_t cursor = 0;
    for (bti_section *section; !taken && (section = bti_map_next(&world->sections, &cursor)) != NULL;) {
        bool usable = section->encoded && section->encoded->builds_blas && extras == world->extras;
        section->shown = false;
        if (usable && !section->encoders)
            continue;
        bti_section_start_over(section);
        bti_world_mark_dirty(world, section, false);
    }
    if (!taken) {
        world->extras = extras;
        world->wants_boxes = wants_boxes;
        bti_far_link_restart(&world->far_link);
    }
    world->attached = true;
    pthread_mutex_unlock(&world->lock);
    return taken ? bti_fail(error, BT_ERROR_ARGUMENT, "another renderer is showing this world") : BT_OK;
}

void bti_world_detach(bt_world *world) {
    pthread_mutex_lock(&world->lock);
    world->attached = false;
    if (world->reach != BT_NO_REACH_LIMIT) {
        world->reach = BT_NO_REACH_LIMIT;
        bti_world_apply_reach(world);
    }
    bool orphaned = world->orphaned;
    pthread_mutex_unlock(&world->lock);
    if (orphaned)
        bt_world_destroy(&world);
}

typedef struct job {
    bti_section *section;
    bti_neighbourhood around;
    uint64_t number;
    bool builds_blas, edited;
} job;

// Needs the lock. Holds the blocks until release_neighbourhood.
static bti_neighbourhood hold_neighbourhood(bt_world *world, const int32_t at[3], bool builds_blas) {
    bti_neighbourhood around = {
        .position = {at[0], at[1], at[2]}, .extras = world->extras, .wants_boxes = builds_blas && world->wants_boxes};
    bti_section *sections[27];
    uint16_t empty = bti_world_find_around(world, at, sections);
    around.far_columns = world->far_link.attached ? empty & ~(1 << 4) : 0;
    for (int i = 0; i < 27; i++) {
        const bti_section *near = sections[i];
        if (!near || !near->blocks)
            continue;
        around.blocks[i] = near->blocks;
        around.overhung |= near->blocks->spill >> (26 - i) & 1;
        near->blocks->references++;
    }
    return around;
}

static void release_neighbourhood(bti_neighbourhood *around) {
    for (int i = 0; i < 27; i++)
        bti_blocks_release(&around->blocks[i]);
}

static bool start_job(bt_world *world, bti_heap *queue, job *out) {
    pthread_mutex_lock(&world->lock);
    bti_section *section;
    while ((section = bti_heap_first(queue)) != NULL && !bti_world_reaches(world, section))
        bti_world_hold_back(world, section);
    if (section) {
        *out = (job){.section = section,
                     .number = ++section->last_started,
                     .builds_blas = section->wants_blas && section->settled,
                     .edited = queue == &world->edited};
        out->around = hold_neighbourhood(world, section->position, out->builds_blas);
        section->wants_blas &= !out->builds_blas;
        section->encoders++;
        world->encoders++;
        bti_heap_remove(&section->dirty);
    }
    pthread_mutex_unlock(&world->lock);
    return section != NULL;
}

// Takes `encoded`, which is NULL if encoding failed.
static void finish_job(bt_world *world, job *done, bti_encoded *encoded) {
    release_neighbourhood(&done->around);
    pthread_mutex_lock(&world->lock);
    bti_section *section = done->section;
    section->encoders--;
    world->encoders--;
    if (encoded && done->number > section->last_finished) {
        bool edited = encoded->edited = done->edited || (section->encoded && section->encoded->edited);
        encoded->builds_blas = done->builds_blas || (section->encoded && section->encoded->builds_blas);
        discard_encoded(section);
        section->last_finished = done->number;
        // Most sections are air or buried rock. A frame need not hear of those, unless it is showing them.
        if (section->shown || !bti_encoded_is_empty(encoded)) {
            section->encoded = encoded;
            bti_heap_put(&world->ready, &section->ready, (edited ? 0 : NOT_EDITED) | distance_squared(world, section));
        } else {
            bti_encoded_destroy(&encoded);
            bti_world_drop_if_idle(world, section);
        }
    } else {
        // A failed job goes back in the queue. So does an overtaken one that was to build the BLAS.
        section->wants_blas |= done->builds_blas;
        if (!encoded || done->builds_blas || !section->blocks)
            bti_world_mark_dirty(world, section, done->edited && !encoded);
        bti_encoded_destroy(&encoded);
    }
    pthread_mutex_unlock(&world->lock);
}

static bt_result prepare(bt_world *world, bti_heap *queue, uint32_t limit, uint32_t *prepared, bt_error *error) {
    bt_result result = BT_OK;
    uint32_t count = 0;
    for (job next; result == BT_OK && count < limit && start_job(world, queue, &next); count += result == BT_OK) {
        bti_encoded *encoded = NULL;
        result = bti_encode(&world->catalog, &next.around, &encoded, error);
        finish_job(world, &next, encoded);
    }
    if (prepared)
        *prepared = count;
    return result;
}

bt_result bt_world_prepare(bt_world *world, uint32_t limit, uint32_t *prepared, bt_error *error) {
    if (!world)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the world is NULL");
    return prepare(world, &world->changed, limit, prepared, error);
}

bt_result bti_world_prepare_edits(bt_world *world, uint32_t limit, uint32_t *prepared, bti_edit_log *log,
                                  bt_error *error) {
    pthread_mutex_lock(&world->lock);
    *log = world->edits;
    if (world->edited.nodes.count <= limit && !world->deferred.nodes.count)
        world->edits.count = 0;
    pthread_mutex_unlock(&world->lock);
    return prepare(world, &world->edited, limit, prepared, error);
}

bt_result bti_world_encode_again(bt_world *world, const int32_t position[3], bti_encoded **out, bt_error *error) {
    *out = NULL;
    pthread_mutex_lock(&world->lock);
    const bti_section *section = bti_world_find(world, position[0], position[1], position[2]);
    bool at_rest = section && section->settled && !section->dirty.heap && !section->encoders && !section->encoded;
    bti_neighbourhood around = at_rest ? hold_neighbourhood(world, position, true) : (bti_neighbourhood){0};
    pthread_mutex_unlock(&world->lock);
    bt_result result = at_rest ? bti_encode(&world->catalog, &around, out, error) : BT_OK;
    release_neighbourhood(&around);
    if (*out)
        (*out)->builds_blas = true;
    return result;
}

// A list that a frame is taking. Its room and what it has spent are in sixteenths of a section.
typedef struct taking {
    bti_encoded **end;
    uint64_t room, spent;
} taking;

// Needs the lock. Takes the prepared sections whose keys are below `key_limit`.
static void take_ready(bt_world *world, uint64_t key_limit, taking *list) {
    bti_section *section;
    while (list->spent < list->room && (section = bti_heap_first(&world->ready)) != NULL &&
           section->ready.key < key_limit) {
        bti_encoded *encoded = *list->end = section->encoded;
        list->end = &encoded->next;
        section->shown = !bti_encoded_is_empty(encoded);
        list->spent += section->shown ? 16 : 6;
        bti_heap_remove(&section->ready);
        section->encoded = NULL;
        bti_world_drop_if_idle(world, section);
    }
}

bti_encoded *bti_world_take(bt_world *world, uint32_t budget, bool far_terrain) {
    bti_encoded *first = NULL;
    pthread_mutex_lock(&world->lock);
    bti_far_link *link = &world->far_link;
    link->shown = far_terrain;
    // Far terrain gets a share even while columns pour in, since some of those that leave wait for it.
    taking list = {&first, .room = (uint64_t)(far_terrain && link->count ? budget - budget / 4 : budget) * 16};
    take_ready(world, UINT64_MAX, &list);
    if (far_terrain)
        *list.end = bti_far_link_take(link, budget - (uint32_t)BT_MIN(budget, (list.spent + 15) / 16));
    pthread_mutex_unlock(&world->lock);
    return first;
}

bti_encoded *bti_world_take_edited(bt_world *world, uint32_t budget) {
    bti_encoded *first = NULL;
    pthread_mutex_lock(&world->lock);
    take_ready(world, NOT_EDITED, &(taking){&first, .room = (uint64_t)budget * 16});
    pthread_mutex_unlock(&world->lock);
    return first;
}
