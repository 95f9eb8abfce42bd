// A path at an opaque surface: the lights that are sampled from there, and the direction that it goes on in.
#ifndef SCATTER_GLSL
#define SCATTER_GLSL
#include "paths/sums.glsl"

#include "lib/bsdf.glsl"
#include "lib/clouds.glsl"
#include "lib/lamps.glsl"
#include "lib/lights.glsl"
#include "lib/material.glsl"
#include "lib/sky_image.glsl"

const float DIFFUSE_SPREAD = 0.3; // What a diffuse bounce adds to a ray's cone.
const float FAINT_LIGHT = 0.02; // As displayed.
const float LEAST_LIGHT_CHANCE = 0.1;
const float ALWAYS_SAMPLED = 1e15; // The density of a light that no path can find.

// Of a surface, all that is needed once its material is known.
struct Vertex {
    vec3 position, normal; // Of the geometry.
    float clearance;
    vec3 shading;
    Bsdf bsdf;
    uint dimension; // The first of the sampler's.
};

Vertex make_vertex(uint slot, Path path, Surface surface, Material material) {
    // A normal map may face away from the viewer; the geometry never does.
    float behind = 0.02 + dot(material.normal, path.direction);
    vec3 normal = material.normal;
    if (normal != surface.normal && behind > 0)
        normal = normalize(normal - path.direction * behind);
    Bsdf bsdf = make_bsdf(-path.direction * basis_around(normal), material.diffuse, material.f0, material.roughness,
                          material.subsurface);
    return Vertex(surface.position, surface.normal, clearance(surface.position) + surface.slack, normal, bsdf,
                  2u + (bounces_of(path) * 2u + uint(is_reflection(slot))) * 5u);
}

vec3 leave(Vertex vertex, vec3 direction) {
    return vertex.position + vertex.normal * (dot(direction, vertex.normal) < 0 ? -1 : 1) * vertex.clearance;
}

struct LightSample {
    vec3 direction;
    uint target;
    vec3 diffuse, gloss; // What it gives through each lobe if nothing is in the way, but for a block's own emission.
    vec3 emission;       // A guess at that, or 1.
};

const LightSample NO_LIGHT = LightSample(vec3(0, 1, 0), 0u, vec3(0), vec3(0), vec3(0));

// `radiance` is divided by the density already.
LightSample shine(Vertex vertex, vec3 direction, uint target, vec3 radiance, float density) {
    vec3 local = direction * basis_around(vertex.shading);
    radiance *= float(local.z * dot(direction, vertex.normal) > 0);
    vec4 diffuse = diffuse_lobe(vertex.bsdf, local), gloss = gloss_lobe(vertex.bsdf, local);
    return LightSample(direction, target, radiance * diffuse.rgb * mis_weight(density, diffuse.w),
                       radiance * gloss.rgb * mis_weight(density, gloss.w), vec3(1));
}

// `open` is the share of the sun's light that the surface's own relief lets in.
LightSample sample_sky_light(Vertex vertex, float open) {
    vec3 direction, radiance;
    float density;
    vec2 u = sample_pair(vertex.dimension);
    if (frame.env.kind == SKY_IMAGE) {
        vec2 place;
        direction = sample_sky_image(u, vec2(random(), random()), place);
        density = sky_image_density(place);
        radiance = sky_image_light(place) / density;
    } else if (frame.env.light_cap_depth > 0) {
        direction = basis_around(frame.env.light) * sample_cap(frame.env.light_cap_depth, u);
        density = 1 / light_solid_angle();
        radiance = sky_entry(SKY_LIGHT) * (open * cloud_light(vertex.position));
    } else {
        return NO_LIGHT;
    }
    return shine(vertex, direction, floatBitsToUint(MAX_DISTANCE), radiance, density);
}

// What `shine` takes.
struct Beam {
    vec3 direction;
    uint target;
    vec3 radiance;
    float density;
};

