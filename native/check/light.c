// Light transport, against answers that are known on paper.
#include <math.h>

#include "base/array.h"
#include "base/map.h"
#include "check/lab.h"

enum {
    SIDE = 16,
    SAMPLES = 32,
    FRAMES = 32,
    GREY = 0xbcbcbc,
};

#define GREY_ALBEDO 0.5029

static bt_frame under_uniform_sky(bt_camera camera, float sky, uint32_t bounces) {
    return (bt_frame){
        camera, {BT_SKY_UNIFORM, {sky, sky, sky}}, {.path_tracing = true, .bounces = bounces, .light_candidates = 8}};
}

static bt_result mean_radiance(bti_lab *lab, const bt_frame *frame, uint32_t samples, double *mean, bt_error *error) {
    BT_TRY(bti_lab_render(lab, frame, SIDE, samples, error));
    *mean = 0;
    for (int i = 0; i < SIDE * SIDE * 3; i++)
        *mean += lab->picture[i / 3][i % 3] / (SIDE * SIDE * 3.0);
    return BT_OK;
}

// Its top is at Y = 1. One more block floats above it, unless that is air.
static bt_result load_floor(bti_lab *lab, bt_color color, bt_material floating, bt_error *error) {
    bti_lab_fill fills[] = {{{0, 0, 0}, {31, 0, 31}}, {{16, 4, 16}, {16, 4, 16}, floating}};
    BT_TRY(bt_world_add_cube(lab->world, color, &fills[0].material, error));
    return bti_lab_load(lab, fills, BT_COUNT(fills), error);
}

// A floor under a uniform sky returns its albedo.
static bt_result direct_light(bti_lab *lab, double *value, bt_error *error) {
    BT_TRY(load_floor(lab, GREY, BT_MATERIAL_AIR, error));
    bt_frame frame = under_uniform_sky((bt_camera){{16, 5, 12}, 0, 60, 30}, 1, 0);
    frame.quality.path_tracing = false;
    return mean_radiance(lab, &frame, 1, value, error);
}

// So it does through all the passes of the game's frame, with a camera that moves.
static bt_result real_time(bti_lab *lab, double *value, bt_error *error) {
    BT_TRY(load_floor(lab, GREY, BT_MATERIAL_AIR, error));
    bt_frame frame = under_uniform_sky((bt_camera){{16, 5, 12}, 0, 60, 30}, 1, 0);
    frame.quality = bt_preset_quality(BT_PRESET_HIGH);
    for (int i = 0; i < FRAMES; i++) {
        frame.reset_history = i == 0;
        frame.camera.position[0] += 0.01;
        BT_TRY(mean_radiance(lab, &frame, 0, value, error));
    }
    return BT_OK;
}

// White surfaces of any shape and finish vanish under a white sky.
static bt_result furnace(bti_lab *lab, double *value, bt_error *error) {
    static const bt_surface surfaces[] = {BT_SURFACE_MATTE, BT_SURFACE_POLISHED, BT_SURFACE_METAL};
    bti_lab_fill fills[1 + 24] = {{{13, 14, 13}, {18, 14, 18}}};
    uint64_t seed = 5;
    for (size_t i = 0; i < BT_COUNT(fills); i++) {
        for (int axis = 0; i && axis < 3; axis++)
            fills[i].low[axis] = fills[i].high[axis] =
                (int32_t)(axis == 1 ? 15 + bti_random(&seed) % 2 : 13 + bti_random(&seed) % 6);
        bt_material_desc desc = {.surface = surfaces[i % BT_COUNT(surfaces)]};
        BT_TRY(bti_lab_material(lab, 1, (bt_quad){0}, desc, &fills[i].material, error));
    }
    BT_TRY(bti_lab_load(lab, fills, BT_COUNT(fills), error));
    bt_frame frame = under_uniform_sky((bt_camera){{10, 22, 11}, -50, 42, 25}, 1, 24);
    return mean_radiance(lab, &frame, SAMPLES, value, error);
}

