#version 460
#extension GL_GOOGLE_include_directive : require
// The path tracer, for real-time frames and for stills.
//
// The view ray is followed through water and glass without any chance, to the first opaque surface: that is what the
// denoiser works on. One path goes on from there. A second starts at one of the translucent surfaces on the way, with
// what that surface sends back.
//
// Once a path has been scattered it goes through water and glass unbent, with their Fresnel loss and absorption.
// Shadow rays can then agree with it exactly. For level water and flat glass the energy is right; caustics are lost.
#include "lib/connect.glsl"

#include "lib/bsdf.glsl"
#include "lib/lamps.glsl"
#include "lib/lights.glsl"
#include "lib/material.glsl"
#include "lib/signal.glsl"
#include "lib/sky.glsl"

// When denoising, the most that a scattered path may find at once. Brighter finds are too rare to be averaged out.
const float BRIGHTEST_FIND = 2.5;
// Blocks of haze that lie in front of the sky, so that shafts show against it.
const float HAZE_BEFORE_SKY = 96;

struct Path {
    vec3 origin, direction;
    float t_min;
    vec3 throughput;
    uint medium;
    float width, spread; // Of the ray's cone: at its origin, and for each block.
    uint bounces;
    // How the direction was drawn, for multiple importance sampling. The density is 0 after a mirror.
    float density;
    vec3 vertex;
    float light_total;
};

Albedos albedos;
Guide guide;
vec3 diffuse_light, specular_light;

// Adds radiance that a path has found to one of the two noisy signals.
// A glowing mesh is `only_found` by paths, so its light must not be limited.
void add_light(bool specular, Path path, vec3 radiance, bool only_found) {
    if (has_flag(FRAME_DENOISE) && !only_found && path.bounces > 0u && frame.sky_kind != SKY_UNIFORM)
        radiance /= max(max3(radiance) / BRIGHTEST_FIND, 1);
    if (specular)
        specular_light += path.throughput * radiance;
    else
        diffuse_light += path.throughput * radiance;
}

#include "trace/boundary.glsl"
#include "trace/eye.glsl"
#include "trace/vertex.glsl"

vec3 sky_found(Path path) {
    if (path.bounces == 0u)
        return sky_in_view(path.origin, path.direction);
    vec3 radiance = sky_air(path.direction);
    if (in_light_disc(path.direction))
        radiance += sky_entry(SKY_LIGHT) / light_solid_angle() * (path.density > 0 ? mis_weight(path.density, 1 / light_solid_angle()) : 1);
    return radiance;
}

vec3 emission_found(Path path, Hit hit, vec3 emission) {
    if (path.bounces == 0u)
        return emission_in_view(hit.what, emission);
    if (max3(emission) <= 0 || path.density <= 0)
        return emission;
    return emission * mis_weight(path.density, light_density(hit.what, path.vertex, path.direction, path.light_total));
}

// Follows a path that has arrived at `hit`. As the `reflection`, it must come back from that translucent surface.
void follow(Path path, Hit hit, bool reflection, float wetness) {
    bool specular = reflection;
    for (uint step = 0u; step < frame.bounces + 2u * MAX_LAYERS; step++) {
        vec3 found = vec3(0);
        if (step > 0u) {
            hit = trace(path.origin, path.direction, path.t_min, MAX_DISTANCE, false);
            path.throughput *= transmittance(path.medium, hit.t - path.t_min);
        }
        Surface surface;
        Material material;
        bool last = path.bounces > frame.bounces, translucent = lets_light_through(hit);
        if (missed(hit)) {
            found = sky_found(path);
        } else if (!last || translucent || may_glow(hit.what)) {
            surface = locate(hit, path.origin, path.direction, path.width + path.spread * hit.t);
            material = material_at(hit.what, surface);
            found = step > 0u ? emission_found(path, hit, material.emission) : vec3(0);
        }
        add_light(specular, path, found, !missed(hit) && on_mesh(hit.what));
        if (missed(hit))
            return;

        if (translucent) {
            if (pass_boundary(path, hit, surface, reflection && step == 0u))
                continue;
            material = Material(surface_albedo(surface), vec3(0), 1, 0, 0, 1, surface.normal, vec3(0));
        }
        if (last)
            return;
        bool seen = step == 0u && !reflection;
        if (seen)
            make_wet(material, surface, wetness);
        if (!scatter(path, hit, surface, material, seen, reflection, specular))
            return;
    }
}

