// Starts a program for each pixel of a pass.
#ifndef PIXELS_GLSL
#define PIXELS_GLSL
#include "lib/launch.glsl"

void process_pixel(ivec2 pixel, uint index);

void main() {
    ivec2 pixel;
    if (launched_pixel(pixel))
        process_pixel(pixel, pixel_index(pixel, push.target_size));
}

#endif
