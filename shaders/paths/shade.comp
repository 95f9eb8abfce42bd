#version 460
#extension GL_GOOGLE_include_directive : require
// Shades a surface that a reflected or scattered path has reached.
#include "paths/cache.glsl"
#include "paths/scatter.glsl"

void main() {
    uint slot;
    if (!dequeue(slot))
        return;
    Hit hit;
    Path path = load_arrival(slot, hit);
    // A mirror shows the sky as the eye sees it, which is too much code for the stage that traces.
    if (missed(hit)) {
        add_light(slot, path, sky_in_view(path.origin, path.direction));
        return;
    }
    Sums sums = collect_sums(slot);
    if ((path.flags & PATH_TRAINS) != 0u)
        start_training(slot, path, sums);

    resume_sampler(slot, 0u);
    Surface surface = locate(hit, path.origin, path.direction, path.width);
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
    scatter(slot, path, vertex, false);
}
