#version 460
#extension GL_GOOGLE_include_directive : require
// Makes the alias tables of the light grid whose lights have changed; with `push.index` 0, all of them. Round 0 makes
// the rings', and round 1 the cells'.
#include "lib/launch.glsl"

#include "lib/light_grid.glsl"

const float CELL_RADIUS = 4, SECTION_RADIUS = 8;

Table table;
#define BUCKET(index) WordsOut(frame.light_grid).at[table.first_word + (index)]

float weight_of(ivec3 cell, uint index) {
    bool of_ring = push.round == 0u;
    if (!of_ring && index == RING)
        return table_total(ring_table(cell));
    ivec3 section = of_ring ? ring_section(cell, index) : nearby_section(cell, index);
    uint found = grid_cell(section);
    if ((found & GRID_LIGHTS) == 0u ||
        (of_ring && (sections_apart(section, cell) < 2 || small_light_count(grid_slot(found)) == 0u)))
        return 0;
    vec3 centre = (vec3(cell) + (of_ring ? 1 : 0.5)) * LIGHT_CELL_BLOCKS;
    return section_weight(grid_slot(found), section, centre, of_ring ? SECTION_RADIUS : CELL_RADIUS);
}

// Every section with a light gets a ticket, and the heaviest what is left over. Each starts with a full bucket.
void deal_tickets(ivec3 cell, float total, uint heaviest) {
    uint left = table.buckets * BUCKET_TICKETS;
    [[dont_unroll]] for (uint i = 0u; i < table.buckets; i++) {
        uint tickets = uint(ceil(weight_of(cell, i) / total * float(table.buckets * (BUCKET_TICKETS - 2u))));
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
    while (index < table.buckets && (tickets_of(index) > BUCKET_TICKETS) != heavy)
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
    uint left = heavy < table.buckets ? tickets_of(heavy) : 0u;
    while (heavy < table.buckets) {
        bool spent = left <= BUCKET_TICKETS;
        uint next = next_section((spent ? heavy : light) + 1u, spent);
        if (spent && next < table.buckets) {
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
    int stride = push.round == 0u ? 2 : 1, side = LIGHT_GRID_SIDE / stride;
    ivec3 cell = first_light_cell() + (ivec3(LAUNCH_INDEX) / ivec3(1, side * side, side) & side - 1) * stride;
    table = push.round == 0u ? ring_table(cell) : cell_table(cell);
    float total = 0, most = 0;
    uint signature = 1u, heaviest = 0u;
    [[dont_unroll]] for (uint i = 0u; i < table.buckets; i++) {
        float weight = weight_of(cell, i);
        signature = hash(signature + floatBitsToUint(weight));
        heaviest = weight > most ? i : heaviest;
        most = max(most, weight);
        total += weight;
    }
    if (push.index != 0u && BUCKET(table.buckets + 1u) == signature)
        return;
    BUCKET(table.buckets + 1u) = signature;
    BUCKET(table.buckets) = floatBitsToUint(total);
    if (total > 0) {
        deal_tickets(cell, total, heaviest);
        fill_buckets();
    }
}
