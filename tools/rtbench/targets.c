// Measures the targets. Still frames come first, since flights and edits change the worlds.
#include "rtbench/targets.h"

#include <math.h>
#include <string.h>

#include "base/output_file.h"

enum {
    NEAR = CONTENDERS,       // For each backend, a rig of a quarter of the radius;
    TENTH = NEAR + BACKENDS, // and one of a tenth of the chunks.
    SINGLE_EDITS = 40,
    MANY_EDITS = 10000,
    AIR_HEIGHT = 64,
    AIR_PITCH = 28,
};

const char *const case_names[CASES] = {"air, direct", "air, path", "ground, direct", "ground, path"};
const char *const contender_names[CONTENDERS] = {"bricks, rt", "bricks, compute", "nonempty", "triangles"};

typedef struct trial {
    bench *run;
    rig_choice choices[MAX_RIGS];
    rig *rigs[MAX_RIGS]; // By contender, NEAR and TENTH. Those that the device cannot run are `absent`.
    rig absent, fresh[BACKENDS];
    bt_camera ground;
    target_figures figures;
} trial;

static double number_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static bt_result load_rigs(trial *self, bt_error *error) {
    bench *run = self->run;
    int32_t radius = self->figures.radius = (int32_t)run->options->scene.radius;
    int32_t tenth = (int32_t)lround(((2 * radius + 1) / sqrt(10) - 1) / 2);
    self->figures.near_radius = radius / 4;
    const rig_choice wanted[MAX_RIGS] = {
        [BRICKS_RT] = {.backend = BT_BACKEND_RT},
        [BRICKS_COMPUTE] = {.backend = BT_BACKEND_COMPUTE},
        [NONEMPTY] = {.backend = BT_BACKEND_RT, .layout = BT_LAYOUT_NONEMPTY},
        [TRIANGLES] = {.backend = BT_BACKEND_RT, .layout = BT_LAYOUT_TRIANGLES},
        [NEAR + BRICKS_RT] = {.backend = BT_BACKEND_RT, .radius = self->figures.near_radius},
        [NEAR + BRICKS_COMPUTE] = {.backend = BT_BACKEND_COMPUTE, .radius = self->figures.near_radius},
        [TENTH + BRICKS_RT] = {.backend = BT_BACKEND_RT, .radius = tenth},
        [TENTH + BRICKS_COMPUTE] = {.backend = BT_BACKEND_COMPUTE, .radius = tenth},
    };
    int backend = run->options->device.backend;
    bool rt = backend == BT_BACKEND_RT || (backend != BT_BACKEND_COMPUTE && bench_has_rt(run));
    size_t count = 0;
    for (size_t i = 0; i < MAX_RIGS; i++) {
        self->rigs[i] = &self->absent;
        if (!rt && wanted[i].backend == BT_BACKEND_RT)
            continue;
        self->rigs[i] = &run->rigs[count];
        self->choices[count] = wanted[i];
        self->choices[count++].untextured = run->options->scene.untextured;
    }
    return bench_set_up(run, self->choices, count, error);
}

// Without a camera of the user's, it stands on the highest block below the usual one.
static bt_camera ground_camera(const bench *run) {
    bt_camera camera = run->view.camera;
    if (!isnan(run->options->camera.position[0]))
        return camera;
    int32_t x = (int32_t)floor(camera.position[0]), z = (int32_t)floor(camera.position[2]);
    int32_t y = (int32_t)floor(camera.position[1]), lowest = y - 512;
    while (y > lowest && bt_world_get_block(run->rigs[0].world.world, x, y, z) == BT_MATERIAL_AIR)
        y--;
    camera.position[1] = y > lowest ? y + 2.62 : camera.position[1];
    camera.pitch = 0;
    return camera;
}

// Sets the run's frame. Returns false if the options leave this case out.
static bool choose_case(trial *self, int index) {
    const bench_options *options = self->run->options;
    bt_frame *frame = &self->run->frame;
    int mode = index % 2 ? MODE_PATH : MODE_DIRECT;
    frame->quality = mode == MODE_PATH ? bt_preset_quality(options->preset) : bench_direct_quality();
    frame->camera = self->ground;
    if (index < 2) {
        frame->camera.position[1] += AIR_HEIGHT;
        frame->camera.pitch = AIR_PITCH;
    }
    return options->mode == OPTION_UNSET || options->mode == mode;
}

static void edit_on_the_ground(trial *self) {
    choose_case(self, 2);
}

