// From a host's description of the sky, the weather and the air to the constants that shaders read.
#include "render/renderer.h"

#define LIGHT_RADIUS 0.022f    // Radians: five times the real sun's, for shadows that visibly soften.
#define CLOUD_SPEED 0.6        // Blocks a second, as in the game.
#define BRIGHTNESS_REACH 0.35f // The darkest scenes are shown 2.4 times as bright or as dark.
#define NIGHT_VISION_LIGHT 0.12f
#define HELD_LIGHT_INTENSITY 0.9f // At level 15.
#define SKY_JUMP 0.03f            // A greater change from one frame to the next makes the history wrong.
#define MOST_MORE 99

_Static_assert(SKY_UNIFORM == BT_SKY_UNIFORM, "one numbering");

float bt_sun_angle(double day_ticks) {
    double turns = day_ticks / 24000 - 0.25;
    turns -= floor(turns);
    return (float)(2 * M_PI * (2 * turns + 0.5 - cos(turns * M_PI) / 2) / 3);
}

const char *bt_effect_name(uint32_t index) {
    static const char *const names[BT_EFFECT_COUNT] = {
        "caustics", "glitter",  "foam", "cloud-shadows", "precipitation", "ripples", "mist",
        "dust",     "lit-haze", "lava", "starfield",     "parallax",      "wind"};
    return index < BT_EFFECT_COUNT ? names[index] : NULL;
}

bt_result bti_environment_check(const bt_environment *world, bt_error *error) {
    const bti_range ranges[] = {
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
        {"more_haze", world->more_haze, -1, MOST_MORE},
        {"more_clouds", world->more_clouds, -1, MOST_MORE},
        {"more_glow", world->more_glow, -1, MOST_MORE},
        {"sun_azimuth", world->sun_azimuth, -1e6, 1e6},
        {"sun_elevation", world->sun_elevation, -90, 90},
        {"cloud_style", world->cloud_style, 0, BT_CLOUDS_BLOCKY},
        {"snow", world->snow, 0, 1},
        {"fog_color", world->fog_color[0] + world->fog_color[1] + world->fog_color[2], -1e3, 1e3},
    };
    return bti_ranges_check(ranges, BT_COUNT(ranges), error);
}

static float wrap(double value, double period) {
    return (float)(value - floor(value / period) * period);
}

// The game turns a fog off with the largest float.
static float fog_distance(float distance) {
    return fminf(fmaxf(distance, -1e6f), 1e6f);
}

static void fill_sky(const bt_environment *world, gpu_environment *out) {
    bool overworld = world->sky == BT_SKY_OVERWORLD;
    out->kind = BT_MIN(world->sky, BT_SKY_UNIFORM);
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
    } else if (out->kind == SKY_UNIFORM) {
        out->horizon_radiance =
            bti_to_gpu(world->sky == BT_SKY_GRADIENT ? world->horizon_radiance : world->sky_radiance);
        out->sky_radiance = bti_to_gpu(world->sky_radiance);
    }
    float vision = world->night_vision * NIGHT_VISION_LIGHT, held = (float)world->held_light / 15;
    out->ambient = (gpu_vec3){out->ambient.x + vision, out->ambient.y + vision, out->ambient.z + vision};
    out->lightning = world->lightning;
    out->exposure_power = 1 + BRIGHTNESS_REACH * world->brightness;
    out->exposure_factor = fmaxf(1 - world->darkness, 1e-4f);
    out->held_light = HELD_LIGHT_INTENSITY * held * held * held;
}

static void fill_time_and_place(double ticks, const int32_t origin[3], gpu_environment *out) {
    out->cloud_origin =
        (vec2){wrap(origin[0] * 16.0 + ticks / 20 * CLOUD_SPEED, WRAP_BLOCKS), wrap(origin[2] * 16.0, WRAP_BLOCKS)};
    out->ground_tint = (gpu_vec3){1, 1, 1};
    out->seconds = wrap(ticks / 20, WRAP_SECONDS);
    out->origin =
        (gpu_vec3){wrap(origin[0] * 16.0, WRAP_BLOCKS), (float)origin[1] * 16, wrap(origin[2] * 16.0, WRAP_BLOCKS)};
}

// `kept` is where dropped sections begin, or 0. Terrain fades before them, as it does before the end of the host's.
static void fill_fog(const bt_environment *world, float kept, gpu_environment *out) {
    if (out->kind == SKY_UNIFORM)
        return;
    out->fog_color = bti_to_gpu(world->fog_color);
    out->fog_start = fog_distance(world->fog_start);
    out->fog_end = fog_distance(world->fog_end);
    out->edge_fog_start = fog_distance(world->edge_fog_start);
    out->edge_fog_end = fog_distance(world->edge_fog_end);
    if (kept > 0 && kept < out->edge_fog_end) {
        out->edge_fog_start *= kept / out->edge_fog_end;
        out->edge_fog_end = kept;
    }
}

void bti_environment_fill(const bti_job *job, gpu_environment *out) {
    const bti_gpu_world *gpu_world = job->renderer->gpu_world;
    const bt_environment *world = &job->frame.environment;
    fill_sky(world, out);
    fill_time_and_place(world->ticks, gpu_world->origin, out);
    fill_fog(world, (float)bti_budget_distance(&gpu_world->budget), out);
}

// Relative to its brightness, so that a dim sky counts as much as a bright one.
static bool color_jumps(gpu_vec3 now, gpu_vec3 then) {
    return bti_vec3_change(now, then) > SKY_JUMP * (then.x + then.y + then.z);
}

bool bti_environment_jumps(const gpu_environment *now, const gpu_environment *then) {
    float change = bti_vec3_change(now->sun, then->sun) + fabsf(now->rain - then->rain) / 4 +
                   fabsf(now->lightning - then->lightning);
    return now->kind != then->kind || change > SKY_JUMP || color_jumps(now->sky_radiance, then->sky_radiance) ||
           color_jumps(now->horizon_radiance, then->horizon_radiance);
}
