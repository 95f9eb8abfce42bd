// What the parts of bricktrace-rtbench share: its options, and the rigs that it measures.
#pragma once

#include "base/array.h"
#include "cli/device_options.h"
#include "cli/json.h"
#include "cli/scene_options.h"
#include "rtbench/crowd.h"

#define PROGRAM "bricktrace-rtbench"
#define LAYOUT_CHOICES "bricks|fallback|nonempty|triangles" // In the order of bt_layout.

enum {
    MAX_RIGS = 8,
    MODE_DIRECT = 0,
    MODE_PATH,
};

// One way of tracing the scene.
typedef struct rig_choice {
    char name[128];
    int layout, backend;
    bool untextured;
    char shaders[1024];
    bool prefers_rt;   // A layout was named, so `auto` means rt on a device that has it.
    int32_t radius;    // In place of the run's, unless 0.
    int64_t detail;    // Likewise.
    uint32_t torches;  // Stood on surfaces in view before anything is measured.
    bool meshes;       // The renderer allows them, even for no entities.
    uint32_t entities; // They walk in the timed frames.
} rig_choice;

typedef struct bench_options {
    scene_options scene;
    device_options device;
    view_request camera;
    int64_t width, height, frames, edits, flight, seed, reference_samples, difference;
    int mode, preset;
    const char *scene_name, *out, *shaders;
    bool tile, targets, heat_map, convergence, shader_stats, json;
    rig_choice rigs[MAX_RIGS];
    size_t rig_count;
    char scene_path[4096];
} bench_options;

// Returns as options_parse does. Free `scene.packs.items` afterwards.
int bench_parse_options(char **arguments, bench_options *out);

// A world and a renderer, on a device of their own so that memory is counted apart.
typedef struct rig {
    const rig_choice *choice;
    bt_device *device;
    scene world;
    bt_renderer *renderer;
    crowd entities;
    double upload_ms;           // Preparing sections, copying them and building acceleration structures.
    BT_ARRAY(block_edit) edits; // Since it was loaded.
    json_t *report;
} rig;

typedef struct bench {
    const bench_options *options;
    console *user;
    input blocks;
    viewpoint view;
    bt_frame frame;  // The one that is timed.
    uint32_t frames; // How many times.
    rig rigs[MAX_RIGS];
} bench;

// Opens the input, and loads the rigs with the camera's surroundings.
bt_result bench_set_up(bench *run, const rig_choice *choices, size_t count, bt_error *error);
// The settings, which start every report.
json_t *bench_describe(const bench *run);

// Makes a rig whose world is still empty, and which has no renderer yet. rig_destroy accepts it even after a failure.
bt_result rig_create(const bench *run, const rig_choice *choice, rig *out, bt_error *error);
// Fills the world, as if it had been saved after `edits`, brings the GPU up to date, and starts the report.
bt_result rig_load(const bench *run, rig *self, const block_edit *edits, size_t edit_count, bt_error *error);
void rig_destroy(rig *self);
chunk_area rig_area(const bench *run, const rig *self);
// Renders one real-time frame without reading it back.
bt_result rig_render(const bench *run, rig *self, const bt_frame *frame, bt_renderer_stats *stats, bt_error *error);

// Whether the device that the options choose has the ray tracing pipeline.
bool bench_has_rt(const bench *run);
// Direct light and nothing else: one primary and one sun-shadow ray.
bt_quality bench_direct_quality(void);
double pass_time(const bt_renderer_stats *stats, const char *name);
void bench_progress(const bench *run, const char *stage, uint64_t done, uint64_t total);

// Medians of whole frames that took turns. A ratio is the row's time over the column's, taken within each round.
typedef struct comparison {
    double ms[MAX_RIGS], ratios[MAX_RIGS][MAX_RIGS];
} comparison;

// Leaves out the rigs that have no renderer; their figures are NaN.
bt_result compare_frames(const bench *run, rig *const *rigs, size_t count, comparison *out, bt_error *error);

// Each adds its keys to the report of every rig, or of one.
bt_result measure_frames(const bench *run, rig *rigs, size_t count, bt_error *error);
bt_result measure_convergence(const bench *run, rig *self, bt_error *error);
// Adds to each later rig's report how its still differs from the first's. With `folder`, writes all the stills there.
bt_result measure_difference(const bench *run, rig *rigs, size_t count, const char *folder, bt_error *error);
// `path` may be NULL.
bt_result measure_cost(const bench *run, rig *self, const char *path, bt_error *error);
// Spreads `count` edits over the run's frames. With `fresh`, which the caller destroys, also loads the edited blocks
// anew and compares the pictures.
bt_result measure_edits(const bench *run, rig *self, size_t count, rig *fresh, bt_error *error);
// Between the two rigs' pictures in direct light.
bt_result count_differing_pixels(const bench *run, rig *one, rig *other, uint64_t *count, bt_error *error);
// Flies straight ahead, or back, from `camera`. That must be where the rig's world is centred, and is left at the end.
bt_result measure_flight(const bench *run, rig *self, uint32_t frames, bool backwards, bt_camera *camera,
                         bt_error *error);

// All of a run with --shader-stats, which needs no rig.
bt_result run_shader_stats(const bench *run, bt_error *error);

// Prints as text what --json prints as JSON.
void print_report(json_t *report);
