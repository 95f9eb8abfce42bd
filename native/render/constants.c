// From a host's description of a frame to the constants that shaders read.
#include <string.h>

#include "render/renderer.h"

#define LIGHT_RADIUS 0.022f    // Radians: five times the real sun's, for shadows that visibly soften.
#define CLOUD_SPEED 0.6        // Blocks a second, as in the game.
#define BRIGHTNESS_REACH 0.35f // The darkest scenes are shown 2.4 times as bright or as dark.
#define NIGHT_VISION_LIGHT 0.12f
#define HELD_LIGHT_INTENSITY 0.9f // At level 15.
#define SMALL_TLAS_PADDING 0.05f  // Blocks: more than the rounding of the longest ray.
#define SKY_JUMP 0.03f            // A greater change from one frame to the next makes the history wrong.

enum {
    // Blocks within which history is dropped: around an edit, and around a light that came or went.
    EDIT_REACH = 3,
    LIGHT_REACH = 32,
    MAX_CANDIDATES = 64,
    FRAME_SAMPLE_BITS = 4
};

_Static_assert(SKY_UNIFORM == BT_SKY_UNIFORM && VIEW_COST == BT_VIEW_COST, "one numbering");
_Static_assert(MAX_CHANGES == BT_RECENT_EDITS && (int)MAX_DISTANCE == BT_MAX_DISTANCE, "one limit");

float bt_sun_angle(double day_ticks) {
    double turns = day_ticks / 24000 - 0.25;
    turns -= floor(turns);
    return (float)(2 * M_PI * (2 * turns + 0.5 - cos(turns * M_PI) / 2) / 3);
}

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

bt_result bti_frame_check(const bt_frame *frame, bt_error *error) {
    const bt_environment *world = &frame->environment;
    const bt_quality *quality = &frame->quality;
    const struct {
        const char *name;
        double value, low, high;
    } ranges[] = {
        {"view", frame->view, 0, BT_VIEW_COST},
        {"exposure", frame->exposure, 0, 1e6},
        {"bounces", quality->bounces, 0, BT_MAX_BOUNCES},
        {"render_scale", quality->render_scale ? quality->render_scale : 1, 0.25, 1},
        {"bloom", quality->bloom, 0, 1},
        {"light_candidates", quality->light_candidates, 0, MAX_CANDIDATES},
        {"sky", world->sky, 0, BT_SKY_GRADIENT},
        {"horizon_radiance", world->horizon_radiance[0], 0, 1000},
        {"horizon_radiance", world->horizon_radiance[1], 0, 1000},
        {"horizon_radiance", world->horizon_radiance[2], 0, 1000},
        {"sky_radiance", world->sky_radiance[0], 0, 1000},
        {"sky_radiance", world->sky_radiance[1], 0, 1000},
        {"sky_radiance", world->sky_radiance[2], 0, 1000},
        {"sun_angle", world->sun_angle, -1e6, 1e6},
        {"moon_phase", world->moon_phase, 0, 7},
        {"rain", world->rain, 0, 1},
        {"ticks", world->ticks, -1e19, 1e19},
        {"held_light", world->held_light, 0, 15},
        {"brightness", world->brightness, -1, 1},
        {"darkness", world->darkness, 0, 1},
        {"lightning", world->lightning, 0, 1},
        {"night_vision", world->night_vision, 0, 1},
        {"fog_color", world->fog_color[0] + world->fog_color[1] + world->fog_color[2], -1e3, 1e3},
    };
    for (size_t i = 0; i < BT_COUNT(ranges); i++)
        if (!(ranges[i].value >= ranges[i].low && ranges[i].value <= ranges[i].high))
            return bti_fail(error, BT_ERROR_ARGUMENT, "a frame's %s must be from %g to %g, not %g", ranges[i].name,
                            ranges[i].low, ranges[i].high, ranges[i].value);
    return BT_OK;
}

static float wrap(double value, double period) {
    return (float)(value - floor(value / period) * period);
}

// The game turns a fog off with the largest float.
static float fog_distance(float distance) {
    return fminf(fmaxf(distance, -1e6f), 1e6f);
}

static gpu_vec3 to_vec3(const float v[3]) {
    return (gpu_vec3){v[0], v[1], v[2]};
}

