// From a host's description of a frame to the constants that shaders read.
#include <string.h>

#include "render/renderer.h"

#define SMALL_TLAS_PADDING 0.05f // Blocks: more than the rounding of the longest ray.

enum {
    // Blocks within which history is dropped: around an edit, and around a light that came or went.
    EDIT_REACH = 3,
    LIGHT_REACH = 32,
    MAX_CANDIDATES = 64,
    FRAME_SAMPLE_BITS = 4
};

_Static_assert(VIEW_COST == BT_VIEW_COST, "one numbering");
_Static_assert(MAX_CHANGES == BT_RECENT_EDITS && (int)NEAR_DISTANCE == BT_MAX_DISTANCE, "one limit");

static const struct {
    const char *name;
    bt_quality quality;
} presets[] = {
    {"low", {.render_scale = 1, .light_candidates = 16}},
    {"medium",
     {.path_tracing = true,
      .bounces = 1,
      .denoise = true,
      .antialias = true,
      .render_scale = 0.67f,
      .bloom = 0.4f,
      .light_candidates = 4}},
    {"high",
     {.path_tracing = true,
      .bounces = 2,
      .denoise = true,
      .antialias = true,
      .render_scale = 1,
      .light_shafts = true,
      .bloom = 0.4f,
      .light_candidates = 8}},
    {"ultra",
     {.path_tracing = true,
      .bounces = 5,
      .denoise = true,
      .antialias = true,
      .render_scale = 1,
      .light_shafts = true,
      .bloom = 0.4f,
      .light_candidates = 24}},
};

bt_quality bt_preset_quality(bt_preset preset) {
    return presets[BT_MIN((size_t)preset, BT_COUNT(presets) - 1)].quality;
}

const char *bt_preset_name(bt_preset preset) {
    return (size_t)preset < BT_COUNT(presets) ? presets[preset].name : NULL;
}

bt_result bti_ranges_check(const bti_range *ranges, size_t count, bt_error *error) {
    for (size_t i = 0; i < count; i++)
        if (!(ranges[i].value >= ranges[i].low && ranges[i].value <= ranges[i].high))
            return bti_fail(error, BT_ERROR_ARGUMENT, "a frame's %s must be from %g to %g, not %g", ranges[i].name,
                            ranges[i].low, ranges[i].high, ranges[i].value);
    return BT_OK;
}

bt_result bti_frame_check(const bt_frame *frame, bt_error *error) {
    const bt_quality *quality = &frame->quality;
    const bti_range ranges[] = {
        {"view", frame->view, 0, BT_VIEW_COST},
        {"exposure", frame->exposure, 0, 1e6},
        {"exposure_stops", frame->exposure_stops, -16, 16},
        {"background", frame->background, 0, BT_BACKGROUND_SHADOW},
        {"shadow_level", frame->shadow_level, -1e9, 1e9},
        {"bounces", quality->bounces, 0, BT_MAX_BOUNCES},
        {"render_scale", quality->render_scale ? quality->render_scale : 1, 0.25, 1},
        {"bloom", quality->bloom, 0, 1},
        {"light_candidates", quality->light_candidates, 0, MAX_CANDIDATES},
    };
    BT_TRY(bti_ranges_check(ranges, BT_COUNT(ranges), error));
    return bti_environment_check(&frame->environment, error);
}

static void fill_changes(const bti_edit_log *edits, const int32_t origin[3], gpu_frame *out) {
    out->change_count = edits->count;
    for (uint32_t i = 0; i < edits->count; i++) {
        float low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = (float)(edits->areas[i].low[axis] - origin[axis] * 16.0);
            high[axis] = (float)(edits->areas[i].high[axis] + 1 - origin[axis] * 16.0);
        }
        out->changes[i] =
            (gpu_change){bti_to_gpu(low), bti_to_gpu(high), edits->areas[i].glows ? LIGHT_REACH : EDIT_REACH};
    }
}

