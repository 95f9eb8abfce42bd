#version 460
#extension GL_GOOGLE_include_directive : require
// The shadows on the unseen ground of a transparent still: the share of the sun's and the sky's light that it loses.
// Where nothing is in the way that is exactly 0, however few the samples.
#include "lib/trace.glsl"

#include "lib/camera.glsl"
#include "lib/matte.glsl"
#include "lib/pixels.glsl"

const uint SUN_RAYS = 3u, SKY_RAYS = 9u;
const float SKY_REACH = 10;    // Blocks. The sky's shadow fades out by then, or it would run off the picture.
const float LAYER_SHARE = 0.8; // Of the light, that a surface of water or glass passes.

// The index-th of `count` points of a lattice that is shifted by `u`.
vec2 lattice_point(vec2 u, uint index, uint count) {
    return fract(u + float(index) * vec2(1 / float(count), 0.618034));
}

void process_pixel(ivec2 pixel, uint index) {
    vec4 matte = ColorsOut(frame.matte).at[index];
    if (matte.z <= 0)
        return;
    ColorsOut(frame.matte).at[index].z = 0;
    start_sampler(pixel, push.index);
    vec3 origin, direction = camera_ray(pixel, origin);
    float distance = (frame.shadow_level - origin.y) / direction.y;
    if (direction.y >= 0 || distance < 0 || distance > MAX_DISTANCE)
        return;
    origin += direction * distance + vec3(0, 0.002, 0);

    float sun = luminance(sky_entry(SKY_LIGHT)) * max(frame.env.light.y, 0);
    float sun_share = sun / max(sun + PI * luminance(sky_entry(SKY_AMBIENT)), 1e-12);
    float lost = 0, passed = 1, t_min = 0;
    [[dont_unroll]] for (uint ray = sun > 0 ? 0u : SUN_RAYS; ray < SUN_RAYS + SKY_RAYS;) {
        bool to_sun = ray < SUN_RAYS;
        vec2 u = lattice_point(sample_pair(0xfffeu), ray, to_sun ? SUN_RAYS : SKY_RAYS);
        direction = to_sun ? basis_around(frame.env.light) * sample_cap(frame.env.light_cap_depth, u)
                           : sample_cosine(u).xzy;
        Hit hit = trace(origin, direction, t_min, to_sun ? MAX_DISTANCE : SKY_REACH, false);
        float kept = missed(hit) ? 1 : lets_light_through(hit) ? LAYER_SHARE : 0;
        lost += passed * (1 - kept) *
                (to_sun ? sun_share / SUN_RAYS : (1 - sun_share) / SKY_RAYS * smoothstep(0, 1, 1 - hit.t / SKY_REACH));
        passed *= kept;
        t_min = just_after(hit.t);
        if (missed(hit) || passed < 0.1) {
            ray++;
            passed = 1;
            t_min = 0;
        }
    }
    ColorsOut(frame.matte).at[index].y = matte.y + matte.z * lost;
}
