// Finds the sections of far terrain on the compute backend, through a grid for each level. A part of trace.glsl.

void trace_level(Ray ray, uint level, float t_from, inout Hit best) {
    ivec4 first = frame.far_terrain.levels[level - 1u].low;
    ivec3 size = frame.far_terrain.levels[level - 1u].size.xyz, low = first.xyz * 16, high = low + size * 16;
    Words grid = Words(frame.far_terrain.levels[level - 1u].grid);
    float t_top = (float(first.w) - ray.origin.y) * ray.inverse.y;
    float t_end = ray.direction.y > 0 ? t_top : MAX_DISTANCE;
    Ray outside = ray;
    outside.t_start = max(t_from, ray.direction.y > 0 ? 0 : t_top * 0.999);
    for (Walk walk = walk_into(outside, low, high, 16);; walk_on(ray, walk, 16)) {
        uint cell = 0u;
        while (walk_within(walk, low, high, min(best.t, t_end))) {
            ivec3 at = (walk.cell - low) >> 4;
            if ((cell = grid.at[(at.z * size.x + at.x) * size.y + at.y]) != 0u)
                break;
            walk_on(ray, walk, 16);
        }
        if (cell != 0u) {
            Sections sections = Sections(frame.sections);
            uint slot = grid_slot(cell);
            trace_box(ray, true, level, sections.at[slot].bounds, walk.cell, sections.at[slot].brick_mask,
                      Bricks(sections.at[slot].bricks), Words(sections.at[slot].words), best);
        }
        if (cell == 0u || (ray.any && !missed(best)))
            return;
    }
}

// Where the ray leaves the hole that a level and all later ones leave around the camera.
float past_hole(Ray ray, uint level) {
    vec4 hole = frame.far_terrain.levels[level - 1u].hole - ray.origin.xzxz;
    vec2 t_out = max(hole.xy * ray.inverse.xz, hole.zw * ray.inverse.xz);
    bool within = max(hole.x, hole.y) < 0 && min(hole.z, hole.w) > 0;
    return max(within ? min(t_out.x, t_out.y) * 0.999 : 0, ray.t_start);
}

// Most rays end, or rise above all terrain, within the first hole. They are kept out by a branch, not by the loop's
// condition, since lavapipe runs a loop's body once even when no lane wants it.
void trace_far(Ray ray, inout Hit best) {
    float t_top = ray.direction.y > 0 ? (frame.far_terrain.top - ray.origin.y) * ray.inverse.y : MAX_DISTANCE;
    float t_from = past_hole(ray, 1u);
    if (t_from < min(best.t, t_top) && (missed(best) || !ray.any) && frame.far_terrain.last_level > 0u) {
        uint level = 1u;
        [[dont_unroll]] do {
            trace_level(level_ray(ray, level), level, t_from, best);
            t_from = past_hole(ray, min(++level, FAR_LEVELS));
        } while (t_from < min(best.t, t_top) && (missed(best) || !ray.any) && level <= frame.far_terrain.last_level);
    }
}
