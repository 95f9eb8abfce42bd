// Tests a ray against what one cell holds. A part of walk.glsl.
#include "lib/wind.glsl"

// A quad's edges are this much wider, in its own coordinates, so that rays cannot slip between two of a shape's quads.
const float QUAD_OVERLAP = 2e-5;

void offer(Ray ray, float t, gpu_hit what, inout Hit best) {
    if (t > ray.t_min && t < best.t)
        best = Hit(what, t);
}

// The face through which the ray leaves the cell.
uint exit_face(Ray ray, Walk walk, out float t) {
    walk_on(ray, walk, 1);
    t = walk.t;
    return entry_face(ray, walk) ^ 1u;
}

// Glass and fluids are seen from inside too, where the ray leaves them.
void test_medium_exit(Ray ray, Walk walk, uint entry, uint extra, inout Hit best) {
    float t;
    uint face = exit_face(ray, walk, t);
    bool shows = (entry_faces(entry) >> face & 1u) != 0u;
    if (entry_kind(entry) == KIND_FLUID) {
        vec3 point = ray.origin - vec3(walk.cell) + ray.direction * t;
        vec4 corners = fluid_corners(extra);
        shows = shows && face != 3u && point.y <= corners.x + dot(fluid_slope(corners, point.x >= point.z), point.xz);
    }
    if (shows)
        offer(ray, t + tie_gap(t), make_hit(entry | HIT_BACK | HIT_TRANSLUCENT, extra, walk.cell, face), best);
}

void test_sheer(Ray ray, Walk walk, uint entry, inout Hit best) {
    uint face = entry_face(ray, walk);
    if ((entry_faces(entry) >> face & 1u) == 0u)
        return;
    uint quad = entry_quad(entry, face), flags = Quads(frame.shapes).at[quad].flags;
    vec2 ab = swayed_face_point(ray.origin - vec3(walk.cell) + ray.direction * walk.t, face, flags, walk.cell);
    uint cover = quad_cover(quad, flags, entry, ab);
    if (cover != COVER_NONE)
        offer(ray, walk.t, make_hit(entry | (cover == COVER_PARTIAL ? HIT_TRANSLUCENT : 0u), 0u, walk.cell, face),
              best);
}

void test_fluid(Ray ray, Walk walk, uint entry, uint extra, inout Hit best) {
    vec4 corners = fluid_corners(extra);
    bool clear = (entry & ENTRY_CLEAR) != 0u;
    entry |= clear ? HIT_TRANSLUCENT : 0u;
    vec3 origin = ray.origin - vec3(walk.cell), point = origin + ray.direction * walk.t;
    uint face = entry_face(ray, walk);
    if ((entry_faces(entry) >> face & 1u) != 0u && face != 3u &&
        point.y <= corners.x + dot(fluid_slope(corners, point.x >= point.z), point.xz))
        offer(ray, walk.t, make_hit(entry, extra, walk.cell, face), best);

    for (int half_ = 0; half_ < 2 && (entry_faces(entry) & 8u) != 0u; half_++) {
        vec2 slope = fluid_slope(corners, half_ == 0);
        float climb = ray.direction.y - dot(slope, ray.direction.xz);
        float t = (corners.x + dot(slope, origin.xz) - origin.y) / climb, slack = tie_gap(t);
        vec2 at = origin.xz + ray.direction.xz * t;
        bool within =
            all(lessThanEqual(abs(at - 0.5), vec2(0.5 + slack))) && (half_ == 0 ? at.x - at.y : at.y - at.x) >= -slack;
        if (within && t > 0 && (climb < 0 || clear))
            offer(ray, climb < 0 ? t : t + slack, make_hit(entry | (climb < 0 ? 0u : HIT_BACK), extra, walk.cell, 3u),
                  best);
    }
}

