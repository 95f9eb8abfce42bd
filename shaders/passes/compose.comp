#version 460
#extension GL_GOOGLE_include_directive : require
// Puts the textures back on the denoised light.
#include "lib/pixels.glsl"
#include "lib/signal.glsl"

void process_pixel(ivec2 pixel, uint index) {
    Signal signal = unpack_signal(Uvec4s(push.source).at[index]);
    vec3 diffuse_albedo, specular_albedo, emitted, haze;
    unpack_colors(Uvec4s(frame.albedo).at[index].xyz, diffuse_albedo, specular_albedo);
    unpack_colors(Uvec4s(frame.extra).at[index].xyz, emitted, haze);
    vec3 color = emitted + signal.diffuse * diffuse_albedo + signal.specular * specular_albedo + haze * signal.haze_light;
    ColorsOut(push.target).at[index] = vec4(color, 1);
}
