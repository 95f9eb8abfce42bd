// What the view ray gathers on its way to the first opaque surface: haze, and the layers of water and glass.
#ifndef VIEW_RAY_GLSL
#define VIEW_RAY_GLSL
#include "paths/state.glsl"

#include "lib/air.glsl"
#include "lib/medium.glsl"

// Blocks of haze that lie in front of the sky, so that shafts show against it.
const float HAZE_BEFORE_SKY = 96;
// Blocks of water whose glow is seen.
const float WATER_GLOW_DEPTH = 10;
// Sunlight in the water has not yet lost its green.
const vec3 SHAFT_TINT = vec3(1.2, 1.6, 1.4);

struct ViewRay {
    vec3 emitted, haze;
    float distance; // As it seems to the eye.
    // One point in the haze or the water, whose view of the sky stands for all of it.
    vec3 haze_point;
    uint haze_medium;
    float haze_from_light; // The share of its light that is from the sun or moon.
    float haze_weight;     // Under 1 where there is less dust than was counted.

    vec3 specular_albedo;
    vec3 layer_normal; // Of the last layer.
    bool bent;
    float reflection_total; // Of the layers' weights, of which one is picked for the second path.
    float reflection_distance;
};

const ViewRay NEW_VIEW_RAY = ViewRay(vec3(0), vec3(0), 0, vec3(0), AIR, 0, 1, vec3(0), vec3(0, 1, 0), false, 0, 0);

// It is kept only for a ray that passes a layer, and in the planes of the shadow rays, which come later.
void store_view_ray(uint slot, ViewRay view) {
    PLANE(PLANE_SKY_RAY, slot) = floatBitsToUint(vec4(view.emitted, view.distance));
    PLANE(PLANE_SKY_RAY + 1u, slot) = uvec4(pack_color_pair(view.haze, view.specular_albedo),
                                            packSnorm2x16(fold_direction(view.layer_normal)));
    PLANE(PLANE_LOCAL_RAY, slot) = uvec4(floatBitsToUint(view.haze_point), view.haze_medium);
    PLANE(PLANE_LOCAL_RAY + 1u, slot) =
        uvec4(packUnorm2x16(vec2(view.haze_from_light, view.haze_weight)),
              floatBitsToUint(vec3(view.bent, view.reflection_total, view.reflection_distance)));
}

ViewRay load_view_ray(uint slot) {
    vec4 emitted = uintBitsToFloat(PLANE(PLANE_SKY_RAY, slot));
    uvec4 colors = PLANE(PLANE_SKY_RAY + 1u, slot), point = PLANE(PLANE_LOCAL_RAY, slot);
    vec3 numbers = uintBitsToFloat(PLANE(PLANE_LOCAL_RAY + 1u, slot).yzw);
    vec2 shares = unpackUnorm2x16(PLANE(PLANE_LOCAL_RAY + 1u, slot).x);
    return ViewRay(emitted.rgb, first_color(colors.xyz), emitted.w, uintBitsToFloat(point.xyz), point.w, shares.x,
                   shares.y, second_color(colors.xyz), packed_direction(colors), numbers.x > 0, numbers.y, numbers.z);
}

// For the steps of a march: spread evenly over neighbouring pixels, and over a pixel's samples.
float step_jitter() {
    return sample_pair(0xfffdu).x;
}

// Adds what a stretch of the ray scatters towards the eye, and takes off what it absorbs. `u` picks a point on it.
void pass_stretch(inout ViewRay view, inout Path path, vec3 start, float length_, bool ends_in_sky, float u) {
    if (frame.env.edge_fog_end > 0 && (path.flags & PATH_LAYERED) == 0u && path.medium == AIR && !ends_in_sky) {
        float hidden = edge_fog(start + path.direction * length_);
        if (hidden > 0)
            view.emitted += hidden * sky_air(path.direction);
        path.throughput *= 1 - hidden;
    }
    view.distance += length_ * refractive_index(medium_kind(frame.medium)) / refractive_index(medium_kind(path.medium));

    vec3 from_sky = vec3(0), from_light = vec3(0), kept = vec3(1);
    float dust = 0; // Its share of `from_light`.
    if (path.medium != AIR) {
        vec3 scattered = scattering(path.medium, length_);
        float forward = max(dot(path.direction, frame.env.light), 0);
        // The deep is darker than the water above.
        bool submerged = path.medium == frame.medium;
        scattered *= submerged ? exp2(1.5 * path.direction.y) : 1;
        from_sky = scattered * sky_entry(SKY_AMBIENT);
        from_light = scattered * sky_entry(SKY_LIGHT) * (0.2 + 0.25 * forward * forward);
        kept = transmittance(path.medium, length_);
        length_ = min(length_, WATER_GLOW_DEPTH);
        if (submerged && has_effect(EFFECT_CAUSTICS) && has_flag(FRAME_SHAFTS))
            from_light *= SHAFT_TINT * water_shafts(start, path.direction, length_, step_jitter());
    } else if ((has_flag(FRAME_SHAFTS) || frame.env.kind == SKY_NETHER) &&
               !(ends_in_sky && has_flag(FRAME_TRANSPARENT))) {
        float hazy_length = ends_in_sky ? HAZE_BEFORE_SKY : length_;
        float cover = haze_cover(start, path.direction, length_, hazy_length);
        length_ = hazy_length;
        dust = (path.flags & PATH_LAYERED) == 0u ? dust_cover(length_) : 0;
        kept = vec3(1 - cover);
        from_sky = cover * haze_from_sky(path.direction);
        from_light = (cover + dust) * haze_from_light(path.direction);
        dust /= max(cover + dust, 1e-9);
        // The Nether's haze glows by itself, and its rays look for the light of blocks.
        if (frame.env.kind == SKY_NETHER) {
            view.emitted += path.throughput * from_sky;
            from_sky = has_effect(EFFECT_LIT_HAZE) ? cover * frame.env.lit_haze : vec3(0);
        }
    }
    vec3 added = path.throughput * (from_sky + from_light);
    path.throughput *= kept;
    view.haze += added;
    if (luminance(added) > random() * luminance(view.haze)) {
        view.haze_from_light = luminance(from_light) / luminance(from_sky + from_light);
        dust *= view.haze_from_light;
        float along = u < dust ? u / dust * min(length_, DUST_REACH) : (u - dust) / (1 - dust) * length_;
        view.haze_point = start + path.direction * (0.98 * along + 0.01 * min(length_, 1));
        view.haze_medium = path.medium;
        view.haze_weight = u < dust ? dust_at(view.haze_point) : 1;
    }
}

#endif
