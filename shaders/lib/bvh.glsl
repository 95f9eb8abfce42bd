// The compute backend's walk over instances and their primitives: two levels of boxes, on one stack.
#ifndef BVH_GLSL
#define BVH_GLSL
#include "lib/cost.glsl"
#include "lib/primitives.glsl"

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
        uint lows = nodes.at[index].child_low[axis], highs = nodes.at[index].child_high[axis];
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
        uvec2 cell = min(uvec2(max((origin.xz + direction.xz * t_min) / grid.cell, 0)), size - 1u);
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

void trace_meshes(vec3 world_origin, vec3 world_direction, float t_min, bool any, uint mask, inout Hit best) {
    // Inside an instance, `floor_depth` is the stack's depth on entering it; outside it is 0.
    uint stack[2 * MAX_NODE_DEPTH], depth = 0u, floor_depth = 0u, instance = 0u;
    uint group = InstanceGrid(frame.instance_nodes).it.has_others != 0u ? GROUP_OF_ROOT : 0u;
    uint place = InstanceGrid(frame.instance_nodes).it.size[0] != 0u ? BEFORE_GRID : PAST_GRID;
    Nodes nodes = instance_nodes();
    vec3 origin = world_origin, direction = world_direction, inverse = safe_inverse(direction);
    while (!(any && !missed(best))) {
        if ((group & GROUP_CHILDREN) == 0u && depth == 0u) {
            if (place != PAST_GRID)
                group = next_cell(place, world_origin, world_direction, inverse, t_min, best.t);
            if ((group & GROUP_CHILDREN) == 0u)
                break;
        }
        // Lanes wait for each other at the leaves, which cost the most.
        uint first = 0u, contents = NODE_INNER;
        while (contents >= NODE_INNER && ((group & GROUP_CHILDREN) != 0u || depth > floor_depth)) {
            if ((group & GROUP_CHILDREN) == 0u)
                group = stack[--depth];
            uint child = uint((group & GROUP_REVERSED) != 0u ? findMSB(group & GROUP_CHILDREN) : findLSB(group));
            uint index = (group >> GROUP_SHIFT) + child;
            group ^= 1u << child;
            first = nodes.at[index].first;
            contents = nodes.at[index].contents;
            if (contents >= NODE_INNER) {
                count_cost(COST_STEP);
                uint met = children_met(nodes, index, origin, inverse, t_min, best.t) & contents;
                if (met != 0u && (group & GROUP_CHILDREN) != 0u)
                    stack[depth++] = group;
                bool reversed = inverse[contents >> NODE_WIDTH & 3u] < 0;
                group = met != 0u ? first << GROUP_SHIFT | (reversed ? GROUP_REVERSED : 0u) | met : group;
            }
        }

        if (contents >= NODE_INNER) { // This level is done.
            if (floor_depth == 0u)
                continue;
            group = stack[--depth];
            floor_depth = 0u;
            nodes = instance_nodes();
            origin = world_origin;
            inverse = safe_inverse(world_direction);
        } else if (floor_depth != 0u) {
            count_cost(COST_TEST * contents);
            Primitives primitives = Primitives(Instances(frame.instances).at[instance].primitives);
            for (uint i = 0u; i < contents; i++)
                test_primitive(primitives, first + i, instance, origin, direction, t_min, best);
        } else if ((Instances(frame.instances).at[first].mask & mask) != 0u) {
            instance = first;
            nodes = Nodes(Instances(frame.instances).at[instance].nodes);
            origin = transform(Instances(frame.instances).at[instance].to_mesh, vec4(world_origin, 1));
            direction = transform(Instances(frame.instances).at[instance].to_mesh, vec4(world_direction, 0));
            inverse = safe_inverse(direction);
            stack[depth++] = group;
            floor_depth = depth;
            group = GROUP_OF_ROOT;
        }
    }
}

#endif
