// The camera: from pixels to rays, and from points back to pixels and depth.
#ifndef CAMERA_GLSL
#define CAMERA_GLSL
#include "lib/sampler.glsl"

// `point` is in pixels, with their centres on whole numbers. The middle of the image comes out exact.
vec3 view_vector(gpu_camera camera, vec2 point, uvec2 size) {
    vec2 at = (2 * point + 1 - vec2(size)) / vec2(size);
    return camera.centre + at.x * camera.right + at.y * camera.down;
}

vec3 view_direction(gpu_camera camera, vec2 point, uvec2 size) {
    return normalize(view_vector(camera, point, size));
}

// From the eye to what a traced point of the image sees at a depth.
vec3 seen_offset(vec2 point, float depth) {
    return view_vector(frame.camera, point, frame.size) * depth;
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
    vec3 direction = view_direction(frame.camera, vec2(pixel) + pixel_offset(), frame.size);
    origin = frame.camera.eye;
    if (frame.lens_radius <= 0)
        return direction;
    vec3 axis = normalize(frame.camera.row_w);
    vec3 offset = basis_around(axis) * vec3(sample_cosine(sample_pair(0xffffu)).xy * frame.lens_radius, 0);
    origin += offset;
    return normalize(direction * (frame.focus_distance / dot(direction, axis)) - offset);
}

#endif
