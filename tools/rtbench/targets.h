// `--targets`: the figures that the project has set itself, from one run. A figure that was not measured is NaN.
#pragma once

#include "rtbench/bench.h"

// The first two are ours, and are also the columns of the table.
typedef enum contender {
    BRICKS_RT,
    BRICKS_COMPUTE,
    NONEMPTY,
    TRIANGLES,
    CONTENDERS,
    BACKENDS = NONEMPTY,
} contender;

// The air, then the ground; each in direct mode, then in path mode.
enum {
    CASES = 4
};
extern const char *const case_names[CASES];
extern const char *const contender_names[CONTENDERS];

// Of frame times.
typedef enum ratio {
    RATIO_NONEMPTY, // The baseline over ours.
    RATIO_TRIANGLES,
    RATIO_FAR,    // The whole radius over the near one.
    RATIO_FLIGHT, // The 95th percentile over the median.
    RATIO_EDITED, // Over a fresh load.
    RATIO_REBUILT,
    RATIOS,
} ratio;

typedef struct footprint {
    double chunks, load_ms, host_bytes, voxel_bytes, acceleration_bytes, dropped_sections;
} footprint;

static inline double device_bytes(const footprint *one) {
    return one->voxel_bytes + one->acceleration_bytes;
}

// Microseconds of CPU and GPU for one edit in a frame.
typedef struct edit_cost {
    double median, mean, mean_without_tlas;
    double mean_in_frames; // Without what is put off until the editing has ended.
} edit_cost;

typedef struct target_figures {
    bool on_cpu;
    int32_t radius, near_radius;
    size_t many_edits;
    footprint whole[CONTENDERS], tenth[BACKENDS];
    edit_cost edit[CONTENDERS];
    double flight_update_ms[CONTENDERS]; // CPU and GPU: the sum of their 95th percentiles in the last flight.
    double wrong_pixels[BACKENDS];       // After the edits, and again after idle rebuilds.
    double frame_ms[CASES][CONTENDERS];
    double ratios[RATIOS][CASES][BACKENDS];
} target_figures;

bt_result run_targets(bench *run, bt_error *error);

// Adds `targets`, a list of rows, and `layouts` to a report.
void describe_targets(json_t **report, const target_figures *figures);
// As Markdown.
void print_targets(json_t *report);
// An SVG of frame times, memory and load times.
bt_result write_chart(const char *path, const target_figures *figures, const char *title, bt_error *error);
