// `bricktrace view`: its command line, which is also understood by a build without SDL3.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/output_file.h"
#include "scene_file/shot.h"
#include "view/command.h"
#include "view/options.h"

#define FIELD(name) offsetof(viewer_options, name)

static const option window_table[] = {
    {"--size", "WxH", OPTION_SIZE, FIELD(size), "Of the window. Default 1280x720; 640x360 on a software device", 16,
     8192},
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

static const option camera_table[] = {
    {"--pos", "X Y Z", OPTION_NUMBER, FIELD(camera.position), "Where the eye is", -MAX_COORDINATE, MAX_COORDINATE},
    {"--facing", "YAW PITCH", OPTION_FACING, FIELD(camera.facing), "Degrees as on the game's F3 screen", -1e6, 1e6},
    {"--look-at", "X Y Z", OPTION_NUMBER, FIELD(camera.look_at), "The point in the middle of the picture",
     -MAX_COORDINATE, MAX_COORDINATE},
    {"--fov", "DEG", OPTION_NUMBER, FIELD(camera.fov), FOV_HELP, 1, 150},
    {0},
};

static int check_options(const command_line *line, const viewer_options *options) {
    const view_request *camera = &options->camera;
    const char *extension = options->output ? strrchr(options->output, '.') : ".json";
    if (!extension || strcmp(extension, ".json") != 0)
        return options_refuse(line, "-o needs a name that ends in .json, not '%s'", options->output);
    if (!isnan(camera->position[0]) && !isnan(camera->facing[0]) && !isnan(camera->look_at[0]))
        return options_refuse(line, "with --pos, give either --facing or --look-at");
    const double *eye = camera->position, *target = camera->look_at;
    if (eye[0] == target[0] && eye[1] == target[1] && eye[2] == target[2])
        return options_refuse(line, "--look-at must differ from --pos");
    return OPTIONS_PROCEED;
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
        .about = "Opens a window to fly through SOURCE, or the demo world, and set up a shot. The window lists its\n"
                 "keys. Blocks are edited in memory only.\n" SHOT_SOURCE_HELP,
        .groups = (option_group[]){{"Window", window_table, &options},
                                   {"Camera at the start (what is left out is chosen)", camera_table, &options},
                                   scene_option_group(&options.scene),
                                   entity_option_group(&options.scene),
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
