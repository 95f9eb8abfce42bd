// A path at a translucent surface. A part of path.glsl.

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
    if (path.bounces == 0u) {
        normal = wave_normal(surface, path.direction, path.width + path.spread * hit.t);
        if (surface.kind == SURFACE_FROSTED) {
            mat3 basis = basis_around(normal);
            // The view ray and its reflection must meet the same facet.
            uint key = hash(floatBitsToUint(hit.t) + hash(sampler_seed ^ hash(sampler_index) + floatBitsToUint(path.direction.x)));
            normal = basis * ggx_sample_facet(-path.direction * basis, surface.finish.x, vec2(to_unit(key), to_unit(hash(key))));
        }
    }
    float ratio = crossing.boundary.ratio, cosine = max(-dot(path.direction, normal), 0);
    crossing.bent = path.bounces == 0u && crossing.boundary.bends && ratio != 1;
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
    path.t_min = 0;
    path.density = 0;
}

void go_through(inout Path path, Hit hit, Surface surface, Crossing crossing) {
    path.throughput *= crossing.boundary.filter_;
    path.medium = crossing.boundary.behind;
    if (crossing.bent)
        redirect(path, hit, surface, crossing.refracted);
    else
        path.t_min = just_after(hit.t);
}

// The share that comes back. Total internal reflection is not counted: the view ray follows that itself.
float reflection_share(Crossing crossing) {
    return crossing.mirrored < 1 ? mix(crossing.mirrored, 1, crossing.boundary.film) : crossing.boundary.film;
}

// Picks a way by chance. Returns false if the path lands on the film, and is to be scattered there.
bool pass_boundary(inout Path path, Hit hit, Surface surface, bool must_return) {
    Crossing crossing = crossing_at(path, hit, surface);
    float film = crossing.boundary.film, share = must_return ? reflection_share(crossing) : 1, draw = random() * share;
    path.throughput *= share;
    if (draw < film)
        return false;
    if (draw < mix(crossing.mirrored, 1, film))
        redirect(path, hit, surface, crossing.reflected);
    else
        go_through(path, hit, surface, crossing);
    return true;
}
