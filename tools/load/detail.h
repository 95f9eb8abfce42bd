// How far blocks are kept in full, and how coarse far terrain gets beyond them.
#pragma once

#include <bricktrace/far.h>

#include "load/input.h"

// What does not change while the camera moves.
typedef struct detail_limits {
    int32_t radius;   // Chunks that are shown; negative for all.
    int32_t square;   // Chunks that are kept in full, whatever the picture needs.
    double centre[2]; // Of an orthographic picture's chunks. Otherwise they lie around the camera.
    bool automatic;   // The picture decides what else is.
} detail_limits;

typedef struct detail_plan {
    bt_far_view view;
    int32_t square;
} detail_plan;

// `detail` and `given_radius` are the options, as in scene_options.
detail_limits detail_limits_of(int64_t detail, int64_t given_radius, const chunk_area *area);
bool detail_needs_far_terrain(const detail_limits *limits);

detail_plan detail_plan_for(const detail_limits *limits, const bt_camera *camera, uint32_t width, uint32_t height);
bool detail_is_full(const detail_plan *plan, int32_t x, int32_t z);
// Around all chunks that are.
chunk_box detail_full_box(const detail_plan *plan);
// A little more generous, for deciding what may stay.
detail_plan detail_widened(detail_plan plan);
