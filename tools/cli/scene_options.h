// The options that say what to load and how its blocks look.
#pragma once

#include "cli/console.h"
#include "cli/options.h"
#include "scene/scene.h"
#include "scene/viewpoint.h"

#define PRESET_CHOICES "low|medium|high|ultra" // In the order of bt_preset.
#define DIMENSION_HELP "overworld (default), the_nether, the_end or NAMESPACE:NAME"
#define SOURCE_HELP                                                                                                    \
    "SOURCE is a save's folder, zip, level.dat, region folder or .mca file (Java Edition 1.13 or later),\n"            \
    "or a .schem, .litematic or structure .nbt file."
#define FOV_HELP "The vertical field of view. Default 70; a view chosen wholly for you may be narrower"
#define MAX_COORDINATE 6e7

typedef struct scene_options {
    const char *source; // Set by the program. NULL: the demo world.
    const char *dimension;
    int64_t radius;
    const char *minecraft;
    text_list packs;
    bool untextured;
    double time, rain; // NAN unless given.
} scene_options;

// Sets the defaults. Free `packs.items` afterwards.
option_group scene_option_group(scene_options *options);

bt_result scene_options_open_input(const scene_options *options, console *user, input *out, bt_error *error);
// As scene_create. Without the game's assets, tells the user how to get them.
bt_result scene_options_create(const scene_options *options, const input *from, console *user, scene *out,
                               bt_error *error);
// Chooses what `request` leaves open, and applies the radius, time and weather.
bt_result scene_options_view(const scene_options *options, const input *from, view_request request, viewpoint *out,
                             bt_error *error);

// Refuses a picture that is too large for the renderer. Returns as options_parse does.
int check_image_size(const command_line *line, int64_t width, int64_t height);

// Such as "748 (740 unfinished, 8 damaged)".
void describe_skipped_chunks(const bt_read_report *report, char *text, size_t size);
// Tells the user how much was loaded and skipped.
void note_loaded(console *user, const scene *loaded);
