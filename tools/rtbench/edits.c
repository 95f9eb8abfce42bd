// What edits cost, and whether they leave the picture that a fresh load of the same blocks gives.
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "cli/image_file.h"
#include "rtbench/bench.h"
#include "rtbench/edit_picker.h"
#include "rtbench/statistics.h"

typedef struct edit_run {
    size_t count;
    uint64_t kinds[EDIT_KIND_COUNT];
    uint32_t frames;
    double cpu_ms, gpu_ms, tlas_ms;
    bt_image before, after, fresh;
    BT_ARRAY(double) frame_us; // CPU and GPU together, for each edit of a frame.
} edit_run;

// Direct light at a fixed exposure, so that equal blocks give equal pixels whatever was drawn before.
static bt_result take_picture(const bench *run, rig *self, bt_image *image, bt_error *error) {
    BT_TRY(image_create((uint32_t)run->options->width, (uint32_t)run->options->height, IMAGE_DISPLAY, image, error));
    image->samples = 1;
    bt_frame frame = run->frame;
    frame.quality = bench_direct_quality();
    frame.quality.bloom = 0;
    frame.exposure = 1;
    frame.reset_history = true;
    return bt_renderer_render(self->renderer, &frame, image, error);
}

static uint64_t count_differences(const bt_image *one, const bt_image *other) {
    uint64_t count = 0;
    for (size_t i = 0; i < (size_t)one->width * one->height; i++)
        count += memcmp(one->rgba + i * 4, other->rgba + i * 4, 3) != 0;
    return count;
}

bt_result count_differing_pixels(const bench *run, rig *one, rig *other, uint64_t *count, bt_error *error) {
    bt_image pictures[2] = {0};
    bt_result result = take_picture(run, one, &pictures[0], error);
    if (result == BT_OK)
        result = take_picture(run, other, &pictures[1], error);
    if (result == BT_OK)
        *count = count_differences(&pictures[0], &pictures[1]);
    image_destroy(&pictures[0]);
    image_destroy(&pictures[1]);
    return result;
}

static bt_result apply_edit(rig *self, edit_picker *picker, edit_run *work, bt_error *error) {
    if (!BT_PUSH(self->edits, (block_edit){0}))
        return bti_out_of_memory(error);
    block_edit *edit = &self->edits.items[self->edits.count - 1];
    work->kinds[edit_picker_next(picker, edit)]++;
    bt_material material;
    BT_TRY(bt_assets_material(self->world.assets, edit->state, 0, &material, error));
    double start = bti_now_ms();
    BT_TRY(bt_world_set_block(self->world.world, edit->position[0], edit->position[1], edit->position[2], material,
                              error));
    work->cpu_ms += bti_now_ms() - start;
    return BT_OK;
}

// Spreads the edits evenly over the frames, and goes on until the frames' budgets have emptied the queue.
static bt_result apply_edits(const bench *run, rig *self, edit_run *work, bt_error *error) {
    edit_picker picker = {
        .world = self->world.world,
        .camera = run->frame.camera,
        .aspect = (double)run->options->width / (double)run->options->height,
        .random = (uint64_t)run->options->seed,
    };
    size_t done = 0, frames = BT_MIN(run->frames, work->count);
    for (bt_world_stats queue = {0}; done < work->count || queue.dirty_sections || queue.prepared_sections;) {
        bench_progress(run, "Editing", done, work->count);
        work->frames++;
        size_t first = done;
        double spent_ms = work->cpu_ms + work->gpu_ms;
        for (; done < work->count && done * frames < work->count * work->frames; done++)
            BT_TRY(apply_edit(self, &picker, work, error));
        bt_renderer_stats stats;
        BT_TRY(rig_render(run, self, &run->frame, &stats, error));
        work->cpu_ms += stats.update_cpu_ms;
        work->gpu_ms += stats.update_ms;
        work->tlas_ms += pass_time(&stats, "tlas");
        spent_ms = work->cpu_ms + work->gpu_ms - spent_ms;
        if (done > first && !BT_PUSH(work->frame_us, spent_ms * 1e3 / (double)(done - first)))
            return bti_out_of_memory(error);
        bt_world_get_stats(self->world.world, &queue);
    }
    return BT_OK;
}

static bt_result edit_and_compare(const bench *run, rig *self, edit_run *work, rig *fresh, bt_error *error) {
    bt_renderer_stats start, end;
    BT_TRY(take_picture(run, self, &work->before, error));
    BT_TRY(rig_render(run, self, &run->frame, &start, error));
    BT_TRY(apply_edits(run, self, work, error));
    // The world's TLAS takes in the recent sections only when the editing has ended. That is the edits' cost too.
    double flush_start = bti_now_ms();
    BT_TRY(bt_renderer_flush(self->renderer, &run->frame.camera, error));
    double deferred_ms = bti_now_ms() - flush_start;
    BT_TRY(take_picture(run, self, &work->after, error));
    bt_renderer_get_stats(self->renderer, &end);

    if (fresh) {
        BT_TRY(rig_create(run, self->choice, fresh, error));
        BT_TRY(rig_load(run, fresh, self->edits.items, self->edits.count, error));
        BT_TRY(take_picture(run, fresh, &work->fresh, error));
    }

    double count = (double)work->count;
    json_t *figures = json_object();
    json_put(&figures, "count", json_count(work->count));
    json_put(&figures, "dug", json_count(work->kinds[EDIT_DIG]));
    json_put(&figures, "placed_on_surfaces", json_count(work->kinds[EDIT_PLACE]));
    json_put(&figures, "placed_in_empty_bricks", json_count(work->kinds[EDIT_PLACE_IN_EMPTY_BRICK]));
    json_put(&figures, "placed_in_empty_sections", json_count(work->kinds[EDIT_PLACE_IN_EMPTY_SECTION]));
    json_put(&figures, "frames", json_count(work->frames));
    json_put(&figures, "blas_builds", json_count(end.blas_builds - start.blas_builds));
    json_put(&figures, "tlas_builds", json_count(end.tlas_builds - start.tlas_builds));
    json_put(&figures, "small_tlas_builds", json_count(end.small_tlas_builds - start.small_tlas_builds));
    json_put(&figures, "cpu_us", json_measure(work->cpu_ms * 1e3 / count));
    json_put(&figures, "gpu_us", json_measure(work->gpu_ms * 1e3 / count));
    json_put(&figures, "tlas_us", json_measure(work->tlas_ms * 1e3 / count));
    json_put(&figures, "deferred_us", json_measure(deferred_ms * 1e3 / count));
    json_put(&figures, "total_us", describe_spread(spread_of(work->frame_us.items, work->frame_us.count)));
    json_put(&figures, "bytes_uploaded", json_measure((double)(end.bytes_uploaded - start.bytes_uploaded) / count));
    json_put(&figures, "fallback_sections", json_count(end.fallback_sections));
    json_put(&figures, "pixels_changed", json_count(count_differences(&work->before, &work->after)));
    if (fresh)
        json_put(&figures, "pixels_differing_from_fresh_load",
                 json_count(count_differences(&work->after, &work->fresh)));
    json_put(&self->report, "edits", figures);
    return BT_OK;
}

bt_result measure_edits(const bench *run, rig *self, size_t count, rig *fresh, bt_error *error) {
    edit_run work = {.count = count};
    bt_result result = edit_and_compare(run, self, &work, fresh, error);
    free(work.frame_us.items);
    image_destroy(&work.before);
    image_destroy(&work.after);
    image_destroy(&work.fresh);
    return result;
}
