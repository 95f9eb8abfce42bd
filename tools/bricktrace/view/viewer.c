// Opens everything, and draws frame after frame.
#include "view/viewer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "load/camera.h"

enum {
    MESSAGE_MS = 5000,
    REFINED_FRAMES = 4096, // After this many still frames the GPU rests until something happens.
    REST_MS = 50,
    SOFTWARE_SECTION_BUDGET = 4096, // Its frames are so few that the default would take minutes to load a view.
    PROGRESS_MS = 500,              // Between frames of a still view, while the device is rendering.
    MAP_RADIUS = 12,
    KEYFRAME_SECONDS = 3,
    LONGEST_STEP_MS = 250, // A stall does not fling the camera.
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

static bt_result apply_look(viewer *self, bt_error *error) {
    const shot_settings *settings = &self->subject.settings;
    bt_frame *frame = &self->frame;
    frame->exposure = isnan(settings->exposure) ? 0 : (float)settings->exposure;
    frame->exposure_stops = isnan(settings->stops) ? 0 : (float)settings->stops;
    frame->no_local_tone = settings->local_tone_off > 0;
    bt_environment next = self->plain;
    environment_set_time(&next, frame->environment.ticks);
    next.rain = isnan(self->subject.scene.rain) ? 0 : (float)self->subject.scene.rain;
    if (self->subject.has_world && input_sky(&self->source) == BT_SKY_NETHER && next.sky <= BT_SKY_NETHER)
        next.sky = crop_holds_point(&self->source.crop, frame->camera.position) ? BT_SKY_NETHER : BT_SKY_OVERWORLD;
    BT_TRY(shot_apply_look(&self->subject, &self->world, &self->source, &frame->camera, &next, error));
    frame->environment = next;
    self->changed = true;
    return BT_OK;
}

void viewer_apply_look(viewer *self) {
    bt_error error;
    if (apply_look(self, &error) != BT_OK)
        viewer_say(self, "%s", error.message);
}

void viewer_cut(viewer *self) {
    self->frame.reset_history = true;
    viewer_apply_look(self);
}

void viewer_set_time(viewer *self, double ticks) {
    look_options *look = &self->subject.scene.look;
    environment_set_time(&self->frame.environment, ticks);
    look->sun[0].given = look->sun[1].given = self->frame.environment.places_sun = false;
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

static bt_result stream_to_camera(viewer *self, bt_error *error) {
    bt_camera camera = self->frame.camera;
    if (camera.projection == BT_PROJECTION_ORTHOGRAPHIC)
        camera_back_away(&camera, self->frame.camera.position, -self->parallel_distance);
    return stream_follow_camera(self->chunks, &camera, self->picture_size.width, self->picture_size.height, error);
}

static bt_result start_stream(viewer *self, const stream_edit *edits, size_t edit_count, bt_error *error) {
    const scene_options *options = &self->subject.scene;
    const bt_camera *camera = &self->frame.camera;
    VkExtent2D size = self->picture_size;
    detail_request detail = {options->source, options->detail, options->radius, self->area,
                             *camera,         size.width,      size.height,     self->shared_memory};
    if (self->subject.has_world)
        BT_TRY(scene_choose_detail(&self->world, &self->source, &detail, &self->user->reporter, error));
    stream_params params = {self->subject.has_world ? &self->source : NULL,
                            self->world.world,
                            self->world.assets,
                            self->area.radius,
                            edits,
                            edit_count,
                            self->world.horizon,
                            self->world.entities};
    BT_TRY(stream_create(&params, &self->chunks, error));
    self->builder.chunks = self->chunks;
    return stream_to_camera(self, error);
}

static bt_result start_with_shots_edits(viewer *self, bt_error *error) {
    size_t count = self->subject.edits.count;
    stream_edit *edits = calloc(count + 1, sizeof *edits);
    bt_result result = edits ? BT_OK : bti_out_of_memory(error);
    for (size_t i = 0; result == BT_OK && i < count; i++) {
        const block_edit *edit = &self->subject.edits.items[i];
        memcpy(edits[i].position, edit->position, sizeof edit->position);
        result = bt_assets_material(self->world.assets, edit->state, 0, &edits[i].material, error);
    }
    if (result == BT_OK)
        result = start_stream(self, edits, count, error);
    free(edits);
    return result;
}

// Between frames, since the stream is replaced.
static bt_result follow_crop(viewer *self, bt_error *error) {
    if (input_stamp(&(input){.crop = self->wanted_crop}) == input_stamp(&self->source))
        return BT_OK;
    size_t count = stream_get_stats(self->chunks).edits;
    stream_edit *edits = calloc(count + 1, sizeof *edits);
    if (!edits)
        return bti_out_of_memory(error);
    stream_list_edits(self->chunks, edits);
    stream_withdraw(&self->chunks);
    self->source.crop = self->subject.scene.crop = self->wanted_crop;
    // All of a crop was loaded, but all of a save cannot be.
    if (self->area.radius < 0 && self->source.source && !input_is_schematic(&self->source))
        self->area.radius = DEFAULT_RADIUS;
    bt_result result = start_stream(self, edits, count, error);
    free(edits);
    viewer_cut(self);
    return result;
}

static bt_result start_world(viewer *self, bt_error *error) {
    BT_TRY(shot_create_scene(&self->subject, &self->source, &self->world, error));
    view_request request = self->options->camera;
    request.aspect = (double)self->picture_size.width / self->picture_size.height;
    viewpoint view;
    BT_TRY(shot_view(&self->subject, &self->source, request, 0, &view, error));
    self->frame.camera = view.camera;
    self->frame.environment = view.environment;
    // The chunks are kept around the camera, also where a chosen view has them around its subject.
    bt_environment *environment = &self->frame.environment;
    float edge = (float)view.area.radius * 16;
    if (edge > 0 && environment->edge_fog_end > edge) {
        environment->edge_fog_start *= edge / environment->edge_fog_end;
        environment->edge_fog_end = edge;
    }
    self->plain = *environment;
    self->area = view.area;
    const double *eye = view.camera.position;
    self->parallel_distance =
        hypot(view.area.center[0] - eye[0], view.area.center[1] - eye[2]) / fmax(cos(view.camera.pitch * DEGREE), 0.2);
    self->wanted_crop = self->panel.crop = self->source.crop;
    BT_TRY(apply_look(self, error));
    BT_TRY(start_with_shots_edits(self, error));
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
        .far_terrain = self->world.horizon != NULL,
    };
    BT_TRY(bt_renderer_create(self->gpu.device, &params, &self->renderer, error));
    BT_TRY(bt_renderer_set_world(self->renderer, self->world.world, error));
    return shot_upload(&self->subject, &self->world, self->renderer, error);
}

static bt_result start_panel(viewer *self, bt_error *error) {
    VkFormat format = self->frames.format.format;
    bool blue_first = format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_B8G8R8A8_SRGB;
    self->panel.widgets = gui_create(&self->shown_in.sdl, self->shown_in.handle,
                                     blue_first ? SDL_PIXELFORMAT_BGRA32 : SDL_PIXELFORMAT_RGBA32);
    if (!self->panel.widgets)
        return bti_out_of_memory(error);
    self->panel.map_radius = MAP_RADIUS;
    self->flight.gap = KEYFRAME_SECONDS;
    uint32_t width = window_size(&self->shown_in).width;
    self->hide_keys = self->hide_timings = sidebar_left(self, width) < (int)width;
    return BT_OK;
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
    self->picture_size = (VkExtent2D){size[0], size[1]};
    self->shared_memory = strcmp(chosen.type, "discrete") != 0;
    if (!isnan(options->exposure))
        self->subject.settings.exposure = options->exposure;
    BT_TRY(start_world(self, error));
    BT_TRY(window_open(&self->shown_in, size[0] + (options->size[0] == OPTION_UNSET ? GUI_WIDTH : 0), size[1], error));
    BT_TRY(start_renderer(self, &chosen, error));
    BT_TRY(start_panel(self, error));

    const shot_settings *settings = &self->subject.settings;
    int preset = options->preset != OPTION_UNSET ? options->preset : settings->preset;
    viewer_set_preset(self, preset != OPTION_UNSET ? preset : software ? BT_PRESET_LOW : BT_PRESET_HIGH);
    self->frame.idle_rebuilds = true;
    self->frame.section_budget = software ? SOFTWARE_SECTION_BUDGET : 0;
    self->frame.previews_focus = true;
    return BT_OK;
}

// Snow and the Nether's haze are those of the biome at the eye.
static bt_result follow_climate(viewer *self, bt_error *error) {
    const double *eye = self->frame.camera.position;
    const int32_t chunk[2] = {(int32_t)floor(eye[0] / 16), (int32_t)floor(eye[2] / 16)};
    if (!self->subject.has_world || !memcmp(chunk, self->climate_chunk, sizeof chunk))
        return BT_OK;
    memcpy(self->climate_chunk, chunk, sizeof chunk);
    if (input_sky(&self->source) == BT_SKY_NETHER)
        return apply_look(self, error);
    return look_set_climate(&self->subject.scene.look, &self->world, &self->source, eye, &self->frame.environment,
                            error);
}

// Returns whether the panel has a new map to show.
static bool follow_map(viewer *self) {
    sidebar *panel = &self->panel;
    uint32_t width = self->frames.size.width;
    if (!self->subject.has_world || sidebar_left(self, width) == (int)width ||
        !world_map_follow(&panel->map, &self->source, self->frame.camera.position, panel->map_radius))
        return false;
    gui_set_image(panel->widgets, panel->map.shown->rgba[0][0]);
    return true;
}

static bt_result follow_camera(viewer *self, bt_error *error) {
    BT_TRY(follow_crop(self, error));
    BT_TRY(follow_climate(self, error));
    BT_TRY(stream_to_camera(self, error));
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

// Beside the panel, it has the shape of the picture that would be rendered.
static VkExtent2D fit_picture(const viewer *self, VkExtent2D whole, uint32_t left) {
    const int64_t *wanted = self->subject.settings.size;
    if (left == whole.width || wanted[0] == OPTION_UNSET)
        return (VkExtent2D){left, whole.height};
    double scale = fmin((double)left / (double)wanted[0], (double)whole.height / (double)wanted[1]);
    return (VkExtent2D){(uint32_t)fmax(round((double)wanted[0] * scale), 1),
                        (uint32_t)fmax(round((double)wanted[1] * scale), 1)};
}

// `drawn` is false if the window cannot be drawn in just now.
static bt_result draw(viewer *self, bool *drawn, bt_error *error) {
    bt_target target;
    BT_TRY(swapchain_begin(&self->frames, window_size(&self->shown_in), &target, error));
    *drawn = target.commands;
    if (!*drawn)
        return BT_OK;
    VkExtent2D whole = self->frames.size;
    uint32_t left = sidebar_left(self, whole.width);
    if (left < whole.width)
        sidebar_update(self, whole);
    VkExtent2D size = fit_picture(self, whole, left);
    self->changed |= size.width != self->picture_size.width || size.height != self->picture_size.height;
    self->picture_size = size;
    target.width = size.width;
    target.height = size.height;
    if (size.width < left || size.height < whole.height)
        swapchain_clear(&self->frames, target.commands);

    self->frame.refine = !self->changed;
    self->still_frames = self->changed ? 0 : self->still_frames + 1;
    self->changed = false;
    shot_evaluate(&self->subject, self->flight.playhead, &self->frame);
    BT_TRY(bt_entities_place(self->world.entities, self->renderer, &self->frame, error));
    BT_TRY(bt_renderer_record(self->renderer, &self->frame, &target, error));
    self->frame.reset_history = false;
    hud_update(self);
    const uint32_t *panel = left < whole.width ? gui_paint(self->panel.widgets) : NULL;
    if (panel)
        overlay_panel(&self->text, (int)left, (VkExtent2D){whole.width - left, whole.height}, panel);
    return swapchain_present(&self->frames, &self->text, error);
}

static bt_result run_frames(viewer *self, bt_error *error) {
    double last = bti_now_ms(), drawn_at = 0;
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
        stirred |= follow_map(self);
        stirred |= viewer_collect_render(self);
        bool due = self->rendering.running ? now > drawn_at + PROGRESS_MS : self->still_frames < REFINED_FRAMES;
        drawn = false;
        if (stirred || self->changed || self->frames.stale || due)
            BT_TRY(draw(self, &drawn, error));
        if (drawn)
            drawn_at = bti_now_ms();
        if (!drawn)
            self->shown_in.sdl.WaitEventTimeout(NULL, REST_MS);
    }
}

bt_result viewer_run(const viewer_options *options, console *user, bt_error *error) {
    viewer self = {.options = options, .user = user, .selected = NO_OBJECT};
    bt_result result = start(&self, error);
    if (result == BT_OK)
        result = run_frames(&self, error);
    render_task_end(&self.rendering);
    world_map_destroy(&self.panel.map);
    gui_destroy(&self.panel.widgets);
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
