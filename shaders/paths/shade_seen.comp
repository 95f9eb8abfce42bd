#version 460
#extension GL_GOOGLE_include_directive : require
// Shades the surface that the eye sees, and notes what the denoiser needs to know of it.
#include "lib/haze.glsl"
#include "lib/matte.glsl"
#include "lib/parallax.glsl"
#include "lib/pixels.glsl"
#include "lib/prefilter.glsl"
#include "lib/procedural.glsl"
#include "lib/sky_view.glsl"
#include "paths/past.glsl"
#include "paths/scatter.glsl"
#include "paths/view_ray.glsl"

const uint REST_PERIOD = 4u;    // Frames.
const float SETTLED_FRAMES = 7; // More than a pixel keeps near anything that moves.

// Rain darkens a surface and glazes it, most of all in the puddles on level ground. Snow dusts what faces up.
void weather_surface(inout Material material, Surface surface, float width) {
    vec2 place = surface.position.xz + frame.env.origin.xz;
    float level = step(0.99, surface.normal.y) * step(material.subsurface, 0.1), hollow = plane_noise(place * 4);
    float wetness = frame.env.rain * (1 - frame.env.snow), puddle = level * smoothstep(0.6, 0.75, hollow * wetness);
    material.diffuse *= 1 - wetness * (0.3 + 0.15 * puddle);
    material.roughness = mix(material.roughness, min(material.roughness, mix(0.25, 0.02, puddle)), wetness);
    material.f0 = max(material.f0, 0.02 * wetness);
    vec2 slope = puddle > 0 && has_effect(EFFECT_RIPPLES) ? ring_slope(surface.position, width) : vec2(0);
    material.normal = normalize(mix(material.normal, surface.normal - vec3(slope.x, 0, slope.y), puddle));
    material.diffuse *= 1 + 1.5 * puddle * slope.x;
    float grain = mix(cell_numbers(ivec2(floor(place * 16)), 0u).x, 0.5, min(width * 16, 1));
    float dusting = frame.env.rain * frame.env.snow * smoothstep(0.5, 0.9, surface.normal.y) *
                    smoothstep(0.35, 0.95, 0.6 * hollow + 0.4 * grain);
    material.diffuse = mix(material.diffuse, vec3(0.85), 0.7 * dusting);
}

// Thin haze needs no ray in every sample of a still.
float haze_ray_chance(vec3 haze) {
    float full = luminance(sky_entry(SKY_AMBIENT) + sky_entry(SKY_LIGHT) / PI);
    return clamp(32 * luminance(haze) / max(full, 1e-9), 0.25, 1);
}

// The ray that says how well the sky lights the haze. In a frame, one pixel traces it for a cell of the haze grid.
void store_haze_ray(ivec2 pixel, uint slot, ViewRay view, vec2 u, float depth) {
    bool still = has_flag(FRAME_STILL);
    if (frame.haze_size.x == 0u || (!still && pixel != haze_pixel(pixel >> frame.haze_shift)))
        return;
    float chance = still && view.haze_medium == AIR ? haze_ray_chance(view.haze) : 1;
    float weight = max3(view.haze) > 0 && u.y < chance ? 1 / chance : 0, light = weight * view.haze_weight;
    vec3 direction = vec3(0, 1, 0);
    if (frame.env.kind == SKY_NETHER) {
        direction = sample_cap(2, vec2(u.y / chance, random())).xzy;
    } else if (u.y < view.haze_from_light * chance) {
        direction = frame.env.light;
        light *= cloud_light(view.haze_point);
    }
    uint at = still ? slot : pixel_index(pixel >> frame.haze_shift, frame.haze_size);
    HazeSample haze = HazeSample(vec3(light), view.haze_medium, weight > 0 ? depth : 0);
    Uvec4sOut(frame.haze_rays).at[2u * at + 1u] = pack_haze_sample(haze);
    if (weight > 0) {
        Uvec4sOut(frame.haze_rays).at[2u * at] = pack_ray(view.haze_point, direction);
        enqueue(QUEUE_HAZE, push.round, at);
    }
}

