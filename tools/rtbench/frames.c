// Times frames with the GPU's timestamps. Rigs take turns, so that a busy machine slows them all alike.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/system.h"
#include "rtbench/bench.h"
#include "rtbench/statistics.h"

typedef struct timed_frame {
    bt_renderer_stats stats;
    double update_cpu_ms; // With the entities' meshes.
    double update_ms;     // On the CPU and the GPU together.
    double process_ms;    // CPU time on all threads, which on a software device is the frame's whole work.
} timed_frame;

#define TIME(name) offsetof(timed_frame, name)

typedef struct timings {
    const timed_frame *frames; // Of one rig.
    const timed_frame *first;  // Of the rig that ratios are taken against.
    uint32_t count;
    double *scratch; // Room for a value a frame.
} timings;

static double field(const timed_frame *frame, size_t offset) {
    return *(const double *)((const char *)frame + offset);
}

static spread spread_of_field(const timings *times, size_t offset) {
    for (uint32_t i = 0; i < times->count; i++)
        times->scratch[i] = field(&times->frames[i], offset);
    return spread_of(times->scratch, times->count);
}

// The median of the ratios within each round, which a change of load between rounds leaves alone.
static double ratio_of_field(const timings *times, size_t offset) {
    for (uint32_t i = 0; i < times->count; i++)
        times->scratch[i] = field(&times->frames[i], offset) / field(&times->first[i], offset);
    return spread_of(times->scratch, times->count).median;
}

double pass_time(const bt_renderer_stats *stats, const char *name) {
    double ms = 0;
    for (uint32_t i = 0; i < stats->pass_count; i++)
        ms += strcmp(stats->passes[i].name, name) ? 0 : stats->passes[i].ms;
    return ms;
}

static json_t *describe_passes(const timings *times) {
    json_t *passes = json_object();
    const bt_renderer_stats *last = &times->frames[times->count - 1].stats;
    for (uint32_t pass = 0; pass < last->pass_count; pass++) {
        for (uint32_t i = 0; i < times->count; i++)
            times->scratch[i] = pass_time(&times->frames[i].stats, last->passes[pass].name);
        json_put(&passes, last->passes[pass].name, json_measure(spread_of(times->scratch, times->count).median));
    }
    return passes;
}

static void describe(json_t **report, const timings *times, const bt_renderer_stats *before, uint64_t rays,
                     bool compared) {
    const bt_renderer_stats *last = &times->frames[times->count - 1].stats;
    json_put(report, "sections", json_count(last->sections));
    json_put(report, "far_sections", json_count(last->far_sections));
    json_put(report, "bricks", json_count(last->bricks));
    json_put(report, "fallback_sections", json_count(last->fallback_sections));
    json_put(report, "dropped_sections", json_count(last->dropped_sections));
    json_put(report, "lights", json_count(last->lights));
    json_put(report, "voxel_bytes", json_count(last->voxel_bytes));
    json_put(report, "acceleration_bytes", json_count(last->acceleration_bytes));
    json_put(report, "reserved_bytes", json_count(last->reserved_bytes));
    json_put(report, "screen_bytes", json_count(last->screen_bytes));
    json_put(report, "cache_bytes", json_count(last->cache_bytes));
    json_put(report, "tlas_builds", json_count(last->tlas_builds - before->tlas_builds));
    json_put(report, "small_tlas_builds", json_count(last->small_tlas_builds - before->small_tlas_builds));
    spread trace = spread_of_field(times, TIME(stats.trace_ms));
    json_put(report, "trace_ms", describe_spread(trace));
    json_put(report, "frame_ms", describe_spread(spread_of_field(times, TIME(stats.frame_ms))));
    json_put(report, "update_cpu_ms", describe_spread(spread_of_field(times, TIME(update_cpu_ms))));
    json_put(report, "update_gpu_ms", describe_spread(spread_of_field(times, TIME(stats.update_ms))));
    json_put(report, "process_ms", describe_spread(spread_of_field(times, TIME(process_ms))));
    json_put(report, "passes", describe_passes(times));
    json_put(report, "rays", json_count(rays));
    json_put(report, "mrays_per_s", json_measure((double)rays / trace.median * 1e-3));
    if (compared) {
        json_put(report, "trace_ratio", json_measure(ratio_of_field(times, TIME(stats.trace_ms))));
        json_put(report, "frame_ratio", json_measure(ratio_of_field(times, TIME(stats.frame_ms))));
        json_put(report, "update_ratio", json_measure(ratio_of_field(times, TIME(update_ms))));
        json_put(report, "process_ratio", json_measure(ratio_of_field(times, TIME(process_ms))));
    }
}

