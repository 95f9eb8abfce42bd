#version 460
#extension GL_GOOGLE_include_directive : require
// Traces the shadow rays of a queue, and weakens the light of each by what is in its way.
#include "lib/connect.glsl"

#include "lib/haze.glsl"
#include "lib/lights.glsl"
#include "lib/material.glsl"
#include "paths/seen.glsl"
#include "paths/sums.glsl"

const float GLOW_REACH = 64; // Of a ray in the Nether's haze, which takes the light of whatever it hits.

// A haze ray has its two words side by side.
#define RECORD(word) Uvec4sOut(hazy ? frame.haze_rays : frame.path_planes).at[first + (word) * stride]

// The factor that caustics put on the ray's light. It waits in memory, since a ray query leaves no register for it.
#define SKY_RAY_SLOT (first - slot_index(PLANE_SKY_RAY, 0u))
#define FOCUSED WORD(WORDS_STRETCH, SKY_RAY_SLOT)

bool is_first_sun_ray() {
    return push.queue == QUEUE_SKY && push.round == 1u && has_effect(EFFECT_CAUSTICS);
}

void main() {
    bool hazy = push.queue == QUEUE_HAZE;
    uint slot;
    if (!dequeue(slot))
        return;
    uint first = hazy ? 2u * slot : slot_index(push.queue == QUEUE_SKY ? PLANE_SKY_RAY : PLANE_LOCAL_RAY, slot);
    uint stride = hazy ? 1u : slot_index(1u, 0u), target = floatBitsToUint(MAX_DISTANCE), medium;
    bool seeks_glow = hazy && frame.env.kind == SKY_NETHER;
    if (hazy) {
        medium = unpack_haze_sample(RECORD(1u)).medium;
    } else {
        target = RECORD(1u).w;
        medium = WORD(WORDS_MEDIUM, slot);
    }

    bool to_block = seeks_glow || (target & TARGET_BLOCK) != 0u, open = true;
    Connection connection = start_connection(medium, to_block);
    float t_max = seeks_glow ? GLOW_REACH : target_distance(target);
    if (is_first_sun_ray())
        FOCUSED = floatBitsToUint(1.0);
    Hit hit;
    [[dont_unroll]] while (open) {
        // Read anew for each stretch, or compilers would keep all that follows from it in registers throughout.
        uvec4 ray = RECORD(0u);
        vec3 origin = packed_origin(ray), direction = packed_direction(ray);
        hit = trace(origin, direction, connection.t_min, t_max, !connection.ordered);
        bool arrived = to_block && !missed(hit) && !on_mesh(hit.what) &&
                       (seeks_glow || block_target(hit.what.entry, light_of(hit.what).cell, origin) == target);
        open = advance(connection, hit, arrived);
        if (arrived || (open && connection.crossing)) {
            Surface surface = locate(hit, origin, direction, 0);
            if (arrived) {
                connection.passed *= emission_at(hit.what, surface);
            } else {
                if (is_first_sun_ray() && medium_kind(connection.medium) == SURFACE_WATER)
                    FOCUSED = floatBitsToUint(focusing(connection.medium, surface, direction, hit.t));
                cross_layer(connection, hit, surface, direction);
            }
        } else if (to_block && missed(hit)) {
            connection.passed = vec3(0);
        }
    }

    if (hazy) {
        // The glow of water has its own colour already.
        vec3 found = connection.passed / max(max3(connection.passed), 1);
        HazeSample haze = unpack_haze_sample(RECORD(1u));
        RECORD(1u).x = pack_rgbe(haze.light * (haze.medium == AIR ? found : vec3(max3(found))));
        return;
    }
    uvec3 light = uvec3(0);
    if (max3(connection.passed) > 0) {
        light = RECORD(1u).xyz;
        float focused = is_first_sun_ray() ? uintBitsToFloat(FOCUSED) : 1;
        if (focused != 1 && !is_reflection(SKY_RAY_SLOT))
            follow_sunlight(SKY_RAY_SLOT, first_color(light), sky_entry(SKY_AMBIENT), focused);
        connection.passed *= focused;
        light = pack_color_pair(first_color(light) * connection.passed, second_color(light) * connection.passed);
    }
    RECORD(1u) = uvec4(light, is_moving(hit) ? SUMS_MOVED : 0u);
}
