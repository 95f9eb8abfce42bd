// A sky that is a picture: looking it up, and sampling it by importance.
#ifndef SKY_IMAGE_GLSL
#define SKY_IMAGE_GLSL
#include "lib/frame.glsl"

INPUT(SkyCells, gpu_sky_cell, 16);

// From 0 to 1 across the picture and down it.
vec2 sky_image_place(vec3 direction) {
    float azimuth = atan(direction.x, abs(direction.z) > 1e-12 ? -direction.z : 1e-12) / (2 * PI);
    return vec2(fract(azimuth + 0.5 - frame.env.sky_image_turn), acos(clamp(direction.y, -1, 1)) / PI);
}

uint wrapped_index(vec2 point, uvec2 size) {
    int width = int(size.x), column = clamp(int(floor(point.x)), -1, width);
    return pixel_index(ivec2(column < 0 ? width - 1 : column == width ? 0 : column,
                             clamp(int(floor(point.y)), 0, int(size.y) - 1)), size);
}

// `point` is in texels from the corner.
vec3 sky_texel(vec2 point) {
    uint bits = Words(frame.env.sky_image).at[wrapped_index(point, frame.env.sky_image_size)];
    return vec3(uvec3(bits, bits >> 8, bits >> 16) & 255u) *
           (exp2(float(bits >> 24) - 136) * frame.env.sky_image_scale);
}

// As a light it has flat texels, which the alias table follows exactly.
vec3 sky_image_light(vec2 place) {
    return sky_texel(place * vec2(frame.env.sky_image_size));
}

float sky_image_density(vec2 place) {
    uvec2 size = frame.env.sky_cells_size;
    return SkyCells(frame.env.sky_cells).at[wrapped_index(place * vec2(size), size)].density;
}

vec3 sky_image_in_view(vec3 direction) {
    vec2 point = sky_image_place(direction) * vec2(frame.env.sky_image_size), blend = fract(point - 0.5);
    vec3 sum = vec3(0);
    [[dont_unroll]] for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1), share = 1 - abs(corner - blend);
        sum += sky_texel(point - 0.5 + corner) * share.x * share.y;
    }
    return sum;
}

// `u` picks a cell and `v` a point in it. Returns the direction, and gives its place.
vec3 sample_sky_image(vec2 u, vec2 v, out vec2 place) {
    uvec2 size = frame.env.sky_cells_size;
    uint index = min(uint(u.x * float(size.x * size.y)), size.x * size.y - 1u);
    SkyCells cells = SkyCells(frame.env.sky_cells);
    index = u.y < cells.at[index].keep ? index : cells.at[index].alias;
    vec2 cell = vec2(index % size.x, index / size.x);
    v = clamp(v, 1e-3, 1 - 1e-3);
    float y = mix(cos(PI * cell.y / float(size.y)), cos(PI * (cell.y + 1) / float(size.y)), v.y);
    place = vec2((cell.x + v.x) / float(size.x), acos(y) / PI);
    float azimuth = 2 * PI * (place.x - 0.5 + frame.env.sky_image_turn), across = sqrt(max(1 - y * y, 0));
    return vec3(sin(azimuth) * across, y, -cos(azimuth) * across);
}

#endif
