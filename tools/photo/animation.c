#include "photo/animation.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "base/output_file.h"
#include "base/system.h"
#include "cli/webp_file.h"
#include "photo/frame_names.h"
#include "photo/progress_files.h"

typedef struct frame_range {
    int64_t first, last;
} frame_range;

static frame_range all_frames(const studio *work) {
    const int64_t *given = work->options->frames;
    return given[0] != OPTION_UNSET ? (frame_range){given[0], given[1]}
                                    : (frame_range){0, shot_count_frames(&work->subject) - 1};
}

// `part` counts from 0.
static frame_range share_of(frame_range all, int64_t part, int64_t parts) {
    int64_t count = all.last - all.first + 1;
    return (frame_range){all.first + count * part / parts, all.first + count * (part + 1) / parts - 1};
}

static frame_range own_frames(const studio *work) {
    const int64_t *part = work->subject.settings.part;
    bool whole = part[0] == OPTION_UNSET || work->options->join != OPTION_UNSET;
    return whole ? all_frames(work) : share_of(all_frames(work), part[0] - 1, part[1]);
}

static bt_result begin_frame(studio *work, int64_t number, picture_maker *out, bt_error *error) {
    double seconds = (double)number / work->subject.settings.fps;
    work->camera.frame.seed = (uint32_t)(work->options->seed + number);
    BT_TRY(studio_move(work, seconds, error));
    return picture_begin(&work->plan, seconds, out, error);
}

static void note_frame(const studio *work, int64_t number, int64_t last, const char *path, double start_ms) {
    double seconds = (bti_now_ms() - start_ms) * 1e-3, left = seconds * (double)(last - number);
    console_end_progress(work->user);
    console_note(work->user, "%s frame %" PRId64 "%s%s in %.1f s; %" PRId64 " to go, about %.0f:%02.0f",
                 path ? "Wrote" : "Made", number, path ? " to " : "", path ? path : "", seconds, last - number,
                 floor(left / 60), floor(fmod(left, 60)));
}

static bool writes_files(const studio *work) {
    return strcmp(work->options->output, STANDARD_OUTPUT) != 0;
}

// Moves on to the next frame that has no file yet, and names it. Files appear only once they are complete.
static bt_result find_next_frame(const studio *work, frame_range *frames, char path[BT_PATH_SIZE], bt_error *error) {
    if (!writes_files(work))
        return bti_path_join(path, STANDARD_OUTPUT, "", error);
    for (struct stat status; frames->first <= frames->last; frames->first++) {
        BT_TRY(frame_name(work->options->output, frames->first, path, error));
        if (work->options->overwrite || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
            break;
    }
    return BT_OK;
}

static bt_result prepare_folder(const char *path, bt_error *error) {
    char folder[BT_PATH_SIZE];
    BT_TRY(bti_path_join(folder, path, "", error));
    bti_path_tidy(folder);
    folder[bti_path_folder_length(folder)] = 0;
    if (*folder)
        BT_TRY(bti_create_folders(folder, error));
    return bti_output_check(path, error);
}

// An unfinished frame would pass for a finished one.
static bt_result next_finished_strip(void *user, const layers **strip, bt_error *error) {
    BT_TRY(picture_next_strip(user, strip, error));
    return ((picture_maker *)user)->stopped ? bti_fail(error, BT_ERROR_CANCELLED, "cancelled") : BT_OK;
}

static bt_result write_frame(studio *work, frame_range frames, const char *path, bt_error *error) {
    double start = bti_now_ms();
    picture_maker maker = {0};
    image_source source = {work->plan.width, work->plan.height, work->camera.frame.background, next_finished_strip,
                           &maker};
    bt_result result = begin_frame(work, frames.first, &maker, error);
    if (result == BT_OK)
        result = image_file_stream(path, &source, error);
    picture_end(&maker);
    if (result == BT_ERROR_CANCELLED)
        return bti_fail(error, result, "interrupted in frame %" PRId64 "%s", frames.first,
                        writes_files(work) ? "; run it again, without --overwrite, to resume" : "");
    BT_TRY(result);
    note_frame(work, frames.first, frames.last, writes_files(work) ? path : "standard output", start);
    return BT_OK;
}

bt_result animation_write_frames(studio *work, bt_error *error) {
    if (work->options->join != OPTION_UNSET || work->subject.settings.checkpoint)
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "numbered frames need no --join and no --checkpoint: each is a file, and the same command goes "
                        "on from those that exist");
    frame_range frames = own_frames(work);
    int64_t kept = frames.last - frames.first + 1;
    if (!kept)
        console_note(work->user, "There are more parts than frames, and this one has none");
    char path[BT_PATH_SIZE];
    BT_TRY(find_next_frame(work, &frames, path, error));
    if (frames.first <= frames.last) {
        if (writes_files(work))
            BT_TRY(prepare_folder(path, error));
        BT_TRY(studio_connect(work, error));
        BT_TRY(studio_load(work, error));
    }
    for (; frames.first <= frames.last; kept--) {
        BT_TRY(write_frame(work, frames, path, error));
        frames.first++;
        BT_TRY(find_next_frame(work, &frames, path, error));
    }
    if (kept)
        console_note(work->user, "Kept %" PRId64 " frame%s from before; --overwrite renders all anew", kept,
                     kept == 1 ? "" : "s");
    return BT_OK;
}

