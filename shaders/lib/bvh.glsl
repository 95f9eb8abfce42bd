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

void trace_meshes(vec3 world_origin, vec3 world_direction, float t_min, bool any, uint mask, inout Hit best) {
    // Inside an instance, `floor_depth` is the stack's depth on entering it; outside it is 0.
    uint stack[2 * MAX_NODE_DEPTH], depth = 0u, floor_depth = 0u, group = GROUP_OF_ROOT, instance = 0u;
    Nodes nodes = Nodes(frame.instance_nodes);
    vec3 origin = world_origin, direction = world_direction, inverse = safe_inverse(direction);
    while (!(any && !missed(best))) {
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
                break;
            group = stack[--depth];
            floor_depth = 0u;
            nodes = Nodes(frame.instance_nodes);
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
