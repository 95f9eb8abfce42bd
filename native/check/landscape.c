// The scene that is timed. It has what rays cost most in the game: long views, leaves, plants, water and lamps.
#include <math.h>

#include "base/array.h"
#include "base/map.h"
#include "check/lab.h"

enum {
    SECTIONS_HIGH = 3,
    SEA_LEVEL = 12,
    TREE_SPACING = 8, // A tree may stand in the middle of each such square.
    TREE_HEIGHT = 6,
};

typedef struct landscape_materials {
    bt_material ground, trunk, leaves, plant, water, lamp;
} landscape_materials;

static bt_result add_speckled_texture(bt_world *world, float holes, bt_texture *out, bt_error *error) {
    uint8_t texels[16 * 16][4];
    uint64_t seed = 3;
    for (size_t i = 0; i < BT_COUNT(texels); i++) {
        texels[i][0] = texels[i][1] = texels[i][2] = (uint8_t)(160 + bti_random(&seed) % 96);
        texels[i][3] = bti_random_float(&seed) < holes ? 0 : 255;
    }
    return bt_world_add_texture(world, &(bt_texture_desc){.color = {texels[0], 16, 16}}, out, error);
}

static bt_result add_palette(bti_lab *lab, landscape_materials *out, bt_error *error) {
    bt_texture solid, holed, clear;
    BT_TRY(add_speckled_texture(lab->world, 0, &solid, error));
    BT_TRY(add_speckled_texture(lab->world, 0.4f, &holed, error));
    BT_TRY(add_speckled_texture(lab->world, 1, &clear, error));
    bt_material_desc plain = {0}, foliage = {.surface = BT_SURFACE_FOLIAGE}, glowing = {.light_level = 14};
    bt_quad green = {.texture = holed, .tint = BT_TINT_FOLIAGE};
    BT_TRY(bti_lab_material(lab, 1, (bt_quad){.texture = solid, .tint = BT_TINT_GRASS}, plain, &out->ground, error));
    BT_TRY(bti_lab_material(lab, 1, (bt_quad){.texture = solid, .color = 0x806040}, plain, &out->trunk, error));
    BT_TRY(bti_lab_material(lab, 1, green, foliage, &out->leaves, error));
    BT_TRY(bti_lab_material(lab, 0.6f, green, foliage, &out->plant, error));
    BT_TRY(bti_lab_material(lab, 0.5f, (bt_quad){.color = 0xffc070}, glowing, &out->lamp, error));
    bt_material_desc water = {.fluid = {BT_FLUID_WATER, 0, clear, clear, .tint = BT_TINT_WATER}};
    return bt_world_add_material(lab->world, &water, &out->water, error);
}

static int32_t ground_height(int32_t x, int32_t z) {
    return (int32_t)(18 + 8 * sin(x * 0.09) * cos(z * 0.07) + 6 * sin(x * 0.021 + z * 0.033) + 1.5 * sin(z * 0.3));
}

static uint64_t chance_at(int32_t x, int32_t z) {
    uint64_t seed = (uint64_t)x << 32 | (uint64_t)z;
    return bti_random(&seed) % 100;
}

// Fills the blocks above one place, which lie a layer apart.
static void build_place(const landscape_materials *kinds, int32_t x, int32_t z, bt_material *blocks) {
    int32_t ground = ground_height(x, z);
    for (int32_t y = 0; y <= BT_MAX(ground, SEA_LEVEL); y++)
        blocks[y * 256] = y <= ground ? kinds->ground : kinds->water;
    if (ground > SEA_LEVEL && chance_at(x, z) < 12)
        blocks[(ground + 1) * 256] = chance_at(x, z) ? kinds->plant : kinds->lamp;

    int32_t east = x % TREE_SPACING - TREE_SPACING / 2, south = z % TREE_SPACING - TREE_SPACING / 2;
    int32_t root = ground_height(x - east, z - south), off_axis = east * east + south * south;
    if (root <= SEA_LEVEL || chance_at(x - east, z - south) < 50)
        return;
    for (int32_t up = 1; up <= TREE_HEIGHT + 2; up++) {
        if (!off_axis && up <= TREE_HEIGHT)
            blocks[(root + up) * 256] = kinds->trunk;
        else if (off_axis + (up - TREE_HEIGHT) * (up - TREE_HEIGHT) < 9)
            blocks[(root + up) * 256] = kinds->leaves;
    }
}

bt_result bti_landscape_load(bti_lab *lab, int32_t chunks_across, bt_frame *frame, bt_error *error) {
    landscape_materials kinds;
    BT_TRY(add_palette(lab, &kinds, error));
    for (int32_t chunk = 0; chunk < chunks_across * chunks_across; chunk++) {
        int32_t x = chunk % chunks_across, z = chunk / chunks_across;
        bt_material column[SECTIONS_HIGH * BT_SECTION_BLOCKS] = {0};
        for (int32_t place = 0; place < 256; place++)
            build_place(&kinds, x * 16 + place % 16, z * 16 + place / 16, column + place);
        for (int32_t y = 0; y < SECTIONS_HIGH; y++)
            BT_TRY(
                bt_world_set_section(lab->world, &(bt_section_desc){x, y, z, column + y * BT_SECTION_BLOCKS}, error));
    }
    bt_world_finish_loading(lab->world);
    *frame = (bt_frame){
        .camera = {{8, 40, 8}, .yaw = -45, .pitch = 28},
        .environment = {.sun_angle = bt_sun_angle(9000)},
        .quality = bt_preset_quality(BT_PRESET_HIGH),
    };
    return bt_renderer_flush(lab->renderer, &frame->camera, error);
}
