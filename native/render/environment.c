// From a host's description of the sky, the weather and the air to the constants that shaders read.
#include "render/noise.h"
#include "render/renderer.h"
#include "render/sky_image.h"

#define LIGHT_RADIUS 0.022f    // Radians: five times the real sun's, for shadows that visibly soften.
#define CLOUD_SPEED 0.6        // Blocks a second, as in the game.
#define BRIGHTNESS_REACH 0.35f // The darkest scenes are shown 2.4 times as bright or as dark.
#define NIGHT_VISION_LIGHT 0.12f
#define HELD_LIGHT_INTENSITY 0.9f // At level 15.
#define SKY_JUMP 0.03f            // A greater change from one frame to the next makes the history wrong.
#define MOST_MORE 99
#define DEGREE ((float)M_PI / 180)
#define CLOUD_COVER 0.25f
#define CLOUD_BASE 330.0      // Above all that can be built,
#define CLOUD_CLEARANCE 120.0 // and always this far above the eye, since clouds hide no terrain.
#define HAZY_DISTANCE 512.f   // The view that the haze's densities suit.
#define WIND_BLOCKS 0.05f
#define WIND_SECONDS 15.0 // Its period.
#define NETHER_WASTES 0x330808

_Static_assert(SKY_UNIFORM == BT_SKY_UNIFORM && SKY_IMAGE == BT_SKY_IMAGE, "one numbering");
_Static_assert(EFFECT_MIST == BT_EFFECT_MIST && EFFECT_WIND == BT_EFFECT_WIND, "one numbering");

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
        {"sky", world->sky, 0, BT_SKY_IMAGE},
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
        {"view_distance", world->view_distance, 0, 1e9},
        {"cloud_shift", world->cloud_shift[0] + world->cloud_shift[1], -1e9, 1e9},
        {"sky_image_turn", world->sky_image_turn, -1e6, 1e6},
        {"sky_image_stops", world->sky_image_stops, -30, 30},
        {"ground_y", world->ground_y, -16 * BT_MAX_SECTION_Y, 16 * BT_MAX_SECTION_Y},
        {"fog_color", world->fog_color[0] + world->fog_color[1] + world->fog_color[2], -1e3, 1e3},
    };
    if (world->sky == BT_SKY_IMAGE && !world->sky_image)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a frame with BT_SKY_IMAGE needs a sky_image");
    return bti_ranges_check(ranges, BT_COUNT(ranges), error);
}

static float wrap(double value, double period) {
    return (float)(value - floor(value / period) * period);
}

// The game turns a fog off with the largest float.
static float fog_distance(float distance) {
    return fminf(fmaxf(distance, -1e6f), 1e6f);
}

