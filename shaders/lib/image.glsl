// Reading colour buffers as images. Points are in pixels, with their centres on whole numbers.
#ifndef IMAGE_GLSL
#define IMAGE_GLSL
#include "lib/frame.glsl"

vec4 image_at(Colors image, uvec2 size, ivec2 pixel) {
    return image.at[pixel_index(clamp(pixel, ivec2(0), ivec2(size) - 1), size)];
}

// A panorama's sides meet. For a column that is less than `width` outside.
int wrap_column(int x, uint width) {
    int turn = frame.projection == PROJECTION_PANORAMA ? int(width) : 0;
    return x < 0 ? x + turn : x >= int(width) ? x - turn : x;
}

vec4 image_between(Colors image, uvec2 size, vec2 point) {
    ivec2 low = FLOOR_TO_INT(point), high = ivec2(wrap_column(low.x + 1, size.x), low.y + 1);
    vec2 blend = point - vec2(low);
    low.x = wrap_column(low.x, size.x);
    return mix(mix(image_at(image, size, low), image_at(image, size, ivec2(high.x, low.y)), blend.x),
               mix(image_at(image, size, ivec2(low.x, high.y)), image_at(image, size, high), blend.x), blend.y);
}

// Of a pixel of the finished picture, whose colour is multiplied by it.
float alpha_of(vec4 color) {
    return has_flag(FRAME_TRANSPARENT) ? color.a : 1;
}

vec3 straight_color(vec4 color) {
    return color.rgb / max(alpha_of(color), 1e-5);
}

// The picture in `push.source` at a place from 0 to 1 across it, and how much that counts for exposure.
vec4 metered_color(vec2 place) {
    vec4 color = image_at(Colors(push.source), push.source_size, ivec2(place * vec2(push.source_size)));
    if (push.source == frame.progress)
        color = vec4(color.rrr, 1);
    // Black there is the background, or a shadow on it.
    bool empty = has_flag(FRAME_TRANSPARENT) && max3(color.rgb) <= 0;
    return vec4(straight_color(color), empty ? 0 : alpha_of(color));
}

// The same place in an image of another size.
vec2 rescale(ivec2 pixel, uvec2 from, uvec2 to) {
    return (vec2(pixel) + 0.5) * vec2(to) / vec2(from) - 0.5;
}

#endif
