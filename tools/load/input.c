#include "load/input.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/map.h"
#include "demo/demo.h"
#include "load/tiling.h"

bt_result input_open(const bt_source_params *params, input *out, bt_error *error) {
    *out = (input){.name = params->path ? params->path : "the demo world"};
    if (params->path) {
        BT_TRY(bt_source_open(params, &out->source, error));
        out->info = *bt_source_get_info(out->source);
        return BT_OK;
    }
    const char *dimension = params->dimension;
    if (dimension && strcmp(dimension, "overworld") != 0 && strcmp(dimension, "minecraft:overworld") != 0)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the demo world has only the overworld, not %s", dimension);
    out->info = demo_info();
    return demo_create(DEMO_SEED, &out->demo, error);
}

void input_close(input *self) {
    tiling_destroy(&self->tiles);
    bt_source_close(&self->source);
    demo_destroy(&self->demo);
    *self = (input){0};
}

bt_result input_tile(input *self, const double anchor[2], bt_error *error) {
    tiling *tiles;
    BT_TRY(tiling_create(self, anchor, &tiles, error));
    self->tiles = tiles;
    for (int axis = 0; axis < 2; axis++) {
        self->info.chunk_max[axis] = BT_MAX_SECTION_XZ - 1;
        self->info.chunk_min[axis] = -self->info.chunk_max[axis];
    }
    return BT_OK;
}

bool input_is_schematic(const input *self) {
    return !self->info.dimension;
}

bt_sky input_sky(const input *self) {
    const char *dimension = self->info.dimension ? self->info.dimension : "";
    if (!strcmp(dimension, "minecraft:the_nether"))
        return BT_SKY_NETHER;
    return strcmp(dimension, "minecraft:the_end") ? BT_SKY_OVERWORLD : BT_SKY_END;
}

void input_clip(const input *self, const chunk_area *area, int32_t low[2], int32_t high[2]) {
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = self->info.chunk_min[axis];
        high[axis] = self->info.chunk_max[axis];
        if (area->radius >= 0) {
            int32_t middle = (int32_t)floor(area->center[axis] / 16);
            low[axis] = BT_MAX(low[axis], middle - area->radius);
            high[axis] = BT_MIN(high[axis], middle + area->radius);
        }
        if (self->crop.on) {
            low[axis] = BT_MAX(low[axis], self->crop.low[2 * axis] >> 4);
            high[axis] = BT_MIN(high[axis], self->crop.high[2 * axis] >> 4);
        }
    }
}

uint64_t input_stamp(const input *self) {
    const block_crop *crop = &self->crop;
    return crop->on ? bti_hash(crop->low, sizeof crop->low) * 3 + bti_hash(crop->high, sizeof crop->high) : 0;
}

typedef struct cropped_read {
    const block_crop *crop;
    bt_result (*column)(void *user, const bt_source_column *column, bt_error *error);
    void *user;
} cropped_read;

static bt_result read_cropped(void *user, const bt_source_column *column, bt_error *error) {
    const cropped_read *read = user;
    return crop_column(read->crop, column, read->column, read->user, error);
}

bt_result input_read_box(const input *self, const chunk_box *box,
                         bt_result (*column)(void *user, const bt_source_column *column, bt_error *error), void *user,
                         bt_read_report *report, bt_error *error) {
    bt_read_params params = {.bounded = true,
                             .threads = box->threads,
                             .column = column,
                             .user = user,
                             .entities = box->entities,
                             .quiet = box->threads == 1};
    cropped_read cropped = {&self->crop, column, user};
    if (self->crop.on) {
        params.column = read_cropped;
        params.user = &cropped;
    }
    int32_t low[2], high[2];
    input_clip(self, &(chunk_area){.radius = -1}, low, high);
    *report = (bt_read_report){0};
    for (int axis = 0; axis < 2; axis++) {
        params.chunk_min[axis] = BT_MAX(box->low[axis], low[axis]);
        params.chunk_max[axis] = BT_MIN(box->high[axis], high[axis]);
        if (params.chunk_min[axis] > params.chunk_max[axis])
            return BT_OK;
    }
    return self->tiles  ? tiling_read(self->tiles, &params, report, error)
           : self->demo ? demo_read(self->demo, &params, report, error)
                        : bt_source_read(self->source, &params, report, error);
}

