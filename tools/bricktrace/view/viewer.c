// Opens everything, and draws frame after frame.
#include "view/viewer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/system.h"

enum {
    MESSAGE_MS = 5000,
    REFINED_FRAMES = 4096, // After this many still frames the GPU rests until something happens.
    REST_MS = 50,
    SOFTWARE_SECTION_BUDGET = 4096, // Its frames are so few that the default would take minutes to load a view.
    LONGEST_STEP_MS = 250,          // A stall does not fling the camera.
};

void viewer_say(viewer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->message, sizeof self->message, format, arguments);
    va_end(arguments);
    self->message_until_ms = bti_now_ms() + MESSAGE_MS;
}

void viewer_set_preset(viewer *self, int preset) {
    const shot_settings *settings = &self->subject.settings;
    bt_quality *quality = &self->frame.quality;
    self->preset = preset;
    *quality = bt_preset_quality(preset);
    if (quality->path_tracing && settings->bounces != OPTION_UNSET)
        quality->bounces = (uint32_t)settings->bounces;
    if (!isnan(self->options->render_scale))
        quality->render_scale = (float)self->options->render_scale;
    self->changed = true;
}

// A scene file's picture keeps its shape, so that the window frames what `render` will.
static void choose_size(const viewer *self, bool software, int size[2]) {
    const int64_t *given = self->options->size, *picture = self->subject.settings.size;
    const double room[2] = {software ? 640 : 1280, software ? 360 : 720};
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = (int)room[axis];
        if (given[0] != OPTION_UNSET)
            size[axis] = (int)given[axis];
        else if (picture[0] != OPTION_UNSET)
            size[axis] = (int)ceil(picture[axis] * fmin(room[0] / picture[0], room[1] / picture[1]));
    }
}

static bt_result open_subject(viewer *self, bt_error *error) {
    BT_TRY(shot_open(&self->options->scene, &self->user->reporter, &self->subject, error));
    if (!self->subject.has_world)
        return BT_OK;
    bt_listener listener = console_listener(self->user);
    listener.progress = NULL; // Every few chunks would have a progress bar of their own.
    return shot_open_input(&self->subject, &self->options->camera, &listener, &self->source, error);
}

static bt_result start_world(viewer *self, double aspect, bt_error *error) {
    BT_TRY(shot_create_scene(&self->subject, &self->source, &self->world, error));
    view_request request = self->options->camera;
    request.aspect = aspect;
    viewpoint view;
    BT_TRY(shot_view(&self->subject, &self->source, request, 0, &view, error));
    BT_TRY(shot_apply_look(&self->subject, &self->world, &self->source, &view.camera, &view.environment, error));
    self->frame.camera = view.camera;
    self->frame.environment = view.environment;
    // The chunks are kept around the camera, also where a chosen view has them around its subject.
    bt_environment *environment = &self->frame.environment;
    float edge = (float)view.area.radius * 16;
    if (edge > 0 && environment->edge_fog_end > edge) {
        environment->edge_fog_start *= edge / environment->edge_fog_end;
        environment->edge_fog_end = edge;
    }

    stream_params params = {self->subject.has_world ? &self->source : NULL, self->world.world, self->world.assets,
                            view.area.radius, .entities = self->world.entities};
    BT_TRY(stream_create(&params, &self->chunks, error));
    BT_TRY(stream_follow(self->chunks, view.camera.position, error));
    if (!self->subject.has_world)
        return BT_OK;
    return block_editor_create(self->world.world, self->world.assets, self->chunks, &self->builder, error);
}

static bt_result start_renderer(viewer *self, const bt_device_info *chosen, bt_error *error) {
    bt_device_params device = device_options_params(&self->options->device, self->user);
    BT_TRY(vulkan_device_create(&self->shown_in, &device, chosen, &self->gpu, error));
    BT_TRY(swapchain_create(&self->gpu, &self->frames, error));
    BT_TRY(overlay_create(&self->shown_in.sdl, &self->text, error));
    bt_renderer_params params = {
        .color_format = (int32_t)self->frames.format.format,
        .host_prepares = true,
        .listener = console_listener(self->user),
        .meshes = shot_needs_meshes(&self->subject) || self->world.entities,
    };
    BT_TRY(bt_renderer_create(self->gpu.device, &params, &self->renderer, error));
    BT_TRY(bt_renderer_set_world(self->renderer, self->world.world, error));
    return shot_upload(&self->subject, &self->world, self->renderer, error);
}

