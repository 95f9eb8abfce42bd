#include "load/input.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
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
    }
}

bt_result input_read_box(const input *self, const chunk_box *box,
                         bt_result (*column)(void *user, const bt_source_column *column, bt_error *error), void *user,
                         bt_read_report *report, bt_error *error) {
    bt_read_params params = {.bounded = true, .column = column, .user = user};
    *report = (bt_read_report){0};
    for (int axis = 0; axis < 2; axis++) {
        params.chunk_min[axis] = BT_MAX(box->low[axis], self->info.chunk_min[axis]);
        params.chunk_max[axis] = BT_MIN(box->high[axis], self->info.chunk_max[axis]);
        if (params.chunk_min[axis] > params.chunk_max[axis])
            return BT_OK;
    }
    return self->tiles  ? tiling_read(self->tiles, &params, report, error)
           : self->demo ? demo_read(self->demo, &params, report, error)
                        : bt_source_read(self->source, &params, report, error);
}

bt_result input_read(const input *self, const chunk_area *area,
                     bt_result (*column)(void *user, const bt_source_column *column, bt_error *error), void *user,
                     bt_read_report *report, bt_error *error) {
    chunk_box box;
    input_clip(self, area, box.low, box.high);
    BT_TRY(input_read_box(self, &box, column, user, report, error));
    if (report->full_chunks || area->radius < 0)
        return BT_OK;
    const bt_source_info *info = &self->info;
    return bti_fail(error, BT_ERROR_ARGUMENT,
                    "%s has no finished chunk within %d chunks of x %.0f, z %.0f. Its chunks span x %.0f to %.0f and "
                    "z %.0f to %.0f",
                    self->name, area->radius, floor(area->center[0]), floor(area->center[1]), info->chunk_min[0] * 16.0,
                    info->chunk_max[0] * 16.0 + 15, info->chunk_min[1] * 16.0, info->chunk_max[1] * 16.0 + 15);
}
