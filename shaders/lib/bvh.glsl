// The compute backend's walk over instances and their primitives: two levels of boxes, on one stack.
#ifndef BVH_GLSL
#define BVH_GLSL
#include "lib/cost.glsl"
#include "lib/primitives.glsl"

void trace_meshes(vec3 world_origin, vec3 world_direction, float t_min, bool any, uint mask, inout Hit best) {
    const uint LEAVE_INSTANCE = 0xffffffffu;
    uint stack[2 * MAX_NODE_DEPTH], depth = 1u, instance = LEAVE_INSTANCE;
    stack[0] = 0u;
    Nodes nodes = Nodes(frame.instance_nodes);
    vec3 origin = world_origin, direction = world_direction, inverse = safe_inverse(direction);
    while (depth > 0u && !(any && !missed(best))) {
        uint index = stack[--depth];
        if (index == LEAVE_INSTANCE) {
            instance = LEAVE_INSTANCE;
            nodes = Nodes(frame.instance_nodes);
            origin = world_origin;
            direction = world_direction;
            inverse = safe_inverse(direction);
            continue;
        }
        count_cost(COST_STEP);
        gpu_node node = nodes.at[index];
        vec3 t_low = (vec3(node.low[0], node.low[1], node.low[2]) - origin) * inverse;
        vec3 t_high = (vec3(node.high[0], node.high[1], node.high[2]) - origin) * inverse;
        if (max(max3(min(t_low, t_high)), t_min) > min(min3(max(t_low, t_high)) * 1.000001, best.t))
            continue;
        if (node.count >= NODE_INNER) {
            uint nearer = uint(direction[node.count & 3u] < 0);
            stack[depth++] = node.first + 1u - nearer;
            stack[depth++] = node.first + nearer;
        } else if (instance != LEAVE_INSTANCE) {
            count_cost(COST_TEST * node.count);
            for (uint i = 0u; i < node.count; i++)
                test_primitive(Primitives(Instances(frame.instances).at[instance].primitives), node.first + i, instance,
                               origin, direction, t_min, best);
        } else if ((Instances(frame.instances).at[node.first].mask & mask) != 0u) {
            instance = node.first;
            nodes = Nodes(Instances(frame.instances).at[instance].nodes);
            origin = transform(Instances(frame.instances).at[instance].to_mesh, vec4(world_origin, 1));
            direction = transform(Instances(frame.instances).at[instance].to_mesh, vec4(world_direction, 0));
            inverse = safe_inverse(direction);
            stack[depth++] = LEAVE_INSTANCE;
            stack[depth++] = 0u;
        }
    }
}

#endif