// A white floor 3 blocks under a unit square of light has its radiance times the form factor, 0.0341.
static bt_result block_light(bti_lab *lab, double *value, bt_error *error) {
    bt_material lamp;
    BT_TRY(bti_lab_material(lab, 1, (bt_quad){0}, (bt_material_desc){.light_level = 15}, &lamp, error));
    BT_TRY(load_floor(lab, 0xffffff, lamp, error));
    double source, floor;
    bt_frame frame = under_uniform_sky((bt_camera){{16.5, 2, 16.5}, 0, -90, 1}, 0, 0);
    BT_TRY(mean_radiance(lab, &frame, 1, &source, error));
    frame.camera.pitch = 90;
    BT_TRY(mean_radiance(lab, &frame, SAMPLES, &floor, error));
    *value = source > 0 ? floor / source : 0;
    return BT_OK;
}

// The picture shows 2 x 2 blocks of floor, a quarter of it in the shadow of a block. The rest has radiance 1.
static bt_result shadow(bti_lab *lab, double *value, bt_error *error) {
    BT_TRY(load_floor(lab, 0xffffff, BT_MATERIAL_PLACEHOLDER, error));
    bt_frame frame = under_uniform_sky((bt_camera){{16, 2, 16}, 0, 90, 90}, 0, 0);
    frame.lights = &(bt_light){BT_LIGHT_DIRECTIONAL, .direction = {0, -1, 0}, .intensity = {M_PI, M_PI, M_PI}};
    frame.light_count = 1;
    return mean_radiance(lab, &frame, SAMPLES, value, error);
}

// Fresnel's equations give 0.2531 for glass at 75 degrees. What goes through meets a black floor.
static bt_result reflection(bti_lab *lab, double *value, bt_error *error) {
    bti_lab_fill fills[] = {{{0, 0, 0}, {31, 0, 8}}, {{0, 1, 0}, {31, 1, 8}}};
    bt_quad clear = {0};
    BT_TRY(bt_world_add_cube(lab->world, 0xff000000, &fills[0].material, error));
    BT_TRY(
        bt_world_add_texture(lab->world, &(bt_texture_desc){.color = {(uint8_t[4]){0}, 1, 1}}, &clear.texture, error));
    bt_material_desc glass = {.surface = BT_SURFACE_GLASS, .cull_group = 1};
    BT_TRY(bti_lab_material(lab, 1, clear, glass, &fills[1].material, error));
    BT_TRY(bti_lab_load(lab, fills, BT_COUNT(fills), error));
    bt_frame frame = under_uniform_sky((bt_camera){{2, 3, 4.5}, -90, 15, 0.01}, 1, 0);
    return mean_radiance(lab, &frame, SAMPLES, value, error);
}

// At noon, on the corner of eight sections: a still, and then real-time frames that look all around.
static bt_result sealed_room(bti_lab *lab, double *value, bt_error *error) {
    bti_lab_fill fills[] = {{{12, 12, 12}, {20, 19, 20}}, {{13, 13, 13}, {19, 18, 19}, BT_MATERIAL_AIR}};
    BT_TRY(bt_world_add_cube(lab->world, 0xffffff, &fills[0].material, error));
    BT_TRY(bti_lab_load(lab, fills, BT_COUNT(fills), error));
    *value = 0;
    for (int i = 0; i < 8; i++) {
        bt_frame frame = {{{16, 16, 16}, i * 45, i * 20 - 70}, .quality = bt_preset_quality(BT_PRESET_HIGH)};
        double mean;
        BT_TRY(mean_radiance(lab, &frame, i ? 0 : 4, &mean, error));
        *value += fabs(mean) / 8;
    }
    return BT_OK;
}

const bti_known_answer bti_light_answers[] = {
    {"direct light", "mean radiance", direct_light, GREY_ALBEDO, 0.004},
    {"shadow", "mean radiance", shadow, 0.75, 0.015},
    {"furnace", "mean radiance", furnace, 1, 0.025},
    {"block light", "form factor", block_light, 0.0341, 0.0007},
    {"reflection", "reflectance", reflection, 0.2531, 0.002},
    {"sealed room", "mean radiance", sealed_room, 0, 0},
    {"real time", "mean radiance", real_time, GREY_ALBEDO, 0.015},
    {0},
};
