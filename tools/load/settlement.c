#include "load/settlement.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"

enum {
    REACH = 32,         // Blocks each way, over which built columns count as one place.
    LEAST_WORTH = 80,   // A ruin or a well has less.
    CRAFTED_WORTH = 10, // Of a column, against 1 for one that a village may have made.
    VISIT_TICKS = 6000, // Passing by takes less.
    // The game counts time in the chunks within 8 of a player, so samples this far apart miss no place.
    SAMPLE_STRIDE = 12,
    MOST_SAMPLES = 4096,
    NEAR_CHUNKS = 24,
};

static settlement measure(const survey *map, double around_x, double around_z, int step) {
    int32_t middle_x = (int32_t)floor(around_x), middle_z = (int32_t)floor(around_z);
    double sum[3] = {0}, squares = 0, total = 0;
    for (int z = -REACH; z <= REACH; z += step) {
        for (int x = -REACH; x <= REACH; x += step) {
            const survey_column *column = survey_get_column(map, middle_x + x, middle_z + z);
            if (!column || !column->built)
                continue;
            double worth = column->crafted ? CRAFTED_WORTH : 1;
            total += worth;
            sum[0] += worth * x;
            sum[1] += worth * column->top;
            sum[2] += worth * z;
            squares += worth * (x * x + z * z);
        }
    }
    if (total * step * step < LEAST_WORTH)
        return (settlement){0};
    double x = sum[0] / total, z = sum[2] / total;
    double visits = fmax((double)survey_inhabited_ticks(map, middle_x, middle_z), 0) / VISIT_TICKS;
    return (settlement){total * step * step * sqrt(1 + visits),
                        {middle_x + x + 0.5, sum[1] / total, middle_z + z + 0.5},
                        sqrt(fmax(squares / total - x * x - z * z, 0))};
}

settlement settlement_find(const survey *map) {
    settlement best = {0};
    for (int32_t z = map->low[1] + 8; z < map->high[1]; z += 16) {
        for (int32_t x = map->low[0] + 8; x < map->high[0]; x += 16) {
            settlement here = measure(map, x, z, 1);
            best = here.worth > best.worth ? here : best;
        }
    }
    double worth = best.worth;
    for (int i = 0; i < 3 && worth > 0; i++) {
        settlement centred = measure(map, best.center[0], best.center[2], 1);
        best = centred.worth > 0 ? centred : best;
    }
    best.worth = worth;
    return best;
}

typedef struct haunt {
    int64_t ticks;
    double place[2];
} haunt;

static bt_result note_time(void *user, const bt_source_column *column, bt_error *error) {
    (void)error;
    haunt *best = user;
    if (column->inhabited_ticks > best->ticks)
        *best = (haunt){column->inhabited_ticks, {column->x * 16.0 + 8, column->z * 16.0 + 8}};
    return BT_OK;
}

static bt_result sample_chunk(const input *from, int32_t x, int32_t z, haunt *best, bt_error *error) {
    bt_read_report report;
    return input_read_box(from, &(chunk_box){{x, z}, {x, z}, .threads = 1}, note_time, best, &report, error);
}

static bool is_near_focus(const input *from, double x, double z) {
    return fmax(fabs(x - from->info.focus[0]), fabs(z - from->info.focus[1])) <= NEAR_CHUNKS * 16;
}

static bt_result sample_world(const input *from, haunt *best, bt_error *error) {
    int32_t low[2], high[2];
    input_clip(from, &(chunk_area){.radius = -1}, low, high);
    double area = (high[0] - low[0] + 1.0) * (high[1] - low[1] + 1.0);
    int32_t stride = (int32_t)fmax(ceil(sqrt(fmax(area, 1) / MOST_SAMPLES)), SAMPLE_STRIDE);
    for (int32_t z = low[1] + BT_MIN(stride, high[1] - low[1]) / 2; z <= high[1]; z += stride)
        for (int32_t x = low[0] + BT_MIN(stride, high[0] - low[0]) / 2; x <= high[0]; x += stride)
            if (!is_near_focus(from, x * 16.0, z * 16.0))
                BT_TRY(sample_chunk(from, x, z, best, error));
    return BT_OK;
}

bt_result settlement_find_haunt(const input *from, double out[2], bool *found, bt_error *error) {
    haunt best = {-1};
    bt_source_player player;
    if (from->source && bt_source_get_player(from->source, &player, NULL) == BT_OK &&
        !strcmp(player.dimension, from->info.dimension) && !is_near_focus(from, player.eye[0], player.eye[2]))
        BT_TRY(
            sample_chunk(from, (int32_t)floor(player.eye[0] / 16), (int32_t)floor(player.eye[2] / 16), &best, error));
    // Each sample of a zip would unpack a whole region.
    haunt sampled = {BT_MAX(best.ticks, VISIT_TICKS)};
    int64_t least = sampled.ticks;
    if (from->source && !from->info.save_prefix)
        BT_TRY(sample_world(from, &sampled, error));
    best = sampled.ticks > least ? sampled : best;
    *found = best.ticks >= 0;
    memcpy(out, best.place, sizeof best.place);
    return BT_OK;
}
