#include "photo/studio.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include <jansson.h>

#include "cli/image_file.h"
#include "photo/warnings.h"

static double number_or(double given, double otherwise) {
    return isnan(given) ? otherwise : given;
}

static bt_result check_format(const studio *self, bt_error *error) {
    const shot_settings *settings = &self->subject.settings;
    const char *path = self->options->output;
    image_traits format = image_file_traits(path);
    int64_t width = settings->size[0], height = settings->size[1];
    if (BT_MAX(width, height) > format.most_side || (uint64_t)(width * height) > format.most_pixels)
        return bti_fail(error, BT_ERROR_LIMIT,
                        "%" PRId64 "x%" PRId64 " is past this format's limit of %u a side and %" PRIu64
                        " pixels; a .png or an .exr can be larger",
                        width, height, format.most_side, format.most_pixels);
    if (settings->background > BT_BACKGROUND_SKY && !format.has_alpha && self->options->view == BT_VIEW_COLOR)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a transparent background needs a .png, a .webp or an .exr, not '%s'",
                        path);
    if (!isnan(self->options->sky[0]) && self->subject.scene.look.sky_image)
        return bti_fail(error, BT_ERROR_ARGUMENT, "give either --sky or a sky image, not both");
    return BT_OK;
}

bt_result studio_open(const photo_options *options, console *user, studio *out, bt_error *error) {
    *out = (studio){options, user};
    BT_TRY(shot_open(&options->scene, &user->reporter, &out->subject, error));
    shot_override_settings(&out->subject, &options->picture);
    shot_settings *settings = &out->subject.settings;
    if (settings->size[0] == OPTION_UNSET) {
        bool panorama = shot_is_panorama(&out->subject, &options->camera);
        memcpy(settings->size, (int64_t[]){panorama ? 2048 : 1280, panorama ? 1024 : 720}, sizeof settings->size);
    }
    settings->preset = settings->preset == OPTION_UNSET ? BT_PRESET_HIGH : settings->preset;
    if (image_file_pixels(options->output) != IMAGE_DISPLAY || options->view != BT_VIEW_COLOR) {
        if (json_array_size(options->picture.effects))
            console_note(user, "warning: effects apply only to --view color in a .png, .jpg, .webp or .ppm");
        settings->effects = NULL;
    }
    return check_format(out, error);
}

static uint32_t choose_samples(const studio *self) {
    if (self->options->view != BT_VIEW_COLOR)
        return 1;
    if (self->subject.settings.samples != OPTION_UNSET)
        return (uint32_t)self->subject.settings.samples;
    if (device_is_cpu(self->device))
        return 4;
    if (self->subject.settings.preset == BT_PRESET_LOW)
        return 16;
    return strcmp(bt_device_get_info(self->device)->type, "integrated") ? 256 : 64;
}

static bt_frame make_frame(const studio *self, const viewpoint *view) {
    const photo_options *options = self->options;
    const shot_settings *settings = &self->subject.settings;
    bt_frame frame = {
        .camera = view->camera,
        .environment = view->environment,
        .quality = bt_preset_quality(settings->preset),
        .view = options->view,
        .exposure = (float)number_or(settings->exposure, 0),
        .exposure_stops = (float)number_or(settings->stops, 0),
        .no_local_tone = settings->local_tone_off > 0,
        .background = BT_MAX(settings->background, BT_BACKGROUND_SKY),
        .shadow_level = number_or(settings->shadow_level, view->floor),
        .seed = (uint32_t)options->seed,
        .reset_history = true,
    };
    if (settings->bounces != OPTION_UNSET && frame.quality.path_tracing)
        frame.quality.bounces = (uint32_t)settings->bounces;
    if (settings->denoise_off != OPTION_UNSET)
        frame.quality.denoise = !settings->denoise_off;
    if (!isnan(options->sky[0])) {
        frame.environment.sky = BT_SKY_UNIFORM;
        frame.environment.edge_fog_start = frame.environment.edge_fog_end = 0;
        for (int channel = 0; channel < 3; channel++)
            frame.environment.sky_radiance[channel] = (float)options->sky[channel];
    }
    return frame;
}

