#version 460
#extension GL_GOOGLE_include_directive : require
// Direct light, free of noise: a primary ray and a sun shadow ray, with more only through water and glass.
// The sky lights every surface evenly, and block lights cast no shadows.
#include "lib/connect.glsl"
#include "lib/air.glsl"
#include "lib/guide.glsl"
#include "lib/lamps.glsl"
#include "lib/material.glsl"
#include "lib/matte.glsl"
#include "lib/parallax.glsl"
#include "lib/pixels.glsl"
#include "lib/procedural.glsl"
#include "lib/sky_view.glsl"

// Blocks. The eight sections nearest to a point hold every light within it.
const float LIGHT_REACH = 8;
const float WATER_GLOW = 0.7; // The share of the light in open air that water scatters.

// From block lights and the held light. A crowded section is stood in for by evenly spaced ones of its lights.
vec3 nearby_irradiance(vec3 position, vec3 normal) {
    vec3 to_eye = frame.camera.eye - position, sum = vec3(0);
    for (int i = 0; i < 8 && frame.light_candidates > 0u; i++) {
        ivec3 section = ivec3(floor(position / 16 - 0.5)) + (ivec3(i, i >> 1, i >> 2) & 1);
        uint cell = grid_cell(section);
        if ((cell & GRID_LIGHTS) == 0u)
            continue;
        gpu_section header = Sections(frame.sections).at[grid_slot(cell)];
        uint count = min(header.light_count, frame.light_candidates);
        for (uint j = 0u; j < count; j++) {
            uint at = header.lights + j * header.light_count / count * 2u, place = Words(header.words).at[at + 1u];
            vec3 offset = vec3(section * 16 + bounds_low(place)) + 0.5 - position;
            float distance2 = dot(offset, offset), fade = 1 - distance2 / square(LIGHT_REACH);
            if (fade <= 0)
                continue;
            vec3 color = Shapes(frame.shapes).at[Words(header.words).at[at] & ENTRY_SHAPE_MASK].mean_glow;
            float facing = clamp(dot(offset, normal) * inversesqrt(distance2 + 1e-6) * 0.7 + 0.3, 0, 1);
            sum += color / max(max3(color), 1e-6) * uintBitsToFloat(place & LIGHT_POWER_MASK) * 0.6 *
                   (float(header.light_count) / float(count)) * facing * fade / (distance2 + 1);
        }
    }
    return sum * frame.env.glow +
           HELD_LIGHT_COLOR * frame.env.held_light * max(dot(normalize(to_eye), normal), 0) / (dot(to_eye, to_eye) + 1);
}

// What a white surface gives back from the sky. Each side differs a little, so that edges show in the shade.
vec3 ambient_light(vec3 normal) {
    if (frame.env.kind == SKY_UNIFORM)
        return sky_air(normal * 0.67) + frame.env.ambient;
    vec3 bounced = sky_entry(SKY_LIGHT) * max(frame.env.light.y, 0) * vec3(0.045, 0.045, 0.03);
    return (sky_entry(SKY_AMBIENT) * (0.75 + 0.25 * normal.y) + bounced * (1 - 0.6 * normal.y) + frame.env.ambient) *
           (1 + 0.2 * normal.z * normal.z - 0.1 * normal.x * normal.x);
}

// The same from the sun too, where no shadow ray is spent.
vec3 open_air_light(vec3 normal) {
    return ambient_light(normal) + sky_entry(SKY_LIGHT) * max(dot(normal, frame.env.light), 0) * (0.6 / PI);
}

// What a pixel has so far. Its colour is kept in the picture, since registers are scarce while a ray is traced.
struct Shading {
    vec3 color;  // Since the last ray.
    vec3 weight; // On the light that the view ray finds next; at the surface, on the irradiance.
    uint medium;
};

// What the shadow rays need of the surface that the pixel sees. Its place is the last ray's origin.
struct Lit {
    uint normal, shading;
    uint clearance_and_through;
    uvec2 weight; // Scaled as light is.
    uint medium;
};

// What else must outlast the tracing of a ray.
struct Carried {
    float red, green, blue, t_max;
    uint medium, sources;
};