static void fill_sky(const bt_environment *world, gpu_frame *out) {
    bool overworld = world->sky == BT_SKY_OVERWORLD;
    out->sky_kind = BT_MIN(world->sky, BT_SKY_UNIFORM);
    out->ambient = (gpu_vec3){0};
    out->sun = (gpu_vec3){-sinf(world->sun_angle), cosf(world->sun_angle), 0};
    out->rain = overworld ? world->rain : 0;
    out->moon_phase = (float)world->moon_phase / 8;
    // The sun hands over to the moon while both are on the horizon and give next to no light.
    out->light = out->sun.y > -0.02f ? out->sun : (gpu_vec3){-out->sun.x, -out->sun.y, 0};
    out->light_cap_depth = overworld ? 1 - cosf(LIGHT_RADIUS) : 0;
    if (world->sky == BT_SKY_NETHER) {
        out->sky_radiance = (gpu_vec3){0.035f, 0.008f, 0.005f};
        out->ambient = (gpu_vec3){0.11f, 0.085f, 0.075f};
    } else if (world->sky == BT_SKY_END) {
        out->light = (gpu_vec3){0.36f, 0.8f, 0.48f};
        out->light_cap_depth = 0.02f;
        out->sky_radiance = (gpu_vec3){0.011f, 0.006f, 0.02f};
        out->ambient = (gpu_vec3){0.02f, 0.02f, 0.026f};
    } else if (out->sky_kind == SKY_UNIFORM) {
        out->horizon_radiance = to_vec3(world->sky == BT_SKY_GRADIENT ? world->horizon_radiance : world->sky_radiance);
        out->sky_radiance = to_vec3(world->sky_radiance);
    }
    float vision = world->night_vision * NIGHT_VISION_LIGHT, held = (float)world->held_light / 15;
    out->ambient = (gpu_vec3){out->ambient.x + vision, out->ambient.y + vision, out->ambient.z + vision};
    out->lightning = world->lightning;
    out->exposure_power = 1 + BRIGHTNESS_REACH * world->brightness;
    out->exposure_factor = fmaxf(1 - world->darkness, 1e-4f);
    out->held_light = HELD_LIGHT_INTENSITY * held * held * held;
}

static void fill_time_and_place(double ticks, const int32_t origin[3], gpu_frame *out) {
    out->cloud_drift = wrap(ticks / 20 * CLOUD_SPEED, WRAP_BLOCKS);
    out->seconds = wrap(ticks / 20, WRAP_SECONDS);
    out->origin =
        (gpu_vec3){wrap(origin[0] * 16.0, WRAP_BLOCKS), (float)origin[1] * 16, wrap(origin[2] * 16.0, WRAP_BLOCKS)};
}

// `kept` is where dropped sections begin, or 0. Terrain fades before them, as it does before the end of the host's.
static void fill_fog(const bt_environment *world, float kept, gpu_frame *out) {
    if (out->sky_kind == SKY_UNIFORM)
        return;
    out->fog_color = to_vec3(world->fog_color);
    out->fog_start = fog_distance(world->fog_start);
    out->fog_end = fog_distance(world->fog_end);
    out->edge_fog_start = fog_distance(world->edge_fog_start);
    out->edge_fog_end = fog_distance(world->edge_fog_end);
    if (kept > 0 && kept < out->edge_fog_end) {
        out->edge_fog_start *= kept / out->edge_fog_end;
        out->edge_fog_end = kept;
    }
}

static void fill_changes(const bti_edit_log *edits, const int32_t origin[3], gpu_frame *out) {
    out->change_count = edits->count;
    for (uint32_t i = 0; i < edits->count; i++) {
        float low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = (float)(edits->areas[i].low[axis] - origin[axis] * 16.0);
            high[axis] = (float)(edits->areas[i].high[axis] + 1 - origin[axis] * 16.0);
        }
        out->changes[i] = (gpu_change){to_vec3(low), to_vec3(high), edits->areas[i].glows ? LIGHT_REACH : EDIT_REACH};
    }
}

static void fill_tlases(const bti_tlas *tlas, gpu_frame *out) {
    const vec3 padding = {{SMALL_TLAS_PADDING, SMALL_TLAS_PADDING, SMALL_TLAS_PADDING}};
    out->world_tlas = tlas->world.accel.address;
    out->small_tlas = tlas->small.count ? tlas->small.accel.address : 0;
    out->small_low = to_vec3(vec3_sub(tlas->small_bounds.low, padding).at);
    out->small_high = to_vec3(vec3_add_scaled(tlas->small_bounds.high, padding, 1).at);
}

