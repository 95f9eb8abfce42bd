#version 460
#extension GL_GOOGLE_include_directive : require
// The distance that the host draws its entities against: at full size, without jitter, and to the first opaque
// surface along the unbent ray, so that fish show through water.
//
// Most pixels need no ray, since the four traced pixels around them show one plane. The rest start theirs a little in
// front of the nearest of the four.
#include "lib/trace.glsl"

#include "lib/guide.glsl"
#include "lib/image.glsl"
#include "lib/pixels.glsl"

const float FLATNESS = 2e-4; // How far off a plane its pixels may seem, for each block of depth.

// Returns false if a ray must be traced from `depth` on.
bool read_depth(ivec2 pixel, vec3 view, out float depth) {
    depth = 0;
    if (has_flag(FRAME_STILL) || !has_flag(FRAME_PATHS))
        return false;
    ivec2 low = FLOOR_TO_INT(rescale(pixel, frame.output_size, frame.size) - frame.jitter);
    uvec2 first = Uvec2s(frame.guide).at[pixel_index(clamp(low, ivec2(0), ivec2(frame.size) - 1), frame.size)];
    vec3 plane = unpack_guide(first).plane;
    float nearest = SKY_DEPTH, farthest = 0, lowest = 1e30, highest = -1e30;
    bool layered = false, one_normal = true;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 tap = clamp(low + ivec2(i & 1, i >> 1), ivec2(0), ivec2(frame.size) - 1);
        uvec2 bits = Uvec2s(frame.guide).at[pixel_index(tap, frame.size)];
        float seen = guide_depth(bits.x);
        float level = dot(view_vector(frame.camera, vec2(tap) + frame.jitter, frame.size), plane) * seen;
        nearest = min(nearest, seen);
        farthest = max(farthest, seen);
        lowest = min(lowest, level);
        highest = max(highest, level);
        layered = layered || (bits.x & GUIDE_LAYERED) != 0u;
        one_normal = one_normal && ((bits.y ^ first.y) & 0xffffu) == 0u;
    }
    if (layered || !inside(low, frame.size - 1u))
        return false;
    if (nearest == SKY_DEPTH)
        return true;
    depth = (lowest + highest) / 2 / dot(view, plane);
    if (one_normal && highest - lowest <= FLATNESS * nearest && depth > 0.99 * nearest && depth < 1.01 * farthest)
        return true;
    depth = max(0.95 * nearest - 0.5, 0);
    return false;
}

void process_pixel(ivec2 pixel, uint index) {
    vec3 view = view_vector(frame.camera, vec2(pixel), frame.output_size);
    float t;
    bool known = read_depth(pixel, view, t);
    t *= length(view);
    [[dont_unroll]] for (int layer = 0; !known; layer++) {
        Hit hit = trace_view(frame.camera.eye, normalize(view), t);
        known = missed(hit) || !lets_light_through(hit) || layer == MAX_LAYERS;
        t = missed(hit) ? 0 : known ? hit.t : just_after(hit.t);
    }
    FloatsOut(push.target).at[index] = t;
}