static footprint footprint_of(const rig *one) {
    bt_renderer_stats stats;
    bt_renderer_get_stats(one->renderer, &stats);
    double known = one->renderer ? 1 : NAN;
    return (footprint){number_at(one->report, "chunks"),         number_at(one->report, "load_ms"),
                       number_at(one->report, "host_bytes"),     known * (double)stats.voxel_bytes,
                       known * (double)stats.acceleration_bytes, known * stats.dropped_sections};
}

static bt_result time_layouts(trial *self, bt_error *error) {
    for (int i = 0; i < CASES; i++) {
        comparison times;
        if (!choose_case(self, i))
            continue;
        BT_TRY(compare_frames(self->run, self->rigs, TENTH, &times, error));
        memcpy(self->figures.frame_ms[i], times.ms, sizeof self->figures.frame_ms[i]);
        for (int ours = 0; ours < BACKENDS; ours++) {
            self->figures.ratios[RATIO_NONEMPTY][i][ours] = times.ratios[NONEMPTY][ours];
            self->figures.ratios[RATIO_TRIANGLES][i][ours] = times.ratios[TRIANGLES][ours];
            self->figures.ratios[RATIO_FAR][i][ours] = times.ratios[ours][NEAR + ours];
        }
    }
    return BT_OK;
}

// Every flight starts and ends where the rigs were loaded: out in one mode and back in the other.
static bt_result time_flights(trial *self, int ours, bt_error *error) {
    rig *one = self->rigs[ours];
    uint32_t usual = self->figures.on_cpu ? 64 : 1024;
    uint32_t frames = self->run->options->flight ? (uint32_t)self->run->options->flight : usual;
    for (int first = 0; first < CASES && one->renderer; first += 2) {
        bool wanted[2] = {choose_case(self, first), choose_case(self, first + 1)};
        bt_camera camera = self->run->frame.camera;
        for (int leg = 0; leg < 2; leg++) {
            int i = first + (wanted[leg] ? leg : 1 - leg);
            choose_case(self, i);
            BT_TRY(measure_flight(self->run, one, frames, leg == 1, &camera, error));
            const json_t *flight = json_object_get(one->report, "flight");
            self->figures.flight_update_ms[ours] = number_at(json_object_get(flight, "update_gpu_ms"), "p95") +
                                                   number_at(json_object_get(flight, "update_cpu_ms"), "p95");
            if (wanted[leg])
                self->figures.ratios[RATIO_FLIGHT][i][ours] = number_at(flight, "p95_ratio");
        }
    }
    return BT_OK;
}

// A flight leaves the rim on the fallback, which a fresh load does not.
static bt_result load_again(trial *self, int ours, bt_error *error) {
    rig *one = self->rigs[ours];
    const rig_choice *choice = one->choice;
    if (!one->renderer)
        return BT_OK;
    rig_destroy(one);
    BT_TRY(rig_create(self->run, choice, one, error));
    return rig_load(self->run, one, NULL, 0, error);
}

static bt_result time_single_edits(trial *self, contender which, bt_error *error) {
    rig *one = self->rigs[which];
    if (!one->renderer)
        return BT_OK;
    edit_on_the_ground(self);
    bench one_a_frame = *self->run;
    one_a_frame.frames = SINGLE_EDITS;
    BT_TRY(measure_edits(&one_a_frame, one, SINGLE_EDITS, NULL, error));
    const json_t *edits = json_object_get(one->report, "edits");
    double mean = number_at(edits, "cpu_us") + number_at(edits, "gpu_us");
    self->figures.edit[which] =
        (edit_cost){number_at(json_object_get(edits, "total_us"), "median"), mean + number_at(edits, "deferred_us"),
                    mean - number_at(edits, "tlas_us"), mean};
    return BT_OK;
}

static bt_result time_against_fresh(trial *self, int ours, ratio which, bt_error *error) {
    uint64_t wrong = 0;
    edit_on_the_ground(self);
    BT_TRY(count_differing_pixels(self->run, self->rigs[ours], &self->fresh[ours], &wrong, error));
    self->figures.wrong_pixels[ours] = fmax(self->figures.wrong_pixels[ours], (double)wrong);
    for (int i = 0; i < CASES; i++) {
        comparison times;
        if (!choose_case(self, i))
            continue;
        BT_TRY(compare_frames(self->run, (rig *[]){self->rigs[ours], &self->fresh[ours]}, 2, &times, error));
        self->figures.ratios[which][i][ours] = times.ratios[0][1];
    }
    return BT_OK;
}