void store_seen(uint index, uint slot, Albedos albedos, Guide guide) {
    albedos = Albedos(finite(albedos.diffuse), finite(albedos.specular), finite(albedos.emitted), finite(albedos.haze));
    guide.flags |= max3(albedos.specular) > 0 ? GUIDE_SPECULAR : 0u;
    uvec2 packed = pack_guide(guide);
    if (!has_flag(FRAME_STILL) || (has_flag(FRAME_DENOISE) && push.index == 0u))
        Uvec2sOut(frame.guide).at[index] = packed;
    if (!has_flag(FRAME_STILL)) {
        Uvec4sOut(frame.albedos).at[index] = pack_albedos(albedos);
        return;
    }
    PIXEL_PLANE(PIXEL_ALBEDOS, slot).xyz = floatBitsToUint(albedos.emitted);
    PIXEL_PLANE(PIXEL_ALBEDOS + 1u, slot).xyz = floatBitsToUint(albedos.haze);
    if (has_flag(FRAME_DENOISE)) {
        PIXEL_PLANE(PIXEL_ALBEDOS + 2u, slot) = uvec4(floatBitsToUint(albedos.diffuse), packed.x);
        PIXEL_PLANE(PIXEL_ALBEDOS + 3u, slot) = uvec4(floatBitsToUint(albedos.specular), packed.y);
    }
}

// A matte pixel with a long past gains little from one more sample, so now and then it goes without. A workgroup's
// pixels rest together, which lets a wave skip the work.
bool rests(ivec2 pixel, Guide guide) {
    guide = unpack_guide(pack_guide(guide)); // The last stage must find the same past.
    uint turn = uint(pixel.x >> 3) + 2u * uint(pixel.y >> 3) + push.index;
    vec3 offset = view_vector(frame.camera, vec2(pixel) + frame.jitter, frame.size) * guide.depth;
    if (turn % REST_PERIOD != 0u || has_flag(FRAME_REFINE) || frame.history_limit < SETTLED_FRAMES ||
        !may_remember(offset))
        return false;
    Past past = find_past(guide, frame.camera.eye - frame.previous.eye + offset);
    return dot(past.weights, vec4(1)) > 0.3 && recall(past, DIFFUSE).frames >= SETTLED_FRAMES;
}

void end_path(uint slot, Sums sums) {
    store_sums(slot, sums);
    clear_shadow_ray(PLANE_SKY_RAY, slot);
    clear_shadow_ray(PLANE_LOCAL_RAY, slot);
}

// `open` is as apply_parallax gives it.
Vertex see_surface(ivec2 pixel, uint slot, Path path, Hit hit, inout Albedos albedos, inout Guide guide,
                   out float open) {
    Surface surface = locate(hit, path.origin, path.direction, path.width);
    open = apply_parallax(hit.what, surface, path.direction);
    bool prefilters = has_flag(FRAME_ANTIALIAS) && frame.projection == PROJECTION_PERSPECTIVE &&
                      (path.flags & PATH_LAYERED) == 0u && open < 0;
    // The glow of a lake runs on from block to block.
    bool on_lake = prefilters && has_lava_glow(hit.what, surface) && !surface.flowing;
    if ((prefilters && prefilter_texel(hit.what, pixel, surface)) || on_lake)
        guide.flags |= GUIDE_WHOLE;
    Material material = material_at(hit.what, surface);
    if ((path.flags & PATH_WET) != 0u && material.metalness == 0)
        weather_surface(material, surface, path.width);
    mat3 spot = on_lake ? pixel_on(surface, pixel) : mat3(0);
    albedos.emitted += path.throughput * glow_in_view(hit.what, surface, material, path.direction, path.width, spot);
    Vertex vertex = make_vertex(slot, path, surface, material);
    albedos.diffuse = path.throughput * vertex.bsdf.diffuse;
    albedos.specular += path.throughput * vertex.bsdf.gloss;
    albedos.emitted += path.throughput * (vertex.bsdf.diffuse + vertex.bsdf.gloss) * frame.env.ambient;
    guide = Guide(guide.depth, vertex.normal, vertex.shading, min(guide.roughness, vertex.bsdf.alpha), guide.flags);
    return vertex;
}

