// A path at a translucent surface.
#ifndef BOUNDARY_GLSL
#define BOUNDARY_GLSL
#include "paths/state.glsl"

#include "lib/bsdf.glsl"
#include "lib/medium.glsl"

// The ways on from there. What is neither film nor mirrored goes through.
struct Crossing {
    Boundary boundary;
    float mirrored; // The share of what misses the film.
    vec3 reflected, refracted;
    bool bent;
};

Crossing crossing_at(Path path, Hit hit, Surface surface) {
    Crossing crossing;
    crossing.boundary = boundary_at(hit.what, surface, path.medium);
    vec3 normal = surface.normal;
    if (bounces_of(path) == 0u) {
        normal = wave_normal(surface, path.direction, path.width + path.spread * hit.t);
        if (surface.kind == SURFACE_FROSTED) {
            mat3 basis = basis_around(normal);
            normal = basis * ggx_sample_facet(-path.direction * basis, surface.roughness, vec2(random(), random()));
        }
    }
    float ratio = crossing.boundary.ratio, cosine = max(-dot(path.direction, normal), 0);
    crossing.bent = bounces_of(path) == 0u && crossing.boundary.bends && ratio != 1;
    crossing.mirrored = crossing.bent ? fresnel(cosine, ratio) : unbent_reflectance(crossing.boundary, cosine);
    crossing.reflected = reflect(path.direction, normal);
    crossing.refracted = crossing.bent ? refract(path.direction, normal, 1 / ratio) : path.direction;
    // A tilted facet can send a ray to the wrong side of the surface; the flat surface sends it back.
    crossing.reflected -= 2 * min(dot(crossing.reflected, surface.normal), 0) * surface.normal;
    crossing.refracted -= 2 * max(dot(crossing.refracted, surface.normal), 0) * surface.normal;
    if (dot(crossing.refracted, crossing.refracted) < 0.5)
        crossing.mirrored = 1;
    return crossing;
}

void redirect(inout Path path, Hit hit, Surface surface, vec3 direction) {
    path.width += path.spread * hit.t;
    path.origin = leave(surface, direction);
    path.direction = normalize(direction);
}

// Goes through, or is mirrored. Returns where along the path's ray the next stretch starts: 0 if that is a new ray.
float take_crossing(inout Path path, Hit hit, Surface surface, Crossing crossing, bool mirrored) {
    if (!mirrored) {
        path.throughput *= crossing.boundary.filter_;
        path.medium = crossing.boundary.behind;
        if (!crossing.bent)
            return just_after(hit.t);
    }
    redirect(path, hit, surface, mirrored ? crossing.reflected : crossing.refracted);
    return 0;
}

#endif
