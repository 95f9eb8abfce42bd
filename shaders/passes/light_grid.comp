#version 460
#extension GL_GOOGLE_include_directive : require
// Makes the alias table of each cell of the light grid whose lights have changed; with `push.index` 0, of every cell.
#include "lib/launch.glsl"

#include "lib/light_grid.glsl"

const float CELL_RADIUS = 4;

uint first_word;
#define BUCKET(index) WordsOut(frame.light_grid).at[first_word + (index)]

float weight_of(ivec3 cell, uint index) {
    ivec3 section = nearby_section(cell, index);
    uint found = grid_cell(section);
    vec3 centre = (vec3(cell) + 0.5) * LIGHT_CELL_BLOCKS;
    return (found & GRID_LIGHTS) != 0u ? section_weight(grid_slot(found), section, centre, CELL_RADIUS) : 0;
}

// Every section with a light gets a ticket, and the heaviest what is left over. Each starts with a full bucket.
void deal_tickets(ivec3 cell, float total, uint heaviest) {
    uint left = ALL_TICKETS;
    [[dont_unroll]] for (uint i = 0u; i < NEARBY_SECTIONS; i++) {
        uint tickets = uint(ceil(weight_of(cell, i) / total * (ALL_TICKETS - 2u * NEARBY_SECTIONS)));
        BUCKET(i) = tickets << BUCKET_COUNT_SHIFT | BUCKET_TICKETS;
        left -= tickets;
    }
    BUCKET(heaviest) += left << BUCKET_COUNT_SHIFT;
}

uint tickets_of(uint index) {
    return BUCKET(index) >> BUCKET_COUNT_SHIFT;
}

// The first section from `index` on that has more tickets than a bucket holds, or that has not.
uint next_section(uint index, bool heavy) {
    while (index < NEARBY_SECTIONS && (tickets_of(index) > BUCKET_TICKETS) != heavy)
        index++;
    return index;
}

void share_bucket(uint index, uint own, uint alias) {
    BUCKET(index) = tickets_of(index) << BUCKET_COUNT_SHIFT | alias << BUCKET_ALIAS_SHIFT | own;
}

// One sweep, which needs no lists: a heavy section fills light ones' buckets until it has become light itself, and the
// next heavy one then fills its bucket.
void fill_buckets() {
    uint light = next_section(0u, false), heavy = next_section(0u, true);
    uint left = heavy < NEARBY_SECTIONS ? tickets_of(heavy) : 0u;
    while (heavy < NEARBY_SECTIONS) {
        bool spent = left <= BUCKET_TICKETS;
        uint next = next_section((spent ? heavy : light) + 1u, spent);
        if (spent && next < NEARBY_SECTIONS) {
            share_bucket(heavy, left, next);
            left += tickets_of(next) - BUCKET_TICKETS;
        } else if (!spent) {
            share_bucket(light, tickets_of(light), heavy);
            left -= BUCKET_TICKETS - tickets_of(light);
        }
        heavy = spent ? next : heavy;
        light = spent ? light : next;
    }
}

void main() {
    ivec3 cell =
        first_light_cell() +
        (ivec3(LAUNCH_INDEX) / ivec3(1, LIGHT_GRID_SIDE * LIGHT_GRID_SIDE, LIGHT_GRID_SIDE) & LIGHT_GRID_SIDE - 1);
    first_word = first_cell_word(cell);
    float total = 0, most = 0;
    uint signature = 1u, heaviest = 0u;
    [[dont_unroll]] for (uint i = 0u; i < NEARBY_SECTIONS; i++) {
        float weight = weight_of(cell, i);
        signature = hash(signature + floatBitsToUint(weight));
        heaviest = weight > most ? i : heaviest;
        most = max(most, weight);
        total += weight;
    }
    if (push.index != 0u && BUCKET(CELL_SIGNATURE) == signature)
        return;
    BUCKET(CELL_SIGNATURE) = signature;
    BUCKET(CELL_TOTAL) = floatBitsToUint(total);
    if (total > 0) {
        deal_tickets(cell, total, heaviest);
        fill_buckets();
    }
}