void process_pixel(ivec2 pixel, uint index) {
    if (has_converged(index))
        return;
    uint slot = pixel_slot(pixel);
    start_sampler(pixel, push.index);
    Hit hit;
    Path path = load_arrival(slot, hit);
    bool layered = (path.flags & PATH_LAYERED) != 0u;
    ViewRay view = NEW_VIEW_RAY;
    if (layered)
        view = load_view_ray(slot);
    float stretch = uintBitsToFloat(WORD(WORDS_STRETCH, slot));
    vec2 u = has_flag(FRAME_STILL) ? sample_pair(1u) : haze_numbers(pixel >> frame.haze_shift);
    vec3 start = missed(hit) ? path.origin : path.origin - path.direction * stretch;
    pass_stretch(view, path, start, stretch, missed(hit), u.x);
    // Rain is drawn along the pixel's unbent ray, in front of all that the pixel sees.
    if (has_effect(EFFECT_PRECIPITATION) && frame.medium == AIR && !(missed(hit) && has_flag(FRAME_TRANSPARENT))) {
        vec3 eye, direction = camera_ray(pixel, eye);
        vec4 drops = falling(eye, direction, view.distance);
        view.emitted = view.emitted * (1 - drops.a) + drops.rgb;
    }

    // With nothing behind it, the translucent surface is what the denoiser has to follow.
    bool reflects = view.reflection_total > 0;
    float distance = missed(hit) ? view.reflection_distance : view.distance;
    float depth = distance / length(view_vector(frame.camera, vec2(pixel) + frame.jitter, frame.size));
    vec3 facing = layered ? view.layer_normal : -path.direction;
    Guide guide = Guide(missed(hit) && !reflects ? SKY_DEPTH : depth, facing, facing, layered ? 0 : 1,
                        (layered ? GUIDE_LAYERED : 0u) | (view.bent ? GUIDE_BENT : 0u));
    store_haze_ray(pixel, slot, view, u, guide.depth);
    if (MESHES)
        store_motion(index, motion_of(hit, path.origin));
    Albedos albedos = Albedos(vec3(0), view.specular_albedo, view.emitted, view.haze);
    Sums sums = Sums(vec3(0), vec3(0), (reflects ? SUMS_REFLECTION : 0u) | (is_moving(hit) ? SUMS_MOVED : 0u));
    Vertex vertex;
    float open = -1;
    if (!missed(hit))
        vertex = see_surface(pixel, slot, path, hit, albedos, guide, open);
    else if (has_flag(FRAME_TRANSPARENT))
        albedos.emitted += see_background(index, path.throughput);
    else
        albedos.emitted += path.throughput * sky_in_view(path.origin, path.direction, step_jitter(), true).rgb;
    store_seen(index, slot, albedos, guide);
    if (missed(hit)) {
        end_path(slot, sums);
        return;
    }

    bool resting = max3(albedos.specular) == 0 && !layered && (sums.flags & SUMS_MOVED) == 0u && rests(pixel, guide);
    if (resting)
        end_path(slot, Sums(vec3(0), vec3(0), SUMS_RESTED));
    // Under water even a resting pixel needs the sun's ray, for the caustics in its albedo.
    if (!resting || (path.medium != AIR && has_effect(EFFECT_CAUSTICS)))
        queue_sky_ray(slot, path, vertex, abs(open), true);
    if (resting)
        return;
    // The held light is at the eye, so it reaches all that the eye sees.
    if (frame.env.held_light > 0) {
        LightSample held = sample_held_light(vertex);
        sums.diffuse = path.throughput * held.diffuse;
        sums.specular = path.throughput * held.gloss;
    }
    store_sums(slot, sums);
    scatter(slot, path, vertex, true);
}
