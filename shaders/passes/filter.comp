#version 460
#extension GL_GOOGLE_include_directive : require
// One step of a frame's a-trous filter, with taps `push.index` pixels apart. Neighbours count if they lie on the
// same plane and differ by no more than their noise explains.
//
// The noise of both pixels goes into the weight. With the centre's alone, a dark pixel that has not met a light yet
// would refuse its neighbours' light while they took its darkness, and the picture would lose energy.
#include "lib/pixels.glsl"
#include "lib/signal.glsl"

// Of the noise, by which neighbours may differ. A frame's variance is at its least certain before the first step.
const float FRAME_DEVIATIONS = 1.5, FIRST_DEVIATIONS = 2;
const float NORMAL_STRICTNESS = 12;
const float SIDE_WEIGHT = 0.7;

// Falls like exp(-x), to 0 at 4.
float falloff(float x) {
    return square(square(max(1 - x / 4, 0)));
}

uvec2 filter_signal(ivec2 pixel, uint kind, Guide guide, uvec2 bits) {
    Signal centre = unpack_signal(bits), sum = centre;
    float grey = luminance(centre.light), total = 1, stride = float(push.index);
    // A sharp reflection must not be spread far.
    float reach = kind == SPECULAR ? clamp(4 + guide.roughness * 80 - stride, 0, 1) : 1;
    if (centre.frames == 0 || reach == 0)
        return bits;

    float deviations = push.index == 1u ? FIRST_DEVIATIONS : FRAME_DEVIATIONS;
    // Over the plane's normal, a tap's view vector is this plus its offset times the slope.
    float tolerance = plane_tolerance(guide);
    float along = dot(view_vector(frame.camera, vec2(pixel) + frame.jitter, frame.size), guide.plane) / tolerance;
    vec2 slope = vec2(dot(frame.camera.right, guide.plane), dot(frame.camera.down, guide.plane)) *
                 (2 * stride / tolerance) / vec2(frame.size);
    vec2 shift = vec2(0); // Of a tap's own start.
    if (frame.projection != PROJECTION_PERSPECTIVE) {
        vec2 point = vec2(pixel) + frame.jitter;
        vec3 seen = seen_offset(point, guide.depth);
        along = dot(seen - seen_offset(point, 0), guide.plane) / (guide.depth * tolerance);
        slope = vec2(0);
        shift = vec2(dot(seen_offset(point + vec2(stride, 0), guide.depth) - seen, guide.plane),
                     dot(seen_offset(point + vec2(0, stride), guide.depth) - seen, guide.plane)) / tolerance;
    }
    [[unroll]] for (int i = 0; i < 8; i++) {
        ivec2 offset = ivec2((i + i / 4) % 3, (i + i / 4) / 3) - 1, tap = pixel + offset * int(push.index);
        bool within = inside(tap, frame.size);
        uint at = pixel_index(within ? tap : pixel, frame.size);
        uvec2 seen = Uvec2s(frame.guide).at[at];
        // The specular signal of a pixel that has none is not written, and may be any bits.
        within = within && (kind == DIFFUSE || (seen.x & GUIDE_SPECULAR) != 0u);
        Signal other = unpack_signal(within ? Uvec2s(push.source).at[signal_index(kind, at)] : uvec2(0));
        vec3 turn = guide_normal(seen.y) - guide.normal;
        float off_plane = abs((along + dot(slope, vec2(offset))) * guide_depth(seen.x) - along * guide.depth +
                              dot(shift, vec2(offset)));
        float unlike = abs(luminance(other.light) - grey) * inversesqrt(centre.variance + other.variance) / deviations;
        float weight = (offset.x * offset.y == 0 ? SIDE_WEIGHT : square(SIDE_WEIGHT)) * reach *
                       float(other.frames > 0) * falloff(off_plane + NORMAL_STRICTNESS * dot(turn, turn) + unlike);
        sum.light += other.light * weight;
        sum.variance += other.variance * weight * weight;
        total += weight;
    }
    return pack_signal(Signal(sum.light / total, sum.variance / (total * total), centre.frames), 0.5);
}

void process_pixel(ivec2 pixel, uint index) {
    Guide guide = unpack_guide(Uvec2s(frame.guide).at[index]);
    uint last = (guide.flags & GUIDE_SPECULAR) != 0u ? SPECULAR : DIFFUSE;
    [[dont_unroll]] for (uint kind = DIFFUSE; kind <= last; kind++) {
        uint at = signal_index(kind, index);
        Uvec2sOut(push.target).at[at] = filter_signal(pixel, kind, guide, Uvec2s(push.source).at[at]);
    }
}
