#version 460
#extension GL_GOOGLE_include_directive : require
// The path tracer's first stage: the view ray, as far as the first opaque surface.
#include "lib/trace.glsl"

#include "lib/material.glsl"
#include "lib/pixels.glsl"
#include "paths/boundary.glsl"
#include "paths/sums.glsl"
#include "paths/view_ray.glsl"

// Samples are averaged across the pixel anyway, so a narrower cone keeps textures sharp.
const float AVERAGED_CONE = 0.4;

Path new_path(vec3 origin, vec3 direction) {
    float cone = has_flag(FRAME_STILL) && frame.sample_bits < 2u ? 1 : AVERAGED_CONE;
    return Path(origin, direction, vec3(1), frame.medium, frame.pixel_width * cone,
                frame.camera.pixel_angle * cone, 0u);
}

// Its throughput is that of the light which comes back, over the weight that it was picked by.
void start_reflection(uint slot, Path path, Hit hit, Surface surface, Crossing crossing, float share, bool bent) {
    path.throughput /= max3(path.throughput);
    path.flags = PATH_SPECULAR;
    if (random() * share < crossing.boundary.film) {
        path.flags |= PATH_ON_FILM;
        store_arrival(slot, path, hit);
    } else {
        bool glitters = has_effect(EFFECT_GLITTER) && surface.kind == SURFACE_WATER && surface.normal.y > 0.9 &&
                        path.medium == AIR && !bent;
        path.flags |= glitters ? PATH_GLITTERS : 0u;
        redirect(path, hit, surface, crossing.reflected);
        store_departure(slot, path, Draw(0, 0));
    }
}

void queue_reflection(uint slot, float total) {
    Path path = load_state(slot, vec3(0), vec3(0));
    path.throughput *= total;
    store_state(slot, path);
    store_sums(slot, Sums(vec3(0), vec3(0), 0u));
    clear_shadow_ray(PLANE_SKY_RAY, slot);
    clear_shadow_ray(PLANE_LOCAL_RAY, slot);
    bool arrived = (path.flags & PATH_ON_FILM) != 0u;
    if (arrived)
        enqueue(QUEUE_SHADE, 1u, slot);
    else
        enqueue(QUEUE_BOUNCE, 0u, slot);
}

// Returns as take_crossing does.
float pass_layer(uint slot, inout Path path, Hit hit, float t_min) {
    Surface surface = locate(hit, path.origin, path.direction, path.width + path.spread * hit.t);
    add_foam(hit.what, surface, path.width + path.spread * hit.t);
    Crossing crossing = crossing_at(path, hit, surface);
    vec3 emission = emission_in_view(hit.what, emission_at(hit.what, surface)), albedo = surface_albedo(surface);
    ViewRay view = NEW_VIEW_RAY;
    if ((path.flags & PATH_LAYERED) != 0u)
        view = load_view_ray(slot);
    pass_stretch(view, path, path.origin + path.direction * t_min, hit.t - t_min, false, sample_pair(1u).x);
    // Total internal reflection is no part of what comes back: the view ray follows that itself.
    bool trapped = crossing.mirrored >= 1;
    float film = crossing.boundary.film, share = trapped ? film : mix(crossing.mirrored, 1, film);
    view.emitted += path.throughput * emission;
    view.specular_albedo += path.throughput * (share - film + film * albedo);
    view.layer_normal = surface.normal;
    float weight = share * max3(path.throughput);
    view.reflection_total += weight;
    if (weight > random() * view.reflection_total) {
        view.reflection_distance = view.distance;
        start_reflection(reflection_slot(slot), path, hit, surface, crossing, share, view.bent);
    }
    view.bent = view.bent || crossing.bent;
    store_view_ray(slot, view);
    path.throughput *= 1 - share;
    path.flags |= PATH_LAYERED;
    return take_crossing(path, hit, surface, crossing, trapped);
}

void process_pixel(ivec2 pixel, uint index) {
    if (has_converged(index))
        return;
    uint slot = pixel_slot(pixel);
    if (has_flag(FRAME_STILL))
        start_sampler(pixel, push.index);
    vec3 origin, direction = camera_ray(pixel, origin);
    float t_min = 0;
    bool seeks_rain = false; // A last ray goes up from the surface.
    [[dont_unroll]] for (uint layer = 0u;; layer++) {
        Hit hit = trace_masked(origin, direction, t_min, MAX_DISTANCE, seeks_rain,
                               seeks_rain ? SEEN_BY_LIGHT : SEEN_BY_EYE);
        if (seeks_rain) {
            if (missed(hit))
                PLANE(PLANE_STATE, slot).z |= PATH_WET << 16;
            return;
        }
        Path path = new_path(origin, direction);
        if (layer > 0u)
            path = load_state(slot, origin, direction);
        if (!missed(hit) && lets_light_through(hit) && layer < 2 * MAX_LAYERS) {
            resume_sampler(slot, layer + 1u);
            t_min = pass_layer(slot, path, hit, t_min);
            store_state(slot, path);
            origin = path.origin;
            direction = path.direction;
            continue;
        }

        path.throughput *= float(layer < 2 * MAX_LAYERS);
        path.origin += missed(hit) ? direction * t_min : vec3(0);
        store_arrival(slot, path, hit);
        WORD(WORDS_STRETCH, slot) = floatBitsToUint(hit.t - t_min);
        float reflection_total = layer > 0u ? load_view_ray(slot).reflection_total : 0;
        if (reflection_total > 0)
            queue_reflection(reflection_slot(slot), reflection_total);
        if (frame.env.rain <= 0 || missed(hit) || path.medium != AIR)
            return;
        seeks_rain = true;
        origin += direction * max(hit.t - 0.01, 0);
        direction = vec3(0, 1, 0);
        t_min = 0;
    }
}