static bt_result time_many_edits(trial *self, int ours, bt_error *error) {
    rig *one = self->rigs[ours];
    if (!one->renderer)
        return BT_OK;
    edit_on_the_ground(self);
    BT_TRY(measure_edits(self->run, one, self->figures.many_edits, &self->fresh[ours], error));
    BT_TRY(time_against_fresh(self, ours, RATIO_EDITED, error));
    if (ours != BRICKS_RT)
        return BT_OK;
    bt_frame idle = {.camera = self->ground, .idle_rebuilds = true};
    BT_TRY(bt_renderer_render(one->renderer, &idle, &(bt_image){1, 1, .samples = 1}, error));
    return time_against_fresh(self, ours, RATIO_REBUILT, error);
}

static void mark_unmeasured(target_figures *figures) {
    const int nan_bytes = 0xff;
    memset(figures->edit, nan_bytes, sizeof figures->edit);
    memset(figures->frame_ms, nan_bytes, sizeof figures->frame_ms);
    memset(figures->flight_update_ms, nan_bytes, sizeof figures->flight_update_ms);
    memset(figures->wrong_pixels, nan_bytes, sizeof figures->wrong_pixels);
    memset(figures->ratios, nan_bytes, sizeof figures->ratios);
}

static bt_result measure(trial *self, bt_error *error) {
    target_figures *figures = &self->figures;
    mark_unmeasured(figures);
    figures->many_edits = self->run->options->edits ? (size_t)self->run->options->edits : MANY_EDITS;
    BT_TRY(load_rigs(self, error));
    figures->on_cpu = device_is_cpu(self->run->rigs[0].device);
    self->run->view.camera = self->ground = ground_camera(self->run);
    for (int which = 0; which < CONTENDERS; which++)
        figures->whole[which] = footprint_of(self->rigs[which]);
    for (int ours = 0; ours < BACKENDS; ours++) {
        figures->tenth[ours] = footprint_of(self->rigs[TENTH + ours]);
        rig_destroy(self->rigs[TENTH + ours]);
    }
    BT_TRY(time_layouts(self, error));
    BT_TRY(time_single_edits(self, TRIANGLES, error));
    for (size_t i = BACKENDS; i < TENTH; i++)
        rig_destroy(self->rigs[i]);
    for (int ours = 0; ours < BACKENDS; ours++) {
        BT_TRY(time_flights(self, ours, error));
        BT_TRY(load_again(self, ours, error));
        BT_TRY(time_single_edits(self, ours, error));
        BT_TRY(time_many_edits(self, ours, error));
        rig_destroy(&self->fresh[ours]);
    }
    return BT_OK;
}

static bool write_json(FILE *file, const void *report) {
    return report && json_dumpf(report, file, JSON_INDENT(1) | JSON_REAL_PRECISION(6)) == 0;
}

static bt_result write_files(const trial *self, const json_t *report, bt_error *error) {
    const bench_options *options = self->run->options;
    char path[4200], title[512];
    snprintf(path, sizeof path, "%s/targets.json", options->out);
    BT_TRY(bti_output_write(path, write_json, report, error));
    snprintf(path, sizeof path, "%s/targets.svg", options->out);
    snprintf(title, sizeof title, "%.0f chunks at %d x %d on %s. Shorter is better.",
             self->figures.whole[BRICKS_COMPUTE].chunks, (int)options->width, (int)options->height,
             bt_device_get_info(self->run->rigs[0].device)->name);
    return write_chart(path, &self->figures, title, error);
}

static bt_result report_targets(const trial *self, bt_error *error) {
    const bench *run = self->run;
    json_t *report = bench_describe(run);
    if (run->options->mode == OPTION_UNSET)
        json_put(&report, "mode", json_string("both"));
    static const char *const shared_keys[] = {"device", "driver", "assets", "untextured", "chunks"};
    for (size_t i = 0; i < BT_COUNT(shared_keys); i++)
        json_put(&report, shared_keys[i], json_incref(json_object_get(run->rigs[0].report, shared_keys[i])));
    describe_targets(&report, &self->figures);
    console_end_progress(run->user);
    // Printed first, so that a file that cannot be written does not cost the whole run.
    bt_result result = BT_OK;
    if (run->options->json || !report)
        result = json_print(json_incref(report), error);
    else
        print_targets(report);
    if (result == BT_OK && run->options->out)
        result = write_files(self, report, error);
    json_decref(report);
    return result;
}

bt_result run_targets(bench *run, bt_error *error) {
    if (run->options->out)
        BT_TRY(bti_create_folders(run->options->out, error));
    trial self = {.run = run};
    bt_result result = measure(&self, error);
    if (result == BT_OK)
        result = report_targets(&self, error);
    for (int ours = 0; ours < BACKENDS; ours++)
        rig_destroy(&self.fresh[ours]);
    return result;
}
