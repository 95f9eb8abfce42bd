#version 460
#extension GL_GOOGLE_include_directive : require
// One step of a still's a-trous filter, with taps `push.index` pixels apart. It is filter.comp with 5 x 5 taps, and
// with neighbours that count in full while noise explains their difference. Where all is noise it is therefore a plain
// B-spline, which leaves neither blotches nor a grid around a rare bright path.
#include "lib/pixels.glsl"
#include "lib/signal.glsl"

// Deviations of the noise: those by which neighbours may differ freely, and the scale of the fall beyond.
const float FREE_DEVIATIONS = 1.2, DEVIATIONS = 0.7;
const float POOL_LIMIT = 64; // Of a neighbour's variance, in squares of the pixel's own light.
// It would be 2 if the taps were independent, but those of the later steps share their samples.
const float VARIANCE_POWER = 1.5;
const float NORMAL_STRICTNESS = 12;
const float SPLINE[] = {1, 2.0 / 3, 1.0 / 6};

// Falls like exp(-x), to 0 at 4.
float falloff(float x) {
    return square(square(max(1 - x / 4, 0)));
}

// How far along a normal the point lies that a pixel sees.
float level_of(ivec2 pixel, float depth, vec3 normal) {
    return dot(seen_offset(vec2(pixel), depth), normal);
}

uvec2 filter_signal(ivec2 pixel, uint kind, Guide guide, uvec2 bits) {
    Signal centre = unpack_signal(bits), sum = centre;
    // A sharp reflection must not be spread far.
    float reach = kind == SPECULAR ? clamp(3 + guide.roughness * 60 - float(push.index), 0, 1) : 1;
    if (centre.frames == 0 || reach == 0)
        return bits;

    float grey = luminance(centre.light), total = 1;
    vec2 pooled = vec2(centre.variance, 1);
    float level = level_of(pixel, guide.depth, guide.plane), tolerance = plane_tolerance(guide);
    for (int i = 0; i < 24; i++) {
        ivec2 offset = ivec2((i + i / 12) % 5, (i + i / 12) / 5) - 2, tap = pixel + offset * int(push.index);
        if (!inside(tap, frame.size))
            continue;
        uint at = pixel_index(tap, frame.size);
        uvec2 seen = Uvec2s(frame.guide).at[at];
        if (kind == SPECULAR && (seen.x & GUIDE_SPECULAR) == 0u)
            continue;
        Signal other = unpack_signal(Uvec2s(push.source).at[signal_index(kind, at)]);
        vec3 turn = guide_normal(seen.y) - guide.normal;
        float off_plane = abs(level_of(tap, guide_depth(seen.x), guide.plane) - level) / tolerance;
        float deviations = abs(luminance(other.light) - grey) * inversesqrt(centre.variance + other.variance);
        float unlike = max(deviations - FREE_DEVIATIONS, 0) / DEVIATIONS;
        float near = SPLINE[abs(offset.x)] * SPLINE[abs(offset.y)] * reach * float(other.frames > 0) *
                     falloff(off_plane + NORMAL_STRICTNESS * dot(turn, turn));
        float weight = near * falloff(unlike);
        // A patch that has missed the rare paths around it seems free of noise, and would stay dark.
        pooled += vec2(min(other.variance, POOL_LIMIT * square(grey) + centre.variance), 1) * near;
        sum.light += other.light * weight;
        sum.variance += other.variance * weight * weight;
        total += weight;
    }
    float variance = max(sum.variance / pow(total, VARIANCE_POWER), pooled.x / (pooled.y * total));
    return pack_signal(Signal(sum.light / total, variance, centre.frames), 0.5);
}

void process_pixel(ivec2 pixel, uint index) {
    Guide guide = unpack_guide(Uvec2s(frame.guide).at[index]);
    uint last = (guide.flags & GUIDE_SPECULAR) != 0u ? SPECULAR : DIFFUSE;
    [[dont_unroll]] for (uint kind = DIFFUSE; kind <= last; kind++) {
        uint at = signal_index(kind, index);
        Uvec2sOut(push.target).at[at] = filter_signal(pixel, kind, guide, Uvec2s(push.source).at[at]);
    }
}