// A light without quads cannot be hit, so it shines from a point near the middle of its cell, as strongly as a cube
// does on average. The ray ends at the cell, within which a host may have put a mesh.
Beam aim_at_bodiless(Vertex vertex, LightChoice choice, vec3 glow, vec2 u) {
    const float CUBE_MEAN_SILHOUETTE = 1.5, SOFTENING = 0.25;
    vec3 middle = vec3(choice.light.cell) + 0.5 - vertex.position;
    vec3 offset = middle + (vec3(u, fract(61 * u.x + 37 * u.y)) - 0.5) / 2;
    float distance = max(length(offset), 1e-6);
    vec3 direction = offset / distance;
    float to_cell = max3((abs(middle) - 0.51) / max(abs(direction), 1e-6));
    return Beam(direction, floatBitsToUint(clamp(to_cell, 1e-6, distance)),
                glow * CUBE_MEAN_SILHOUETTE * choice.weight / (distance * distance + SOFTENING), ALWAYS_SAMPLED);
}

Beam aim_at_block(Vertex vertex, LightChoice choice, vec2 u) {
    vec4 aim = sample_light_box(light_box(choice.light, leave(vertex, vertex.normal)), u);
    return Beam(aim.xyz, block_target(choice.light.entry, choice.light.cell, leave(vertex, aim.xyz)),
                vec3(aim.w > 0 ? choice.weight / aim.w : 0), aim.w * choice.nominal_chance);
}

LightSample sample_block_light(Vertex vertex, LightChoice choice) {
    if (choice.weight <= 0)
        return NO_LIGHT;
    uint shape = choice.light.entry & ENTRY_SHAPE_MASK;
    bool bodiless = Shapes(frame.shapes).at[shape].quad_count == 0u;
    vec3 glow = Shapes(frame.shapes).at[shape].mean_glow * frame.env.glow;
    vec2 u = sample_pair(vertex.dimension + 1u);
    Beam beam = bodiless ? aim_at_bodiless(vertex, choice, glow, u) : aim_at_block(vertex, choice, u);
    LightSample light = shine(vertex, beam.direction, beam.target, beam.radiance, beam.density);
    light.gloss *= float(!bodiless || vertex.bsdf.alpha >= 0.1);
    light.emission = bodiless ? vec3(1) : glow;
    return light;
}

LightSample sample_held_light(Vertex vertex) {
    vec3 offset = frame.camera.eye - vertex.position;
    float distance = max(length(offset), 1e-6);
    vec3 radiance = HELD_LIGHT_COLOR * frame.env.held_light / (distance * distance + 1);
    LightSample light = shine(vertex, offset / distance, floatBitsToUint(distance), radiance, ALWAYS_SAMPLED);
    light.gloss *= float(vertex.bsdf.alpha >= 0.1); // A mirror would show a point where there is no flame.
    return light;
}

LightSample sample_a_lamp(Vertex vertex, Path path) {
    vec3 direction;
    float distance;
    vec2 u = sample_pair(vertex.dimension + 0x8000u);
    vec3 radiance = choose_lamp(leave(vertex, vertex.normal), u, direction, distance);
    // Only this sample can find a lamp's highlight. From a scattered path a sharp one would be a firefly.
    vertex.bsdf.alpha = max(vertex.bsdf.alpha, min(path.spread, DIFFUSE_SPREAD));
    return shine(vertex, direction, floatBitsToUint(distance), radiance, ALWAYS_SAMPLED);
}

vec3 likely_light(LightSample light) {
    return (light.diffuse + light.gloss) * light.emission;
}

void scale(inout LightSample light, float factor) {
    light.diffuse *= factor;
    light.gloss *= factor;
}

// The two share a ray, which goes to each as often as its share of their light.
void share_ray(inout LightSample kept, LightSample other) {
    float own = max3(likely_light(kept)), others = max3(likely_light(other)), total = own + others;
    if (others > random() * total) {
        kept = other;
        own = others;
    }
    scale(kept, own > 0 ? total / own : 0);
}

// A still does not know its automatic exposure yet.
float likely_exposure() {
    return frame.exposure > 0 || has_flag(FRAME_ADAPT) ? current_exposure() : MOST_EXPOSURE;
}

