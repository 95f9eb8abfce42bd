#include "render/job.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <jansson.h>

#include "base/output_file.h"
#include "base/system.h"
#include "cli/image_file.h"
#include "load/follow.h"
#include "render/frame_names.h"
#include "render/interrupt.h"
#include "render/photo.h"

typedef struct render_job {
    const photo_options *options;
    console *user;
    bool to_files;
    shot subject;
    shot_settings settings; // The options', the file's or the default.
    int64_t frames[2];      // The first and the last that are still to do.
    input blocks;
    scene world;
    bool follows; // Chunks within `radius` are loaded for each picture, and `blocks` stays open.
    int32_t radius;
    follower around;
    bt_device *device;
    photo camera;
    bt_image image;
} render_job;

photo_options photo_options_default(void) {
    return (photo_options){
        .frames = {OPTION_UNSET, OPTION_UNSET},
        .sky = {NAN},
        .aperture = NAN,
        .focus = NAN,
        .at = NAN,
        .picture = {.size = {OPTION_UNSET, OPTION_UNSET},
                    .samples = OPTION_UNSET,
                    .bounces = OPTION_UNSET,
                    .preset = OPTION_UNSET,
                    .denoise_off = OPTION_UNSET,
                    .exposure = NAN,
                    .noise_limit = NAN,
                    .fps = NAN,
                    .shutter = NAN},
        .camera = view_request_default(),
    };
}

bool photo_options_animate(const photo_options *options) {
    return options->frames[0] != OPTION_UNSET || frame_name_is_pattern(options->output);
}

static int64_t pick_integer(int64_t given, int64_t in_file, int64_t otherwise) {
    return given != OPTION_UNSET ? given : (in_file != OPTION_UNSET ? in_file : otherwise);
}

static double pick_number(double given, double in_file) {
    return !isnan(given) ? given : (!isnan(in_file) ? in_file : 0);
}

static void merge_settings(render_job *self) {
    const shot_settings *given = &self->options->picture, *file = &self->subject.settings;
    self->settings = (shot_settings){
        .size = {pick_integer(given->size[0], file->size[0], 1280), pick_integer(given->size[1], file->size[1], 720)},
        .samples = pick_integer(given->samples, file->samples, OPTION_UNSET),
        .bounces = pick_integer(given->bounces, file->bounces, OPTION_UNSET),
        .preset = (int)pick_integer(given->preset, file->preset, BT_PRESET_HIGH),
        .denoise_off = (int)pick_integer(given->denoise_off, file->denoise_off, OPTION_UNSET),
        .exposure = pick_number(given->exposure, file->exposure),
        .noise_limit = pick_number(given->noise_limit, file->noise_limit),
        .duration = file->duration,
        .fps = pick_number(given->fps, file->fps),
        .shutter = pick_number(given->shutter, file->shutter),
        .effects = given->effects ? given->effects : file->effects,
    };
    if (image_file_pixels(self->options->output) == IMAGE_DISPLAY && self->options->view == BT_VIEW_COLOR)
        return;
    if (json_array_size(given->effects))
        console_note(self->user, "warning: effects apply only to --view color in a .png, .jpg or .ppm");
    self->settings.effects = NULL;
}

static uint32_t choose_samples(const render_job *self) {
    if (self->options->view != BT_VIEW_COLOR)
        return 1;
    if (self->settings.samples != OPTION_UNSET)
        return (uint32_t)self->settings.samples;
    if (device_is_cpu(self->device))
        return 4;
    if (self->settings.preset == BT_PRESET_LOW)
        return 16;
    return strcmp(bt_device_get_info(self->device)->type, "integrated") ? 256 : 64;
}

static bt_frame make_frame(const render_job *self, const viewpoint *view) {
    const photo_options *options = self->options;
    bt_frame frame = {
        .camera = view->camera,
        .environment = view->environment,
        .quality = bt_preset_quality(self->settings.preset),
        .view = options->view,
        .exposure = (float)self->settings.exposure,
        .seed = (uint32_t)options->seed,
        .reset_history = true,
    };
    if (self->settings.bounces != OPTION_UNSET && frame.quality.path_tracing)
        frame.quality.bounces = (uint32_t)self->settings.bounces;
    if (self->settings.denoise_off != OPTION_UNSET)
        frame.quality.denoise = !self->settings.denoise_off;
    if (!isnan(options->sky[0])) {
        frame.environment.sky = BT_SKY_UNIFORM;
        frame.environment.edge_fog_start = frame.environment.edge_fog_end = 0;
        for (int channel = 0; channel < 3; channel++)
            frame.environment.sky_radiance[channel] = (float)options->sky[channel];
    }
    return frame;
}