// A ray query leaves no registers for either.
#ifdef BACKEND_QUERY
shared Carried carried_by_lane[GROUP_LANES];
#define CARRIED carried_by_lane[LANE]
shared Lit lit_by_lane[GROUP_LANES];
#define LIT lit_by_lane[LANE]
#else
Carried carried;
#define CARRIED carried
Lit lit_of_pixel;
#define LIT lit_of_pixel
#endif

// Haze and the fog at the edge, by the distance to the first hit.
void pass_air(inout Shading pixel, vec3 eye, vec3 direction, float t) {
    float fog = edge_fog(eye + direction * t), haze = frame.medium == AIR ? haze_cover(eye, direction, t, t) : 0;
    if (fog > 0)
        pixel.color = sky_air(direction) * fog;
    if (haze > 0)
        pixel.color += haze_from_sky(direction) * haze * (1 - fog);
    pixel.weight = vec3((1 - haze) * (1 - fog));
}

void pass_layer(inout Shading pixel, Hit hit, Surface surface, vec3 direction) {
    add_foam(hit.what, surface, pixel_footprint(hit.t));
    Boundary boundary = boundary_at(hit.what, surface, pixel.medium);
    vec3 normal = wave_normal(surface, direction, pixel_footprint(hit.t));
    float cosine = abs(dot(direction, normal));
    float mirrored = (hit.what.entry & HIT_BACK) != 0u ? 0 : unbent_reflectance(boundary, cosine);
    vec3 mirror = mirrored * sky_air(reflect(direction, normal)),
         film = surface_albedo(surface) * open_air_light(normal);
    pixel.color += pixel.weight * emission_in_view(hit.what, emission_at(hit.what, surface));
    pixel.color += pixel.weight * mix(mirror, film, boundary.film);
    pixel.weight *= boundary.filter_ * (1 - boundary.film) * (1 - mirrored);
    pixel.medium = boundary.behind;
}

// Adds all the light that needs no shadow ray.
Lit shade(inout Shading pixel, Hit hit, Surface surface, vec3 direction) {
    apply_parallax(hit.what, surface, direction);
    Material material = material_at(hit.what, surface);
    pixel.color += pixel.weight *
                   glow_in_view(hit.what, surface, material, direction, pixel_footprint(hit.t), mat3(0));
    pixel.weight *= (material.diffuse + material.f0 * material.metalness) / PI;
    pixel.color += pixel.weight * (nearby_irradiance(surface.position, material.normal) +
                                   PI * ambient_light(material.normal) * transmittance(pixel.medium, 3));
    return Lit(packSnorm2x16(fold_direction(surface.normal)), packSnorm2x16(fold_direction(material.normal)),
               pack_halves(vec2(clearance(surface.position) + surface.slack, material.subsurface / 2)),
               pack_light(pixel.weight, 0.5, 0u), pixel.medium);
}

void store_seen(uint index, Hit hit, vec3 eye, vec3 direction) {
    if (MESHES)
        store_motion(index, motion_of(hit, eye + direction * hit.t));
    float depth = missed(hit) ? SKY_DEPTH : view_depth(direction * hit.t);
    if (has_flag(FRAME_WRITE_DEPTH))
        FloatsOut(frame.depth).at[index] = missed(hit) ? 0 : hit.t;
    else if (!has_flag(FRAME_STILL))
        Uvec2sOut(frame.guide).at[index] = pack_guide(Guide(depth, vec3(0, 1, 0), vec3(0), 0, 0u));
}

// Source 0 is the sun or moon, and the lamps follow. Returns its light, and turns the last ray into its shadow ray.
vec3 aim_at(uint source, Lit lit, inout vec3 origin, inout vec3 direction, out float t_max) {
    vec3 normal = unfold_direction(unpackSnorm2x16(lit.normal));
    float was_behind = float(dot(normal, direction) < 0);
    direction = frame.env.light;
    t_max = MAX_DISTANCE;
    vec3 irradiance = sky_entry(SKY_LIGHT) * cloud_light(origin);
    if (MESHES && source > 0u)
        irradiance = sample_lamp(source - 1u, origin, vec2(0), direction, t_max);
    float gap = unpackHalf2x16(lit.clearance_and_through).x, through = unpackHalf2x16(lit.clearance_and_through).y;
    float facing = dot(normal, direction);
    origin += normal * (2 * gap * (was_behind - float(facing < 0)));
    float front = max(dot(unfold_direction(unpackSnorm2x16(lit.shading)), direction), 0) * (1 - through);
    return unpack_light(lit.weight) * irradiance * (facing > 0 ? front : -facing * through);
}