// Russian roulette on a light that would hardly show. By day that saves most rays to the lights under the ground.
void thin_out(inout LightSample light, Path path) {
    float shown = max3(likely_light(light) * path.throughput) * likely_exposure();
    float chance = clamp(shown / FAINT_LIGHT, LEAST_LIGHT_CHANCE, 1);
    scale(light, random() < chance ? 1 / chance : 0);
}

// `seen`: this is the surface that the denoiser works on, whose two lobes go to its two signals.
void queue_shadow_ray(uint queue, uint slot, Path path, Vertex vertex, LightSample light, bool seen) {
    uint plane = queue == QUEUE_SKY ? PLANE_SKY_RAY : PLANE_LOCAL_RAY;
    vec3 weight = path.throughput * find_limit(path, likely_light(light));
    vec3 diffuse = weight * light.diffuse, gloss = weight * light.gloss, both = diffuse + gloss;
    if (!(max3(both) > 0)) {
        clear_shadow_ray(plane, slot);
        return;
    }
    if (!seen) {
        diffuse = (path.flags & PATH_SPECULAR) != 0u ? vec3(0) : both;
        gloss = both - diffuse;
    }
    PLANE(plane, slot) = pack_ray(leave(vertex, light.direction), light.direction);
    PLANE(plane + 1u, slot) = uvec4(pack_color_pair(diffuse, gloss), light.target);
    enqueue(queue, push.round, slot);
}

void queue_bounce(uint slot, Path path, Vertex vertex, float light_total, bool seen) {
    vec2 choices = sample_pair(vertex.dimension + 3u);
    vec3 local;
    bool glossy;
    vec4 lobe = sample_bsdf(vertex.bsdf, choices.x, sample_pair(vertex.dimension + 4u), local, glossy);
    path.direction = basis_around(vertex.shading) * local;
    if (!(lobe.w > 1e-8) || local.z * dot(path.direction, vertex.normal) <= 0)
        return;
    path.origin = leave(vertex, path.direction);
    path.throughput *= lobe.rgb / lobe.w;
    path.spread += glossy ? vertex.bsdf.alpha / 2 : DIFFUSE_SPREAD;

    // Russian roulette, from the second bounce on. The cache's samples are few, and serve many pixels.
    bool spared = bounces_of(path) == 0u || (path.flags & PATH_TRAINS) != 0u;
    float survival = spared ? 1 : min(max3(path.throughput) * 2.5, 1);
    if (choices.y >= survival)
        return;
    path.throughput /= survival;
    path.flags = (path.flags & (PATH_BOUNCES | PATH_SPECULAR)) + 1u | (seen && glossy ? PATH_SPECULAR : 0u);
    store_departure(slot, path, Draw(lobe.w, light_total));
    enqueue(QUEUE_BOUNCE, push.round, slot);
}

void queue_sky_ray(uint slot, Path path, Vertex vertex, float open, bool seen) {
    WORD(WORDS_MEDIUM, slot) = path.medium;
    queue_shadow_ray(QUEUE_SKY, slot, path, vertex, sample_sky_light(vertex, open), seen);
}

// After that, queues a ray to a nearer light, and one that carries the path on.
void scatter(uint slot, Path path, Vertex vertex, bool seen) {
    float shown = max3(path.throughput * (vertex.bsdf.diffuse + vertex.bsdf.gloss)) * likely_exposure();
    LightChoice choice = choose_light(leave(vertex, vertex.normal), vertex.normal, vertex.bsdf.through, shown,
                                      sample_pair(vertex.dimension + 2u));
    LightSample local = sample_block_light(vertex, choice);
    thin_out(local, path);
    if (frame.env.held_light > 0 && !seen)
        share_ray(local, sample_held_light(vertex));
    if (lamp_count() > 0u)
        share_ray(local, sample_a_lamp(vertex, path));
    queue_shadow_ray(QUEUE_LOCAL, slot, path, vertex, local, seen);
    queue_bounce(slot, path, vertex, choice.total, seen);
}

#endif