// A hit outside the cell is a true hit too; the walk goes on until it has passed the best one.
void test_quads(Ray ray, Walk walk, uint entry, uint extra, inout Hit best) {
    vec3 origin = ray.origin - vec3(walk.cell) - shape_shift(extra);
    Shapes shapes = Shapes(frame.shapes);
    uint shape = entry & ENTRY_SHAPE_MASK;
    vec3 t_low = (unpackUnorm4x8(shapes.at[shape].low).xyz * (255.0 / 64) - 1.002 - origin) * ray.inverse;
    vec3 t_high = (unpackUnorm4x8(shapes.at[shape].high).xyz * (255.0 / 64) - 0.998 - origin) * ray.inverse;
    float near = max(max3(min(t_low, t_high)), ray.t_min),
          far = min(min3(max(t_low, t_high)), best.t + tie_gap(best.t));
    uint count = near <= far ? shapes.at[shape].quad_count : 0u;
    if (count == 0u)
        return;
    // Backwards, and only a clearly nearer quad replaces a hit, so that the later of two in one plane is on top.
    do {
        uint quad = entry_quad(entry, --count), flags = Quads(frame.shapes).at[quad].flags;
        vec4 plane = Quads(frame.shapes).at[quad].plane;
        float facing = dot(plane.xyz, ray.direction), t = (plane.w - dot(plane.xyz, origin)) / facing;
        if (!(t >= near && t <= far) || (facing > 0 && (flags & QUAD_TWO_SIDED) == 0u) ||
            (flags & QUAD_CULL_MASK & ~entry_faces(entry)) != 0u)
            continue;
        vec2 ab = quad_point(quad, origin + ray.direction * t);
        float reach = (flags & QUAD_TRIANGLE) != 0u ? ab.x + ab.y : max(ab.x, ab.y), slack = QUAD_OVERLAP + t * 1e-6;
        if (min(ab.x, ab.y) < -slack || reach > 1 + slack)
            continue;
        ab = swayed_quad_point(ab, origin + ray.direction * t, quad, flags, walk.cell);
        uint cover = quad_cover(quad, flags, entry, ab);
        if (cover == COVER_NONE)
            continue;
        uint how = (cover == COVER_PARTIAL ? HIT_TRANSLUCENT : 0u) | (facing > 0 ? HIT_BACK : 0u);
        offer(ray, t - min(tie_gap(t) / 4, t / 2), make_hit(entry | how, extra, walk.cell, count), best);
        far = t - tie_gap(t) / 4;
    } while (count > 0u);
}

void test_cell(Ray ray, Walk walk, uint word, Words words, inout Hit best) {
    if (word >> ENTRY_KIND_SHIFT == KIND_OPAQUE) {
        // As in the game, a camera inside rock looks out through hidden faces. Light gets no such favour.
        uint face = entry_face(ray, walk);
        if (ray.any || (entry_faces(word) >> face & 1u) != 0u)
            best = Hit(make_hit(word, 0u, walk.cell, face), max(walk.t, ray.t_min));
        return;
    }
    bool listed = (word & CELL_LIST) != 0u;
    uint at = word & LIST_FIRST_MASK, end = at + (listed ? (word & ~CELL_LIST) >> LIST_COUNT_SHIFT : 1u) * 2u;
    do {
        uint entry = word, extra = entry_kind(word) == KIND_FLUID ? FLUID_CALM : 0u;
        if (listed) {
            entry = words.at[at];
            extra = words.at[at + 1u];
        }
        uint kind = entry_kind(entry);
        if (kind == KIND_SHEER)
            test_sheer(ray, walk, entry, best);
        else if (kind == KIND_QUADS)
            test_quads(ray, walk, entry, extra, best);
        else
            test_fluid(ray, walk, entry, extra, best);
        if (kind != KIND_QUADS && (entry & ENTRY_CLEAR) != 0u)
            test_medium_exit(ray, walk, entry, extra, best);
    } while ((at += 2u) < end);
}