// A still keeps the mean of its samples so far.
void add_color(uint index, vec3 color, bool first) {
    float share = has_flag(FRAME_STILL) ? 1 / float(push.index + 1u) : 1;
    vec3 before = first && share == 1 ? vec3(0) : ColorsOut(frame.color).at[index].rgb * (first ? 1 - share : 1);
    ColorsOut(frame.color).at[index] = vec4(before + color * share, 1);
}

// One loop traces the view ray's stretches, then those of each shadow ray. The view ray's weight and medium are those
// of the connection.
void process_pixel(ivec2 at, uint index) {
    if (has_flag(FRAME_STILL))
        start_sampler(at, push.index);
    vec3 origin, direction = camera_ray(at, origin);
    Connection ray = start_connection(frame.medium, true);
    float t_max = MAX_DISTANCE;
    uint sources = 0u; // That have been aimed at; 0 while the ray is the view ray.
    [[dont_unroll]] for (bool open = true; open;) {
        bool views = sources == 0u;
        CARRIED = Carried(ray.passed.r, ray.passed.g, ray.passed.b, t_max, ray.medium, sources);
        Hit hit = trace_masked(origin, direction, ray.t_min, t_max, !ray.ordered, views ? SEEN_BY_EYE : SEEN_BY_LIGHT);
#ifdef BACKEND_QUERY
        memoryBarrierShared(); // Or the compiler would keep it in registers after all.
#endif
        ray.passed = vec3(CARRIED.red, CARRIED.green, CARRIED.blue);
        t_max = CARRIED.t_max;
        ray.medium = CARRIED.medium;
        sources = CARRIED.sources;
        bool first = views && ray.layers == 0;
        Shading pixel = Shading(vec3(0), ray.passed, ray.medium);
        if (views) {
            if (first && !missed(hit))
                pass_air(pixel, origin, direction, hit.t);
            if (pixel.medium != AIR) {
                vec3 glow = scattering(pixel.medium, hit.t - ray.t_min) * open_air_light(vec3(0, 1, 0)) * WATER_GLOW;
                pixel.color += pixel.weight * glow;
                pixel.weight *= transmittance(pixel.medium, hit.t - ray.t_min);
            }
            open = !missed(hit) && lets_light_through(hit) && ray.layers++ < MAX_LAYERS;
            if (!open)
                store_seen(index, hit, origin, direction);
            if (missed(hit)) {
                float u = has_flag(FRAME_STILL) ? fract(0.5 + float(push.index) * 0.618034) : 0.5;
                pixel.color += has_flag(FRAME_TRANSPARENT) ? see_background(index, pixel.weight)
                                                           : pixel.weight * sky_in_view(origin, direction, u, true).rgb;
                sources = lamp_count() + 1u;
            }
            if (first && frame.medium == AIR && !(missed(hit) && has_flag(FRAME_TRANSPARENT)))
                pixel.color += falling(origin, direction, hit.t).rgb;
            ray.t_min = just_after(hit.t);
        } else {
            open = advance(ray, hit, false);
            pixel.color = open ? vec3(0) : ray.passed;
        }

        if (views ? !missed(hit) : open && ray.crossing) {
            Surface surface = locate(hit, origin, direction, views ? pixel_footprint(hit.t) : 0);
            if (!views) {
                ray.passed *= sources == 1u ? focusing(ray.medium, surface, direction, hit.t) : 1;
                cross_layer(ray, hit, surface, direction);
            } else if (open) {
                pass_layer(pixel, hit, surface, direction);
                ray.passed = pixel.weight;
                ray.medium = pixel.medium;
            } else {
                LIT = shade(pixel, hit, surface, direction);
                direction = surface.normal;
                origin = leave(surface, direction);
            }
        }
        [[dont_unroll]] while (!open && sources <= lamp_count()) {
            ray = start_connection(LIT.medium, false);
            ray.passed = aim_at(sources++, LIT, origin, direction, t_max);
            open = max3(ray.passed) > 0 && !has_flag(FRAME_NO_SHADOWS);
            pixel.color += open ? vec3(0) : ray.passed;
        }
        if (first || max3(pixel.color) > 0)
            add_color(index, pixel.color, first);
    }
}
