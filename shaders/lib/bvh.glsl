// The compute backend's walk over instances and their primitives: two levels of boxes, on one stack.
#ifndef BVH_GLSL
#define BVH_GLSL
#include "lib/cost.glsl"
#include "lib/leaves.glsl"

// A group is the children of one node that the ray has yet to visit: a bit for each, the order, and the first's index.
const uint GROUP_CHILDREN = (1u << NODE_WIDTH) - 1u, GROUP_REVERSED = 1u << NODE_WIDTH, GROUP_SHIFT = NODE_WIDTH + 1u;
const uint GROUP_OF_ROOT = 1u;

vec4 unpack_bytes(uint word) {
    return vec4(uvec4(word) >> uvec4(0, 8, 16, 24) & 255u);
}

// A bit for each child whose box the ray meets.
uint children_met(Nodes nodes, uint index, vec3 origin, vec3 inverse, float t_min, float t_max) {
    uint exponents = nodes.at[index].exponents;
    vec4 enter = vec4(t_min), leave = vec4(t_max);
    [[unroll]] for (int axis = 0; axis < 3; axis++) {
        float spacing = uintBitsToFloat((exponents >> 8 * axis & 255u) << 23);
        float low = nodes.at[index].low[axis] - origin[axis];
        uint lows = nodes.at[index].sides[2 * axis], highs = nodes.at[index].sides[2 * axis + 1];
        bool backwards = inverse[axis] < 0;
        enter = max(enter, (unpack_bytes(backwards ? highs : lows) * spacing + low) * inverse[axis]);
        leave = min(leave, (unpack_bytes(backwards ? lows : highs) * spacing + low) * inverse[axis]);
    }
    uvec4 met = mix(uvec4(0), uvec4(1, 2, 4, 8), lessThanEqual(enter, leave * 1.000001));
    return met.x | met.y | met.z | met.w;
}

layout(buffer_reference, std430, buffer_reference_align = 16) restrict readonly buffer InstanceGrid {
    gpu_instance_grid it;
};

const uint BEFORE_GRID = ~0u, PAST_GRID = ~1u;

Nodes instance_nodes() {
    uint carry, low = uaddCarry(frame.instance_nodes.x, INSTANCE_GRID_BYTES, carry);
    return Nodes(uvec2(low, frame.instance_nodes.y + carry));
}

// Goes on to the next cell of the instances' grid in which the ray is at the height of any, and returns the group of
// its root, or 0 after the last. `place` is the cell to try first, with 16 bits for each axis.
uint next_cell(inout uint place, vec3 origin, vec3 direction, vec3 inverse, float t_min, float t_max) {
    gpu_instance_grid grid = InstanceGrid(frame.instance_nodes).it;
    uvec2 size = uvec2(grid.size[0], grid.size[1]);
    origin -= vec3(grid.low[0], grid.low[1], grid.low[2]);
    vec3 t_low = -origin * inverse;
    vec3 t_high = (vec3(size.x * grid.cell, grid.step * GRID_HEIGHT_STEPS, size.y * grid.cell) - origin) * inverse;
    t_min = max(t_min, max3(min(t_low, t_high)));
    t_max = min(t_max, min3(max(t_low, t_high)));
    if (place == BEFORE_GRID) {
        uvec2 cell = min(uvec2(FLOOR_TO_INT(max((origin.xz + direction.xz * t_min) / grid.cell, 0))), size - 1u);
        place = t_min <= t_max ? cell.x | cell.y << 16 : PAST_GRID;
    }
    vec2 ahead = step(0, inverse.xz);
    uint heights = 0u, word = 0u;
    while (heights == 0u && place != PAST_GRID) {
        count_cost(COST_STEP);
        uvec2 cell = uvec2(place & 0xffffu, place >> 16);
        vec2 near = ((cell + 1 - ahead) * grid.cell - origin.xz) * inverse.xz;
        vec2 far = ((cell + ahead) * grid.cell - origin.xz) * inverse.xz;
        vec2 t = vec2(max(t_min, max(near.x, near.y)), min(t_max, min(far.x, far.y)));
        vec2 y = (origin.y + direction.y * clamp(t, t_min, t_max)) / grid.step;
        word = grid.first_cell + 2u * (cell.y * size.x + cell.x);
        heights = Words(frame.instance_nodes).at[word];
        heights = max(y.x, y.y) >= float(heights & 0xffffu) && min(y.x, y.y) <= float(heights >> 16) ? heights : 0u;
        place += far.x < far.y ? uint(2 * int(ahead.x) - 1) : uint(2 * int(ahead.y) - 1) << 16;
        place = t.y < t_max && (place & 0xffffu) < size.x && place >> 16 < size.y ? place : PAST_GRID;
    }
    return heights != 0u ? Words(frame.instance_nodes).at[word + 1u] << GROUP_SHIFT | GROUP_OF_ROOT : 0u;
}

