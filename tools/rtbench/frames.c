// Times frames with the GPU's timestamps. Rigs take turns, so that a busy machine slows them all alike.
#include <stdlib.h>
#include <string.h>

#include "rtbench/bench.h"
#include "rtbench/statistics.h"

typedef struct timings {
    const bt_renderer_stats *frames; // Of one rig.
    const bt_renderer_stats *first;  // Of the first rig, for ratios.
    uint32_t count;
    double *scratch; // Room for a value a frame.
} timings;

static double field(const bt_renderer_stats *stats, size_t offset) {
    return *(const double *)((const char *)stats + offset);
}

static spread spread_of_field(const timings *times, size_t offset) {
    for (uint32_t i = 0; i < times->count; i++)
        times->scratch[i] = field(&times->frames[i], offset);
    return spread_of(times->scratch, times->count);
}

// The median of the ratios within each round, which a change of load between rounds leaves alone.
static json_t *describe_ratio(const timings *times, size_t offset) {
    for (uint32_t i = 0; i < times->count; i++)
        times->scratch[i] = field(&times->frames[i], offset) / field(&times->first[i], offset);
    return json_measure(spread_of(times->scratch, times->count).median);
}

static json_t *describe_spread(spread times) {
    return json_pack("{sososo}", "median", json_measure(times.median), "p95", json_measure(times.p95), "min",
                     json_measure(times.min));
}

static double pass_time(const bt_renderer_stats *stats, const char *name) {
    double ms = 0;
    for (uint32_t i = 0; i < stats->pass_count; i++)
        ms += strcmp(stats->passes[i].name, name) ? 0 : stats->passes[i].ms;
    return ms;
}

static json_t *describe_passes(const timings *times) {
    json_t *passes = json_object();
    const bt_renderer_stats *last = &times->frames[times->count - 1];
    for (uint32_t pass = 0; pass < last->pass_count; pass++) {
        for (uint32_t i = 0; i < times->count; i++)
            times->scratch[i] = pass_time(&times->frames[i], last->passes[pass].name);
        json_put(&passes, last->passes[pass].name, json_measure(spread_of(times->scratch, times->count).median));
    }
    return passes;
}

static void describe(json_t **report, const timings *times, uint64_t rays, bool compared) {
    const bt_renderer_stats *last = &times->frames[times->count - 1];
    json_put(report, "sections", json_count(last->sections));
    json_put(report, "bricks", json_count(last->bricks));
    json_put(report, "fallback_sections", json_count(last->fallback_sections));
    json_put(report, "lights", json_count(last->lights));
    json_put(report, "voxel_bytes", json_count(last->voxel_bytes));
    json_put(report, "acceleration_bytes", json_count(last->acceleration_bytes));
    json_put(report, "reserved_bytes", json_count(last->reserved_bytes));
    spread trace = spread_of_field(times, offsetof(bt_renderer_stats, trace_ms));
    json_put(report, "trace_ms", describe_spread(trace));
    json_put(report, "frame_ms", describe_spread(spread_of_field(times, offsetof(bt_renderer_stats, frame_ms))));
    json_put(report, "passes", describe_passes(times));
    json_put(report, "rays", json_count(rays));
    json_put(report, "mrays_per_s", json_measure((double)rays / trace.median * 1e-3));
    if (compared) {
        json_put(report, "trace_ratio", describe_ratio(times, offsetof(bt_renderer_stats, trace_ms)));
        json_put(report, "frame_ratio", describe_ratio(times, offsetof(bt_renderer_stats, frame_ms)));
    }
}

// Compiles the pipelines, fills the history and lets a GPU's clocks rise. Counting rays is slow, so one frame does it.
static bt_result warm_up(bench *run, uint64_t rays[MAX_RIGS], bt_error *error) {
    uint32_t rounds = device_is_cpu(run->rigs[0].device) ? 2 : 32;
    for (uint32_t round = 0; round < rounds; round++) {
        bench_progress(run, "Warming up", round, rounds);
        bt_frame frame = run->frame;
        frame.count_rays = round == rounds / 2 - 1;
        for (size_t i = 0; i < run->options->rig_count; i++) {
            bt_renderer_stats stats;
            BT_TRY(rig_render(run, &run->rigs[i], &frame, &stats, error));
            rays[i] = frame.count_rays ? stats.rays : rays[i];
            if (stats.frame_ms <= 0)
                return bt_fail(error, BT_ERROR_UNSUPPORTED, "this device's queue has no timestamps to measure with");
        }
    }
    return BT_OK;
}

static bt_result take_turns(bench *run, bt_renderer_stats *frames, bt_error *error) {
    size_t rigs = run->options->rig_count;
    for (uint32_t round = 0; round < run->frames; round++) {
        bench_progress(run, "Timing frames", round, run->frames);
        for (size_t turn = 0; turn < rigs; turn++) {
            size_t i = (round + turn) % rigs; // Each goes first in turn.
            BT_TRY(rig_render(run, &run->rigs[i], &run->frame, &frames[i * run->frames + round], error));
        }
    }
    return BT_OK;
}

bt_result measure_frames(bench *run, bt_error *error) {
    size_t rigs = run->options->rig_count;
    uint64_t rays[MAX_RIGS] = {0};
    BT_TRY(warm_up(run, rays, error));
    bt_renderer_stats *frames = calloc(rigs * run->frames, sizeof *frames);
    double *scratch = calloc(run->frames, sizeof *scratch);
    bt_result result = frames && scratch ? take_turns(run, frames, error) : bt_out_of_memory(error);
    for (size_t i = 0; i < rigs && result == BT_OK; i++)
        describe(&run->rigs[i].report, &(timings){frames + i * run->frames, frames, run->frames, scratch}, rays[i],
                 rigs > 1);
    free(frames);
    free(scratch);
    return result;
}
