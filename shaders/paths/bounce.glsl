#version 460
#extension GL_GOOGLE_include_directive : require
// Traces a path on through water and glass to the next surface that scatters it, and adds the light that it finds.
#include "lib/trace.glsl"

#include "lib/clouds.glsl"
#include "lib/lights.glsl"
#include "lib/material.glsl"
#include "lib/sky_image.glsl"
#include "paths/boundary.glsl"
#include "paths/cache.glsl"

vec3 sky_found(Path path, uint slot) {
    if (frame.env.kind == SKY_IMAGE) {
        vec2 place = sky_image_place(path.direction);
        float density = load_draw(slot).density;
        return sky_image_light(place) * (density > 0 ? mis_weight(density, sky_image_density(place)) : 1);
    }
    vec3 radiance = sky_air(path.direction);
    if (in_light_disc(path.direction)) {
        float density = load_draw(slot).density, solid_angle = light_solid_angle();
        radiance += sky_entry(SKY_LIGHT) * cloud_light(path.origin) / solid_angle *
                    (density > 0 ? mis_weight(density, 1 / solid_angle) : 1);
    }
    return radiance * find_limit(path, radiance);
}

vec3 emission_found(Path path, uint slot, Hit hit, vec3 emission) {
    // A glowing mesh is found by paths alone, so its light must not be limited.
    if (on_mesh(hit.what))
        return emission;
    if (bounces_of(path) == 0u)
        return emission_in_view(hit.what, emission);
    Draw draw = load_draw(slot);
    if (draw.density > 0)
        emission *= mis_weight(draw.density, light_density(hit.what, path.origin, path.direction, draw.light_total));
    return emission * find_limit(path, emission);
}

void main() {
    uint slot;
    if (!dequeue(slot))
        return;
    uvec4 ray = PLANE(PLANE_RAY, slot);
    vec3 origin = packed_origin(ray), direction = packed_direction(ray);
    float t_min = 0;
    [[dont_unroll]] for (uint layer = 0u; layer < 2 * MAX_LAYERS; layer++) {
        Hit hit = trace(origin, direction, t_min, MAX_DISTANCE, false);
        Path path = load_state(slot, origin, direction);
        path.throughput *= transmittance(path.medium, hit.t - t_min);
        if (is_moving(hit))
            SUMS_FLAGS(slot) |= SUMS_MOVED;

        vec3 found = vec3(0);
        bool translucent = !missed(hit) && lets_light_through(hit);
        if (missed(hit)) {
            found = bounces_of(path) > 0u ? sky_found(path, slot) : vec3(0);
        } else if (translucent || may_glow(hit.what)) {
            Surface surface = locate(hit, origin, direction, path.width + path.spread * hit.t);
            found = emission_at(hit.what, surface);
            if (max3(found) > 0)
                add_light(slot, path, emission_found(path, slot, hit, found));
            found = vec3(0);
            if (translucent) {
                resume_sampler(slot, 64u + layer);
                Crossing crossing = crossing_at(path, hit, surface);
                float chance = random(), film = crossing.boundary.film;
                if (chance >= film) {
                    t_min = take_crossing(path, hit, surface, crossing, chance < mix(crossing.mirrored, 1, film));
                    if (t_min == 0)
                        PLANE(PLANE_HIT, slot).x = 0u; // No light is sampled by way of a mirror.
                    store_state(slot, path);
                    origin = path.origin;
                    direction = path.direction;
                    continue;
                }
                path.flags |= PATH_ON_FILM;
            }
        }

        bool goes_on = missed(hit) ? bounces_of(path) == 0u : bounces_of(path) <= frame.bounces;
        if (goes_on && !missed(hit) && !translucent)
            goes_on = !end_in_cache(slot, path, hit, found);
        if (max3(found) > 0)
            add_light(slot, path, found);
        if (goes_on) {
            store_arrival(slot, path, hit);
            enqueue(QUEUE_SHADE, push.round + 1u, slot);
        }
        return;
    }
}
