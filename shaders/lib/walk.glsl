// The voxel walk, through the cells of a box of bricks. Both backends use it.
//
// There are no cracks because no distance is accumulated. A ray crosses a plane at (plane - origin) / direction,
// computed the same way wherever it is needed, and equal distances are ordered x, y, z. Every box, at every level and
// in every shader call, therefore sees its own part of one and the same sequence of cells.
#ifndef WALK_GLSL
#define WALK_GLSL
#include "lib/cost.glsl"
#include "lib/hit.glsl"
#include "lib/wind.glsl"

struct Ray {
    vec3 origin, direction, inverse;
    float t_min;
    float t_start; // A little before t_min, so that going on from a translucent hit cannot skip into a cube.
    bool any;      // Any hit will do.
};

Ray make_ray(vec3 origin, vec3 direction, float t_min, bool any) {
    direction = mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
    return Ray(origin, direction, 1 / direction, t_min, max(t_min - 3 * tie_gap(t_min), 0), any);
}

vec3 crossings(Ray ray, vec3 planes) {
    precise vec3 t = (planes - ray.origin) * ray.inverse;
    return t;
}

const uint STARTED_INSIDE = 3u;

struct Walk {
    ivec3 cell; // Its lowest block.
    float t;    // Where the ray entered it,
    uint axis;  // and across which axis.
};

// The cell of `size` blocks that the ray is in, just after crossing `axis` at `t`.
Walk walk_at(Ray ray, float t, uint axis, int size) {
    vec3 plane = round((ray.origin + ray.direction * t) / size) * size, t_plane = crossings(ray, plane);
    bvec3 crossed =
        mix(lessThan(t_plane, vec3(t)), lessThanEqual(t_plane, vec3(t)), lessThanEqual(uvec3(0, 1, 2), uvec3(axis)));
    return Walk(FLOOR_TO_INT(plane) - ivec3(notEqual(crossed, greaterThan(ray.direction, vec3(0)))) * size, t, axis);
}

// Starts where the ray enters a box of whole cells. If it misses the box, the cell is outside it.
Walk walk_into(Ray ray, ivec3 low, ivec3 high, int size) {
    vec3 near = crossings(ray, vec3(mix(high, low, greaterThan(ray.direction, vec3(0)))));
    float t = min(max3(near), 2 * MAX_DISTANCE);
    uint axis = t <= ray.t_start ? STARTED_INSIDE : t == near.z ? 2u : t == near.y ? 1u : 0u;
    return walk_at(ray, max(t, ray.t_start), axis, size);
}

bool walk_within(Walk walk, ivec3 low, ivec3 high, float t_max) {
    return all(lessThan(uvec3(walk.cell - low), uvec3(high - low))) && walk.t < t_max;
}

void walk_on(Ray ray, inout Walk walk, int size) {
    count_cost(COST_STEP);
    bvec3 forward = greaterThan(ray.direction, vec3(0));
    vec3 far = crossings(ray, vec3(walk.cell + mix(ivec3(0), ivec3(size), forward)));
    walk.t = min3(far);
    walk.axis = walk.t == far.x ? 0u : walk.t == far.y ? 1u : 2u;
    walk.cell += mix(ivec3(0), mix(ivec3(-size), ivec3(size), forward), equal(uvec3(walk.axis), uvec3(0, 1, 2)));
}

// The face through which the ray entered the cell; 6 if it started inside.
uint entry_face(Ray ray, Walk walk) {
    float along = walk.axis == 0u ? ray.direction.x : walk.axis == 1u ? ray.direction.y : ray.direction.z;
    return min(walk.axis * 2u + uint(along < 0), 6u);
}

uint bit_of(ivec3 cell) {
    return uint((cell.y & 3) << 4 | (cell.z & 3) << 2 | cell.x & 3);
}

bool has_bit(uvec2 mask, uint bit) {
    return ((bit < 32u ? mask.x : mask.y) >> (bit & 31u) & 1u) != 0u;
}

uint bits_below(uvec2 mask, uint bit) {
    uint below = (1u << (bit & 31u)) - 1u;
    return uint(bit < 32u ? bitCount(mask.x & below) : bitCount(mask.x) + bitCount(mask.y & below));
}

#include "lib/shapes.glsl"

#include "lib/far.glsl"

// A walk within a section. This is the hottest loop of all, so the cell is one word, with a byte each for x, y and z.
// Where the ray runs backwards those are mirrored, so that every step adds.
struct Step {
    uint cell;
    float t;
    uint axis;
};

const uint WITHIN_BRICK = 0x030303u, BYTE_SIGNS = 0x808080u;

uint pack_cell(ivec3 cell) {
    return uint(cell.x | cell.y << 8 | cell.z << 16);
}

uvec3 unpack_cell(uint cell) {
    return uvec3(cell, cell >> 8, cell >> 16) & 255u;
}

// The same as bit_of: the product puts the three pairs of bits side by side.
uint bit_of_packed(uint cell) {
    return (cell & WITHIN_BRICK) * 0x4401u >> 14 & 63u;
}

