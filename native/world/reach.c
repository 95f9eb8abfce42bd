// The reach: a renderer that is short of memory has the world hold back the columns that are farthest from the camera.
// Their blocks stay here, and they arrive again when the camera comes closer or the reach grows.
#include "world/world.h"

uint64_t bti_column_distance(const int32_t a[3], const int32_t b[3]) {
    int64_t x = (int64_t)a[0] - b[0], z = (int64_t)a[2] - b[2];
    return (uint64_t)(x * x + z * z);
}

bool bti_world_reaches(const bt_world *world, const bti_section *section) {
    return bti_column_distance(section->position, world->focus) <= world->reach;
}

static void set_dropped(bt_world *world, bti_section *section, bool dropped) {
    world->dropped_sections += (uint32_t)dropped - section->dropped;
    section->dropped = dropped;
}

static bool holds_overhangs(bt_world *world, const int32_t at[3]) {
    for (int i = 0; i < 27; i++) {
        const bti_section *near = bti_world_find(world, at[0] + i % 3 - 1, at[1] + i / 9 - 1, at[2] + i / 3 % 3 - 1);
        if (near && near->blocks && near->blocks->spill >> (26 - i) & 1)
            return true;
    }
    return false;
}

void bti_world_hold_back(bt_world *world, bti_section *section) {
    bti_heap_remove(&section->dirty);
    bti_section_start_over(section);
    set_dropped(world, section, section->blocks || holds_overhangs(world, section->position));
    bti_world_drop_if_idle(world, section);
}

void bti_world_apply_reach(bt_world *world) {
    size_t cursor = 0;
    for (bti_section *section; (section = bti_map_next(&world->sections, &cursor)) != NULL;) {
        if (section->dropped != bti_world_reaches(world, section))
            continue;
        // One that may have to be freed cannot be while the map is walked, so the queue holds it back.
        bool held = !section->dropped && section->blocks;
        if (!section->dropped)
            bti_section_start_over(section);
        set_dropped(world, section, held);
        if (held)
            bti_heap_remove(&section->dirty);
        else
            bti_world_mark_dirty(world, section, false);
    }
}