static bt_result note_finished(void *user, const bt_source_column *column, bt_error *error) {
    (void)error;
    chunk_box *seen = (chunk_box *)user + column->worker;
    const int32_t at[2] = {column->x, column->z};
    for (int axis = 0; axis < 2; axis++) {
        seen->low[axis] = BT_MIN(seen->low[axis], at[axis]);
        seen->high[axis] = BT_MAX(seen->high[axis], at[axis]);
    }
    return BT_OK;
}

// Unfinished chunks ring every save. Each side is read in bands from the outside in, up to its first finished chunk.
static bt_result find_finished_chunks(const input *self, int32_t low[2], int32_t high[2], bt_error *error) {
    input whole = *self;
    whole.crop.on = false;
    input_clip(&whole, &(chunk_area){.radius = -1}, low, high);
    for (int side = 0; side < 4 && self->source && !self->tiles; side++) {
        int axis = side / 2;
        bool upper = side % 2;
        bt_read_report report = {0};
        for (int32_t width = 4; !report.full_chunks && width < 4 * BT_MAX_SECTION_XZ; width *= 2) {
            chunk_box band = {{low[0], low[1]}, {high[0], high[1]}}, seen[BT_MAX_READ_THREADS];
            (upper ? band.low : band.high)[axis] = upper ? high[axis] - width + 1 : low[axis] + width - 1;
            for (int i = 0; i < BT_MAX_READ_THREADS; i++)
                seen[i] = (chunk_box){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
            BT_TRY(input_read_box(&whole, &band, note_finished, seen, &report, error));
            int32_t edge = upper ? INT32_MIN : INT32_MAX;
            for (int i = 0; i < BT_MAX_READ_THREADS; i++)
                edge = upper ? BT_MAX(edge, seen[i].high[axis]) : BT_MIN(edge, seen[i].low[axis]);
            if (report.full_chunks)
                (upper ? high : low)[axis] = edge;
        }
    }
    return BT_OK;
}

bt_result input_describe_chunks(const input *self, char out[CHUNK_HINT_SIZE], bt_error *error) {
    int32_t low[2], high[2];
    BT_TRY(find_finished_chunks(self, low, high, error));
    snprintf(out, CHUNK_HINT_SIZE, "Its finished chunks span x %.0f to %.0f and z %.0f to %.0f", low[0] * 16.0,
             high[0] * 16.0 + 15, low[1] * 16.0, high[1] * 16.0 + 15);
    return BT_OK;
}

bt_result input_read(const input *self, const chunk_area *area,
                     bt_result (*column)(void *user, const bt_source_column *column, bt_error *error), void *user,
                     bt_read_report *report, bt_error *error) {
    chunk_box box = {.entities = area->entities};
    input_clip(self, area, box.low, box.high);
    BT_TRY(input_read_box(self, &box, column, user, report, error));
    if (report->full_chunks || (area->radius < 0 && !self->crop.on))
        return BT_OK;
    char span[CHUNK_HINT_SIZE];
    BT_TRY(input_describe_chunks(self, span, error));
    if (self->crop.on)
        return bti_fail(error, BT_ERROR_ARGUMENT, "%s has no finished chunk within the crop and the radius. %s",
                        self->name, span);
    return bti_fail(error, BT_ERROR_ARGUMENT, "%s has no finished chunk within %d chunks of x %.0f, z %.0f. %s",
                    self->name, area->radius, floor(area->center[0]), floor(area->center[1]), span);
}
