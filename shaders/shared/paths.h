// The memory that the path tracer's stages share. A band of the picture has two slots for each pixel: one for the path
// from what the eye sees, and one for a reflection in water or glass.
#ifndef BT_SHARED_PATHS_H
#define BT_SHARED_PATHS_H

#include "shared/types.h"

// Arrays of 16 bytes for each slot, so that neighbouring lanes read neighbouring words.
#define PLANE_RAY 0u   // The origin, or once it is traced the hit's position; the direction.
#define PLANE_STATE 1u // Throughput, cone, medium and PATH_* flags.
#define PLANE_HIT 2u   // The gpu_hit; before that, how the direction was drawn.
#define PLANE_SUM 3u   // Two: the diffuse and the specular light so far.
// A shadow ray is two planes: its origin and direction; then its light, which tracing it weakens, and its target.
#define PLANE_SKY_RAY 5u
#define PLANE_LOCAL_RAY 7u
#define PLANE_COUNT 9u

// Lists of slots. Those of shadow rays come first.
#define QUEUE_SKY 0u   // To the sun or moon.
#define QUEUE_LOCAL 1u // To a block light, a lamp or the held light.
#define QUEUE_HAZE 2u  // It lists places in the haze's own array of rays.
#define QUEUE_BOUNCE 3u
#define QUEUE_SHADE 4u
#define QUEUE_COUNT 5u

// Arrays of 4 bytes for each slot: the queues, then these.
#define WORDS_MEDIUM 5u  // That the shadow rays start in.
#define WORDS_STRETCH 6u // The length of the view ray's last stretch; later, the caustics on the sun's light.
#define WORDS_COUNT 7u

// A queue's length, as the arguments of an indirect trace and of an indirect dispatch. Each round has its own.
GPU_STRUCT(gpu_queue) {
    uint count, height, depth;
    uint groups, groups_y, groups_z;
    uint unused[2];
};
GPU_SIZE(gpu_queue, 32)

// Of 16 bytes for each pixel of a band: a still's albedos, or a frame's sample for the radiance cache.
#define PIXEL_ALBEDOS 0u
#define STILL_PIXEL_PLANES 4u
#define PIXEL_TRAINING 0u
#define FRAME_PIXEL_PLANES 2u

// The radiance cache. An entry is a tag, and apart from it the sums of red, green, blue and weight in fixed point.
#define CACHE_WAYS 4u

#endif
