#version 460
#extension GL_GOOGLE_include_directive : require
// Shades a surface that a reflected or scattered path has reached.
#include "lib/camera.glsl"
#include "lib/medium.glsl"
#include "lib/sky_view.glsl"
#include "paths/cache.glsl"
#include "paths/scatter.glsl"
#include "paths/seen.glsl"

// A mirror shows the sky as the eye sees it, which is too much code for the stage that traces.
void mirror_sky(uint slot, Path path) {
    bool glitters = (path.flags & PATH_GLITTERS) != 0u;
    // The small facets that glitter also blur what open water mirrors.
    vec3 blurred = path.direction + (sample_cap(2, sample_pair(0xfffcu)) * vec3(0.05, 0.09, 0.05));
    blurred = normalize(vec3(blurred.x, abs(blurred.y), blurred.z));
    vec4 sky = sky_in_view(path.origin, glitters ? blurred : path.direction, sample_pair(0xfffdu).x, !glitters);
    add_light(slot, path, sky.rgb);
    if (!glitters || path.direction.y <= 0)
        return;
    vec3 eye, view = camera_ray(slot_pixel(slot), eye), light = glitter(path.origin, view, path.direction);
    if (max3(light) > 0)
        add_emitted(slot, path.throughput * light * square(cloud_light(path.origin)) * (0.3 + 0.7 * sky.a));
}

void main() {
    uint slot;
    if (!dequeue(slot))
        return;
    Hit hit;
    Path path = load_arrival(slot, hit);
    resume_sampler(slot, 0u);
    if (missed(hit)) {
        mirror_sky(slot, path);
        return;
    }
    Sums sums = collect_sums(slot);
    if ((path.flags & PATH_TRAINS) != 0u)
        start_training(slot, path, sums);

    Surface surface = locate(hit, path.origin, path.direction, path.width);
    if ((path.flags & PATH_ON_FILM) != 0u && bounces_of(path) == 0u)
        add_foam(hit.what, surface, path.width);
    Material material = Material(surface_albedo(surface), vec3(0), 1, 0, 0, 1, surface.normal, vec3(0));
    if ((path.flags & PATH_ON_FILM) == 0u)
        material = material_at(hit.what, surface);
    Vertex vertex = make_vertex(slot, path, surface, material);
    vec3 ambient = path.throughput * vertex.bsdf.diffuse * frame.env.ambient;
    if ((path.flags & PATH_SPECULAR) != 0u)
        sums.specular += ambient;
    else
        sums.diffuse += ambient;
    store_sums(slot, sums);
    queue_sky_ray(slot, path, vertex, 1, false);
    scatter(slot, path, vertex, false);
}
