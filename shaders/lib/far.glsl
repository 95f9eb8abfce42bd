// Tests a ray against a cell of far terrain. A part of walk.glsl.
//
// The ray is measured in the cells of one level. Since that scales it by a power of two, its distances stay in blocks.

const float PLANTS_SELF_SHADOW = 0.6; // Fitted to grassland in full detail.

vec3 level_point(vec3 point, uint level) {
    precise vec3 scaled = (point + vec3(level_offset(level))) / float(1u << level);
    return scaled;
}

Ray level_ray(Ray ray, uint level) {
    float size = float(1u << level);
    return Ray(level_point(ray.origin, level), ray.direction / size, ray.inverse * size, ray.t_min, ray.t_start,
               ray.any);
}

// The holes in foliage are a fixed pattern, as a texture's are, so that all rays agree on where they lie.
uint hole_pattern(Ray ray, Walk walk, float t, uint face, uint level, uint piece) {
    const float HOLES_IN_A_BLOCK = 4;
    vec2 point = face_point(ray.origin - vec3(walk.cell) + ray.direction * t, face);
    uvec2 texel = uvec2(max(point, 0) * (HOLES_IN_A_BLOCK * float(1u << level)));
    uint place = uint(walk.cell.x & 15 | (walk.cell.z & 15) << 4) | texel.x << 8 | texel.y << 16 | face >> 1 << 24;
    return hash(place + hash(piece << 8));
}

void test_far_cell(Ray ray, Walk walk, uint level, uint word, Words words, inout Hit best) {
    float t_out, block = 1 / float(1u << level);
    uint face_out = exit_face(ray, walk, t_out), face_in = entry_face(ray, walk);
    bool listed = (word & CELL_LIST) != 0u;
    uint at = word & LIST_FIRST_MASK, end = at + (listed ? (word & ~CELL_LIST) >> LIST_COUNT_SHIFT : 1u);
    for (; at < end; at++) {
        uint piece = word;
        if (listed)
            piece = words.at[at];
        uint kind = piece_kind(piece), faces = piece >> PIECE_SIDE_COVER_SHIFT & 63u;
        vec2 heights = piece_heights(piece);
        precise vec2 t_planes = (float(walk.cell.y) + heights * block - ray.origin.y) * ray.inverse.y;
        bool rises = ray.direction.y > 0;
        float t_first = rises ? t_planes.x : t_planes.y, t_last = rises ? t_planes.y : t_planes.x;
        float t = max(t_first, walk.t), t_end = min(t_last, t_out);
        if (t > t_end || t >= best.t)
            continue;
        uint face = t_first > walk.t ? 3u - uint(rises) : face_in, flags = 0u;
        if (kind < FAR_WATER) {
            // As with a block, light gets no way out of rock.
            if (face == 6u && !ray.any)
                continue;
            t = max(t, ray.t_min);
        } else if (kind == FAR_WATER) {
            flags = HIT_TRANSLUCENT;
            if ((faces >> face & 1u) == 0u || t <= ray.t_min) {
                face = t_last < t_out ? 2u + uint(rises) : face_out;
                flags |= HIT_BACK;
                t = t_end + tie_gap(t_end);
            }
            if ((faces >> face & 1u) == 0u || t <= ray.t_min || t >= best.t)
                continue;
        } else {
            float top = square(float(piece >> PIECE_TOP_COVER_SHIFT & 15u) / 15), side = square(float(faces) / 63);
            float cover = face >> 1 == 1u ? top : side;
            uint pattern = hole_pattern(ray, walk, t, face, level, piece);
            if (kind == FAR_PLANTS) {
                // They stand upright all over their piece, so what they hide grows with the way across it.
                vec2 across = abs(ray.direction.xz);
                cover = 1 - (face >> 1 == 1u ? 1 - top : 1) * pow(1.0001 - side, (t_end - t) * length(across));
                // Light mostly comes and goes by the gap that it was seen through.
                cover *= face == 6u ? PLANTS_SELF_SHADOW : 1;
                t = mix(t, t_end, to_unit(pattern) / max(cover, 1e-6));
                face = to_unit(pattern << 24) * (across.x + across.y) < across.x ? uint(ray.direction.x < 0)
                                                                    : 4u + uint(ray.direction.z < 0);
            }
            if (face == 6u || t <= ray.t_min || t >= best.t || to_unit(pattern) >= cover)
                continue;
        }
        uint quad = face | level << (HIT_LEVEL_SHIFT - 16);
        best = Hit(make_hit(words.at[kind] | flags, piece, walk.cell, quad), t);
    }
}