static bt_result open_denoiser(studio *self, bt_error *error) {
    const shot_settings *settings = &self->subject.settings;
    if (settings->denoiser == DENOISER_BUILTIN || settings->denoise_off > 0 || settings->preset == BT_PRESET_LOW ||
        self->options->view != BT_VIEW_COLOR)
        return BT_OK;
    bt_result result = oidn_open(&self->plan.denoiser, settings->denoiser == DENOISER_OIDN ? error : NULL);
    if (result == BT_OK)
        console_note(self->user, "Denoiser: Open Image Denoise");
    return settings->denoiser == DENOISER_OIDN ? result : BT_OK;
}

bt_result studio_connect(studio *self, bt_error *error) {
    shot *subject = &self->subject;
    const shot_settings *settings = &subject->settings;
    if (subject->has_world)
        BT_TRY(shot_open_input(subject, &self->options->camera, &self->user->reporter.listener, &self->blocks, error));
    BT_TRY(shot_create_scene(subject, &self->blocks, &self->world, error));
    BT_TRY(device_options_open(&self->options->device, self->user, &self->device, error));
    self->plan = (picture_plan){
        .camera = &self->camera,
        .width = (uint32_t)settings->size[0],
        .height = (uint32_t)settings->size[1],
        .samples = choose_samples(self),
        .tile_side = (uint32_t)BT_MAX(settings->tile, 0),
        .noise_limit = (float)number_or(settings->noise_limit, 0),
        .output = image_file_traits(self->options->output).layers,
        .effects = settings->effects,
    };
    return open_denoiser(self, error);
}

// Tells the user a chosen view as options, which they can then adjust.
static void note_view(const studio *self) {
    const viewpoint *view = &self->view;
    const bt_camera *camera = &view->camera;
    bool parallel = camera->projection == BT_PROJECTION_ORTHOGRAPHIC;
    int digits = self->subject.has_world && !parallel ? 1 : 3; // A model may be small.
    char lens[64] = "--projection panorama", sun[64] = "";
    if (camera->projection != BT_PROJECTION_PANORAMA)
        snprintf(lens, sizeof lens, parallel ? "--extent %g" : "--fov %g", parallel ? camera->extent : camera->fov);
    if (!isnan(view->sun[0]))
        snprintf(sun, sizeof sun, " --sun %g %g", view->sun[0], view->sun[1]);
    console_note(self->user, "View: --pos %.*f %.*f %.*f --facing %.*f %.*f %s --time %.0f%s", digits,
                 camera->position[0], digits, camera->position[1], digits, camera->position[2], parallel ? 3 : 1,
                 camera->yaw, parallel ? 3 : 1, camera->pitch, lens, view->environment.ticks, sun);
}

// Chunks that have just arrived have the save's blocks.
static bt_result apply_edits(studio *self, bt_error *error) {
    for (size_t i = 0; i < self->subject.edits.count; i++) {
        const block_edit *edit = &self->subject.edits.items[i];
        const int32_t *at = edit->position;
        bt_material material;
        BT_TRY(bt_assets_material(self->world.assets, edit->state, 0, &material, error));
        if (crop_holds_block(&self->blocks.crop, at) &&
            bt_world_get_block(self->world.world, at[0], at[1], at[2]) != material)
            BT_TRY(bt_world_set_block(self->world.world, at[0], at[1], at[2], material, error));
    }
    return BT_OK;
}

static bt_result load_blocks(studio *self, bt_error *error) {
    const scene_options *options = &self->subject.scene;
    const viewpoint *view = &self->view;
    BT_TRY(warn_of_view(view, &self->blocks, self->user, error));
    detail_request detail = {options->source,   options->detail,
                             options->radius,   view->area,
                             view->camera,      self->plan.width,
                             self->plan.height, strcmp(bt_device_get_info(self->device)->type, "discrete") != 0};
    BT_TRY(scene_choose_detail(&self->world, &self->blocks, &detail, &self->user->reporter, error));
    self->follows = self->world.horizon ? shot_moves_camera(&self->subject) : view->area_moves;
    if (self->follows)
        return BT_OK;
    BT_TRY(scene_load(&self->world, &self->blocks, &view->area, NULL, 0, error));
    BT_TRY(apply_edits(self, error));
    console_end_progress(self->user);
    bt_assets_report_unknown(self->world.assets);
    note_loaded(self->user, &self->world);
    if (!self->world.horizon)
        input_close(&self->blocks);
    return BT_OK;
}

