// Low-discrepancy samples: Owen-scrambled Sobol points in pairs, shuffled apart for each pair (Burley, 2020).
// Pixels take consecutive runs of one sequence in Morton order, so that neighbours' errors cancel (Ahmed and Wonka,
// 2020), which is what a denoiser wants.
#ifndef SAMPLER_GLSL
#define SAMPLER_GLSL
#include "lib/frame.glsl"

uint sampler_index, sampler_seed, sampler_noise;

uint spread_bits(uint x) {
    x = (x | x << 8) & 0x00ff00ffu;
    x = (x | x << 4) & 0x0f0f0f0fu;
    x = (x | x << 2) & 0x33333333u;
    return (x | x << 1) & 0x55555555u;
}

void start_sampler(ivec2 pixel, uint index) {
    pixel += ivec2(frame.tile_corner);
    uint bits = frame.sample_bits, morton = spread_bits(pixel.x & 511) | spread_bits(pixel.y & 511) << 1;
    sampler_index = bitfieldReverse(morton << bits | index & (1u << bits) - 1u);
    sampler_seed = hash(hash(hash(frame.seed) + (index >> bits)) + uint(pixel.x >> 9 | pixel.y >> 9 << 8));
    sampler_noise = hash(sampler_seed ^ hash(sampler_index));
}

// Gives a later stage of a path numbers of its own from `random`.
void fork_sampler(uint stage) {
    sampler_noise = hash(sampler_noise + stage);
}

// A random permutation in which each bit depends only on those below it.
uint permute(uint x, uint seed) {
    x ^= x * 0x6b43a9b6u;
    x = (x + seed) * (seed >> 15 | 1u);
    x ^= x * 0x1d8e4e26u;
    return x ^ x * 0x9e3779b4u;
}

// `dimension` names the use, which keeps a use's samples stratified whatever else a path draws.
vec2 sample_pair(uint dimension) {
    uint seed = hash(sampler_seed + dimension * 0x9e3779b9u);
    uint x = bitfieldReverse(permute(sampler_index, seed)), y = x;
    // Sobol's second matrix is Pascal's triangle modulo 2.
    y ^= y >> 1 & 0x55555555u;
    y ^= y >> 2 & 0x33333333u;
    y ^= y >> 4 & 0x0f0f0f0fu;
    y ^= y >> 8 & 0x00ff00ffu;
    y ^= y >> 16;
    return vec2(to_unit(bitfieldReverse(permute(x, hash(seed + 1u)))),
                to_unit(bitfieldReverse(permute(y, hash(seed + 2u)))));
}

// For choices that gain little from being stratified.
float random() {
    sampler_noise += 0x9e3779b9u;
    return to_unit(hash(sampler_noise));
}

// Its columns are two tangents and the unit vector `normal`.
mat3 basis_around(vec3 normal) {
    vec3 tangent = normalize(abs(normal.y) < 0.9 ? vec3(normal.z, 0, -normal.x) : vec3(0, -normal.z, normal.y));
    return mat3(tangent, cross(normal, tangent), normal);
}

// Uniform in the cap around +Z whose cosine goes down to 1 - `depth`.
vec3 sample_cap(float depth, vec2 u) {
    float drop = depth * u.x, radius = sqrt(max(drop * (2 - drop), 0));
    return vec3(radius * cos(2 * PI * u.y), radius * sin(2 * PI * u.y), 1 - drop);
}

// Around +Z, with density z / PI.
vec3 sample_cosine(vec2 u) {
    return vec3(sqrt(u.x) * vec2(cos(2 * PI * u.y), sin(2 * PI * u.y)), sqrt(1 - u.x));
}

#endif
