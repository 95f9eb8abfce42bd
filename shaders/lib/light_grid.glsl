// Which section around a point to look for a light in.
//
// Weighing the 27 nearby ones takes longer than all the rest of shading. So near the camera it is done once for each
// cell of the light grid, whose alias table then serves every frame and sample until a light nearby changes.
//
// A cell's table has one more bucket, for the ring of sections around those 27. Each section of the grid has a table of
// its ring. Only sections with small lights count there: a path finds one of those too rarely, and makes a firefly.
#ifndef LIGHT_GRID_GLSL
#define LIGHT_GRID_GLSL
#include "lib/frame.glsl"

const uint NEARBY_SECTIONS = 27u, RING = NEARBY_SECTIONS;

// A table's words are its buckets, the total of their weights as a float, and a signature of what it was made from.
struct Table {
    uint first_word, buckets;
};

// Chances are whole tickets, so that they are exact. A bucket holds how many of its tickets are its own section's,
// which section has the others, and how many its own has in all.
const uint BUCKET_TICKETS = 256u, BUCKET_ALIAS_SHIFT = 9u, BUCKET_COUNT_SHIFT = 16u;

// Points just off the two sides of a block's face get the same cell.
ivec3 light_cell_at(vec3 position) {
    return FLOOR_TO_INT((position + 0.03) / LIGHT_CELL_BLOCKS);
}

ivec3 nearby_section(ivec3 cell, uint index) {
    uint z = index * 57u >> 9, y = index * 43u >> 7;
    return (cell >> 1) + ivec3(index - 3u * y, y - 3u * z, z) - 1;
}

// The indices run over all 5 x 5 x 5.
ivec3 ring_section(ivec3 cell, uint index) {
    uint z = index * 41u >> 10, y = index * 205u >> 10;
    return (cell >> 1) + ivec3(index - 5u * y, y - 5u * z, z) - 2;
}

// The grid has whole sections.
ivec3 first_light_cell() {
    return FLOOR_TO_INT(frame.camera.eye / 16 + 0.5) * 2 - LIGHT_GRID_SIDE / 2;
}

bool in_light_grid(ivec3 cell) {
    return all(lessThan(uvec3(cell - first_light_cell()), uvec3(LIGHT_GRID_SIDE)));
}

// The grid wraps around, so a cell keeps its words as the camera moves.
Table cell_table(ivec3 cell) {
    cell &= LIGHT_GRID_SIDE - 1;
    return Table(uint((cell.y * LIGHT_GRID_SIDE + cell.z) * LIGHT_GRID_SIDE + cell.x) * LIGHT_CELL_WORDS, RING + 1u);
}

Table ring_table(ivec3 cell) {
    const int SIDE = LIGHT_GRID_SIDE / 2;
    ivec3 at = cell >> 1 & SIDE - 1;
    return Table(LIGHT_CELLS * LIGHT_CELL_WORDS + uint((at.y * SIDE + at.z) * SIDE + at.x) * LIGHT_RING_WORDS, 125u);
}

float table_total(Table table) {
    return Floats(frame.light_grid).at[table.first_word + table.buckets];
}

// How many sections apart they lie.
int sections_apart(ivec3 section, ivec3 cell) {
    ivec3 apart = abs(section - (cell >> 1));
    return max(apart.x, max(apart.y, apart.z));
}

uint small_light_count(uint slot) {
    return Sections(frame.sections).at[slot].light_bounds >> SMALL_LIGHTS_SHIFT;
}

// For points within about `radius` of `position`.
float section_weight(uint slot, ivec3 section, vec3 position, float radius) {
    uint bounds = Sections(frame.sections).at[slot].light_bounds;
    vec3 low = vec3(section * 16 + bounds_low(bounds)), high = vec3(section * 16 + bounds_high(bounds));
    vec3 gap = position - clamp(position, low, high);
    return Sections(frame.sections).at[slot].light_power /
           (dot(gap, gap) + dot(high - low, high - low) / 12 + radius * radius);
}

// Scales `chance` by that of the bucket that it returns.
uint draw_from_table(Table table, float u, inout float chance) {
    Words words = Words(frame.light_grid);
    uint tickets = table.buckets * BUCKET_TICKETS;
    uint ticket = min(uint(FLOOR_TO_INT(u * float(tickets))), tickets - 1u), index = ticket / BUCKET_TICKETS;
    uint bucket = words.at[table.first_word + index];
    if (ticket % BUCKET_TICKETS >= (bucket & 2u * BUCKET_TICKETS - 1u)) {
        index = bucket >> BUCKET_ALIAS_SHIFT & 127u;
        bucket = words.at[table.first_word + index];
    }
    chance *= float(bucket >> BUCKET_COUNT_SHIFT) / float(tickets);
    return index;
}

// For a point in the grid. The second number is for the ring.
ivec3 draw_section(ivec3 cell, vec2 u, out float chance) {
    chance = 1;
    uint index = draw_from_table(cell_table(cell), u.x, chance);
    if (index == RING)
        return ring_section(cell, draw_from_table(ring_table(cell), u.y, chance));
    return nearby_section(cell, index);
}

// Four sections for a point outside it.
struct SectionDraws {
    uvec4 indices;
    vec4 weights;
    float total;
};

// All four are drawn in one pass, each by a number that is stretched back to [0, 1) after every decision.
SectionDraws draw_by_weighing(vec3 position, float u, uint used) {
    SectionDraws drawn = SectionDraws(uvec4(0), vec4(0), 0);
    vec4 numbers = (vec4(0, 1, 2, 3) + u) / float(used);
    [[dont_unroll]] for (uint i = 0u; i < NEARBY_SECTIONS; i++) {
        ivec3 section = nearby_section(light_cell_at(position), i);
        uint cell = grid_cell(section);
        if ((cell & GRID_LIGHTS) == 0u)
            continue;
        float weight = section_weight(grid_slot(cell), section, position, 1);
        drawn.total += weight;
        float share = weight / drawn.total;
        // The first is always taken, whatever rounding has done to a number or to the share.
        bvec4 takes = lessThan(numbers, vec4(drawn.weights.x > 0 ? share : 2));
        numbers = min(mix((numbers - share) / max(1 - share, 1e-12), numbers / share, takes), 0.9999999);
        drawn.indices = mix(drawn.indices, uvec4(i), takes);
        drawn.weights = mix(drawn.weights, vec4(weight), takes);
    }
    return drawn;
}

#endif