bt_result studio_load(studio *self, bt_error *error) {
    const photo_options *options = self->options;
    shot *subject = &self->subject;
    viewpoint *view = &self->view;
    view_request request = options->camera;
    request.aspect = (double)self->plan.width / self->plan.height;
    request.may_place_sun = true;
    BT_TRY(shot_set_lens(subject, options->aperture, options->focus, error));
    BT_TRY(shot_view(subject, &self->blocks, request, 0, view, error));
    if (!shot_places_camera(subject))
        note_view(self);
    BT_TRY(shot_apply_look(subject, &self->world, &self->blocks, &view->camera, &view->environment, error));
    if (subject->has_world)
        BT_TRY(load_blocks(self, error));

    self->camera = (photo){
        .subject = subject,
        .frame = make_frame(self, view),
        .open_for = subject->settings.shutter / subject->settings.fps,
        .listener = options->listener,
        .entities =
            self->follows || bt_entities_get_stats(self->world.entities).instances ? self->world.entities : NULL,
    };
    bt_renderer_params params = {.listener = self->camera.listener,
                                 .meshes = shot_needs_meshes(subject) || self->camera.entities,
                                 .far_terrain = self->world.horizon != NULL};
    BT_TRY(bt_renderer_create(self->device, &params, &self->camera.renderer, error));
    BT_TRY(bt_renderer_set_world(self->camera.renderer, self->world.world, error));
    BT_TRY(shot_upload(subject, &self->world, self->camera.renderer, error));
    if (options->on_ready)
        options->on_ready();
    return BT_OK;
}

static bt_result follow_camera(studio *self, double seconds, bt_error *error) {
    bt_frame opening = self->camera.frame, closing = opening;
    shot_animate_view(&self->subject, seconds, &opening);
    shot_animate_view(&self->subject, seconds + self->camera.open_for, &closing);
    if (self->world.horizon)
        return scene_look_from(&self->world, &opening.camera, self->plan.width, self->plan.height, error);
    const double *eye = opening.camera.position;
    bool had_chunks = !self->around.started || self->around.columns.count;
    BT_TRY(follower_move(&self->around, &self->world, &self->blocks, eye, closing.camera.position,
                         self->view.area.radius, error));
    if (had_chunks && !self->around.columns.count)
        console_note(self->user,
                     "warning: at %.2f s, %s has no finished chunk within %d chunks of the camera at x %.0f, z %.0f. "
                     "Raise --radius, or move the path",
                     seconds, self->blocks.name, self->view.area.radius, floor(eye[0]), floor(eye[2]));
    return BT_OK;
}

bt_result studio_move(studio *self, double seconds, bt_error *error) {
    if (self->follows) {
        BT_TRY(follow_camera(self, seconds, error));
        BT_TRY(apply_edits(self, error));
    }
    if (self->warned || !self->subject.has_world)
        return BT_OK;
    self->warned = true;
    return warn_of_picture(&self->camera, self->world.world, seconds, (double)self->plan.width / self->plan.height,
                           self->user, error);
}

void studio_close(studio *self) {
    if (self->follows && self->warned) {
        console_end_progress(self->user);
        bt_assets_report_unknown(self->world.assets);
        note_loaded(self->user, &self->world);
    }
    if (self->around.started)
        console_note(self->user, "Chunks came and went along the camera's path: at most %zu at a time",
                     self->around.most_columns);
    follower_destroy(&self->around);
    oidn_close(&self->plan.denoiser);
    bt_renderer_destroy(&self->camera.renderer);
    bt_device_destroy(&self->device);
    scene_destroy(&self->world);
    input_close(&self->blocks);
    shot_close(&self->subject);
}
