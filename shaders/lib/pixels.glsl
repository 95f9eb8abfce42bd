// Starts a compute pass for each pixel of `push.target_size`.
#ifndef PIXELS_GLSL
#define PIXELS_GLSL
#include "lib/frame.glsl"

layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

void process_pixel(ivec2 pixel, uint index);

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (inside(pixel, push.target_size))
        process_pixel(pixel, pixel_index(pixel, push.target_size));
}

#endif
