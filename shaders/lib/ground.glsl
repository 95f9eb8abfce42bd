// The endless ground or sea: one layer of blocks that is nowhere stored. Its hits are like those of any other block.
#ifndef GROUND_GLSL
#define GROUND_GLSL
#include "lib/hit.glsl"

const float GROUND_REACH = 30000; // A hit's cell has 16 bits.

// The bricks on its rim do not count: they may hold only what overhangs from the next column.
bool column_has_blocks(ivec2 section) {
    const uint INNER_BRICKS = 0x06600660u;
    uint found = 0u;
    [[dont_unroll]] for (int y = 0; y < frame.grid_size.y && found == 0u; y++) {
        uint cell = grid_cell(ivec3(section.x, frame.grid_low.y + y, section.y));
        uvec2 bricks = cell != 0u ? Sections(frame.sections).at[grid_slot(cell)].brick_mask : uvec2(0);
        found = (bricks.x | bricks.y) & INNER_BRICKS;
    }
    return found != 0u;
}

// Replaces `best` if the ground is nearer. A block in the same plane wins.
void meet_ground(vec3 origin, vec3 direction, float t_min, inout Hit best) {
    if (frame.env.ground_entry == 0u)
        return;
    float t = (frame.env.ground_level - origin.y) / direction.y;
    bool sea = frame.env.sea_medium != 0u, from_below = direction.y > 0;
    if (!(t > t_min && t + 2 * tie_gap(t) < min(best.t, GROUND_REACH)) || (from_below && !sea))
        return;
    ivec2 place = ivec2(floor(origin.xz + direction.xz * t));
    if (frame.env.ground_surrounds != 0u && column_has_blocks(place >> 4))
        return;
    uint entry = frame.env.ground_entry | (sea ? HIT_TRANSLUCENT : 0u) | (from_below ? HIT_BACK : 0u);
    ivec3 cell = ivec3(place.x, ceil(frame.env.ground_level) - 1, place.y);
    best = Hit(make_hit(entry, entry_kind(entry) == KIND_FLUID ? FLUID_CALM : 0u, cell, 3u), t);
}

#endif
