#version 460
#extension GL_GOOGLE_include_directive : require
// One step of the denoiser's a-trous filter, with taps `push.index` pixels apart. Neighbours count if they lie on the
// same plane and differ by no more than their noise explains.
//
// The noise of both pixels goes into the weight. With the centre's alone, a dark pixel that has not met a light yet
// would refuse its neighbours' light while they took its darkness, and the picture would lose energy.
#include "lib/pixels.glsl"
#include "lib/signal.glsl"

const float DEVIATIONS = 1.3;

void process_pixel(ivec2 pixel, uint index) {
    Guide guide = unpack_guide(Uvec2s(frame.guide).at[index]);
    Signal centre = unpack_signal(Uvec4s(push.source).at[index]), sum = centre;
    vec2 grey = signal_luminance(centre);
    vec3 position = view_direction(frame.camera, vec2(pixel) + frame.jitter, frame.size) * guide.distance, total = vec3(1);
    float tolerance = plane_tolerance(guide), stride = float(push.index);
    // A sharp reflection must not be spread far.
    float specular_reach = clamp(4 + load_roughness(index) * 80 - stride, 0, 1);

    for (int i = 0; i < 8; i++) {
        ivec2 offset = ivec2((i + i / 4) % 3, (i + i / 4) / 3) - 1, tap = pixel + offset * int(push.index);
        if (!inside(tap, frame.size))
            continue;
        uint at = pixel_index(tap, frame.size);
        Guide other = unpack_guide(Uvec2s(frame.guide).at[at]);
        Signal signal = unpack_signal(Uvec4s(push.source).at[at]);
        vec3 apart = view_direction(frame.camera, vec2(tap) + frame.jitter, frame.size) * other.distance - position;
        float kernel = offset.x * offset.y == 0 ? 0.6 : 0.36;
        float off_plane = abs(dot(apart, guide.plane)) / tolerance + 16 * (1 - dot(guide.normal, other.normal));
        vec2 change = signal_luminance(signal) - grey;
        vec2 unlike = abs(change) * inversesqrt(centre.variance + signal.variance) / DEVIATIONS;
        float depth_change = abs(other.distance - guide.distance) / max(min(other.distance, guide.distance), 1e-6);
        vec3 weight = kernel * exp(-min(vec3(off_plane + unlike, 4 * depth_change), 30)) * vec3(1, specular_reach, float(stride < 8));
        sum = Signal(sum.diffuse + signal.diffuse * weight.x, sum.specular + signal.specular * weight.y,
                     sum.haze_light + signal.haze_light * weight.z, sum.variance + signal.variance * weight.xy * weight.xy);
        total += weight;
    }
    Uvec4sOut(push.target).at[index] = pack_signal(
        Signal(sum.diffuse / total.x, sum.specular / total.y, sum.haze_light / total.z, sum.variance / (total.xy * total.xy)));
}
