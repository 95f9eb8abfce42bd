// A path at an opaque surface: light that is sampled from there, and the direction that it goes on in.
// A part of path.glsl.

// Rain darkens a surface and glazes it, most of all in the puddles on level ground.
void make_wet(inout Material material, Surface surface, float wetness) {
    if (wetness <= 0 || material.metalness > 0)
        return;
    float level = step(0.99, surface.normal.y) * step(material.subsurface, 0.1);
    float puddle = level * smoothstep(0.5, 0.62, value_noise((surface.position.xz + frame.origin.xz) / 2, 256) * wetness);
    material.diffuse *= 1 - wetness * (0.3 + 0.15 * puddle);
    material.roughness = mix(material.roughness, min(material.roughness, mix(0.25, 0.02, puddle)), wetness);
    material.f0 = max(material.f0, 0.02 * wetness);
    material.normal = normalize(mix(material.normal, surface.normal, puddle));
}

const int FROM_SKY = 0, FROM_BLOCK = 1, FROM_HAND = 2, FROM_LAMP = 3;

// Adds the light of the sun or moon, of one block light, of the held light and of one lamp, to each lobe's sum.
void sample_lights(Path path, Surface surface, mat3 basis, Bsdf bsdf, LightChoice choice, uint dimension, bool seen,
                   inout vec3 diffuse, inout vec3 gloss) {
    for (int source = FROM_SKY; source <= (lamp_count() > 0u ? FROM_LAMP : FROM_HAND); source++) {
        vec3 direction, radiance; // Radiance over density, but for a block light's own emission.
        float density, t_max = MAX_DISTANCE;
        if (source == FROM_SKY) {
            radiance = sky_entry(SKY_LIGHT);
            direction = basis_around(frame.light) * sample_cap(frame.light_cap_depth, sample_pair(dimension));
            density = 1 / max(light_solid_angle(), 1e-9);
        } else if (source == FROM_BLOCK) {
            if (choice.weight <= 0)
                continue;
            vec4 aim = sample_light_box(light_box(choice.light, path.vertex), sample_pair(dimension + 1u));
            radiance = vec3(aim.w > 0 ? choice.weight / aim.w : 0);
            direction = aim.xyz;
            density = aim.w * choice.nominal_chance;
            t_max = distance(path.vertex, vec3(choice.light.cell)) + 4;
        } else if (MESHES && source == FROM_LAMP) {
            radiance = choose_lamp(path.vertex, sample_pair(dimension + 0x8000u), direction, t_max);
            density = 1e15;
            // Only this sample can find a lamp's highlight. From a scattered path a sharp one would be a firefly.
            bsdf.alpha = max(bsdf.alpha, min(path.spread, 0.3));
        } else {
            t_max = distance(frame.camera.eye, path.vertex);
            direction = (frame.camera.eye - path.vertex) / max(t_max, 1e-6);
            radiance = HELD_LIGHT_COLOR * frame.held_light / (t_max * t_max + 1);
            density = 1e15;
        }
        vec3 local = direction * basis;
        if (max3(radiance) <= 0 || local.z * dot(direction, surface.normal) <= 0)
            continue;
        vec4 by_diffuse = diffuse_lobe(bsdf, local), by_gloss = source == FROM_HAND && bsdf.alpha < 0.1 ? vec4(0) : gloss_lobe(bsdf, local);
        if (max3(by_diffuse.rgb + by_gloss.rgb) <= 0)
            continue;

        // The held light is at the eye, so it reaches all that the eye sees.
        if (source != FROM_HAND || !seen) {
            Hit last;
            vec3 origin = leave(surface, direction);
            radiance *= connect(origin, direction, t_max, path.medium, source == FROM_BLOCK, last);
            if (source == FROM_BLOCK)
                radiance *= hit_is_on(last, choice.light) ? emission_at(last.what, locate(last, origin, direction, 0)) : vec3(0);
        }
        diffuse += radiance * by_diffuse.rgb * mis_weight(density, by_diffuse.w);
        gloss += radiance * by_gloss.rgb * mis_weight(density, by_gloss.w);
    }
}

// `seen`: this is the surface that the denoiser works on, whose two lobes go to its two signals.
// Returns false if the path ends.
bool scatter(inout Path path, Hit hit, Surface surface, Material material, bool seen, bool reflection, inout bool specular) {
    // A normal map may face away from the viewer; the geometry never does.
    float behind = 0.02 + dot(material.normal, path.direction);
    vec3 normal = material.normal == surface.normal || behind <= 0 ? material.normal : normalize(material.normal - path.direction * behind);
    mat3 basis = basis_around(normal);
    Bsdf bsdf = make_bsdf(-path.direction * basis, material.diffuse, material.f0, material.roughness, material.subsurface);
    if (seen) {
        albedos.emitted += path.throughput * (emission_in_view(hit.what, material.emission) + (bsdf.diffuse + bsdf.gloss) * frame.ambient);
        albedos.diffuse_albedo = path.throughput * bsdf.diffuse;
        albedos.specular_albedo += path.throughput * bsdf.gloss;
        albedos.roughness = min(albedos.roughness, bsdf.alpha);
        guide.plane = surface.normal;
        guide.normal = normal;
    }

    uint dimension = 2u + (path.bounces * 2u + uint(reflection)) * 5u;
    path.vertex = leave(surface, surface.normal);
    LightChoice choice = choose_light(path.vertex, surface.normal, bsdf.through, sample_pair(dimension + 2u));
    path.light_total = choice.total;
    vec3 diffuse = seen ? vec3(0) : bsdf.diffuse * frame.ambient, gloss = vec3(0);
    sample_lights(path, surface, basis, bsdf, choice, dimension, seen, diffuse, gloss);
    if (seen) {
        diffuse_light += path.throughput * diffuse;
        specular_light += path.throughput * gloss;
    } else {
        add_light(specular, path, diffuse + gloss, false);
    }

    vec2 choices = sample_pair(dimension + 3u);
    vec3 local;
    bool glossy;
    vec4 lobe = sample_bsdf(bsdf, choices.x, sample_pair(dimension + 4u), local, glossy);
    vec3 direction = basis * local;
    if (!(lobe.w > 1e-8) || local.z * dot(direction, surface.normal) <= 0)
        return false;
    specular = seen ? glossy : specular;
    redirect(path, hit, surface, direction);
    path.throughput *= lobe.rgb / lobe.w;
    path.density = lobe.w;
    path.spread += glossy ? bsdf.alpha / 2 : 0.3;

    // Russian roulette, from the second bounce on.
    float survival = path.bounces++ == 0u ? 1 : min(max3(path.throughput) * 2.5, 1);
    path.throughput /= max(survival, 1e-8);
    return choices.y < survival;
}
