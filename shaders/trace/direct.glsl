#version 460
#extension GL_GOOGLE_include_directive : require
// Direct light, free of noise: a primary ray and a sun shadow ray, with more only through water and glass.
// The sky lights every surface evenly, and block lights cast no shadows.
#include "lib/connect.glsl"
#include "lib/guide.glsl"
#include "lib/lamps.glsl"
#include "lib/material.glsl"
#include "lib/sampler.glsl"
#include "lib/sky.glsl"

// Blocks. The eight sections nearest to a point hold every light within it.
const float LIGHT_REACH = 8;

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
            vec3 color = Shapes(frame.shapes).at[Words(header.words).at[at] & ENTRY_SHAPE_MASK].light.rgb;
            float facing = clamp(dot(offset, normal) * inversesqrt(distance2 + 1e-6) * 0.7 + 0.3, 0, 1);
            sum += color / max(max3(color), 1e-6) * uintBitsToFloat(place & LIGHT_POWER_MASK) * 0.6 *
                   (float(header.light_count) / float(count)) * facing * fade / (distance2 + 1);
        }
    }
    return sum + HELD_LIGHT_COLOR * frame.held_light * max(dot(normalize(to_eye), normal), 0) / (dot(to_eye, to_eye) + 1);
}

// What a white surface gives back from the sky. Each side differs a little, so that edges show in the shade.
vec3 ambient_light(vec3 normal) {
    if (frame.sky_kind == SKY_UNIFORM)
        return sky_air(normal * 0.67) + frame.ambient;
    vec3 bounced = sky_entry(SKY_LIGHT) * max(frame.light.y, 0) * vec3(0.045, 0.045, 0.03);
    return (sky_entry(SKY_AMBIENT) * (0.75 + 0.25 * normal.y) + bounced * (1 - 0.6 * normal.y) + frame.ambient) *
           (1 + 0.2 * normal.z * normal.z - 0.1 * normal.x * normal.x);
}

// The same from the sun too, where no shadow ray is spent.
vec3 open_air_light(vec3 normal) {
    return ambient_light(normal) + sky_entry(SKY_LIGHT) * max(dot(normal, frame.light), 0) * (0.6 / PI);
}

vec3 shade(Hit hit, Surface surface, Material material, uint medium) {
    vec3 light = vec3(0);
    for (uint source = 0u; source <= lamp_count(); source++) {
        vec3 direction = frame.light;
        float t_max = MAX_DISTANCE, through = material.subsurface / 2;
        vec3 irradiance = source == 0u ? sky_entry(SKY_LIGHT) : sample_lamp(source - 1u, surface.position, vec2(0), direction, t_max);
        float facing = dot(surface.normal, direction);
        irradiance *= facing > 0 ? max(dot(material.normal, direction), 0) * (1 - through) : -facing * through;
        Hit last;
        if (max3(irradiance) > 0 && !has_flag(FRAME_NO_SHADOWS))
            irradiance *= connect(leave(surface, direction), direction, t_max, medium, false, last);
        light += irradiance;
    }
    light = (light + nearby_irradiance(surface.position, material.normal)) / PI;
    light += ambient_light(material.normal) * transmittance(medium, 3);
    return emission_in_view(hit.what, material.emission) + (material.diffuse + material.f0 * material.metalness) * light;
}

void trace_pixel(ivec2 pixel) {
    if (has_flag(FRAME_STILL))
        start_sampler(pixel, push.index);
    vec3 eye, direction = camera_ray(pixel, eye);
    vec3 color = vec3(0), passed = vec3(1);
    uint medium = frame.medium;
    float t_min = 0, first_t = 0;
    Hit hit;
    Surface surface;
    for (int layer = 0;; layer++) {
        hit = trace_view(eye, direction, t_min);
        if (medium != AIR) {
            color += passed * scattering(medium, hit.t - t_min) * open_air_light(vec3(0, 1, 0)) * 0.7;
            passed *= transmittance(medium, hit.t - t_min);
        }
        if (missed(hit))
            break;
        first_t = layer == 0 ? hit.t : first_t;
        surface = locate(hit, eye, direction, hit.t * frame.camera.pixel_angle);
        if (!lets_light_through(hit) || layer == MAX_LAYERS)
            break;
        Boundary boundary = boundary_at(hit.what, surface, medium);
        vec3 normal = wave_normal(surface, direction, hit.t * frame.camera.pixel_angle);
        float mirrored = (hit.what.entry & HIT_BACK) != 0u ? 0 : unbent_reflectance(boundary, abs(dot(direction, normal)));
        color += passed * (emission_in_view(hit.what, emission_at(hit.what, surface)) + mix(mirrored * sky_air(reflect(direction, normal)),
                                                                surface_albedo(surface) * open_air_light(normal), boundary.film));
        passed *= boundary.filter_ * (1 - boundary.film) * (1 - mirrored);
        medium = boundary.behind;
        t_min = just_after(hit.t);
    }
    color += passed * (missed(hit) ? sky_in_view(eye, direction) : shade(hit, surface, material_at(hit.what, surface), medium));
    if (first_t > 0 && frame.medium == AIR)
        color = mix(color, haze_from_sky(direction), haze_cover(first_t));
    if (first_t > 0 && frame.edge_fog_end > 0)
        color = mix(color, sky_air(direction), edge_fog(eye + direction * first_t));

    uint index = pixel_index(pixel, frame.size);
    store_color(index, color);
    if (MESHES)
        store_motion(index, motion_of(hit, eye + direction * hit.t));
    if (has_flag(FRAME_WRITE_DEPTH))
        FloatsOut(frame.depth).at[index] = missed(hit) ? 0 : hit.t;
    else if (!has_flag(FRAME_STILL))
        Uvec2sOut(frame.guide).at[index] = uvec2(floatBitsToUint(missed(hit) ? SKY_DISTANCE : hit.t), 0u);
}
