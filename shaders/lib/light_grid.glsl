// Which of the 27 sections around a point to look for a light in.
//
// Weighing them takes longer than all the rest of shading. So near the camera it is done once for each cell of the
// light grid, whose alias table then serves every frame and sample until a light nearby changes.
#ifndef LIGHT_GRID_GLSL
#define LIGHT_GRID_GLSL
#include "lib/frame.glsl"

const uint NEARBY_SECTIONS = 27u;

// A cell's words are a bucket for each section, then these.
const uint CELL_TOTAL = 27u;     // Of the sections' weights, as a float.
const uint CELL_SIGNATURE = 28u; // Of what the table was made from.

// Chances are whole tickets, so that they are exact. A bucket holds how many of its tickets are its own section's,
// which section has the others, and how many its own has in all.
const uint BUCKET_TICKETS = 1024u, ALL_TICKETS = NEARBY_SECTIONS * BUCKET_TICKETS;
const uint BUCKET_ALIAS_SHIFT = 11u, BUCKET_COUNT_SHIFT = 16u;

// Points just off the two sides of a block's face get the same cell.
ivec3 light_cell_at(vec3 position) {
    return FLOOR_TO_INT((position + 0.03) / LIGHT_CELL_BLOCKS);
}

ivec3 nearby_section(ivec3 cell, uint index) {
    uint z = index * 57u >> 9, y = index * 43u >> 7;
    return (cell >> 1) + ivec3(index - 3u * y, y - 3u * z, z) - 1;
}

ivec3 first_light_cell() {
    return ivec3(floor(frame.camera.eye / LIGHT_CELL_BLOCKS)) - LIGHT_GRID_SIDE / 2;
}

bool in_light_grid(ivec3 cell) {
    return all(lessThan(uvec3(cell - first_light_cell()), uvec3(LIGHT_GRID_SIDE)));
}

// The grid wraps around, so a cell keeps its words as the camera moves.
uint first_cell_word(ivec3 cell) {
    cell &= LIGHT_GRID_SIDE - 1;
    return uint((cell.y * LIGHT_GRID_SIDE + cell.z) * LIGHT_GRID_SIDE + cell.x) * LIGHT_CELL_WORDS;
}

// For points within about `radius` of `position`.
float section_weight(uint slot, ivec3 section, vec3 position, float radius) {
    uint bounds = Sections(frame.sections).at[slot].light_bounds;
    vec3 low = vec3(section * 16 + bounds_low(bounds)), high = vec3(section * 16 + bounds_high(bounds));
    vec3 gap = position - clamp(position, low, high);
    return Sections(frame.sections).at[slot].light_power /
           (dot(gap, gap) + dot(high - low, high - low) / 12 + radius * radius);
}

// Draws a section for a point in the grid.
uint draw_from_table(uint first_word, float u, out float chance) {
    Words table = Words(frame.light_grid);
    uint ticket = min(uint(FLOOR_TO_INT(u * ALL_TICKETS)), ALL_TICKETS - 1u), index = ticket / BUCKET_TICKETS;
    uint bucket = table.at[first_word + index];
    if (ticket % BUCKET_TICKETS >= (bucket & 2u * BUCKET_TICKETS - 1u)) {
        index = bucket >> BUCKET_ALIAS_SHIFT & 31u;
        bucket = table.at[first_word + index];
    }
    chance = float(bucket >> BUCKET_COUNT_SHIFT) / ALL_TICKETS;
    return index;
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
