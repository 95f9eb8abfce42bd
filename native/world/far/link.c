#include <stdlib.h>

#include "base/fail.h"
#include "world/world.h"

void bti_far_link_note(bti_far_link *link, bti_column *column) {
    if (!link->attached || column->noted)
        return;
    column->noted = true;
    column->next_noted = link->noted;
    link->noted = column;
}

bti_encoded *bti_far_link_take(bti_far_link *link, uint32_t budget) {
    bti_encoded *list = NULL, **end = &list;
    for (uint64_t spent = 0; link->first && spent < (uint64_t)budget * 16 && !(list && link->first->repeats);) {
        bti_encoded *encoded = *end = link->first;
        link->first = encoded->next;
        end = &encoded->next;
        spent += encoded->brick_mask ? 16 : 6; // As in bti_world_take.
        link->count--;
        link->taken++;
    }
    *end = NULL;
    return list;
}

void bti_encoded_destroy_list(bti_encoded *list) {
    for (bti_encoded *next; list; list = next) {
        next = list->next;
        bti_encoded_destroy(&list);
    }
}

void bti_far_link_discard(bti_far_link *link) {
    bti_encoded_destroy_list(link->first);
    link->first = NULL;
    link->count = 0;
    link->published = link->taken = link->inherited = 0;
}

void bti_far_link_restart(bti_far_link *link) {
    link->shown = true;
    if (!link->taken)
        return;
    bti_far_link_discard(link);
    link->epoch++;
}

bool bti_far_attach(bt_world *world) {
    pthread_mutex_lock(&world->lock);
    bool vacant = !world->far_link.attached;
    world->far_link.attached = true;
    size_t cursor = 0;
    for (bti_column *column; vacant && (column = bti_map_next(&world->columns, &cursor)) != NULL;)
        if (column->finished)
            bti_far_link_note(&world->far_link, column);
    pthread_mutex_unlock(&world->lock);
    return vacant;
}

static bti_column *pop_noted(bti_far_link *link) {
    bti_column *column = link->noted;
    link->noted = column->next_noted;
    column->noted = false;
    return column;
}

void bti_far_detach(bt_world *world) {
    pthread_mutex_lock(&world->lock);
    size_t cursor = 0;
    for (bti_column *column; (column = bti_map_next(&world->columns, &cursor)) != NULL;)
        if (column->leaving)
            bti_far_link_note(&world->far_link, column);
    while (world->far_link.noted) {
        bti_column *column = pop_noted(&world->far_link);
        if (column->leaving)
            bti_world_clear_column(world, column);
        else
            bti_world_drop_column_if_idle(world, column);
    }
    world->far_link.attached = false;
    world->far_link.inherited = world->far_link.published;
    pthread_mutex_unlock(&world->lock);
}

bti_far_status bti_far_get_status(bt_world *world) {
    pthread_mutex_lock(&world->lock);
    const bti_far_link *link = &world->far_link;
    bti_far_status status = {link->epoch, link->count, world->attached && link->shown ? link->taken : UINT64_MAX,
                             world->reach, world->wants_boxes};
    pthread_mutex_unlock(&world->lock);
    return status;
}

bool bti_far_list_changes(bt_world *world, bool (*changed)(void *user, int32_t x, int32_t z), void *user) {
    pthread_mutex_lock(&world->lock);
    while (world->far_link.noted) {
        const int32_t *at = bti_map_key(world->far_link.noted);
        if (!changed(user, at[0], at[1]))
            break;
        bti_world_drop_column_if_idle(world, pop_noted(&world->far_link));
    }
    bool done = !world->far_link.noted;
    pthread_mutex_unlock(&world->lock);
    return done;
}

bti_column_state bti_far_column_state(bt_world *world, int32_t x, int32_t z) {
    pthread_mutex_lock(&world->lock);
    const bti_column *column = bti_world_find_column(world, x, z);
    bti_column_state state = column && column->leaving ? COLUMN_LEAVING : COLUMN_ABSENT;
    if (column && column->finished) {
        state = COLUMN_PRESENT;
        for (const bti_section *section = column->sections; section; section = section->next_in_column)
            if (section->blocks && !section->shown && (!section->last_finished || section->encoded))
                state = COLUMN_ARRIVING;
    }
    pthread_mutex_unlock(&world->lock);
    return state;
}

void bti_far_release_column(bt_world *world, int32_t x, int32_t z) {
    pthread_mutex_lock(&world->lock);
    bti_column *column = bti_world_find_column(world, x, z);
    if (column && column->leaving && !column->noted)
        bti_world_clear_column(world, column);
    pthread_mutex_unlock(&world->lock);
}

static bt_result fetch_held(void *user, uint32_t index, bt_material blocks[BT_SECTION_BLOCKS],
                            bt_biome_colors biomes[BT_SECTION_BIOME_CELLS], bt_error *error) {
    (void)error;
    const bti_blocks *held = ((bti_blocks **)user)[index];
    for (int i = 0; i < BT_SECTION_BLOCKS; i++)
        blocks[i] = bti_blocks_get(held, i);
    for (int i = 0; i < BT_SECTION_BIOME_CELLS; i++)
        biomes[i] = bti_blocks_biome(held, i);
    return BT_OK;
}

bt_result bti_far_read_column(bt_world *world, int32_t x, int32_t z,
                              bt_result (*use)(void *user, const bt_far_column *column, bt_error *error), void *user,
                              bt_error *error) {
    bti_blocks *held[2 * BT_MAX_SECTION_Y] = {0}; // By height at first, then packed.
    pthread_mutex_lock(&world->lock);
    const bti_column *column = bti_world_find_column(world, x, z);
    bool whole = column && (column->finished || column->leaving);
    for (const bti_section *section = whole ? column->sections : NULL; section; section = section->next_in_column) {
        bti_blocks *blocks = section->blocks;
        if (blocks && (blocks->bits || blocks->palette[0] != BT_MATERIAL_AIR)) {
            held[section->position[1] + BT_MAX_SECTION_Y] = blocks;
            blocks->references++;
        }
    }
    pthread_mutex_unlock(&world->lock);
    int32_t ys[BT_COUNT(held)];
    uint32_t count = 0;
    for (int32_t i = 0; i < (int32_t)BT_COUNT(held); i++) {
        held[count] = held[i];
        ys[count] = i - BT_MAX_SECTION_Y;
        count += held[count] != NULL;
    }
    bt_result result = whole ? use(user, &(bt_far_column){x, z, ys, count, fetch_held, (void *)held}, error) : BT_OK;
    while (count)
        bti_blocks_release(&held[--count]);
    return result;
}

uint64_t bti_far_publish(bt_world *world, bti_encoded *list, uint32_t epoch, uint64_t previous) {
    bti_encoded *last = NULL;
    uint32_t count = 0;
    for (bti_encoded *one = list; one; one = one->next, count++)
        last = one;
    pthread_mutex_lock(&world->lock);
    bti_far_link *link = &world->far_link;
    bool kept = list && epoch == link->epoch;
    if (kept) {
        list->repeats = BT_MAX(previous, link->inherited) > link->taken;
        *(link->first ? &link->last->next : &link->first) = list;
        link->last = last;
        link->count += count;
        previous = link->published += count;
    }
    pthread_mutex_unlock(&world->lock);
    if (!kept)
        bti_encoded_destroy_list(list);
    return previous;
}