static void fill_tlases(const bti_tlas *tlas, gpu_frame *out) {
    const vec3 padding = {{SMALL_TLAS_PADDING, SMALL_TLAS_PADDING, SMALL_TLAS_PADDING}};
    out->world_tlas = tlas->world.accel.address;
    out->small_tlas = tlas->small.count ? tlas->small.accel.address : 0;
    out->small_low = bti_to_gpu(vec3_sub(tlas->small_bounds.low, padding).at);
    out->small_high = bti_to_gpu(vec3_add_scaled(tlas->small_bounds.high, padding, 1).at);
}

// Roberts's R2 sequence, from the pixel's centre. Any few points in a row are evenly spread, which suits the short
// history of a moving camera.
static vec2 jitter_of(uint32_t frame_number) {
    return (vec2){(float)(int32_t)(frame_number * 0xc13fa9a9u) * 0x1p-32f,
                  (float)(int32_t)(frame_number * 0x91e10da5u) * 0x1p-32f};
}

static bool same_size(uvec2 a, uvec2 b) {
    return a.x == b.x && a.y == b.y;
}

// Only a perspective camera can find where its pixels were.
static bool can_reproject(const bti_job *job) {
    const bt_camera *now = &job->frame.camera, *then = &job->renderer->history.frame.camera;
    if (now->projection != then->projection)
        return false;
    return now->projection == BT_PROJECTION_PERSPECTIVE ||
           (!job->edits.count && now->position[0] == then->position[0] && now->position[1] == then->position[1] &&
            now->position[2] == then->position[2] && now->yaw == then->yaw && now->pitch == then->pitch &&
            now->extent == then->extent);
}

// Which of the last frame's results still describe this one.
static uint32_t history_flags(const bti_job *job) {
    const bti_history *history = &job->renderer->history;
    const gpu_frame *now = &job->constants, *then = &history->constants;
    const bt_quality *quality = &job->frame.quality, *before = &history->frame.quality;
    if (!history->valid || job->samples || job->frame.reset_history || now->view != then->view ||
        bti_environment_jumps(&now->env, &then->env) || !same_size(now->output_size, then->output_size))
        return 0;
    uint32_t flags = history->frame.exposure > 0 ? 0 : FRAME_ADAPT;
    if (now->env.held_light != then->env.held_light || now->lamp_count != then->lamp_count ||
        quality->path_tracing != before->path_tracing || !same_size(now->size, then->size) || !can_reproject(job))
        return flags;
    return flags | (quality->denoise && before->denoise ? FRAME_LIGHT_HISTORY : 0) |
           (before->antialias ? FRAME_COLOR_HISTORY : 0);
}

