#version 460
#extension GL_GOOGLE_include_directive : require
// The distance that the host draws its entities against: at full size, without jitter, and to the first opaque
// surface along the unbent ray, so that fish show through water.
#include "lib/trace.glsl"

void trace_pixel(ivec2 pixel) {
    vec3 direction = view_direction(frame.camera, vec2(pixel), frame.output_size);
    Hit hit;
    float t_min = 0;
    for (int layer = 0; layer <= MAX_LAYERS; layer++) {
        hit = trace_view(frame.camera.eye, direction, t_min);
        if (missed(hit) || !lets_light_through(hit))
            break;
        t_min = just_after(hit.t);
    }
    FloatsOut(push.target).at[pixel_index(pixel, frame.output_size)] = missed(hit) ? 0 : hit.t;
}
