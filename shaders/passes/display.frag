#version 460
#extension GL_GOOGLE_include_directive : require
#include "lib/camera.glsl"
#include "lib/display.glsl"

layout(location = 0) out vec4 color;

void main() {
    // Helper invocations run past the edge of a target of odd size, and their loads are real.
    ivec2 pixel = min(ivec2(gl_FragCoord.xy), ivec2(frame.output_size) - 1);
    color = vec4(display_color(pixel), 1);
    // An sRGB attachment encodes what it is given.
    if (push.index != 0u)
        color.rgb = srgb_to_linear(max(color.rgb, 0));
    float t = Floats(frame.depth).at[pixel_index(pixel, frame.output_size)];
    vec3 offset = view_direction(frame.camera, vec2(pixel), frame.output_size) * t;
    gl_FragDepth = t > 0 ? projected_depth(offset) : 0;
}