// Tells the user a chosen view as options, which they can then adjust.
static void note_view(console *user, const viewpoint *view, bool of_blocks) {
    const bt_camera *camera = &view->camera;
    int digits = of_blocks ? 1 : 3; // A model may be small.
    console_note(user, "View: --pos %.*f %.*f %.*f --facing %.1f %.1f --fov %g --time %.0f", digits,
                 camera->position[0], digits, camera->position[1], digits, camera->position[2], camera->yaw,
                 camera->pitch, camera->fov, view->environment.ticks);
}

static bt_result create_image(render_job *self, bt_error *error) {
    BT_TRY(image_create((uint32_t)self->settings.size[0], (uint32_t)self->settings.size[1],
                        image_file_pixels(self->options->output), &self->image, error));
    self->image.noise_limit = (float)self->settings.noise_limit;
    if (!json_array_size(self->settings.effects))
        return BT_OK;
    self->image.linear = calloc((size_t)self->image.width * self->image.height, 3 * sizeof(float));
    return self->image.linear ? BT_OK : bti_out_of_memory(error);
}

// What can fail quickly comes first.
static bt_result set_up(render_job *self, bt_error *error) {
    const photo_options *options = self->options;
    shot *subject = &self->subject;
    BT_TRY(create_image(self, error));
    if (subject->has_world)
        BT_TRY(scene_options_open_input(&subject->scene, &self->user->reporter, &self->blocks, error));
    BT_TRY(shot_create_scene(subject, &self->blocks, &self->world, error));
    BT_TRY(device_options_open(&options->device, self->user, &self->device, error));
    self->image.samples = choose_samples(self);

    view_request request = options->camera;
    request.aspect = (double)self->image.width / self->image.height;
    viewpoint view;
    BT_TRY(shot_set_lens(subject, options->aperture, options->focus, error));
    BT_TRY(shot_view(subject, &self->blocks, request, 0, &view, error));
    if (!shot_places_camera(subject))
        note_view(self->user, &view, subject->has_world);
    self->follows = view.area_moves;
    self->radius = view.area.radius;
    if (subject->has_world && !self->follows) {
        BT_TRY(scene_load(&self->world, &self->blocks, &view.area, NULL, 0, error));
        note_loaded(self->user, &self->world);
        input_close(&self->blocks);
    }

    self->camera = (photo){
        .subject = subject,
        .frame = make_frame(self, &view),
        .open_for = self->settings.shutter / self->settings.fps,
        .effects = self->settings.effects,
        .listener = interrupt_listener(self->user),
        .entities =
            self->follows || bt_entities_get_stats(self->world.entities).instances ? self->world.entities : NULL,
    };
    bt_renderer_params params = {.listener = self->camera.listener,
                                 .meshes = shot_needs_meshes(subject) || self->camera.entities};
    BT_TRY(bt_renderer_create(self->device, &params, &self->camera.renderer, error));
    BT_TRY(bt_renderer_set_world(self->camera.renderer, self->world.world, error));
    BT_TRY(shot_upload(subject, &self->world, self->camera.renderer, error));
    interrupt_catch();
    return BT_OK;
}

static bt_result follow_camera(render_job *self, double seconds, bt_error *error) {
    bt_frame opening = self->camera.frame, closing = opening;
    shot_animate_view(&self->subject, seconds, &opening);
    shot_animate_view(&self->subject, seconds + self->camera.open_for, &closing);
    const double *eye = opening.camera.position;
    bool had_chunks = !self->around.started || self->around.columns.count;
    BT_TRY(
        follower_move(&self->around, &self->world, &self->blocks, eye, closing.camera.position, self->radius, error));
    if (had_chunks && !self->around.columns.count)
        console_note(self->user,
                     "warning: at %.2f s, %s has no finished chunk within %d chunks of the camera at x %.0f, z %.0f. "
                     "Raise --radius, or move the path",
                     seconds, self->blocks.name, self->radius, floor(eye[0]), floor(eye[2]));
    return BT_OK;
}

static void note_followed(render_job *self) {
    console_end_progress(self->user);
    bt_assets_report_unknown(self->world.assets);
    note_loaded(self->user, &self->world);
    console_note(self->user, "Chunks came and went along the camera's path: at most %zu at a time",
                 self->around.most_columns);
}

static bt_result take_picture(render_job *self, double seconds, bt_still_progress *progress, bt_error *error) {
    if (self->follows)
        BT_TRY(follow_camera(self, seconds, error));
    return photo_take(&self->camera, seconds, &self->image, progress, error);
}

