#version 460
#extension GL_GOOGLE_include_directive : require
// Fills the haze grid from a frame's haze rays, and from the last frame's grid in `push.other`.
#include "lib/guide.glsl"
#include "lib/haze.glsl"
#include "lib/pixels.glsl"

void process_pixel(ivec2 cell, uint index) {
    float depth = unpack_haze_sample(Uvec4s(frame.haze_rays).at[2u * index + 1u]).depth, level = haze_level(depth);
    vec4 sum = vec4(0);
    for (int i = 0; i < 9 && depth > 0; i++) {
        ivec2 tap = clamp(cell + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(frame.haze_size) - 1);
        HazeSample other = unpack_haze_sample(Uvec4s(frame.haze_rays).at[2u * pixel_index(tap, frame.haze_size) + 1u]);
        sum += vec4(other.light, 1) * float(other.depth > 0) * haze_likeness(level, haze_level(other.depth));
    }
    if (depth > 0 && has_flag(FRAME_LIGHT_HISTORY)) {
        vec2 middle = (vec2(cell) + 0.5) * float(1u << frame.haze_shift) - 0.5;
        vec3 offset = view_vector(frame.camera, middle, frame.size) * depth;
        vec3 from_before = offset + frame.camera.eye - frame.previous.eye;
        vec2 before = project(frame.previous, from_before, frame.size);
        if (inside(ivec2(floor(before + 0.5)), frame.size)) {
            HazeCell past = haze_at(push.other, before, haze_level(dot(frame.previous.row_w, from_before)));
            sum += vec4(past.light, 1) * past.weight;
        }
    }
    Uvec2sOut(push.target).at[index] =
        pack_haze_cell(HazeCell(sum.rgb / max(sum.w, 1e-9), level, min(sum.w, MOST_HAZE_WEIGHT)));
}
