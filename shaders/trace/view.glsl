#version 460
#extension GL_GOOGLE_include_directive : require
// The views that show one property of the first surface, through the centre of each pixel.
#include "lib/trace.glsl"

#include "lib/camera.glsl"
#include "lib/pixels.glsl"
#include "lib/material.glsl"
#include "lib/parallax.glsl"

void process_pixel(ivec2 pixel, uint index) {
    vec3 eye, direction = pixel_ray(pixel, vec2(0), eye), value = vec3(0);
    Hit hit = trace_view(eye, direction, 0);
    if (!missed(hit)) {
        Surface surface = locate(hit, eye, direction, pixel_footprint(hit.t));
        apply_parallax(hit.what, surface, direction);
        Material material = material_at(hit.what, surface);
        value = frame.view == VIEW_ALBEDO   ? surface_albedo(surface)
                : frame.view == VIEW_NORMAL ? material.normal
                : frame.view == VIEW_DEPTH  ? vec3(hit.t)
                : frame.view == VIEW_MATERIAL
                    ? vec3(material.roughness, luminance(material.f0), material.metalness)
                    : vec3(material.height, material.subsurface, luminance(material.emission));
    }
    ColorsOut(push.target).at[index] = vec4(value, missed(hit) ? 0 : 1);
}
