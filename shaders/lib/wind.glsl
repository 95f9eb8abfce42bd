// Wind in leaves and plants. Their quads stay where they are, and their textures and holes move across them, so no box
// and no BLAS changes.
#ifndef WIND_GLSL
#define WIND_GLSL
#include "lib/hit.glsl"

// Close to a sine, with a period of 1. This runs for every leaf that a ray meets.
vec2 smooth_wave(vec2 turns) {
    vec2 x = fract(turns) * 2 - 1;
    return 4 * x * (1 - abs(x));
}

// How far the wind has moved what is at `position`. Its waves fit the 16 blocks by which the frame's origin moves.
vec2 wind_at(vec3 position) {
    vec2 waves = smooth_wave(position * mat2x3(2, 1, 1, -3, 2, 5) / 16 + frame.env.wind_phase * vec2(3, 5));
    return frame.env.wind * vec2(waves.x + 0.4 * waves.y, 0.7 * waves.y - 0.3 * waves.x);
}

// The (a, b) whose texel shows at a point of a cube's face.
vec2 swayed_face_point(vec3 point, uint face, uint flags, ivec3 cell) {
    if ((flags & QUAD_SWAYS) == 0u || frame.env.wind == 0)
        return face_point(point, face);
    vec2 moved = wind_at(vec3(cell) + point) * 0.5;
    return fract(face_point(point - vec3(moved.x, 0.3 * moved.y, moved.y), face));
}

// The same on any other quad, where `ab` is that of the point.
vec2 swayed_quad_point(vec2 ab, vec3 point, uint quad, uint flags, ivec3 cell) {
    if ((flags & QUAD_ROOTED) == 0u || frame.env.wind == 0)
        return ab;
    // One wave for the whole plant, since a ray query leaves no registers for more.
    float turns = float(2 * cell.x + cell.z & 15) / 16 + 4 * frame.env.wind_phase;
    float moved = smooth_wave(vec2(turns)).x * frame.env.wind * (1.8 * point.y * point.y);
    const vec2 HEADING = vec2(1, 0.3);
    return ab - moved * vec2(dot(Quads(frame.shapes).at[quad].a.xz, HEADING),
                             dot(Quads(frame.shapes).at[quad].b.xz, HEADING));
}

#endif