// `cell` is not mirrored. `first_planes` are those by which the ray would leave the section's lowest block.
void step_on(Ray ray, vec3 first_planes, uint cell, inout Step now) {
    count_cost(COST_STEP);
    precise vec3 planes = vec3(unpack_cell(cell)) + first_planes;
    vec3 far = crossings(ray, planes);
    now.t = min3(far);
    now.axis = now.t == far.x ? 0u : now.t == far.y ? 1u : 2u;
    now.cell += 1u << 8u * now.axis;
}

// Walks the cells of a box in a section. `best` starts with the farthest distance that counts. `corner` is the
// section's lowest block, and `mask` has its bricks that are stored. With `far`, a constant, the
// section has a `level` above 0, and the ray is measured in its cells.
//
// Empty cells are passed in one loop of their own, whatever brick they are in, so that the lanes of a wave meet again
// at the costly part. That saves more than leaping over empty bricks does.
void trace_box(Ray ray, bool far, uint level, uint bounds, ivec3 corner, uvec2 mask, Bricks bricks, Words words,
               inout Hit best) {
    count_cost(COST_BOX);
    Walk start = walk_into(ray, corner + bounds_low(bounds), corner + bounds_high(bounds), 1);
    if (!walk_within(start, corner + bounds_low(bounds), corner + bounds_high(bounds), best.t))
        return;
    bvec3 forward = greaterThan(ray.direction, vec3(0));
    uint mirror = pack_cell(mix(ivec3(15), ivec3(0), forward)), place = ~0u, brick = 0u;
    uint last = pack_cell(mix(bounds_low(bounds), bounds_low(bounds >> 12), forward)) ^ mirror;
    vec3 first_planes = vec3(corner) + vec3(forward);
    uvec2 cells = uvec2(0);
    for (Step now = Step(pack_cell(start.cell - corner) ^ mirror, start.t, start.axis);;
         step_on(ray, first_planes, now.cell ^ mirror, now)) {
        bool found = false;
        while ((last - now.cell & BYTE_SIGNS) == 0u && now.t < best.t) {
            uint cell = now.cell ^ mirror;
            if ((cell & ~WITHIN_BRICK) != place) {
                place = cell & ~WITHIN_BRICK;
                cells = uvec2(0);
                if (has_bit(mask, bit_of_packed(cell >> 2))) {
                    brick = bits_below(mask, bit_of_packed(cell >> 2));
                    cells = bricks.at[brick].mask;
                }
            }
            if (found = has_bit(cells, bit_of_packed(cell)))
                break;
            step_on(ray, first_planes, cell, now);
        }
        if (!found)
            return;
        count_cost(COST_TEST);
        uint word = words.at[bricks.at[brick].cells + bits_below(cells, bit_of_packed(now.cell ^ mirror))];
        Walk walk = Walk(corner + ivec3(unpack_cell(now.cell ^ mirror)), now.t, now.axis);
        if (far)
            test_far_cell(ray, walk, level, word, words, best);
        else
            test_cell(ray, walk, word, words, best);
        if (ray.any && !missed(best))
            return;
    }
}

// Instances are moved by whole sections of their level, so their place needs no load.
ivec3 instance_corner(Ray ray, vec3 local_origin) {
    return ivec3(round((ray.origin - local_origin) / 16)) * 16;
}

// Walks the box that an acceleration structure has found. The ray's direction is that within the instance,
// where it starts at `local_origin`.
void trace_found_box(Ray ray, uint instance, uint primitive, vec3 local_origin, inout Hit best) {
    Sections sections = Sections(frame.sections);
    uint slot = instance & ~INSTANCE_ON_FALLBACK, box = sections.at[slot].bounds;
    uint level = FAR ? box >> SECTION_LEVEL_SHIFT : 0u;
    uvec2 mask = sections.at[slot].brick_mask;
    if (slot == instance)
        box = Words(sections.at[slot].bricks).at[(bitCount(mask.x) + bitCount(mask.y)) * 4 + primitive];
    Bricks bricks = Bricks(sections.at[slot].bricks);
    Words words = Words(sections.at[slot].words);
    // Two walks, so that what far terrain keeps in registers does not come on top of what shapes do.
    if (level > 0u) {
        ray.origin = level_point(ray.origin, level);
        trace_box(ray, true, level, box, instance_corner(ray, local_origin), mask, bricks, words, best);
    } else if (box != NO_BOX) {
        trace_box(ray, false, 0u, box, instance_corner(ray, local_origin), mask, bricks, words, best);
    }
}

// Walks a box that is one brick, as in the nonempty layout.
void trace_brick(Ray ray, gpu_brick brick, Words words, ivec3 corner, inout Hit best) {
    ivec3 low = corner + bounds_low(brick.bounds), high = corner + bounds_high(brick.bounds);
    count_cost(COST_BOX);
    for (Walk walk = walk_into(ray, low, high, 1);; walk_on(ray, walk, 1)) {
        bool within;
        while ((within = walk_within(walk, low, high, best.t)) && !has_bit(brick.mask, bit_of(walk.cell)))
            walk_on(ray, walk, 1);
        if (!within)
            return;
        count_cost(COST_TEST);
        test_cell(ray, walk, words.at[brick.cells + bits_below(brick.mask, bit_of(walk.cell))], words, best);
        if (ray.any && !missed(best))
            return;
    }
}

#endif
