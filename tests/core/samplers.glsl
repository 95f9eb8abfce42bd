#version 460
#extension GL_GOOGLE_include_directive : require
// Stands in for the view program in test_samplers.c. Each row is one case: a sampler with its settings.
// Column c is the c-th of 32 bins of directions, 8 bands of height by 4 quadrants. It gets the share of the samples
// that fall in it, the integral of the sampler's density over it, and what the samples' weights add to the albedo.
#include "lib/bsdf.glsl"
#include "lib/lights.glsl"
#include "lib/pixels.glsl"

const uint SAMPLES = 16384u, BSDF_CASES = 24u;

int bin_of(vec3 direction) {
    return clamp(int((direction.z + 1) * 4), 0, 7) * 4 + int(direction.x < 0) + 2 * int(direction.y < 0);
}

void process_pixel(ivec2 pixel, uint index) {
    uint row = uint(pixel.y);
    float cosine = 0.15 + 0.4 * float(row % 3u), roughness = 0.2 + 0.8 * float(row / 3u % 2u);
    uint kind = row / 6u; // Metal, plastic, a leaf, and a waxy leaf.
    vec3 view = vec3(sqrt(1 - cosine * cosine) * vec2(0.6, 0.8), cosine);
    Bsdf bsdf =
        make_bsdf(view, vec3(kind > 0u), vec3(kind == 0u ? 1 : 0.04 * float(kind & 1u)), roughness, float(kind >> 1));
    vec3 low = vec3(float(row % 3u) - 1.4, float(row % 2u) * 0.7 - 0.5, 0.3), size = vec3(1, 0.6, 0.8);
    LightBox box = LightBox(low, low + size, size.yzx * size.zxy * max(max(low, -low - size), 0));

    vec3 sums = vec3(0);
    for (uint i = 0u; i < SAMPLES; i++) {
        start_sampler(ivec2(i & 127u, i >> 7), 0u);
        vec2 u = sample_pair(1u);
        float height = (float(pixel.x / 4) + u.x) / 4 - 1;
        vec2 around = vec2(cos(u.y * PI / 2), sin(u.y * PI / 2)) * (1 - 2 * vec2(pixel.x & 1, pixel.x >> 1 & 1));
        vec3 probe = vec3(around * sqrt(max(1 - height * height, 0)), height), direction;
        vec4 drawn;
        bool glossy;
        if (row < BSDF_CASES) {
            drawn = sample_bsdf(bsdf, sample_pair(2u).x, u, direction, glossy);
            sums.y += diffuse_lobe(bsdf, probe).w + gloss_lobe(bsdf, probe).w;
        } else {
            drawn = sample_light_box(box, u);
            direction = drawn.xyz;
            drawn.x = light_box_density(box, direction); // So that the weight is 1 if the two agree.
            sums.y += light_box_density(box, probe);
        }
        if (drawn.w > 0 && bin_of(direction) == pixel.x)
            sums += vec3(1, 0, drawn.x / drawn.w);
    }
    ColorsOut(push.target).at[index] = vec4(sums * vec3(1, 4 * PI / 32, 1) / SAMPLES, 1);
}
