#version 460
#extension GL_GOOGLE_include_directive : require
// Puts the textures back on the light in `push.source`, and adds the haze from the grid in `push.other`.
#include "lib/haze.glsl"
#include "lib/pixels.glsl"
#include "lib/signal.glsl"

void process_pixel(ivec2 pixel, uint index) {
    uvec4 albedos = Uvec4s(frame.albedos).at[index];
    uint seen = Uvec2s(frame.guide).at[index].x;
    vec3 color = unpack_rgbe(albedos.z), haze = unpack_rgbe(albedos.w);
    color += unpack_light(Uvec2s(push.source).at[signal_index(DIFFUSE, index)]) * unpack_rgbe(albedos.x);
    if ((seen & GUIDE_SPECULAR) != 0u)
        color += unpack_light(Uvec2s(push.source).at[signal_index(SPECULAR, index)]) * unpack_rgbe(albedos.y);
    if (frame.haze_size.x > 0u && max3(haze) > 0)
        color += haze * haze_at(push.other, vec2(pixel), haze_level(guide_depth(seen))).light;
    ColorsOut(push.target).at[index] = vec4(color, 1);
}
