// What the parts of bricktrace-rtbench share: its options, and the rigs that it measures.
#pragma once

#include "cli/device_options.h"
#include "cli/json.h"
#include "cli/scene_options.h"

#define PROGRAM "bricktrace-rtbench"
#define LAYOUT_CHOICES "bricks|fallback|nonempty|triangles" // In the order of bt_layout.

enum {
    MAX_RIGS = 8,
    MODE_DIRECT = 0,
    MODE_PATH,
};

// One way of tracing the scene.
typedef struct rig_choice {
    char name[64];
    int layout, backend;
    bool untextured;
    uint32_t torches; // Stood on surfaces in view before anything is measured.
} rig_choice;

typedef struct bench_options {
    scene_options scene;
    device_options device;
    view_request camera;
    int64_t width, height, frames, edits, seed, reference_samples;
    int mode, preset;
    const char *scene_name, *out, *shaders;
    bool convergence, json;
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
    double upload_ms; // Preparing sections, copying them and building acceleration structures.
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

// Makes a rig whose world is still empty. rig_destroy accepts it even after a failure.
bt_result rig_create(const bench *run, const rig_choice *choice, rig *out, bt_error *error);
// Fills the world, as if it had been saved after `edits`, and brings the GPU up to date.
bt_result rig_load(const bench *run, rig *self, const block_edit *edits, size_t edit_count, bt_error *error);
void rig_destroy(rig *self);
// Renders one real-time frame without reading it back.
bt_result rig_render(const bench *run, rig *self, const bt_frame *frame, bt_renderer_stats *stats, bt_error *error);

// Direct light and nothing else: one primary and one sun-shadow ray.
bt_quality bench_direct_quality(void);
void bench_progress(const bench *run, const char *stage, uint64_t done, uint64_t total);

// Each adds its keys to the report of every rig, or of one.
bt_result measure_frames(bench *run, bt_error *error);
bt_result measure_convergence(const bench *run, rig *self, bt_error *error);
bt_result measure_edits(const bench *run, rig *self, bt_error *error);

// Prints as text what --json prints as JSON.
void print_report(json_t *report);
