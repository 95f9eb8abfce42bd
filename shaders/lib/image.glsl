// Reading colour buffers as images. Points are in pixels, with their centres on whole numbers.
#ifndef IMAGE_GLSL
#define IMAGE_GLSL
#include "lib/frame.glsl"

vec4 image_at(Colors image, uvec2 size, ivec2 pixel) {
    return image.at[pixel_index(clamp(pixel, ivec2(0), ivec2(size) - 1), size)];
}

vec4 image_between(Colors image, uvec2 size, vec2 point) {
    ivec2 low = ivec2(floor(point));
    vec2 blend = point - vec2(low);
    return mix(mix(image_at(image, size, low), image_at(image, size, low + ivec2(1, 0)), blend.x),
               mix(image_at(image, size, low + ivec2(0, 1)), image_at(image, size, low + 1), blend.x), blend.y);
}

// The picture in `push.source` at a place from 0 to 1 across it, and how much that counts for exposure.
vec4 metered_color(vec2 place) {
    vec4 color = image_at(Colors(push.source), push.source_size, ivec2(place * vec2(push.source_size)));
    return vec4(push.source == frame.progress ? color.rrr : color.rgb, 1);
}

// The same place in an image of another size.
vec2 rescale(ivec2 pixel, uvec2 from, uvec2 to) {
    return (vec2(pixel) + 0.5) * vec2(to) / vec2(from) - 0.5;
}

#endif
