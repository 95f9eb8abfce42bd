// The view ray, as far as the first opaque surface, and the haze along it. A part of path.glsl.

struct View {
    Path path; // As it arrives at `hit`.
    Hit hit;
    Path reflection;
    Hit reflection_hit;
    // One point in the haze or the water, whose view of the sky stands for all of it.
    vec3 haze_point;
    uint haze_medium;
    float haze_from_light; // The share of its light that is from the sun or moon.
};

// Adds what the stretch of the ray from t_min to `t` scatters towards the eye, and takes off what it absorbs.
void pass_stretch(inout View view, inout Path path, float t, vec2 u) {
    vec3 from_sky = vec3(0), from_light = vec3(0), kept = transmittance(path.medium, t - path.t_min);
    float length_ = t - path.t_min;
    if (path.medium != AIR) {
        vec3 scattered = scattering(path.medium, length_);
        from_sky = scattered * sky_entry(SKY_AMBIENT);
        from_light = scattered * sky_entry(SKY_LIGHT) * (0.2 + 0.25 * square(max(dot(path.direction, frame.light), 0)));
        length_ = min(length_, 10);
    } else if (has_flag(FRAME_SHAFTS) || frame.sky_kind == SKY_NETHER) {
        length_ = t >= MAX_DISTANCE ? HAZE_BEFORE_SKY : length_;
        float cover = haze_cover(length_);
        kept = vec3(1 - cover);
        from_sky = cover * haze_from_sky(path.direction);
        from_light = cover * haze_from_light(path.direction);
    }
    vec3 added = path.throughput * (from_sky + from_light);
    path.throughput *= kept;
    // The Nether's haze glows by itself.
    if (frame.sky_kind == SKY_NETHER) {
        albedos.emitted += added;
        return;
    }
    albedos.haze += added;
    if (luminance(added) > random() * luminance(albedos.haze)) {
        view.haze_point = path.origin + path.direction * (path.t_min + length_ * (0.01 + 0.98 * u.x));
        view.haze_medium = path.medium;
        view.haze_from_light = luminance(from_light) / luminance(from_sky + from_light);
    }
}

View follow_view(Path path) {
    View view = View(path, Hit(gpu_hit(NO_HIT, 0u, 0u, 0u), 0), path, Hit(gpu_hit(NO_HIT, 0u, 0u, 0u), 0), vec3(0), AIR, 0);
    guide = Guide(0, -path.direction, -path.direction, false);
    float reflection_total = 0, reflection_weight = 0;
    vec2 u = sample_pair(1u);
    for (int layer = 0; layer < 2 * MAX_LAYERS; layer++) {
        Hit hit = trace_view(path.origin, path.direction, path.t_min);
        float hidden = layer == 0 && path.medium == AIR && !missed(hit) ? edge_fog(path.origin + path.direction * hit.t) : 0;
        if (hidden > 0)
            albedos.emitted += hidden * sky_air(path.direction);
        path.throughput *= 1 - hidden;
        pass_stretch(view, path, hit.t, u);
        guide.distance += (hit.t - path.t_min) * refractive_index(medium_kind(frame.medium)) / refractive_index(medium_kind(path.medium));
        if (missed(hit)) {
            albedos.emitted += path.throughput * sky_in_view(path.origin, path.direction);
            // With nothing behind it, the translucent surface is what the denoiser has to follow.
            guide.distance = reflection_total > 0 ? view.reflection_hit.t : SKY_DISTANCE;
            break;
        }
        if (!lets_light_through(hit)) {
            view.hit = hit;
            break;
        }

        Surface surface = locate(hit, path.origin, path.direction, path.width + path.spread * hit.t);
        Crossing crossing = crossing_at(path, hit, surface);
        float film = crossing.boundary.film, share = reflection_share(crossing), weight = share * max3(path.throughput);
        albedos.emitted += path.throughput * emission_in_view(hit.what, emission_at(hit.what, surface));
        albedos.specular_albedo += path.throughput * (share - film + film * surface_albedo(surface));
        albedos.roughness = 0;
        reflection_total += weight;
        if (weight > random() * reflection_total) {
            view.reflection = path;
            view.reflection_hit = hit;
            reflection_weight = weight;
        }
        guide.plane = guide.normal = surface.normal;
        guide.bent = guide.bent || crossing.bent;
        path.throughput *= 1 - share;
        if (crossing.mirrored < 1)
            go_through(path, hit, surface, crossing);
        else
            redirect(path, hit, surface, crossing.reflected);
    }
    view.path = path;
    view.reflection.throughput *= reflection_weight > 0 ? reflection_total / reflection_weight : 0;
    return view;
}

// How well the sky lights the haze, and how wet the rain makes the surface. Both are 0 under a roof.
vec2 probe_sky(View view) {
    vec2 found = vec2(0);
    for (int i = 0; i < 2; i++) {
        if (i == 0 ? max3(albedos.haze) <= 0 : frame.rain <= 0 || missed(view.hit) || view.path.medium != AIR)
            continue;
        vec3 origin = i == 0 ? view.haze_point : view.path.origin + view.path.direction * max(view.hit.t - 0.01, 0);
        vec3 direction = i == 0 && sample_pair(1u).y < view.haze_from_light ? frame.light : vec3(0, 1, 0);
        Hit last;
        vec3 passed = connect(origin, direction, MAX_DISTANCE, i == 0 ? view.haze_medium : AIR, false, last);
        found = i == 0 ? vec2(max3(passed), 0) : vec2(found.x, float(min3(passed) == 1) * frame.rain);
    }
    return found;
}
