#include "load/look.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"

// The game's rules: snow falls below this temperature, and it is colder with each block above that height.
#define FREEZING 0.15
#define COOLING 0.00125
enum {
    COOLING_HEIGHT = 80,
    SEA_LEVEL = 62,   // Of the sea's top block.
    SUNNY_AHEAD = 32, // Blocks in front of the camera.
};

bool look_add_effect(const char *name, size_t length, uint32_t *effects) {
    bool all = length == 3 && !memcmp(name, "all", 3), found = false;
    for (uint32_t i = 0; bt_effect_name(i); i++) {
        if (all || (strlen(bt_effect_name(i)) == length && !memcmp(bt_effect_name(i), name, length))) {
            *effects |= 1u << i;
            found = true;
        }
    }
    return found;
}

static float number_or(look_number number, float otherwise) {
    return number.given ? (float)number.value : otherwise;
}

void look_apply(const look_options *options, bt_environment *out) {
    out->more_haze = number_or(options->haze, out->more_haze + 1) - 1;
    out->more_clouds = number_or(options->clouds, 1) - 1;
    out->more_glow = number_or(options->glow, 1) - 1;
    out->snow = number_or(options->snow, out->snow);
    out->places_sun = options->sun[0].given;
    out->sun_azimuth = number_or(options->sun[0], 0);
    out->sun_elevation = number_or(options->sun[1], 0);
    out->cloud_style = (bt_cloud_style)number_or(options->cloud_style, BT_CLOUDS_VOLUME);
    out->effects_off = (uint32_t)number_or(options->effects_off, 0);
    out->sky_image_turn = number_or(options->sky_turn, 0);
    out->sky_image_stops = number_or(options->sky_stops, 0);
}

bt_result look_set_ground(const look_options *options, const scene *loaded, const input *from, bt_environment *out,
                          bt_error *error) {
    out->ground = BT_MATERIAL_AIR;
    if (!options->ground || !strcmp(options->ground, "none"))
        return BT_OK;
    bool sea = !strcmp(options->ground, "sea") || !strcmp(options->ground, "water");
    bt_material material;
    BT_TRY(bt_assets_material(loaded->assets, sea ? "water" : options->ground, 0, &material, error));
    if (material == BT_MATERIAL_PLACEHOLDER || bt_environment_set_ground(out, loaded->world, material, error) != BT_OK)
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "the ground must be sea, none or a full opaque block such as grass_block, not '%s'",
                        options->ground);
    out->ground_surrounds = from && !input_is_schematic(from) && !from->crop.on;
    // A model stands on the ground, and with its lowest layer in the sea.
    int32_t lowest = !from ? 0 : from->crop.on ? from->crop.low[1] : from->info.box_min[1];
    int32_t usual = out->ground_surrounds ? SEA_LEVEL : sea && from ? lowest : lowest - 1;
    out->ground_y = options->ground_y.given ? (int32_t)options->ground_y.value : usual;
    out->edge_fog_start = out->edge_fog_end = 0;
    return BT_OK;
}

typedef struct climate_search {
    bt_assets *assets;
    int32_t block[3];
    bt_biome_climate found;
} climate_search;

// Above and below the stored sections, the nearest one counts.
static bt_result find_climate(void *user, const bt_source_column *column, bt_error *error) {
    (void)error;
    climate_search *search = user;
    const bt_source_section *nearest = NULL;
    int32_t wanted = search->block[1] >> 4;
    for (uint32_t i = 0; i < column->section_count; i++) {
        const bt_source_section *section = &column->sections[i];
        if (section->biome_count && (!nearest || abs(section->y - wanted) < abs(nearest->y - wanted)))
            nearest = section;
    }
    if (!nearest)
        return BT_OK;
    int y = BT_CLAMP(search->block[1] - nearest->y * 16, 0, 15);
    int cell = y / 4 * 16 + (search->block[2] & 15) / 4 * 4 + (search->block[0] & 15) / 4;
    search->found =
        bt_assets_climate(search->assets, nearest->biomes[nearest->biome_cells ? nearest->biome_cells[cell] : 0]);
    return BT_OK;
}

bt_result look_set_climate(const look_options *options, const scene *loaded, const input *from, const double place[3],
                           bt_environment *out, bt_error *error) {
    if (!from || (out->sky != BT_SKY_NETHER && (out->rain <= 0 || options->snow.given)))
        return BT_OK;
    climate_search search = {loaded->assets, .found = bt_assets_climate(loaded->assets, "minecraft:plains")};
    for (int axis = 0; axis < 3; axis++)
        search.block[axis] = (int32_t)floor(BT_CLAMP(place[axis], -1e9, 1e9));
    chunk_box box = {.threads = 1};
    for (int axis = 0; axis < 2; axis++)
        box.low[axis] = box.high[axis] =
            BT_CLAMP(search.block[axis * 2] >> 4, from->info.chunk_min[axis], from->info.chunk_max[axis]);
    bt_read_report report;
    BT_TRY(input_read_box(from, &box, find_climate, &search, &report, error));
    double temperature = search.found.temperature - COOLING * fmax(place[1] - COOLING_HEIGHT, 0);
    out->snow = number_or(options->snow, temperature < FREEZING ? 1 : 0);
    out->haze_color = search.found.fog;
    return BT_OK;
}

void look_clear_sun(const look_options *options, const bt_camera *camera, bt_environment *out) {
    if (options->clouds.given || out->sky != BT_SKY_OVERWORLD)
        return;
    double yaw = camera->yaw * M_PI / 180, pitch = camera->pitch * M_PI / 180;
    double ahead = camera->focus_distance > 0 ? camera->focus_distance : SUNNY_AHEAD;
    const double place[3] = {camera->position[0] - sin(yaw) * cos(pitch) * ahead,
                             camera->position[1] - sin(pitch) * ahead,
                             camera->position[2] + cos(yaw) * cos(pitch) * ahead};
    bt_environment_clear_sun(out, place);
}
