// The constants of a frame. Positions are in blocks from the frame's origin, a section corner near the camera.
#ifndef BT_SHARED_FRAME_H
#define BT_SHARED_FRAME_H

#include "shared/environment.h"
#include "shared/far.h"
#include "shared/meshes.h"

#define NEAR_DISTANCE 4096.0f // That rays travel without far terrain.
#define GROUP_SIDE 8          // Of the workgroups of every pass over pixels.
#define GROUP_LANES 64
#define MAX_CHANGES 16

// The values of bt_view.
#define VIEW_COLOR 0u
#define VIEW_ALBEDO 1u
#define VIEW_NORMAL 2u
#define VIEW_DEPTH 3u
#define VIEW_MATERIAL 4u
#define VIEW_COST 6u
#define VIEW_LAYERS 5u

// The values of bt_projection.
#define PROJECTION_PERSPECTIVE 0u
#define PROJECTION_ORTHOGRAPHIC 1u
#define PROJECTION_PANORAMA 2u

// The values of bt_still_layer.
#define LAYER_NOISY 0u
#define LAYER_ALBEDO 1u

#define FRAME_STILL 1u
#define FRAME_NO_SHADOWS 2u
#define FRAME_COUNT_RAYS 4u
#define FRAME_DENOISE 8u
#define FRAME_SHAFTS 16u
#define FRAME_CLOUDS 32u
#define FRAME_LIGHT_HISTORY 64u  // The last frame's denoised light can be used.
#define FRAME_COLOR_HISTORY 128u // And its anti-aliased picture.
#define FRAME_WRITE_DEPTH 256u   // The trace pass has the rays that the depth target needs.
#define FRAME_ADAPT 512u         // Exposure moves gradually from the last frame's.
#define FRAME_MOTION 1024u       // Pixels have motion vectors.
#define FRAME_REFINE 2048u       // Nothing moves, so the anti-aliasing may remember as long as the denoiser.
#define FRAME_PATHS 4096u
#define FRAME_ANTIALIAS 8192u
#define FRAME_LOCAL_TONE 16384u
#define FRAME_TRANSPARENT 32768u // The picture's fourth channel is its alpha.

// A cell of the section grid: 0, or the section's slot plus one, with this bit if it has lights.
#define GRID_LIGHTS 0x80000000u

// The light grid: cells around the camera, each with an alias table over the sections around it.
#define LIGHT_GRID_SIDE 32
#define LIGHT_CELL_BLOCKS 8
#define LIGHT_CELLS (LIGHT_GRID_SIDE * LIGHT_GRID_SIDE * LIGHT_GRID_SIDE)
#define LIGHT_CELL_WORDS 32u
#define LIGHT_RING_WORDS 128u // For each eight cells.

#define GGX_SIDE 32 // The table of GGX albedo, by view cosine and the square root of roughness.

// The tone grid has this many bins of brightness, a stop apart, for each of its cells. The last is at a luminance of 2.
#define TONE_BINS 16
#define SKY_UNREACHED 255u // As the number of steps from the eye to the open sky.

// The floats at `adapted_exposure`.
#define EXPOSURE_NOW 0
#define EXPOSURE_STOPS 1    // As metered, before the host's settings.
#define EXPOSURE_DAYLIGHT 2 // 0 to 1.
#define EXPOSURE_FLOATS 3

// Adaptive sampling stops whole tiles. For each pixel it keeps the mean luminance, the mean of its square, the number
// of samples, and 1 once it has stopped.
#define TILE_WIDTH 8
#define TILE_HEIGHT 2

// A still keeps this many running means for each pixel until it is denoised. In rgb, and in w:
//   0 diffuse light, not divided   the share of samples on the guide's surface
//   1 specular light, likewise     the square of its divided luminance
//   2 diffuse albedo               the divided diffuse luminance of those samples
//   3 specular albedo              its square
//   4 emitted                      roughness
//   5 haze times its light         the luminance of the haze alone
#define SUMS_PER_PIXEL 6u

// A direction through the image is centre + x * right + y * down, for x and y from -1 to 1.
// A camera that is not a perspective one has the vectors of a long lens, which serve to compare one frame with the
// next. The rows undo that: x = dot(row_x, v) / dot(row_w, v) for a vector v from the eye.
GPU_STRUCT(gpu_camera) {
    GPU_VEC3 eye;
    float pixel_angle; // Across one pixel of the output.
    GPU_VEC3 centre, right, down;
    GPU_VEC3 row_x, row_y, row_w;
    GPU_VEC3 row_depth; // Depth is (dot(row_depth, v) + depth_offset) / dot(row_w, v).
    float depth_offset;
};
GPU_SIZE(gpu_camera, 128)

// The box around some edited blocks.
GPU_STRUCT(gpu_change) {
    GPU_VEC3 low, high;
    float reach; // How far away they may change the light.
};
GPU_SIZE(gpu_change, 32)

GPU_STRUCT(gpu_frame) {
    gpu_camera camera, previous;
    gpu_change changes[MAX_CHANGES];
    ivec4 grid_low;  // In sections from the origin.
    ivec4 grid_size; // Cells are at (z * size.x + x) * size.y + y.
    gpu_far far_terrain;

    gpu_environment env;

    // The world.
    GPU_VEC3 small_low, small_high;     // Around all that is in the small TLAS.
    gpu_address world_tlas, small_tlas; // The second is 0 while it is empty.
    gpu_address sections, grid, shapes, bitmaps, texels, instances, instance_nodes, lamps;
    // The buffers that passes share.
    gpu_address sky, ggx, ray_count, adapted_exposure, motion, progress, sums, color;
    gpu_address guide, previous_guide, albedos, signals, previous_signals, depth, bloom;
    gpu_address path_planes, path_words, pixel_planes, queues, cache_tags, cache_sums, haze_rays, light_grid;
    gpu_address tone_gains, matte;

    uint band_pixels;  // The most that a band has.
    uint cache_sets;   // A power of two; 0 if there is no cache.
    float cache_scale; // From radiance to the cache's fixed point.
    uint haze_shift;   // A cell of the haze grid is 2 to this power pixels across.
    uvec2 haze_size, tone_size;
    uvec2 size; // Traced.
    uvec2 output_size;
    uvec2 tile_corner, tile_rest; // Where the output lies in the whole picture, and how much larger that is.
    vec2 jitter, previous_jitter; // Traced pixels, in real-time frames.
    float lens_radius, focus_distance;
    uint instance_count, lamp_count;
    uint flags, view, seed;
    float noise_limit;
    uint bounces, light_candidates, change_count, medium;
    uint sample_bits; // Runs of 2 to this power samples are stratified together.
    float exposure;   // 0: automatic.
    float bloom_strength;
    float history_limit; // Frames.
    float exposure_bias, shadow_level;
    uint projection;
    // Of an orthographic camera: from `right` and `down` to where its rays start, and the blocks across a pixel.
    float parallel_scale, pixel_width;
    float blur_pixels; // In a frame that previews the focus, the radius that what is far away is blurred by.
};
GPU_SIZE(gpu_frame, 1280 + sizeof(gpu_far) + sizeof(gpu_environment))

GPU_STRUCT(gpu_push) {
    gpu_address source, target, other, history;
    uvec2 source_size, target_size;
    uint first_row;
    uint index; // The sample, or the step of a pass that repeats.
    uint round; // Of the path tracer's stages.
    uint queue;
};
GPU_SIZE(gpu_push, 64)

#endif
