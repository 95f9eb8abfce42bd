#include "load/memory_estimate.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#endif

#include "base/fail.h"
#include "base/system.h"

#define GIB (1024.0 * 1024 * 1024)
// Measured on natural terrain. The device's share is for a section that has more than one kind of block.
#define SECTION_BYTES 450.0
#define MIXED_HOST_BYTES 2400.0
#define MIXED_DEVICE_BYTES 3000.0
#define FAR_TILE_BYTES 8e3
#define USUAL_CHUNK_BYTES 150e3 // More than most take.
#define MUCH_BYTES (4 * GIB)

enum {
    SAMPLES = 12 // Chunks along each side of the area.
};

#ifdef _WIN32
static double available_bytes(void) {
    MEMORYSTATUSEX status = {sizeof status};
    return GlobalMemoryStatusEx(&status) ? (double)status.ullAvailPageFile : INFINITY;
}
#else
// The number after `key` at the start of a line; `otherwise` if there is none.
static double read_number(const char *path, const char *key, double otherwise) {
    FILE *file = fopen(path, "r");
    double number = otherwise;
    for (char line[256], *end; file && fgets(line, sizeof line, file);) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        double found = strtod(line + strlen(key), &end);
        number = end > line + strlen(key) ? found : otherwise;
        break;
    }
    if (file)
        fclose(file);
    return number;
}

static double available_bytes(void) {
    double bytes =
        1024 * (read_number("/proc/meminfo", "MemAvailable:", INFINITY) + read_number("/proc/meminfo", "SwapFree:", 0));
    bytes = fmin(bytes, read_number("/sys/fs/cgroup/memory.max", "", INFINITY));
    const int limited[] = {RLIMIT_AS, RLIMIT_DATA};
    struct rlimit limit;
    for (size_t i = 0; i < BT_COUNT(limited); i++)
        if (getrlimit(limited[i], &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
            bytes = fmin(bytes, (double)limit.rlim_cur);
    return bytes;
}
#endif

typedef struct sampling {
    const input *from;
    chunk_box box;
    atomic_uint chunks, sections, mixed;
} sampling;

static bt_result count_sections(void *user, const bt_source_column *column, bt_error *error) {
    (void)error;
    sampling *self = user;
    self->chunks++;
    self->sections += column->section_count;
    for (uint32_t i = 0; i < column->section_count; i++)
        self->mixed += column->sections[i].blocks != NULL;
    return BT_OK;
}

static bt_result read_sample(void *user, int64_t index, uint32_t worker, bt_error *error) {
    (void)worker;
    sampling *self = user;
    chunk_box one = {.threads = 1};
    for (int axis = 0; axis < 2; axis++) {
        int64_t step = axis ? index / SAMPLES : index % SAMPLES, side = self->box.high[axis] - self->box.low[axis] + 1;
        one.low[axis] = one.high[axis] = self->box.low[axis] + (int32_t)((2 * step + 1) * side / SAMPLES / 2);
    }
    bt_read_report report;
    return input_read_box(self->from, &one, count_sections, self, &report, error);
}

static double chunks_in(const chunk_box *box) {
    return fmax(box->high[0] - box->low[0] + 1, 0) * fmax(box->high[1] - box->low[1] + 1, 0);
}

// Of `box`, which it narrows to the full ones.
static void count_plan(const detail_plan *plan, chunk_box *box, double *full, double *tiles) {
    enum {
        STEP = 4
    };
    const chunk_box all = *box, around = detail_full_box(plan);
    for (int32_t z = all.low[1]; z <= all.high[1]; z += STEP) {
        for (int32_t x = all.low[0]; x <= all.high[0]; x += STEP) {
            int level = bt_far_level(&plan->view, x, z);
            if (detail_is_full(plan, x, z))
                *full += STEP * STEP;
            else if (level >= 0)
                *tiles += ldexp(STEP * STEP, -2 * BT_MAX(level, 1));
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        box->low[axis] = BT_MAX(box->low[axis], around.low[axis]);
        box->high[axis] = BT_MIN(box->high[axis], around.high[axis]);
    }
}

static const char *cure(const detail_limits *limits) {
    if (limits->automatic && detail_needs_far_terrain(limits))
        return "A picture this large or this narrow needs many blocks in full: --detail 32 would keep fewer";
    if (limits->radius > 32)
        return "With --detail auto, or a smaller --detail, far terrain takes much less";
    return "Load less with --radius, and keep less in full with --detail";
}

bt_result memory_check_load(const input *from, const chunk_area *area, const detail_limits *limits,
                            const detail_plan *plan, bool shared_memory, const reporter *user, bt_error *error) {
    sampling samples = {from};
    input_clip(from, area, samples.box.low, samples.box.high);
    double full = 0, tiles = 0, available = available_bytes();
    if (detail_needs_far_terrain(limits))
        count_plan(plan, &samples.box, &full, &tiles);
    else
        full = chunks_in(&samples.box);
    double stored = from->tiles ? INFINITY : (double)from->info.chunks;
    if (!chunks_in(&samples.box) ||
        fmin(full, stored) * USUAL_CHUNK_BYTES + fmin(tiles, stored) * FAR_TILE_BYTES < fmin(available, MUCH_BYTES))
        return BT_OK;

    BT_TRY(bti_run_items(0, (int64_t)SAMPLES * SAMPLES, read_sample, &samples, error));
    double chunks = fmin(full * samples.chunks / (SAMPLES * SAMPLES), stored);
    double sampled = samples.sections * SECTION_BYTES +
                     samples.mixed * (MIXED_HOST_BYTES + (shared_memory ? MIXED_DEVICE_BYTES : 0));
    double needed = chunks * sampled / fmax(samples.chunks, 1) + fmin(tiles, stored / 4) * FAR_TILE_BYTES;
    if (needed > available)
        return bti_fail(error, BT_ERROR_LIMIT,
                        "about %.0f chunks in full would take about %.1f GiB of memory, and %.1f GiB is available. %s",
                        chunks, needed / GIB, available / GIB, cure(limits));
    if (needed > MUCH_BYTES)
        bti_warn(&user->listener, "about %.0f chunks in full will take about %.1f GiB of memory. %s", chunks,
                 needed / GIB, cure(limits));
    return BT_OK;
}
