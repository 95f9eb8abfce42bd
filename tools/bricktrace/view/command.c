// `bricktrace view`: its command line, which is also understood by a build without SDL3.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/output_file.h"
#include "cli/camera_options.h"
#include "cli/look_options.h"
#include "scene_file/shot.h"
#include "view/command.h"
#include "view/options.h"

#define FIELD(name) offsetof(viewer_options, name)

static const option window_table[] = {
    {"--size", "WxH", OPTION_SIZE, FIELD(size),
     "Of the window. Default 1280x720 and the panel; 640x360 on a software device", 16, 8192},
    {"--preset", PRESET_CHOICES, OPTION_CHOICE, FIELD(preset),
     "low is direct light; the others are path traced. Default high; low on a software device"},
    {"--render-scale", "SHARE", OPTION_NUMBER, FIELD(render_scale),
     "Trace this share of the window's width and height, and scale it up. Default: the preset's", 0.25, 1},
    {"--exposure", "FACTOR", OPTION_NUMBER, FIELD(exposure), "1 suits daylight. Default: adapts to the picture", 1e-6,
     1e6},
    {"--output", "FILE", OPTION_TEXT, FIELD(output),
     "The .json scene file that F2 writes. Default: shot-1.json, shot-2.json and so on", .alias = "-o"},
    {0},
};

static int check_options(const command_line *line, const viewer_options *options) {
    const char *extension = options->output ? strrchr(options->output, '.') : ".json";
    if (!extension || strcmp(extension, ".json") != 0)
        return options_refuse(line, "-o needs a name that ends in .json, not '%s'", options->output);
    return camera_options_check(line, &options->camera);
}

static int run(const viewer_options *options) {
    console user;
    console_init(&user, PROGRAM);
    bt_error error = {0};
    bt_result result = options->output ? bti_output_check(options->output, &error) : BT_OK;
    if (result == BT_OK)
        result = viewer_run(options, &user, &error);
    return console_finish(&user, result, &error);
}

int command_view(char **arguments) {
    viewer_options options = {
        .size = {OPTION_UNSET, OPTION_UNSET},
        .preset = OPTION_UNSET,
        .render_scale = NAN,
        .exposure = NAN,
        .camera = view_request_default(),
    };
    command_line line = {
        .program = PROGRAM,
        .command = PROGRAM " view",
        .usage = "[SOURCE] [OPTIONS]",
        .about = "Opens a window to fly through SOURCE, or the demo world, and set up a shot in its panel.\n"
                 "Edited blocks go into a saved shot, and never into the save.\n" SHOT_SOURCE_HELP,
        .groups =
            (option_group[]){{"Window", window_table, &options},
                             camera_option_group("Camera at the start (what is left out is chosen)", &options.camera),
                             scene_option_group(&options.scene),
                             entity_option_group(&options.scene),
                             look_option_group(&options.scene.look),
                             device_option_group(&options.device),
                             {0}},
        .operand = &options.scene.source,
    };
    int status = options_parse(&line, arguments);
    if (status == OPTIONS_PROCEED)
        status = check_options(&line, &options);
    if (status == OPTIONS_PROCEED)
        status = run(&options);
    free(options.scene.packs.items);
    free(options.scene.skins.items);
    return status;
}
