// The camera: from pixels to rays, and from points back to pixels and depth.
#ifndef CAMERA_GLSL
#define CAMERA_GLSL
#include "lib/sampler.glsl"

// `point` is in pixels, with their centres on whole numbers. The middle of the image comes out exact.
vec2 image_place(vec2 whole_point, uvec2 size) {
    vec2 whole = vec2(size + frame.tile_rest);
    return (2 * whole_point + 1 - whole) / whole;
}

vec3 view_vector(gpu_camera camera, vec2 point, uvec2 size) {
    vec2 at = image_place(point + vec2(frame.tile_corner), size);
    return camera.centre + at.x * camera.right + at.y * camera.down;
}

vec3 view_direction(gpu_camera camera, vec2 point, uvec2 size) {
    return normalize(view_vector(camera, point, size));
}

// The same for any projection, at a place from -1 to 1. `start` is from the eye to where the ray begins.
vec3 projection_vector(vec2 at, out vec3 start) {
    vec3 across = at.x * frame.camera.right + at.y * frame.camera.down;
    start = across * frame.parallel_scale;
    if (frame.projection == PROJECTION_PERSPECTIVE)
        return frame.camera.centre + across;
    if (frame.projection == PROJECTION_ORTHOGRAPHIC)
        return frame.camera.centre;
    vec3 ahead = frame.camera.centre, level = ahead * cos(PI * at.x) + vec3(-ahead.z, 0, ahead.x) * sin(PI * at.x);
    return level * cos(PI / 2 * at.y) - vec3(0, sin(PI / 2 * at.y), 0);
}

// From the eye to what a traced point of the image sees at a depth.
vec3 seen_offset(vec2 point, float depth) {
    vec3 start, vector = projection_vector(image_place(point + vec2(frame.tile_corner), frame.size), start);
    return start + vector * depth;
}

// The ray through a point that is `offset` from a traced pixel's centre.
vec3 pixel_ray(ivec2 pixel, vec2 offset, out vec3 origin) {
    vec3 vector = projection_vector(image_place(vec2(uvec2(pixel) + frame.tile_corner) + offset, frame.size), origin);
    origin += frame.camera.eye;
    return normalize(vector);
}

// The blocks across a pixel of the output, so far along its ray.
float pixel_footprint(float distance) {
    return frame.pixel_width + distance * frame.camera.pixel_angle;
}

// How many view vectors long a vector from the eye is: its length along the view axis.
float view_depth(vec3 v) {
    return dot(frame.camera.row_w, v);
}

// The inverse, for a vector from the eye. Far outside the image for one that points backwards.
vec2 project(gpu_camera camera, vec3 v, uvec2 size) {
    float w = dot(camera.row_w, v);
    vec2 at = w > 1e-6 ? vec2(dot(camera.row_x, v), dot(camera.row_y, v)) / w : vec2(-8);
    return (clamp(at, -8, 8) + 1) * vec2(size) / 2 - 0.5;
}

// For the host's depth target, of a vector from the eye.
float projected_depth(vec3 v) {
    return clamp((dot(frame.camera.row_depth, v) + frame.camera.depth_offset) / dot(frame.camera.row_w, v), 0, 1);
}

// A still's first sample goes through the centre when it has to guide the denoiser, or is the only one.
vec2 pixel_offset() {
    if (!has_flag(FRAME_STILL))
        return frame.jitter;
    return push.index == 0u && (has_flag(FRAME_DENOISE) || frame.sample_bits == 0u) ? vec2(0) : sample_pair(0u) - 0.5;
}

// The ray for this sample of a pixel: from the eye, or from a point on the lens.
vec3 camera_ray(ivec2 pixel, out vec3 origin) {
    vec3 direction = pixel_ray(pixel, pixel_offset(), origin);
    if (frame.lens_radius <= 0)
        return direction;
    vec3 axis = normalize(frame.camera.row_w);
    vec3 offset = basis_around(axis) * vec3(sample_cosine(sample_pair(0xffffu)).xy * frame.lens_radius, 0);
    origin += offset;
    return normalize(direction * (frame.focus_distance / dot(direction, axis)) - offset);
}

#endif
