// A texture's mean over a whole pixel, in one frame.
//
// Temporal anti-aliasing finds that mean too, but blurs it when the camera moves. Where a pixel lies on one quad, it is
// given this instead.
#ifndef PREFILTER_GLSL
#define PREFILTER_GLSL
#include "lib/camera.glsl"
#include "lib/surface.glsl"
#include "lib/wind.glsl"

const uint PIXEL_TAPS = 5u; // On a lattice, with one in each row and column.

vec2 pixel_tap(uint index) {
    return (vec2(index, (index * 2u + 3u) % PIXEL_TAPS) + 0.5) / PIXEL_TAPS - 0.5;
}

// The pixel of the output that a sample lies in, on the surface's plane: its two sides, and the way to its centre.
mat3 pixel_on(Surface surface, ivec2 pixel) {
    vec2 point = vec2(pixel) + frame.jitter, scale = vec2(frame.output_size) / vec2(frame.size);
    vec3 view = view_vector(frame.camera, point, frame.size);
    vec2 step_ = 2 * view_depth(surface.position - frame.camera.eye) / vec2(frame.output_size);
    vec3 slide = view / dot(view, surface.normal);
    vec3 across = (frame.camera.right - slide * dot(frame.camera.right, surface.normal)) * step_.x;
    vec3 down = (frame.camera.down - slide * dot(frame.camera.down, surface.normal)) * step_.y;
    return mat3(across, down, mat2x3(across, down) * (0.5 - fract((point + 0.5) * scale)));
}

// The same in a quad's (a, b).
struct Footprint {
    vec2 centre;
    mat2 sides;
};

Footprint footprint_on(gpu_hit hit, Surface surface, ivec2 pixel) {
    mat3 spot = pixel_on(surface, pixel);
    vec3 across = spot[0], down = spot[1], local = surface.position - vec3(hit_cell(hit)) + spot[2];
    uint face = hit_quad(hit);
    Footprint footprint = Footprint(face_point(local, face), mat2(face_point(across, face), face_point(down, face)));
    if (entry_kind(hit.entry) == KIND_QUADS) {
        mat2x3 axes = mat2x3(Quads(frame.shapes).at[surface.quad].a.xyz, Quads(frame.shapes).at[surface.quad].b.xyz);
        footprint =
            Footprint(quad_point(surface.quad, local - shape_shift(hit.extra)), mat2(across * axes, down * axes));
    }
    return footprint;
}

// Replaces the surface's texel by the mean of the part of the pixel that the quad covers. Returns whether that is all.
bool prefilter_texel(gpu_hit hit, ivec2 pixel, inout Surface surface) {
    uint kind = entry_kind(hit.entry), flags = Quads(frame.shapes).at[surface.quad].flags;
    bool fluid = kind == KIND_FLUID;
    // What glows is found texel by texel.
    if (on_mesh(hit) || surface.overlaid || surface.flowing || surface.uv_footprint == 0 ||
        (flags & QUAD_TRIANGLE) != 0u)
        return false;
    Footprint footprint = footprint_on(hit, surface, pixel);
    gpu_bitmap map = quad_map(surface.quad, MAP_COLOR);
    MipLevel level = find_level(map, nearest_level(map, surface.uv_footprint));
    vec4 matrix = fluid ? vec4(0, 1, 1, 0) : Quads(frame.shapes).at[surface.quad].uv_matrix;
    vec2 origin = fluid ? vec2(0) : Quads(frame.shapes).at[surface.quad].uv_origin;
    float least_alpha = (flags & (QUAD_CUTOUT | QUAD_TRANSLUCENT)) != 0u ? 0.5 : 0;
    // The wind has moved the texture under this sample by as much.
    vec2 sway = vec2(0);
    if ((flags & (QUAD_SWAYS | QUAD_ROOTED)) != 0u && frame.env.wind != 0) {
        vec3 local = surface.position - vec3(hit_cell(hit));
        if (kind == KIND_QUADS) {
            local -= shape_shift(hit.extra);
            sway = swayed_quad_point(vec2(0), local, surface.quad, flags, hit_cell(hit));
        } else {
            sway = swayed_face_point(local, hit_quad(hit), flags, hit_cell(hit)) - face_point(local, hit_quad(hit));
        }
    }
    vec4 sum = vec4(0);
    [[dont_unroll]] for (uint i = 0u; i < PIXEL_TAPS; i++) {
        vec2 ab = footprint.centre + footprint.sides * pixel_tap(i);
        vec4 texel = fetch_texel(map, level, origin + mat2(matrix) * (ab + sway));
        // Squares stand in for linear light.
        sum += vec4(texel.rgb * texel.rgb, 1) * float(ab == clamp(ab, 0, 1) && texel.a >= least_alpha);
    }
    if (sum.w > 0)
        surface.texel = sqrt(sum.rgb / sum.w);
    return sum.w >= PIXEL_TAPS;
}

#endif
