// The radiance cache of real-time frames: the light that each block face sends back, without its own glow.
//
// A scattered path ends at a face that the cache knows. At one that it does not know, and now and then at one that it
// does, the path goes on as in a still, and what it finds becomes a sample of that face. So an empty cache gives a
// right picture at a still's cost, and samples that end in the cache themselves add bounce upon bounce.
//
// A tag is the block's place, and the rest of the key picks the set, so no two faces ever share an entry and no light
// can pass a wall. Near the camera a face is four entries, since a thin wall may stand across its middle.
//
// Sums change only after a band's paths have ended, and in whole numbers, so their order does not matter.
#ifndef CACHE_GLSL
#define CACHE_GLSL
#include "paths/sums.glsl"

const float CACHE_REACH = 500;  // Blocks from the eye. Tags repeat after twice as many.
const float QUARTERS_REACH = 16;
const uint CACHED_QUADS = 56u;  // Of one shape, so that its keys fit the smallest cache's sets.
const float LEAST_CACHED_SPREAD = 0.15; // A sharper reflection would show the faces' even colours.
const float SAMPLE_WEIGHT = 64; // In the fixed point of an entry's weight.
const float BRIGHTEST_SAMPLE = 1 << 21; // In that of its sums, which hold 2,048 such samples.
const float CROWDED_WIDTH = 0.004; // Of a pixel's cone, in blocks.

uint cache_tag(ivec3 cell) {
    uvec3 at = uvec3(cell + ivec3(frame.env.origin));
    return at.x & 2047u | (at.z & 2047u) << 11 | at.y << 22;
}

vec3 tagged_position(uint tag) {
    ivec3 eye = ivec3(frame.camera.eye), from_eye = ivec3(tag, tag >> 22, tag >> 11) - ivec3(frame.env.origin) - eye;
    return vec3(eye + ((from_eye << ivec3(21, 22, 21)) >> ivec3(21, 22, 21))) + 0.5;
}

// An entry with many samples needs few more.
float training_chance(float samples) {
    return max(1 / square(1 + samples / 2), 1.0 / 128);
}

// Returns true, with the light, if the path ends here. Otherwise it may have become a sample.
bool end_in_cache(uint slot, inout Path path, Hit hit, inout vec3 found) {
    vec3 position = path.origin + path.direction * hit.t;
    ivec3 cell = hit_cell(hit.what);
    float reach = max3(abs(vec3(cell) - frame.camera.eye));
    uint quad = hit_quad(hit.what);
    if (frame.cache_sets == 0u || path.spread < LEAST_CACHED_SPREAD || bounces_of(path) == 0u || on_mesh(hit.what) ||
        on_far(hit.what) || reach > CACHE_REACH || quad >= CACHED_QUADS)
        return false;

    uvec3 upper = uvec3(greaterThan(position - vec3(cell), vec3(0.5)));
    bool split = reach < QUARTERS_REACH && entry_kind(hit.what.entry) == KIND_OPAQUE;
    uint part = split ? 1u + (upper.x | upper.y << 1 | upper.z << 2) : 0u;
    uint tag = cache_tag(cell), side = uint((hit.what.entry & HIT_BACK) != 0u);
    uint first = (hash(tag) + (quad * 2u + side) * 9u + part & frame.cache_sets - 1u) * CACHE_WAYS;
    uvec4 tags = Uvec4sOut(frame.cache_tags).at[first / CACHE_WAYS], sums = uvec4(0);
    uint way = tags.x == tag ? 0u : tags.y == tag ? 1u : tags.z == tag ? 2u : tags.w == tag ? 3u : CACHE_WAYS;
    if (way < CACHE_WAYS)
        sums = Uvec4s(frame.cache_sums).at[first + way];

    // Throughput is divided out of a sample, so it must have some of every colour.
    bool may_train = bounces_of(path) == 1u && !is_reflection(slot) && min3(path.throughput) > 1e-4;
    float samples = float(sums.w) / SAMPLE_WEIGHT;
    uint key = hash(floatBitsToUint(hit.t) + hash(slot + push.index * 0x9e3779b9u));
    // Where pixels are tiny, so many paths meet one face that its sums could overflow.
    float crowding = clamp(square(path.width / CROWDED_WIDTH), 1.0 / 64, 1);
    bool trains = may_train && to_unit(key) < (sums.w > 0u ? training_chance(samples) : crowding);
    if (sums.w > 0u && !trains) {
        found = vec3(sums.rgb) / (samples * frame.cache_scale);
        return true;
    }
    if (!trains)
        return false;
    // Of the paths that want one free entry, the highest tag gets it.
    if (sums.w == 0u) {
        for (way = 0u; way < CACHE_WAYS && Uvec4s(frame.cache_sums).at[first + way].w > 0u;)
            way++;
        if (way == CACHE_WAYS)
            return false;
        atomicMax(WordsOut(frame.cache_tags).at[first + way], tag);
    }
    path.flags |= PATH_TRAINS;
    PIXEL_PLANE(PIXEL_TRAINING, slot).w = first + way;
    PIXEL_PLANE(PIXEL_TRAINING + 1u, slot).w = tag;
    return false;
}

// Notes what the path had gathered before it reached the face.
void start_training(uint slot, Path path, inout Sums sums) {
    PIXEL_PLANE(PIXEL_TRAINING, slot).xyz = floatBitsToUint(sums.diffuse + sums.specular);
    PIXEL_PLANE(PIXEL_TRAINING + 1u, slot).xyz = floatBitsToUint(path.throughput);
    sums.flags |= SUMS_TRAINING;
}

void finish_training(uint slot, Sums sums, float dither) {
    uvec4 before = PIXEL_PLANE(PIXEL_TRAINING, slot), throughput = PIXEL_PLANE(PIXEL_TRAINING + 1u, slot);
    uint entry = before.w, tag = throughput.w;
    if (Words(frame.cache_tags).at[entry] != tag)
        return;
    vec3 radiance = (sums.diffuse + sums.specular - uintBitsToFloat(before.xyz)) / uintBitsToFloat(throughput.xyz);
    uvec4 sample_ = uvec4(min(finite(radiance) * frame.cache_scale + dither, BRIGHTEST_SAMPLE), SAMPLE_WEIGHT);
    for (uint i = 0u; i < 4u; i++)
        atomicAdd(WordsOut(frame.cache_sums).at[entry * 4u + i], sample_[i]);
}

#endif
