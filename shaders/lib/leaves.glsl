// The compute backend's tests of what a leaf of a mesh's hierarchy holds: a cuboid, an exact shape, or triangles.
#ifndef LEAVES_GLSL
#define LEAVES_GLSL
#include "lib/cost.glsl"
#include "lib/primitives.glsl"

struct Leaf {
    uint index, first, contents; // The node's.
};

const Leaf NO_LEAF = Leaf(0u, 0u, NODE_INNER);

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

// The ray is in the cuboid's space, and crosses face `side` at `t`, on its way in unless it `leaves`.
Meeting meet_face(Nodes nodes, uint leaf, vec3 origin, vec3 direction, float t, uint side, bool leaves) {
    uint face = nodes.at[leaf].sides[side];
    vec2 ab = clamp(face_point(origin + direction * t, side), 0, 1);
    ab = mix(ab, 1 - ab, notEqual(face & uvec2(FACE_FLIPS_A, FACE_FLIPS_B), uvec2(0)));
    ab = (face & FACE_SWAPS) != 0u ? ab.yx : ab;
    // Each of the three turns mirrors the quad, whose front would otherwise face along the axis.
    bool mirrored = ((face ^ face >> 1 ^ face >> 2) & 1u) != 0u, second = ab.y > ab.x;
    bool forwards = ((side & 1u) != 0u) == leaves;
    return Meeting(face != NO_FACE ? t : NO_ROOT, (face >> FACE_TRIANGLE_SHIFT) + uint(second),
                   second ? vec2(ab.x, ab.y - ab.x) : vec2(ab.x - ab.y, ab.y), forwards != mirrored);
}

// Where a ray enters the unit cube, and where it leaves it. `sides` has those two faces, in a byte each.
vec2 cross_unit_cube(vec3 origin, vec3 direction, out uint sides) {
    vec3 inverse = safe_inverse(direction), low = -origin * inverse, high = (1 - origin) * inverse;
    vec3 near = min(low, high), far = max(low, high);
    vec2 t = vec2(max3(near), min3(far));
    uvec3 entered = uvec3(0, 2, 4) + uvec3(lessThan(inverse, vec3(0)));
    sides = (t.x == near.x ? entered.x : t.x == near.y ? entered.y : entered.z) |
            ((t.y == far.x ? entered.x : t.y == far.y ? entered.y : entered.z) ^ 1u) << 8;
    return t;
}

void test_leaf(uvec2 nodes, Leaf leaf, uint instance, vec3 origin, vec3 direction, float t_min, inout Hit best) {
    bool cuboid = leaf.contents == NODE_CUBOID, exact = leaf.contents == NODE_EXACT;
    uint count = cuboid || exact ? 2u : leaf.contents, sides = 0u;
    count_cost(COST_TEST * (cuboid || exact ? 1u : count));
    vec2 roots = vec2(0);
    if (cuboid) {
        vec4 rows[3] = Cuboids(nodes).at[leaf.first].rows;
        origin = transform(rows, vec4(origin - vec3(rows[0].w, rows[1].w, rows[2].w), 0));
        direction = transform(rows, vec4(direction, 0));
        roots = cross_unit_cube(origin, direction, sides);
        count = max(roots.x, t_min) <= min(roots.y, best.t) ? count : 0u;
    }
    if (count == 0u)
        return;
    Primitives primitives = Primitives(Instances(frame.instances).at[instance].primitives);
    if (exact)
        roots = exact_roots(primitives, leaf.first, origin, direction);
    uint i = 0u;
    [[dont_unroll]] do {
        Meeting met = Meeting(i == 0u ? roots.x : roots.y, leaf.first, vec2(0), false);
        if (cuboid)
            met = meet_face(Nodes(nodes), leaf.index, origin, direction, met.t, sides >> 8u * i & 255u, i == 1u);
        else if (exact)
            met.back = from_behind(primitives, leaf.first, origin + direction * met.t, direction);
        else
            met = meet_triangle(primitives, leaf.first + i, origin, direction);
        if (met.back && !exact && met.t > t_min)
            met.t = (Instances(frame.instances).at[instance].mask & ONE_SIDED) != 0u ? NO_ROOT : met.t;
        vec3 point = origin + direction * met.t;
        gpu_hit hit = NOTHING;
        if (met.t > t_min && met.t < best.t &&
            primitive_hit(primitives, met.primitive, instance, point, met.weights, met.back, hit)) {
            best = Hit(hit, met.t);
            count = cuboid ? 0u : count;
        }
    } while (++i < count);
}

#endif