// What can fail quickly comes first.
static bt_result start(viewer *self, bt_error *error) {
    const viewer_options *options = self->options;
    BT_TRY(open_subject(self, error));
    BT_TRY(window_connect(&self->shown_in, error));
    // Before there is a window, so that SDL finds the system's Vulkan loader in use and does not bring its own.
    bt_device_params device = device_options_params(&options->device, self->user);
    bt_device_info chosen;
    BT_TRY(device_choose(&device, &chosen, error));
    console_note(self->user, "Device %u: %s (%s), %s backend", chosen.index, chosen.name, chosen.type,
                 bt_backend_name(chosen.backend));
    bool software = !strcmp(chosen.type, "cpu");

    int size[2];
    choose_size(self, software, size);
    BT_TRY(start_world(self, (double)size[0] / size[1], error));
    BT_TRY(window_open(&self->shown_in, size[0], size[1], error));
    BT_TRY(start_renderer(self, &chosen, error));

    const shot_settings *settings = &self->subject.settings;
    int preset = options->preset != OPTION_UNSET ? options->preset : settings->preset;
    viewer_set_preset(self, preset != OPTION_UNSET ? preset : software ? BT_PRESET_LOW : BT_PRESET_HIGH);
    self->frame.idle_rebuilds = true;
    self->frame.section_budget = software ? SOFTWARE_SECTION_BUDGET : 0;
    double exposure = isnan(options->exposure) ? settings->exposure : options->exposure;
    self->frame.exposure = isnan(exposure) ? 0 : (float)exposure;
    return BT_OK;
}

static bt_result follow_camera(viewer *self, bt_error *error) {
    BT_TRY(stream_follow(self->chunks, self->frame.camera.position, error));
    bool waiting = stream_get_stats(self->chunks).waiting;
    bt_world_stats world;
    bt_world_get_stats(self->world.world, &world);
    bool loading = waiting || world.dirty_sections || world.prepared_sections;
    if (self->loading && !loading && self->world.assets)
        bt_assets_report_unknown(self->world.assets);
    self->loading = loading;
    self->changed |= loading;
    return BT_OK;
}

// `drawn` is false if the window cannot be drawn in just now.
static bt_result draw(viewer *self, bool *drawn, bt_error *error) {
    VkExtent2D before = self->frames.size;
    bt_target target;
    BT_TRY(swapchain_begin(&self->frames, window_size(&self->shown_in), &target, error));
    self->changed |= before.width != self->frames.size.width || before.height != self->frames.size.height;
    *drawn = target.commands;
    if (!*drawn)
        return BT_OK;
    self->frame.refine = !self->changed;
    self->still_frames = self->changed ? 0 : self->still_frames + 1;
    self->changed = false;
    shot_evaluate(&self->subject, 0, &self->frame);
    BT_TRY(bt_entities_place(self->world.entities, self->renderer, &self->frame, error));
    BT_TRY(bt_renderer_record(self->renderer, &self->frame, &target, error));
    panel_update(self, self->frames.size);
    return swapchain_present(&self->frames, &self->text, error);
}

static bt_result run_frames(viewer *self, bt_error *error) {
    double last = bti_now_ms();
    for (bool drawn = false;;) {
        double now = bti_now_ms(), elapsed = now - last;
        last = now;
        if (drawn) // Over about half a second, whatever the frame rate.
            self->interval_ms += (elapsed - self->interval_ms) * (self->interval_ms ? fmin(elapsed / 500, 1) : 1);
        bool stirred = controls_update(self, fmin(elapsed, LONGEST_STEP_MS) * 1e-3);
        if (self->quit)
            return BT_OK;
        if (self->message[0] && now > self->message_until_ms) {
            self->message[0] = 0;
            stirred = true;
        }
        BT_TRY(follow_camera(self, error));
        drawn = false;
        if (stirred || self->changed || self->frames.stale || self->still_frames < REFINED_FRAMES)
            BT_TRY(draw(self, &drawn, error));
        if (!drawn)
            self->shown_in.sdl.WaitEventTimeout(NULL, REST_MS);
    }
}

bt_result viewer_run(const viewer_options *options, console *user, bt_error *error) {
    viewer self = {.options = options, .user = user, .selected = NO_OBJECT};
    bt_result result = start(&self, error);
    if (result == BT_OK)
        result = run_frames(&self, error);
    stream_destroy(&self.chunks);
    swapchain_destroy(&self.frames);
    bt_renderer_destroy(&self.renderer);
    overlay_destroy(&self.text);
    vulkan_device_destroy(&self.gpu);
    window_close(&self.shown_in);
    scene_destroy(&self.world);
    input_close(&self.source);
    shot_close(&self.subject);
    return result;
}
