// What to load and how its blocks look, as a command line or a scene file says.
#pragma once

#include "load/look.h"
#include "load/scene.h"
#include "load/settings.h"
#include "load/viewpoint.h"

#define ENTITY_CHOICES "all|decor|none"

typedef enum entity_choice {
    ENTITIES_ALL,
    ENTITIES_DECOR,
    ENTITIES_NONE,
} entity_choice;

typedef struct scene_options {
    const char *source; // Set by the program. NULL: the demo world.
    const char *dimension;
    int64_t radius;
    const char *minecraft;
    text_list packs;
    bool untextured;
    double time, rain; // NAN unless given.
    int64_t detail;    // Chunks that are kept in full, DETAIL_AUTO, DETAIL_ALL or OPTION_UNSET.
    block_crop crop;
    int entities; // An entity_choice. A shot makes OPTION_UNSET mean all; elsewhere it is none.
    text_list skins;
    look_options look;
} scene_options;

bt_result scene_options_open_input(const scene_options *options, const reporter *user, input *out, bt_error *error);
// As scene_create. Without the game's assets, tells the user how to get them.
bt_result scene_options_create(const scene_options *options, const input *from, const reporter *user, scene *out,
                               bt_error *error);
bt_result scene_options_create_entities(const scene_options *options, bt_assets *assets, bt_entities **out,
                                        bt_error *error);
// Chooses what `request` leaves open, and applies the radius, time and weather.
bt_result scene_options_view(const scene_options *options, const input *from, view_request request, viewpoint *out,
                             bt_error *error);