static bt_result write_picture(render_job *self, const char *path, const bt_still_progress *progress, double start_ms,
                               bt_error *error) {
    const bt_image *image = &self->image;
    bool partial = progress->stage != BT_STILL_TRACED;
    const char *about = image->noise_limit > 0 ? "up to " : "";
    uint32_t samples = BT_MAX(progress->samples, 1);
    console_end_progress(self->user);
    BT_TRY(image_file_write(path, image, error));
    console_note(self->user, "%s %s: %ux%u, %s%u sample%s a pixel, in %.1f s",
                 partial ? "Interrupted. Wrote the picture so far to" : "Wrote",
                 self->to_files ? path : "standard output", image->width, image->height,
                 progress->samples ? about : "less than ", samples, samples == 1 ? "" : "s",
                 (bti_now_ms() - start_ms) * 1e-3);
    return BT_OK;
}

static bt_result render_still(render_job *self, bt_error *error) {
    const char *path = self->options->output;
    if (self->to_files)
        BT_TRY(bti_output_check(path, error));
    BT_TRY(set_up(self, error));
    double start = bti_now_ms();
    bt_still_progress progress;
    bt_result result = take_picture(self, pick_number(self->options->at, 0), &progress, error);
    if (result == BT_ERROR_CANCELLED)
        return bti_fail(error, result, "interrupted before the first sample, so nothing was written");
    BT_TRY(result);
    return write_picture(self, path, &progress, start, error);
}

// Moves on to the next frame that has no file yet, and names it. Files appear only once they are complete.
static bt_result find_next_frame(render_job *self, char path[BT_PATH_SIZE], bt_error *error) {
    if (!self->to_files)
        return bti_path_join(path, STANDARD_OUTPUT, "", error);
    for (struct stat status; self->frames[0] <= self->frames[1]; self->frames[0]++) {
        BT_TRY(frame_name(self->options->output, self->frames[0], path, error));
        if (self->options->overwrite || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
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

static bt_result render_frame(render_job *self, const char *path, bt_error *error) {
    int64_t number = self->frames[0];
    double start = bti_now_ms();
    bt_still_progress progress;
    self->camera.frame.seed = (uint32_t)(self->options->seed + number);
    bt_result result = take_picture(self, (double)number / self->settings.fps, &progress, error);
    if (result == BT_ERROR_CANCELLED || (result == BT_OK && progress.stage != BT_STILL_TRACED))
        return bti_fail(error, BT_ERROR_CANCELLED, "interrupted in frame %" PRId64 "%s", number,
                        self->to_files ? "; run it again, without --overwrite, to resume" : "");
    BT_TRY(result);
    console_end_progress(self->user);
    BT_TRY(image_file_write(path, &self->image, error));
    double seconds = (bti_now_ms() - start) * 1e-3, left = seconds * (double)(self->frames[1] - number);
    console_note(self->user, "Wrote frame %" PRId64 " to %s in %.1f s; %" PRId64 " to go, about %.0f:%02.0f", number,
                 self->to_files ? path : "standard output", seconds, self->frames[1] - number, floor(left / 60),
                 floor(fmod(left, 60)));
    return BT_OK;
}

static bt_result render_frames(render_job *self, bt_error *error) {
    int64_t count = (int64_t)ceil(self->settings.duration * self->settings.fps - 1e-6);
    self->frames[0] = pick_integer(self->options->frames[0], 0, 0);
    self->frames[1] = pick_integer(self->options->frames[1], BT_MAX(count - 1, 0), 0);
    int64_t kept = self->frames[1] - self->frames[0] + 1;
    char path[BT_PATH_SIZE];
    BT_TRY(find_next_frame(self, path, error));
    if (self->frames[0] <= self->frames[1]) {
        if (self->to_files)
            BT_TRY(prepare_folder(path, error));
        BT_TRY(set_up(self, error));
    }
    for (; self->frames[0] <= self->frames[1]; kept--) {
        BT_TRY(render_frame(self, path, error));
        self->frames[0]++;
        BT_TRY(find_next_frame(self, path, error));
    }
    if (kept)
        console_note(self->user, "Kept %" PRId64 " frame%s from before; --overwrite renders all anew", kept,
                     kept == 1 ? "" : "s");
    return BT_OK;
}

bt_result photo_job_run(const photo_options *options, console *user, bt_error *error) {
    render_job self = {options, user, .to_files = strcmp(options->output, STANDARD_OUTPUT) != 0};
    BT_TRY(shot_open(&options->scene, &user->reporter, &self.subject, error));
    merge_settings(&self);
    bt_result result = photo_options_animate(options) ? render_frames(&self, error) : render_still(&self, error);
    if (self.around.started)
        note_followed(&self);
    follower_destroy(&self.around);
    bt_renderer_destroy(&self.camera.renderer);
    bt_device_destroy(&self.device);
    scene_destroy(&self.world);
    input_close(&self.blocks);
    image_destroy(&self.image);
    shot_close(&self.subject);
    return result;
}