void bti_job_fill_constants(bti_job *job) {
    const bti_gpu_world *gpu_world = job->renderer->gpu_world;
    bti_history *history = &job->renderer->history;
    const bt_frame *frame = &job->frame;
    const bt_quality *quality = &frame->quality;
    gpu_frame *out = &job->constants;
    if (frame->reset_history)
        history->frame_number = 0;

    out->camera = bti_camera_for_origin(&job->view, gpu_world->origin);
    out->previous = bti_camera_for_origin(history->valid ? &history->view : &job->view, gpu_world->origin);
    out->medium = gpu_world->world ? bti_world_medium(gpu_world->world, job->view.eye) : 0;
    bti_environment_fill(job, &out->env);
    if (!out->medium && bti_environment_floods(job))
        out->medium = out->env.sea_medium;
    fill_changes(&job->edits, gpu_world->origin, out);

    const bti_section_grid *grid = &gpu_world->grid;
    out->grid_low = (ivec4){grid->low[0] - gpu_world->origin[0], grid->low[1] - gpu_world->origin[1],
                            grid->low[2] - gpu_world->origin[2]};
    out->grid_size = (ivec4){grid->size[0], grid->size[1], grid->size[2]};
    out->grid = grid->cells.buffer.address;
    bti_grid_describe_far(gpu_world, &out->far_terrain);
    out->sections = gpu_world->sections.buffer.address;
    out->shapes = gpu_world->tables.shapes.buffer.address;
    out->bitmaps = gpu_world->tables.bitmaps.buffer.address;
    out->texels = gpu_world->tables.texels.address;

    fill_tlases(&gpu_world->tlas, out);

    const bti_meshes *meshes = &gpu_world->meshes;
    out->instances = meshes->instances.buffer.address;
    out->instance_nodes = meshes->nodes.buffer.address;
    out->instance_count = meshes->instance_count;
    out->lamps = meshes->lamps.buffer.address;
    out->lamp_count = frame->light_count;
    out->lens_radius =
        job->samples && frame->camera.projection != BT_PROJECTION_PANORAMA ? (float)frame->camera.aperture / 2 : 0;
    if (frame->previews_focus && !job->samples && frame->camera.aperture > 0 &&
        frame->camera.projection == BT_PROJECTION_PERSPECTIVE)
        out->blur_pixels = (float)(frame->camera.aperture / 2 / frame->camera.focus_distance / out->camera.pixel_angle);
    out->projection = frame->camera.projection;
    out->parallel_scale = job->view.parallel_scale;
    out->pixel_width = job->view.pixel_width;
    out->shadow_level = (float)(frame->shadow_level - gpu_world->origin[1] * 16.0);
    out->focus_distance = (float)frame->camera.focus_distance;

    out->view = frame->view;
    out->seed = frame->seed;
    out->bounces = quality->bounces;
    out->light_candidates = gpu_world->lights ? quality->light_candidates : 0;
    out->exposure = frame->exposure;
    out->exposure_bias = exp2f(frame->exposure_stops);
    out->bloom_strength = quality->bloom * 0.15f;
    // The shadows of a light that moves may not trail far behind.
    gpu_vec3 eye = out->camera.eye, before = out->previous.eye;
    bool moved = eye.x != before.x || eye.y != before.y || eye.z != before.z;
    out->history_limit = frame->environment.held_light && moved ? 6
                         : meshes->lamps_changed                ? 12
                         : frame->refine                        ? 1000
                                                                : 40;
    out->sample_bits = job->samples ? 0 : FRAME_SAMPLE_BITS;
    while (1u << out->sample_bits < job->samples && out->sample_bits < 14)
        out->sample_bits++;
    if (quality->antialias)
        out->jitter = jitter_of(history->frame_number);
    out->previous_jitter = history->constants.jitter;

    bool own_depth = !quality->path_tracing && !quality->antialias && same_size(out->size, out->output_size) &&
                     frame->view == BT_VIEW_COLOR;
    bool local_tone =
        frame->view == BT_VIEW_COLOR && frame->exposure == 0 && !frame->no_local_tone && out->env.kind != SKY_UNIFORM;
    bool transparent = job->samples && frame->view == BT_VIEW_COLOR && frame->background != BT_BACKGROUND_SKY;
    out->flags =
        history_flags(job) | (transparent ? FRAME_TRANSPARENT : 0) | (local_tone ? FRAME_LOCAL_TONE : 0) |
        (frame->refine ? FRAME_REFINE : 0) | (quality->path_tracing ? FRAME_PATHS : 0) |
        (meshes->instance_count && !job->samples && out->projection == PROJECTION_PERSPECTIVE ? FRAME_MOTION : 0) |
        (job->samples ? FRAME_STILL : 0) | (quality->no_shadows ? FRAME_NO_SHADOWS : 0) |
        (frame->count_rays ? FRAME_COUNT_RAYS : 0) | (quality->denoise ? FRAME_DENOISE : 0) |
        (quality->antialias ? FRAME_ANTIALIAS : 0) | (quality->light_shafts ? FRAME_SHAFTS : 0) |
        (frame->environment.no_clouds ? 0 : FRAME_CLOUDS) | (own_depth && !job->samples ? FRAME_WRITE_DEPTH : 0);
}