// Frames of several rigs. Those of rig i start at `frames[i * run->frames]`.
typedef struct turns {
    rig *rigs[MAX_RIGS];
    size_t count;
    uint64_t rays[MAX_RIGS];
    bt_renderer_stats warmed[MAX_RIGS]; // After the warm-up.
    timed_frame *frames;
    double *scratch;
} turns;

static double process_cpu_ms(void) {
    struct timespec spent;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &spent);
    return (double)spent.tv_sec * 1e3 + (double)spent.tv_nsec * 1e-6;
}

static bt_result time_frame(const bench *run, rig *self, bt_frame frame, timed_frame *out, bt_error *error) {
    double process_start = process_cpu_ms(), start = bti_now_ms();
    BT_TRY(crowd_step(&self->entities, self->renderer, &frame, error));
    double meshes_ms = bti_now_ms() - start;
    BT_TRY(rig_render(run, self, &frame, &out->stats, error));
    out->process_ms = process_cpu_ms() - process_start;
    out->update_cpu_ms = meshes_ms + out->stats.update_cpu_ms;
    out->update_ms = out->update_cpu_ms + out->stats.update_ms;
    return BT_OK;
}

// Compiles the pipelines, fills the history and lets a GPU's clocks rise. Counting rays is slow, so one frame does it.
static bt_result warm_up(const bench *run, turns *all, bt_error *error) {
    uint32_t on_software = run->frame.quality.path_tracing ? 8 : 2; // The radiance cache takes that long to fill.
    uint32_t rounds = device_is_cpu(all->rigs[0]->device) ? on_software : 32;
    for (uint32_t round = 0; round < rounds; round++) {
        bench_progress(run, "Warming up", round, rounds);
        bt_frame frame = run->frame;
        frame.count_rays = round == rounds - 2;
        for (size_t i = 0; i < all->count; i++) {
            timed_frame timed;
            BT_TRY(time_frame(run, all->rigs[i], frame, &timed, error));
            all->warmed[i] = timed.stats;
            all->rays[i] = frame.count_rays ? timed.stats.rays : all->rays[i];
            if (timed.stats.frame_ms <= 0)
                return bti_fail(error, BT_ERROR_UNSUPPORTED, "this device's queue has no timestamps to measure with");
        }
    }
    return BT_OK;
}

// Call free_turns afterwards, whatever the result.
static bt_result take_turns(const bench *run, turns *all, bt_error *error) {
    all->frames = calloc(MAX_RIGS * (size_t)run->frames, sizeof *all->frames);
    all->scratch = calloc(run->frames, sizeof *all->scratch);
    if (!all->frames || !all->scratch)
        return bti_out_of_memory(error);
    BT_TRY(all->count ? warm_up(run, all, error) : BT_OK);
    for (uint32_t round = 0; round < run->frames; round++) {
        bench_progress(run, "Timing frames", round, run->frames);
        for (size_t turn = 0; turn < all->count; turn++) {
            size_t i = (round + turn) % all->count; // Each goes first in turn.
            BT_TRY(time_frame(run, all->rigs[i], run->frame, &all->frames[i * run->frames + round], error));
        }
    }
    return BT_OK;
}

static void free_turns(turns *all) {
    free(all->frames);
    free(all->scratch);
}

static timings timings_of(const bench *run, const turns *all, size_t which, size_t against) {
    return (timings){all->frames + which * run->frames, all->frames + against * run->frames, run->frames, all->scratch};
}

bt_result measure_frames(const bench *run, rig *rigs, size_t count, bt_error *error) {
    turns all = {.count = count};
    for (size_t i = 0; i < count; i++)
        all.rigs[i] = &rigs[i];
    bt_result result = take_turns(run, &all, error);
    for (size_t i = 0; i < count && result == BT_OK; i++) {
        timings times = timings_of(run, &all, i, 0);
        describe(&rigs[i].report, &times, &all.warmed[i], all.rays[i], count > 1);
    }
    free_turns(&all);
    return result;
}

bt_result compare_frames(const bench *run, rig *const *rigs, size_t count, comparison *out, bt_error *error) {
    turns all = {0};
    size_t places[MAX_RIGS] = {0};
    for (size_t i = 0; i < count; i++) {
        out->ms[i] = NAN;
        for (size_t j = 0; j < count; j++)
            out->ratios[i][j] = NAN;
        if (rigs[i]->renderer) {
            places[all.count] = i;
            all.rigs[all.count++] = rigs[i];
        }
    }
    bt_result result = take_turns(run, &all, error);
    for (size_t i = 0; i < all.count && result == BT_OK; i++) {
        for (size_t j = 0; j < all.count; j++) {
            timings times = timings_of(run, &all, i, j);
            out->ratios[places[i]][places[j]] = ratio_of_field(&times, TIME(stats.frame_ms));
            out->ms[places[i]] = spread_of_field(&times, TIME(stats.frame_ms)).median;
        }
    }
    free_turns(&all);
    return result;
}