// The Halton sequence, centred on the pixel.
static float halton(uint32_t index, uint32_t base) {
    float sum = 0, scale = 1;
    for (; index; index /= base) {
        scale /= (float)base;
        sum += (float)(index % base) * scale;
    }
    return sum - 0.5f;
}

static bool same_size(uvec2 a, uvec2 b) {
    return a.x == b.x && a.y == b.y;
}

// Relative to its brightness, so that a dim sky counts as much as a bright one.
static bool color_jumps(gpu_vec3 now, gpu_vec3 then) {
    return bti_vec3_change(now, then) > SKY_JUMP * (then.x + then.y + then.z);
}

// Which of the last frame's results still describe this one.
static uint32_t history_flags(const bti_job *job) {
    const bti_history *history = &job->renderer->history;
    const gpu_frame *now = &job->constants, *then = &history->constants;
    const bt_quality *quality = &job->frame.quality, *before = &history->frame.quality;
    if (!history->valid || job->samples || job->frame.reset_history || now->view != then->view ||
        now->sky_kind != then->sky_kind || !same_size(now->output_size, then->output_size))
        return 0;
    float sky_change = bti_vec3_change(now->sun, then->sun) + fabsf(now->rain - then->rain) / 4 +
                       fabsf(now->lightning - then->lightning);
    if (sky_change > SKY_JUMP || color_jumps(now->sky_radiance, then->sky_radiance) ||
        color_jumps(now->horizon_radiance, then->horizon_radiance))
        return 0;
    uint32_t flags = history->frame.exposure > 0 ? 0 : FRAME_ADAPT;
    if (now->held_light != then->held_light || now->lamp_count != then->lamp_count ||
        quality->path_tracing != before->path_tracing || !same_size(now->size, then->size))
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
    fill_sky(&frame->environment, out);
    fill_time_and_place(frame->environment.ticks, gpu_world->origin, out);
    fill_fog(&frame->environment, (float)bti_budget_distance(&gpu_world->budget), out);
    fill_changes(&job->edits, gpu_world->origin, out);

    const bti_section_grid *grid = &gpu_world->grid;
    out->grid_low = (ivec4){grid->low[0] - gpu_world->origin[0], grid->low[1] - gpu_world->origin[1],
                            grid->low[2] - gpu_world->origin[2]};
    out->grid_size = (ivec4){grid->size[0], grid->size[1], grid->size[2]};
    out->grid = grid->cells.buffer.address;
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
    out->lens_radius = job->samples ? (float)frame->camera.aperture / 2 : 0;
    out->focus_distance = (float)frame->camera.focus_distance;

    out->view = frame->view;
    out->seed = frame->seed;
    out->bounces = quality->bounces;
    out->light_candidates = gpu_world->lights ? quality->light_candidates : 0;
    out->exposure = frame->exposure;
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
        out->jitter = (vec2){halton(history->frame_number % 64 + 1, 2), halton(history->frame_number % 64 + 1, 3)};
    out->previous_jitter = history->constants.jitter;

    bool own_depth = !quality->path_tracing && !quality->antialias && same_size(out->size, out->output_size) &&
                     frame->view == BT_VIEW_COLOR;
    out->flags = history_flags(job) | (frame->refine ? FRAME_REFINE : 0) | (quality->path_tracing ? FRAME_PATHS : 0) |
                 (meshes->instance_count && !job->samples ? FRAME_MOTION : 0) | (job->samples ? FRAME_STILL : 0) |
                 (quality->no_shadows ? FRAME_NO_SHADOWS : 0) | (frame->count_rays ? FRAME_COUNT_RAYS : 0) |
                 (quality->denoise ? FRAME_DENOISE : 0) | (quality->antialias ? FRAME_ANTIALIAS : 0) |
                 (quality->light_shafts ? FRAME_SHAFTS : 0) | (frame->environment.no_clouds ? 0 : FRAME_CLOUDS) |
                 (own_depth && !job->samples ? FRAME_WRITE_DEPTH : 0);
}