static float smoothstep(float from, float to, float value) {
    float t = BT_CLAMP((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static vec3 linear_color(bt_color color) {
    return (vec3){{bti_srgb_to_linear((uint8_t)(color >> 16)), bti_srgb_to_linear((uint8_t)(color >> 8)),
                   bti_srgb_to_linear((uint8_t)color)}};
}

static void fill_sun(const bt_environment *world, gpu_environment *out) {
    out->sun = (gpu_vec3){-sinf(world->sun_angle), cosf(world->sun_angle), 0};
    out->sun_heading = (vec2){out->sun.x < 0 ? -1 : 1, 0};
    out->pole = (gpu_vec3){0, 0, 1};
    if (world->places_sun) {
        float azimuth = world->sun_azimuth * DEGREE, elevation = world->sun_elevation * DEGREE;
        vec2 heading = out->sun_heading = (vec2){sinf(azimuth), -cosf(azimuth)};
        out->sun = (gpu_vec3){heading.x * cosf(elevation), sinf(elevation), heading.y * cosf(elevation)};
        out->pole = (gpu_vec3){-heading.y, 0, heading.x};
    }
    // The sun hands over to the moon while both are on the horizon and give next to no light.
    out->light = out->sun.y > -0.02f ? out->sun : (gpu_vec3){-out->sun.x, -out->sun.y, -out->sun.z};
}

// The game's fog colours differ tenfold in brightness, which would drown the light of blocks in the basalt deltas.
static void fill_nether(bt_color biome, gpu_environment *out) {
    vec3 color = linear_color(biome ? biome : NETHER_WASTES);
    float most = fmaxf(fmaxf(color.at[0], color.at[1]), fmaxf(color.at[2], 1e-4f));
    vec3 hue = vec3_scale(color, 1 / most);
    out->sky_radiance =
        bti_to_gpu(vec3_add_scaled((vec3){{0.003f, 0.003f, 0.002f}}, hue, 0.1f * sqrtf(most) + 0.008f).at);
    out->ambient = bti_to_gpu(vec3_add_scaled((vec3){{0.06f, 0.052f, 0.048f}}, hue, 0.018f).at);
    out->lit_haze = bti_to_gpu(vec3_add_scaled((vec3){{0.6f, 0.6f, 0.6f}}, hue, 0.4f).at);
}

static void fill_sky_image(const bt_environment *world, gpu_environment *out) {
    const bt_sky_image *image = world->sky_image;
    float scale = out->sky_image_scale = exp2f(world->sky_image_stops);
    out->sky_radiance =
        (gpu_vec3){image->upper_mean.x * scale, image->upper_mean.y * scale, image->upper_mean.z * scale};
    out->sky_image_size = image->size;
    out->sky_cells_size = image->cells_size;
    out->sky_image_turn = wrap(world->sky_image_turn / 360, 1);
}

static void fill_sky(const bt_environment *world, gpu_environment *out) {
    out->kind = world->sky == BT_SKY_GRADIENT ? SKY_UNIFORM : world->sky;
    out->moon_phase = (float)world->moon_phase / 8;
    fill_sun(world, out);
    if (world->sky == BT_SKY_OVERWORLD) {
        out->light_cap_depth = 1 - cosf(LIGHT_RADIUS);
        out->rain = world->rain;
        out->snow = world->snow;
    } else if (world->sky == BT_SKY_NETHER) {
        fill_nether(world->haze_color, out);
    } else if (world->sky == BT_SKY_END) {
        out->light = world->places_sun ? out->light : (gpu_vec3){0.64f, 0.48f, -0.6f};
        out->light_cap_depth = 0.002f;
        out->sky_radiance = (gpu_vec3){0.011f, 0.006f, 0.02f};
        out->ambient = (gpu_vec3){0.012f, 0.009f, 0.022f};
    } else if (world->sky == BT_SKY_IMAGE) {
        fill_sky_image(world, out);
    } else {
        out->horizon_radiance =
            bti_to_gpu(world->sky == BT_SKY_GRADIENT ? world->horizon_radiance : world->sky_radiance);
        out->sky_radiance = bti_to_gpu(world->sky_radiance);
    }
}

static void fill_viewer(const bt_environment *world, gpu_environment *out) {
    float vision = world->night_vision * NIGHT_VISION_LIGHT, held = (float)world->held_light / 15;
    out->ambient = (gpu_vec3){out->ambient.x + vision, out->ambient.y + vision, out->ambient.z + vision};
    out->lightning = world->lightning;
    out->exposure_power = 1 + BRIGHTNESS_REACH * world->brightness;
    out->exposure_factor = fmaxf(1 - world->darkness, 1e-4f);
    out->held_light = HELD_LIGHT_INTENSITY * held * held * held;
    out->glow = 1 + world->more_glow;
}

static void fill_time_and_place(double ticks, const int32_t origin[3], gpu_environment *out) {
    out->seconds = wrap(ticks / 20, WRAP_SECONDS);
    out->origin =
        (gpu_vec3){wrap(origin[0] * 16.0, WRAP_BLOCKS), (float)origin[1] * 16, wrap(origin[2] * 16.0, WRAP_BLOCKS)};
    // The air is still at tick 0, for a host that keeps no time.
    float rising = (float)fmin(fabs(ticks) / 40, 1), gust = 0.8f + 0.2f * sinf(2 * (float)M_PI * wrap(ticks / 480, 1));
    out->wind = out->effects & EFFECT_WIND ? WIND_BLOCKS * rising * gust * (1 + 0.6f * out->rain) : 0;
    out->wind_phase = wrap(ticks / 20 / WIND_SECONDS, 1);
}

static double cloud_base(double eye_height) {
    return fmax(CLOUD_BASE, eye_height + CLOUD_CLEARANCE);
}

// Where a place in the world lies on the clouds' map.
static vec2 cloud_place(const bt_environment *world, double x, double z) {
    return (vec2){wrap(x + world->cloud_shift[0] + world->ticks / 20 * CLOUD_SPEED, WRAP_BLOCKS),
                  wrap(z + world->cloud_shift[1], WRAP_BLOCKS)};
}

static void fill_clouds(const bti_job *job, gpu_environment *out) {
    const bt_environment *world = &job->frame.environment;
    const int32_t *origin = job->renderer->gpu_world->origin;
    if (out->kind != SKY_OVERWORLD || world->no_clouds)
        return;
    float factor = 1 + world->more_clouds, fair = fminf(CLOUD_COVER * factor, 1.5f);
    out->cloud_cover = fair + (1.5f - fair) * out->rain * fminf(factor, 1);
    out->cloud_origin = cloud_place(world, origin[0] * 16.0, origin[2] * 16.0);
    out->cloud_base = (float)(cloud_base(job->view.eye[1]) - origin[1] * 16.0);
    out->blocky_clouds = world->cloud_style == BT_CLOUDS_BLOCKY;
}

void bt_environment_clear_sun(bt_environment *environment, const double place[3]) {
    enum {
        SEARCH = 16, // Steps each way,
        STRIDE = 4,  // of this many cells of the map.
    };
    gpu_environment sky = {0};
    fill_sun(environment, &sky);
    double thickness = environment->cloud_style == BT_CLOUDS_BLOCKY ? BLOCKY_CLOUD_THICKNESS : CLOUD_THICKNESS;
    double reach = (cloud_base(place[1]) + CLOUD_SHADOW_HEIGHT * thickness - place[1]) / fmax(sky.light.y, 0.05);
    environment->cloud_shift[0] = environment->cloud_shift[1] = 0;
    vec2 at = cloud_place(environment, place[0] + sky.light.x * reach, place[2] + sky.light.z * reach);
    float least = INFINITY;
    for (int i = 0; i < SEARCH * SEARCH; i++) {
        const int shift[2] = {i % SEARCH * STRIDE, i / SEARCH * STRIDE};
        float sum = 0;
        for (int tap = 0; tap < 25; tap++)
            sum += bti_noise_plane((int)(at.x / CLOUD_CELL_BLOCKS) + shift[0] + (tap % 5 - 2) * 3,
                                   (int)(at.y / CLOUD_CELL_BLOCKS) + shift[1] + (tap / 5 - 2) * 3) *
                   (tap == 12 ? 8.f : 1);
        if (sum < least) {
            least = sum;
            environment->cloud_shift[0] = (float)shift[0] * CLOUD_CELL_BLOCKS;
            environment->cloud_shift[1] = (float)shift[1] * CLOUD_CELL_BLOCKS;
        }
    }
}

// Haze gathers at dawn and dusk, and in rain. Mist forms late in the night, and the morning's sun burns it off.
static void fill_air(const bt_environment *world, gpu_environment *out) {
    float factor = 1 + world->more_haze, thinning = HAZY_DISTANCE / fmaxf(world->view_distance, HAZY_DISTANCE);
    if (out->kind == SKY_NETHER)
        out->haze = 0.005f * factor;
    if (out->kind != SKY_OVERWORLD)
        return;
    float low_sun = 1 - smoothstep(0.05f, 0.45f, fabsf(out->sun.y));
    float morning = smoothstep(0, 0.3f, out->sun.x) * smoothstep(-0.6f, -0.1f, out->sun.y) *
                    (1 - smoothstep(0.25f, 0.55f, out->sun.y));
    out->haze = ((0.0004f + 0.0006f * low_sun) * powf(thinning, 0.55f) + 0.004f * out->rain * (1 + out->snow)) * factor;
    out->mist = out->effects & EFFECT_MIST ? 0.0028f * morning * factor : 0;
    out->dust = out->effects & EFFECT_DUST ? 0.11f * factor : 0;
}

static bt_color multiply_colors(bt_color a, bt_color b) {
    bt_color product = 0;
    for (int shift = 0; shift < 24; shift += 8)
        product |= (a >> shift & 255) * (b >> shift & 255) / 255 << shift;
    return product;
}

// NULL unless it is water or an opaque cube.
static const bti_shape *ground_shape(const bt_world *world, bt_material ground) {
    if (!world || ground >= world->catalog.material_count)
        return NULL;
    const bti_material_data *material = world->catalog.materials[ground];
    if (!material->choice_count || !material->choices[0].shape->header.quad_count)
        return material->fluid_kind == BT_FLUID_WATER ? material->fluid : NULL;
    return material->choices[0].shape->kind == KIND_OPAQUE ? material->choices[0].shape : NULL;
}

bt_result bt_environment_set_ground(bt_environment *environment, bt_world *world, bt_material material,
                                    bt_error *error) {
    if (!environment || !ground_shape(world, material))
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "an endless ground needs an environment, and water or an opaque cube of the world");
    environment->ground = material;
    return BT_OK;
}

static void fill_ground(const bti_job *job, gpu_environment *out) {
    const bt_environment *world = &job->frame.environment;
    const bti_gpu_world *gpu_world = job->renderer->gpu_world;
    const bti_shape *shape = ground_shape(gpu_world->world, world->ground);
    out->ground_tint = (gpu_vec3){1, 1, 1};
    if (!shape)
        return;
    bool sea = shape->kind == KIND_FLUID;
    const gpu_quad *top = &shape->quads[sea ? 0 : BT_SIDE_UP - 1];
    bt_biome_colors plains = bti_blocks_biome(NULL, 0);
    const bt_color tints[] = {0xffffff, plains.grass, plains.foliage, plains.dry_foliage, plains.water};
    bt_color tint = tints[top->flags >> QUAD_TINT_SHIFT & 7];
    out->ground_tint =
        (gpu_vec3){(float)(tint >> 16 & 255) / 255, (float)(tint >> 8 & 255) / 255, (float)(tint & 255) / 255};
    out->ground_entry =
        shape->index | (sea ? ENTRY_CLEAR : 0) | 8u << ENTRY_FACES_SHIFT | shape->kind << ENTRY_KIND_SHIFT;
    out->ground_level =
        (float)(world->ground_y - gpu_world->origin[1] * 16) + (sea ? (FLUID_CALM & 63) / FLUID_UNITS : 1);
    out->ground_surrounds = world->ground_surrounds;
    out->sea_medium = sea ? SURFACE_WATER << 24 | multiply_colors(tint, top->color) : 0;
}

bool bti_environment_floods(const bti_job *job) {
    const gpu_environment *env = &job->constants.env;
    if (!env->sea_medium || job->constants.camera.eye.y >= env->ground_level)
        return false;
    if (!env->ground_surrounds)
        return true;
    bt_world *world = job->renderer->gpu_world->world;
    int32_t x = (int32_t)floor(job->view.eye[0] / 16), z = (int32_t)floor(job->view.eye[2] / 16);
    pthread_mutex_lock(&world->lock);
    bool stored = bti_world_find(world, x, (int32_t)floor(job->view.eye[1] / 16), z) != NULL;
    pthread_mutex_unlock(&world->lock);
    return !stored;
}

// Without those that would have nothing to do, so that their passes need not run.
static uint32_t choose_effects(const bti_job *job, const gpu_environment *sky) {
    const bt_world *world = job->renderer->gpu_world->world;
    const bt_quality *quality = &job->frame.quality;
    uint32_t off = job->frame.environment.effects_off;
    if (sky->kind == SKY_UNIFORM)
        return ~off & EFFECT_PARALLAX;
    if (job->frame.view != BT_VIEW_COLOR)
        return ~off & (EFFECT_PARALLAX | EFFECT_WIND);
    if (sky->kind != SKY_OVERWORLD || !world || !world->catalog.has_water)
        off |= EFFECT_CAUSTICS | EFFECT_GLITTER;
    if (sky->kind != SKY_OVERWORLD || !quality->light_shafts || !quality->path_tracing)
        off |= EFFECT_DUST;
    if (sky->kind != SKY_NETHER || !quality->light_shafts || !quality->path_tracing)
        off |= EFFECT_LIT_HAZE;
    // For a host that keeps no time, one cloud could shade the subject for good.
    if (job->frame.environment.ticks == 0 && job->frame.environment.more_clouds == 0)
        off |= EFFECT_CLOUD_SHADOWS;
    if (sky->rain <= 0)
        off |= EFFECT_PRECIPITATION | EFFECT_RIPPLES;
    // These look at the cells around them, which that baseline does not keep.
    if (job->renderer->pipelines.layout_kind == BT_LAYOUT_TRIANGLES)
        off |= EFFECT_FOAM | EFFECT_DUST | EFFECT_PRECIPITATION | EFFECT_RIPPLES;
    return ~off & ((1u << BT_EFFECT_COUNT) - 1);
}

// `kept` is where dropped sections begin, or 0. Terrain fades before them, as it does before the end of the host's.
static void fill_fog(const bt_environment *world, float kept, gpu_environment *out) {
    if (out->kind == SKY_UNIFORM || out->kind == SKY_IMAGE)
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
    *out = (gpu_environment){0};
    fill_sky(world, out);
    out->effects = choose_effects(job, out);
    fill_viewer(world, out);
    fill_clouds(job, out);
    fill_air(world, out);
    fill_ground(job, out);
    fill_time_and_place(world->ticks, gpu_world->origin, out);
    fill_fog(world, (float)bti_budget_distance(&gpu_world->budget), out);
}

// Relative to its brightness, so that a dim sky counts as much as a bright one.
static bool color_jumps(gpu_vec3 now, gpu_vec3 then) {
    return bti_vec3_change(now, then) > SKY_JUMP * (then.x + then.y + then.z);
}

bool bti_environment_jumps(const gpu_environment *now, const gpu_environment *then) {
    float change = bti_vec3_change(now->sun, then->sun) + fabsf(now->rain - then->rain) / 4 +
                   fabsf(now->lightning - then->lightning) + fabsf(now->cloud_cover - then->cloud_cover) / 4 +
                   fabsf(now->glow - then->glow) + fabsf(now->sky_image_turn - then->sky_image_turn) * 6;
    return now->kind != then->kind || now->ground_entry != then->ground_entry || change > SKY_JUMP ||
           color_jumps(now->sky_radiance, then->sky_radiance) ||
           color_jumps(now->horizon_radiance, then->horizon_radiance);
}
