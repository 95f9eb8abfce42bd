// Starts a program for each pixel of a pass.
#ifndef PIXELS_GLSL
#define PIXELS_GLSL
#include "lib/launch.glsl"

void process_pixel(ivec2 pixel, uint index);

// A still keeps the mean of its samples so far.
void store_color(uint index, vec3 color) {
    if (has_flag(FRAME_STILL) && push.index > 0u)
        color = mix(ColorsOut(frame.color).at[index].rgb, color, 1 / float(push.index + 1u));
    ColorsOut(frame.color).at[index] = vec4(color, 1);
}

void main() {
    ivec2 pixel;
    if (launched_pixel(pixel))
        process_pixel(pixel, pixel_index(pixel, push.target_size));
}

#endif
