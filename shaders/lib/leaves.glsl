// The compute backend's tests of what a leaf of a mesh's hierarchy holds: a cuboid, an exact shape, or triangles.
#ifndef LEAVES_GLSL
#define LEAVES_GLSL
#include "lib/cost.glsl"
#include "lib/primitives.glsl"

struct Leaf {
    uint index, first, contents; // The node's.
};

// A place where the ray meets a primitive, if the texture has no hole there.
struct Meeting {
    float t;
    uint primitive;
    vec2 weights;
    bool back;
};

// The edges overlap by a hair, so that no ray slips between two triangles.
Meeting meet_triangle(Primitives primitives, uint index, vec3 origin, vec3 direction) {
    vec3 a = primitives.at[index].a.xyz, b = primitives.at[index].b.xyz - a, c = primitives.at[index].c.xyz - a;
    vec3 normal = cross(b, c), turned = cross(a - origin, direction);
    float inverse = 1 / dot(direction, normal);
    vec2 weights = vec2(dot(turned, c), -dot(turned, b)) * inverse;
    bool within = min(weights.x, weights.y) >= -2e-5 && weights.x + weights.y <= 1.00002;
    return Meeting(within ? dot(a - origin, normal) * inverse : NO_ROOT, index, weights, inverse > 0);
}

// Where the ray enters the unit cube, or leaves it.
Meeting meet_face(Nodes nodes, uint leaf, vec3 origin, vec3 direction, bool leaves) {
    vec3 inverse = safe_inverse(direction), low = -origin * inverse, high = (1 - origin) * inverse;
    vec3 near = min(low, high), far = max(low, high);
    float t = leaves ? min3(far) : max3(near);
    vec3 crossings = leaves ? far : near;
    uint axis = t == crossings.x ? 0u : t == crossings.y ? 1u : 2u;
    bool forwards = (axis == 0u ? inverse.x : axis == 1u ? inverse.y : inverse.z) > 0;
    uint face = nodes.at[leaf].sides[2u * axis + uint(forwards == leaves)];
    vec2 ab = clamp(face_point(origin + direction * t, 2u * axis), 0, 1);
    ab = mix(ab, 1 - ab, notEqual(face & uvec2(FACE_FLIPS_A, FACE_FLIPS_B), uvec2(0)));
    ab = (face & FACE_SWAPS) != 0u ? ab.yx : ab;
    // Each of the three turns mirrors the quad, whose front would otherwise face along the axis.
    bool mirrored = ((face ^ face >> 1 ^ face >> 2) & 1u) != 0u, second = ab.y > ab.x;
    return Meeting(face != NO_FACE && max3(near) <= min3(far) ? t : NO_ROOT,
                   (face >> FACE_TRIANGLE_SHIFT) + uint(second),
                   second ? vec2(ab.x, ab.y - ab.x) : vec2(ab.x - ab.y, ab.y), forwards != mirrored);
}

void test_leaf(uvec2 nodes, Leaf leaf, uint instance, vec3 origin, vec3 direction, float t_min, inout Hit best) {
    bool cuboid = leaf.contents == NODE_CUBOID;
    uint count = leaf.contents;
    count_cost(COST_TEST * (cuboid ? 1u : count));
    if (cuboid) {
        vec4 rows[3] = Cuboids(nodes).at[leaf.first].rows;
        origin = transform(rows, vec4(origin - vec3(rows[0].w, rows[1].w, rows[2].w), 0));
        direction = transform(rows, vec4(direction, 0));
        vec3 inverse = safe_inverse(direction), low = -origin * inverse, high = (1 - origin) * inverse;
        count = max(max3(min(low, high)), t_min) <= min(min3(max(low, high)), best.t) ? 2u : 0u;
    }
    if (count == 0u)
        return;
    Primitives primitives = Primitives(Instances(frame.instances).at[instance].primitives);
    uint i = 0u;
    [[dont_unroll]] do {
        Meeting met;
        bool exact = false;
        if (cuboid) {
            met = meet_face(Nodes(nodes), leaf.index, origin, direction, i == 1u);
        } else if (primitives.at[leaf.first].kind == PRIMITIVE_TRIANGLE) {
            met = meet_triangle(primitives, leaf.first + i, origin, direction);
        } else { // It is alone in its leaf, and has two roots.
            exact = true;
            count = 2u;
            vec2 roots = exact_roots(primitives, leaf.first, origin, direction);
            met = Meeting(i == 0u ? roots.x : roots.y, leaf.first, vec2(0), false);
            met.back = from_behind(primitives, leaf.first, origin + direction * met.t, direction);
        }
        if (met.back && !exact && met.t > t_min)
            met.t = (Instances(frame.instances).at[instance].mask & ONE_SIDED) != 0u ? NO_ROOT : met.t;
        gpu_hit hit;
        if (met.t > t_min && met.t < best.t &&
            primitive_hit(primitives, met.primitive, instance, origin + direction * met.t, met.weights, met.back, hit)) {
            best = Hit(hit, met.t);
            count = cuboid ? 0u : count;
        }
    } while (++i < count);
}

#endif