typedef struct film {
    studio *work;
    progress_files files;
    archive *store; // Of finished frames. May be NULL.
    webp_animation encoder;
    layers frame;
} film;

static bt_result trace_frame(film *self, int64_t number, int64_t last, bt_error *error) {
    double start = bti_now_ms();
    picture_maker maker = {0};
    bt_result result = begin_frame(self->work, number, &maker, error);
    if (result == BT_OK)
        result = picture_gather(&maker, &self->frame, error);
    picture_end(&maker);
    if (result == BT_OK && maker.stopped)
        return bti_fail(error, BT_ERROR_CANCELLED, "cancelled");
    BT_TRY(result);
    if (self->store)
        BT_TRY(layers_store(&self->frame, self->store, (uint32_t)number, self->work->plan.samples, error));
    note_frame(self->work, number, last, NULL, start);
    return BT_OK;
}

static bt_result fetch_frame(film *self, int64_t number, int64_t last, bt_error *error) {
    const picture_plan *plan = &self->work->plan;
    BT_TRY(layers_create((pixel_box){0, 0, plan->width, plan->height}, plan->output, &self->frame, error));
    for (uint32_t part = 0; self->files.joined && part < self->files.part_count; part++)
        if (number <= share_of(all_frames(self->work), part, self->files.part_count).last)
            return layers_load(&self->files.joined[part], (uint32_t)number, plan->samples, &self->frame, error);
    if (self->store && layers_load(self->store, (uint32_t)number, plan->samples, &self->frame, NULL) == BT_OK)
        return BT_OK;
    return trace_frame(self, number, last, error);
}

static bt_result make_film(film *self, bt_error *error) {
    studio *work = self->work;
    const char *path = work->options->output;
    BT_TRY(bti_output_check(path, error));
    BT_TRY(studio_connect(work, error));
    BT_TRY(progress_files_open(work, true, &self->files, error));
    if (!self->files.joined)
        BT_TRY(studio_load(work, error));
    bool is_part = self->files.own_part.file;
    self->store = is_part ? &self->files.own_part : self->files.checkpoint.file ? &self->files.checkpoint : NULL;
    frame_range frames = own_frames(work);
    int64_t count = frames.last - frames.first + 1, done = 0;
    for (; done < count; done++) {
        bt_result result = fetch_frame(self, frames.first + done, frames.last, error);
        if (result == BT_ERROR_CANCELLED && (is_part || !done))
            return bti_fail(error, result, "interrupted in frame %" PRId64 "%s", frames.first + done,
                            self->store ? "; run it again to resume" : "");
        if (result == BT_ERROR_CANCELLED)
            break;
        BT_TRY(result);
        if (!is_part)
            BT_TRY(webp_animation_add(&self->encoder, &self->frame, error));
    }
    if (!is_part)
        BT_TRY(webp_animation_write(&self->encoder, path, error));
    console_end_progress(work->user);
    console_note(work->user, "%s %s: %ux%u, %" PRId64 " of %" PRId64 " frames, %u sample%s a pixel",
                 done < count ? "Interrupted. Wrote the frames so far to" : "Wrote", is_part ? self->store->path : path,
                 work->plan.width, work->plan.height, done, count, work->plan.samples,
                 work->plan.samples == 1 ? "" : "s");
    return BT_OK;
}

bt_result animation_write_webp(studio *work, bt_error *error) {
    film self = {work, .encoder.fps = work->subject.settings.fps};
    bt_result result = make_film(&self, error);
    layers_destroy(&self.frame);
    webp_animation_destroy(&self.encoder);
    progress_files_close(&self.files);
    return result;
}
