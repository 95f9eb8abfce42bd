#include "photo/job.h"

#include <math.h>
#include <string.h>

#include "base/output_file.h"
#include "base/system.h"
#include "cli/image_file.h"
#include "photo/animation.h"
#include "photo/frame_names.h"
#include "photo/progress_files.h"

photo_options photo_options_default(void) {
    return (photo_options){
        .frames = {OPTION_UNSET, OPTION_UNSET},
        .join = OPTION_UNSET,
        .sky = {NAN},
        .aperture = NAN,
        .focus = NAN,
        .at = NAN,
        .picture = shot_settings_unset(),
        .camera = view_request_default(),
    };
}

bool photo_options_number_frames(const photo_options *options) {
    return frame_name_is_pattern(options->output) ||
           (options->frames[0] != OPTION_UNSET && !bti_path_ends_with(options->output, ".webp"));
}

// Such as "64 samples a pixel".
static void describe_samples(const picture_maker *maker, char *text, size_t size) {
    uint32_t samples = BT_MAX(maker->samples, 1), tiles = tile_count(&maker->traced);
    const char *about = !maker->samples ? "less than " : maker->plan.noise_limit > 0 ? "up to " : "";
    if (maker->stopped && tiles > 1)
        snprintf(text, size, "%u of %u tiles have their %u samples a pixel, and the next has %u", maker->complete_tiles,
                 tiles, maker->plan.samples, maker->samples);
    else
        snprintf(text, size, "%s%u sample%s a pixel", about, samples, samples == 1 ? "" : "s");
}

static bt_result write_still(const studio *work, picture_maker *maker, double start_ms, bt_error *error) {
    const char *path = work->options->output;
    const picture_plan *plan = &maker->plan;
    image_source source = {plan->width, plan->height, work->camera.frame.background, picture_next_strip, maker};
    BT_TRY(image_file_stream(path, &source, error));
    char samples[128];
    describe_samples(maker, samples, sizeof samples);
    console_end_progress(work->user);
    if (maker->resumed)
        console_note(work->user, "Went on from %u sample%s in %s", maker->resumed, maker->resumed == 1 ? "" : "s",
                     plan->checkpoint->path);
    console_note(work->user, "%s %s: %ux%u, %s, in %.1f s",
                 maker->stopped ? "Interrupted. Wrote the picture so far to" : "Wrote",
                 strcmp(path, STANDARD_OUTPUT) ? path : "standard output", plan->width, plan->height, samples,
                 (bti_now_ms() - start_ms) * 1e-3);
    if (maker->stopped && plan->checkpoint)
        console_note(work->user, "The same command goes on from %s", plan->checkpoint->path);
    return BT_OK;
}

static bt_result write_part(const studio *work, picture_maker *maker, progress_files *files, double start_ms,
                            bt_error *error) {
    uint32_t count = 0;
    bt_result result = picture_trace_part(maker, files->part, &files->own_part, &count, error);
    console_end_progress(work->user);
    if (result != BT_OK && result != BT_ERROR_CANCELLED)
        return result;
    if (result == BT_ERROR_CANCELLED)
        return bti_fail(
            error, result,
            "interrupted with %u of this part's %u tiles done, and %u samples in the next; run it again to resume",
            maker->complete_tiles, count, maker->samples);
    console_note(work->user,
                 "Wrote %s: %u of the picture's %u tiles, in %.1f s. Once all parts are done, run this with --join %u "
                 "in place of --part",
                 files->own_part.path, count, tile_count(&maker->traced), (bti_now_ms() - start_ms) * 1e-3,
                 files->part_count);
    if (!count)
        console_note(work->user, "There are more parts than tiles; a smaller --tile makes more");
    return BT_OK;
}

static bt_result render_still(studio *work, progress_files *files, picture_maker *maker, bt_error *error) {
    const photo_options *options = work->options;
    if (strcmp(options->output, STANDARD_OUTPUT) != 0)
        BT_TRY(bti_output_check(options->output, error));
    else if (work->subject.settings.part[0] != OPTION_UNSET || options->join != OPTION_UNSET)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a still's parts are named after its file, so they need -o FILE");
    BT_TRY(studio_connect(work, error));
    BT_TRY(progress_files_open(work, false, files, error));
    BT_TRY(studio_load(work, error));
    work->plan.checkpoint = files->checkpoint.file ? &files->checkpoint : NULL;
    work->plan.part_count = files->part_count;
    work->plan.parts = files->joined;

    double start = bti_now_ms(), seconds = isnan(options->at) ? 0 : options->at;
    bt_result result = studio_move(work, seconds, error);
    if (result == BT_OK)
        result = picture_begin(&work->plan, seconds, maker, error);
    if (result == BT_OK && files->own_part.file)
        return write_part(work, maker, files, start, error);
    if (result == BT_OK)
        result = write_still(work, maker, start, error);
    if (result == BT_ERROR_CANCELLED)
        return bti_fail(error, result, "interrupted %s, so nothing was written",
                        files->joined ? "while joining" : "before the first sample");
    return result;
}

static bt_result render(studio *work, bt_error *error) {
    const photo_options *options = work->options;
    bool moment = !isnan(options->at), turns = work->subject.settings.turntable > 0;
    if (photo_options_number_frames(options) || (turns && !moment && !strcmp(options->output, STANDARD_OUTPUT)))
        return animation_write_frames(work, error);
    if (bti_path_ends_with(options->output, ".webp") && !moment &&
        (shot_count_frames(&work->subject) > 1 || options->frames[0] != OPTION_UNSET))
        return animation_write_webp(work, error);
    if (!isnan(options->picture.turntable) && !moment)
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "--turntable makes an animation, so it needs -o FILE.webp or a name such as -o frames/###.png; "
                        "or --at for one picture of it");
    progress_files files = {0};
    picture_maker maker = {0};
    bt_result result = render_still(work, &files, &maker, error);
    picture_end(&maker);
    progress_files_close(&files);
    return result;
}

bt_result photo_job_run(const photo_options *options, console *user, bt_error *error) {
    studio work;
    bt_result result = studio_open(options, user, &work, error);
    if (result == BT_OK)
        result = render(&work, error);
    studio_close(&work);
    return result;
}
