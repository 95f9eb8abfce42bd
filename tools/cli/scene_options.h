// The command line's options that say what to load and how its blocks look.
#pragma once

#include "cli/console.h"
#include "cli/options.h"
#include "load/options.h"

#define DIMENSION_HELP "overworld (default), the_nether, the_end or NAMESPACE:NAME"
#define SOURCE_HELP                                                                                                    \
    "SOURCE is a save's folder, zip, level.dat, region folder or .mca file (Java Edition 1.2 or later),\n"             \
    "a server's folder, or a .schem, .schematic, .litematic or structure .nbt file."
#define SHOT_SOURCE_HELP SOURCE_HELP "\nIt may also be a .json scene file or an .obj model."
#define FOV_HELP "The vertical field of view. Default 70; a view chosen wholly for you may be narrower"
#define MAX_COORDINATE 6e7

// Sets the defaults. Free `packs.items` afterwards.
option_group scene_option_group(scene_options *options);
// More of the same options, for the programs that draw entities. Free the items of `skins`.
option_group entity_option_group(scene_options *options);

// Refuses a picture that is too large for the renderer. Returns as options_parse does.
int check_image_size(const command_line *line, int64_t width, int64_t height);

// Such as "748 (740 unfinished, 8 damaged)".
void describe_skipped_chunks(const bt_read_report *report, char *text, size_t size);
// Tells the user how much was loaded and skipped.
void note_loaded(console *user, const scene *loaded);