uint stack[2 * MAX_NODE_DEPTH], stack_depth;

// Goes on to the next leaf whose box the ray meets. Returns false when the stack is back at `floor_depth`.
bool next_leaf(Nodes nodes, inout uint group, uint floor_depth, vec3 origin, vec3 inverse, float t_min, float t_max,
               out Leaf leaf) {
    leaf = NO_LEAF;
    if ((group & GROUP_CHILDREN) != 0u || stack_depth > floor_depth) {
        do {
            if ((group & GROUP_CHILDREN) == 0u)
                group = stack[--stack_depth];
            uint child = uint((group & GROUP_REVERSED) != 0u ? findMSB(group & GROUP_CHILDREN) : findLSB(group));
            leaf.index = (group >> GROUP_SHIFT) + child;
            group ^= 1u << child;
            leaf.first = nodes.at[leaf.index].first;
            leaf.contents = nodes.at[leaf.index].contents;
            if (leaf.contents >= NODE_INNER) {
                count_cost(COST_STEP);
                uint met = children_met(nodes, leaf.index, origin, inverse, t_min, t_max) & leaf.contents;
                if (met != 0u && (group & GROUP_CHILDREN) != 0u)
                    stack[stack_depth++] = group;
                bool reversed = inverse[leaf.contents >> NODE_WIDTH & 3u] < 0;
                group = met != 0u ? leaf.first << GROUP_SHIFT | (reversed ? GROUP_REVERSED : 0u) | met : group;
            }
        } while (leaf.contents >= NODE_INNER && ((group & GROUP_CHILDREN) != 0u || stack_depth > floor_depth));
    }
    return leaf.contents < NODE_INNER;
}

void trace_instance(uint instance, vec3 origin, vec3 direction, float t_min, bool any, inout Hit best) {
    Instances instances = Instances(frame.instances);
    origin = transform(instances.at[instance].to_mesh, vec4(origin, 1));
    direction = transform(instances.at[instance].to_mesh, vec4(direction, 0));
    vec3 inverse = safe_inverse(direction);
    uvec2 nodes = instances.at[instance].nodes;
    uint group = GROUP_OF_ROOT, floor_depth = stack_depth;
    bool found;
    do {
        Leaf leaf;
        if (found = next_leaf(Nodes(nodes), group, floor_depth, origin, inverse, t_min, best.t, leaf))
            test_leaf(nodes, leaf, instance, origin, direction, t_min, best);
    } while (found && !(any && !missed(best)));
}

// Lanes wait for each other before they enter an instance, and again at its leaves, which cost the most.
void trace_meshes(vec3 origin, vec3 direction, float t_min, bool any, uint mask, inout Hit best) {
    uint group = InstanceGrid(frame.instance_nodes).it.has_others != 0u ? GROUP_OF_ROOT : 0u;
    uint place = InstanceGrid(frame.instance_nodes).it.size[0] != 0u ? BEFORE_GRID : PAST_GRID;
    uint last = ~0u; // An instance may be in several cells.
    vec3 inverse = safe_inverse(direction);
    stack_depth = 0u;
    bool found = !(any && !missed(best));
    if (found) do {
        Leaf leaf;
        do {
            if ((group & GROUP_CHILDREN) == 0u && stack_depth == 0u && place != PAST_GRID)
                group = next_cell(place, origin, direction, inverse, t_min, best.t);
            found = next_leaf(instance_nodes(), group, 0u, origin, inverse, t_min, best.t, leaf) && leaf.first != last;
        } while (!found && ((group & GROUP_CHILDREN) != 0u || stack_depth != 0u || place != PAST_GRID));
        if (found && (Instances(frame.instances).at[last = leaf.first].mask & mask) != 0u)
            trace_instance(last, origin, direction, t_min, any, best);
    } while (found && !(any && !missed(best)));
}

#endif
