// Frame times while the camera flies, columns arrive ahead of it, and those behind it go.
// A whole row arrives at once. Reading and preparing it is the work of a host's workers, and is not timed.
#include <math.h>
#include <stdlib.h>

#include "load/camera.h"
#include "rtbench/bench.h"
#include "rtbench/statistics.h"

#define SPEED 0.5 // Blocks a frame: an elytra with rockets, at 60 frames a second.

enum {
    SERIES_FRAME,
    SERIES_UPDATE,
    SERIES_CPU,
    SERIES_COUNT,
};

typedef struct flight {
    bt_frame frame;
    int32_t column[2], radius;
    double speed;
    uint64_t columns_loaded;
    uint32_t most_waiting;
    double *series[SERIES_COUNT];
} flight;

static bool is_within(const int32_t centre[2], int32_t radius, int32_t x, int32_t z) {
    return abs(x - centre[0]) <= radius && abs(z - centre[1]) <= radius;
}

static bt_result stream(const bench *run, rig *self, flight *trip, bt_error *error) {
    const double *eye = trip->frame.camera.position;
    const int32_t now[2] = {(int32_t)floor(eye[0] / 16), (int32_t)floor(eye[2] / 16)}, reach = trip->radius + 1;
    bool crossed = now[0] != trip->column[0] || now[1] != trip->column[1];
    if (self->world.horizon && crossed) {
        uint64_t before = horizon_full_loads(self->world.horizon);
        BT_TRY(scene_look_from(&self->world, &trip->frame.camera, (uint32_t)run->options->width,
                               (uint32_t)run->options->height, error));
        trip->columns_loaded += horizon_full_loads(self->world.horizon) - before;
    }
    for (int32_t x = now[0] - reach; x <= now[0] + reach && !self->world.horizon; x++) {
        for (int32_t z = now[1] - reach; z <= now[1] + reach; z++) {
            bool had = is_within(trip->column, trip->radius, x, z), wanted = is_within(now, trip->radius, x, z);
            if (had && !wanted)
                bt_world_remove_column(self->world.world, x, z);
            if (wanted && !had)
                BT_TRY(scene_add_column(&self->world, &run->blocks, x, z, error));
            trip->columns_loaded += wanted && !had;
        }
    }
    trip->column[0] = now[0];
    trip->column[1] = now[1];
    return bt_world_prepare(self->world.world, UINT32_MAX, NULL, error);
}

static bt_result fly(const bench *run, rig *self, flight *trip, uint32_t frames, bt_error *error) {
    bt_camera *camera = &trip->frame.camera;
    for (uint32_t i = 0; i < frames; i++) {
        bench_progress(run, "Flying", i, frames);
        camera->position[0] -= trip->speed * sin(camera->yaw * DEGREE);
        camera->position[2] += trip->speed * cos(camera->yaw * DEGREE);
        BT_TRY(stream(run, self, trip, error));
        bt_renderer_stats stats;
        BT_TRY(rig_render(run, self, &trip->frame, &stats, error));
        trip->series[SERIES_FRAME][i] = stats.frame_ms + stats.update_cpu_ms;
        trip->series[SERIES_UPDATE][i] = stats.update_ms;
        trip->series[SERIES_CPU][i] = stats.update_cpu_ms;
        bt_world_stats queue;
        bt_world_get_stats(self->world.world, &queue);
        trip->most_waiting = BT_MAX(trip->most_waiting, queue.prepared_sections);
    }
    return BT_OK;
}

static bt_result fly_and_report(const bench *run, rig *self, flight *trip, uint32_t frames, bt_error *error) {
    bt_renderer_stats start, end;
    BT_TRY(rig_render(run, self, &trip->frame, &start, error));
    BT_TRY(fly(run, self, trip, frames, error));
    bt_renderer_get_stats(self->renderer, &end);
    spread times = spread_of(trip->series[SERIES_FRAME], frames);
    json_t *figures = json_object();
    json_put(&figures, "frames", json_count(frames));
    json_put(&figures, "columns_loaded", json_count(trip->columns_loaded));
    json_put(&figures, "frame_ms", describe_spread(times));
    json_put(&figures, "p95_ratio", json_measure(times.p95 / times.median));
    json_put(&figures, "update_gpu_ms", describe_spread(spread_of(trip->series[SERIES_UPDATE], frames)));
    json_put(&figures, "update_cpu_ms", describe_spread(spread_of(trip->series[SERIES_CPU], frames)));
    json_put(&figures, "sections_updated", json_count(end.sections_updated - start.sections_updated));
    json_put(&figures, "most_sections_waiting", json_count(trip->most_waiting));
    json_put(&figures, "blas_builds", json_count(end.blas_builds - start.blas_builds));
    json_put(&figures, "tlas_builds", json_count(end.tlas_builds - start.tlas_builds));
    json_put(&self->report, "flight", figures);
    return bt_renderer_flush(self->renderer, &trip->frame.camera, error);
}

bt_result measure_flight(const bench *run, rig *self, uint32_t frames, bool backwards, bt_camera *camera,
                         bt_error *error) {
    flight trip = {.frame = run->frame, .speed = backwards ? -SPEED : SPEED, .radius = rig_area(run, self).radius};
    trip.frame.camera = *camera;
    trip.column[0] = (int32_t)floor(camera->position[0] / 16);
    trip.column[1] = (int32_t)floor(camera->position[2] / 16);
    double *times = calloc((size_t)frames * SERIES_COUNT, sizeof *times);
    if (!times)
        return bti_out_of_memory(error);
    for (size_t i = 0; i < SERIES_COUNT; i++)
        trip.series[i] = times + i * frames;
    bt_result result = fly_and_report(run, self, &trip, frames, error);
    *camera = trip.frame.camera;
    free(times);
    return result;
}