void accumulate(uint index, Signal signal) {
    float same = 1;
    if (push.index == 0u) {
        Uvec2sOut(frame.guide).at[index] = pack_guide(guide);
    } else {
        Guide first = unpack_guide(Uvec2sOut(frame.guide).at[index]);
        same = float(dot(first.plane, guide.plane) > 0.9 && abs(first.distance - guide.distance) < 0.5 + 0.05 * first.distance);
    }
    vec2 grey = signal_luminance(signal);
    vec4 values[SUMS_PER_PIXEL] = {
        vec4(diffuse_light, same),           vec4(specular_light, square(grey.y)), vec4(albedos.diffuse_albedo, grey.x * same),
        vec4(albedos.specular_albedo, square(grey.x) * same), vec4(albedos.emitted, albedos.roughness),   vec4(albedos.haze, luminance(albedos.haze) * signal.haze_light)};
    ColorsOut sums = ColorsOut(push.target);
    for (uint i = 0u; i < SUMS_PER_PIXEL; i++) {
        uint at = index * SUMS_PER_PIXEL + i;
        sums.at[at] = push.index == 0u ? values[i] : mix(sums.at[at], values[i], 1 / float(push.index + 1u));
    }
}

// One bad sample would spread through every filter and stay in every history.
vec3 finite(vec3 color) {
    return all(lessThan(floatBitsToUint(color) & 0x7fffffffu, uvec3(0x7f000000u))) ? max(color, 0) : vec3(0);
}

void store(uint index, float haze_light) {
    diffuse_light = finite(diffuse_light);
    specular_light = finite(specular_light);
    albedos = Albedos(finite(albedos.diffuse_albedo), finite(albedos.specular_albedo), albedos.roughness, finite(albedos.emitted), finite(albedos.haze));
    Signal signal = Signal(diffuse_light / usable_albedo(albedos.diffuse_albedo),
                           specular_light / usable_albedo(albedos.specular_albedo), haze_light, vec2(0));
    if (!has_flag(FRAME_STILL))
        Uvec2sOut(frame.guide).at[index] = pack_guide(guide);
    vec3 color = albedos.emitted + diffuse_light + specular_light + albedos.haze * haze_light;
    if (frame.noise_limit > 0) {
        float grey = luminance(color), count = float(push.index + 1u);
        vec2 means = mix(ColorsOut(frame.progress).at[index].xy, vec2(grey, grey * grey), 1 / count);
        ColorsOut(frame.progress).at[index] = vec4(means, count, 0);
    }
    if (!has_flag(FRAME_DENOISE)) {
        store_color(index, color);
    } else if (has_flag(FRAME_STILL)) {
        accumulate(index, signal);
    } else {
        Uvec4sOut(push.target).at[index] = pack_signal(signal);
        store_albedos(index, albedos);
    }
}

void trace_pixel(ivec2 pixel) {
    uint index = pixel_index(pixel, frame.size);
    if (frame.noise_limit > 0 && ColorsOut(frame.progress).at[index].w > 0)
        return;
    start_sampler(pixel, push.index);
    vec3 eye, direction = camera_ray(pixel, eye);
    albedos = Albedos(vec3(0), vec3(0), 1, vec3(0), vec3(0));
    diffuse_light = specular_light = vec3(0);

    // Samples are averaged across the pixel anyway, so a narrower cone keeps textures sharp.
    float spread = frame.camera.pixel_angle * (has_flag(FRAME_STILL) && frame.sample_bits < 2u ? 1 : 0.4);
    View view = follow_view(Path(eye, direction, 0, vec3(1), frame.medium, 0, spread, 0u, 0, vec3(0), 0));
    if (MESHES)
        store_motion(index, motion_of(view.hit, view.path.origin + view.path.direction * view.hit.t));
    vec2 probes = probe_sky(view);
    for (int reflection = 0; reflection < 2; reflection++) {
        Hit hit = view.hit;
        Path path = view.path;
        if (reflection == 1) {
            hit = view.reflection_hit;
            path = view.reflection;
        }
        if (!missed(hit))
            follow(path, hit, reflection == 1, probes.y);
    }
    store(index, probes.x);
}
