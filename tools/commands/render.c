// `bricktrace render`: one still picture.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "cli/device_options.h"
#include "cli/image_file.h"
#include "cli/output_file.h"
#include "cli/scene_options.h"
#include "commands/commands.h"

typedef struct render_options {
    const char *output;
    int64_t size[2];
    int view, preset, denoise_off;
    int64_t samples, bounces, seed;
    double sky[3], exposure;
    view_request camera;
    scene_options scene;
    device_options device;
} render_options;

#define FIELD(name) offsetof(render_options, name)

static const option picture_table[] = {
    {"--output", "FILE", OPTION_TEXT, FIELD(output),
     ".png, .jpg or .ppm; or .hdr or .pfm, which get linear values before exposure and post-processing", .alias = "-o"},
    {"--size", "WxH", OPTION_SIZE, FIELD(size), "In pixels. Default 1280x720", 1, BT_MAX_IMAGE_SIDE},
    {"--view", "color|albedo|normal|depth|material|layers", OPTION_CHOICE, FIELD(view),
     "Default color. depth in a .pfm is in blocks along the ray, and 0 on a miss. material is roughness, reflectance "
     "and metalness; layers is height, subsurface scattering and emission"},
    {0},
};

static const option camera_table[] = {
    {"--pos", "X Y Z", OPTION_NUMBER, FIELD(camera.position), "Where the eye is", -MAX_COORDINATE, MAX_COORDINATE},
    {"--facing", "YAW PITCH", OPTION_NUMBER, FIELD(camera.facing),
     "Degrees as on the game's F3 screen: yaw 0 faces +Z and 90 faces -X; positive pitch looks down", -1e6, 1e6},
    {"--look-at", "X Y Z", OPTION_NUMBER, FIELD(camera.look_at), "The point in the middle of the picture",
     -MAX_COORDINATE, MAX_COORDINATE},
    {"--fov", "DEG", OPTION_NUMBER, FIELD(camera.fov), FOV_HELP, 0.01, 179},
    {0},
};

static const option light_table[] = {
    {"--preset", PRESET_CHOICES, OPTION_CHOICE, FIELD(preset),
     "low is direct light; the others are path traced. Default high"},
    {"--spp", "N", OPTION_INTEGER, FIELD(samples), "Samples a pixel. Default: 4 to 256, to suit the device", 1,
     1 << 20},
    {"--bounces", "N", OPTION_INTEGER, FIELD(bounces), "After the first hit. Default: the preset's", 0, BT_MAX_BOUNCES},
    {"--denoise", "on|off", OPTION_CHOICE, FIELD(denoise_off), "Default on, when path tracing"},
    {"--seed", "N", OPTION_INTEGER, FIELD(seed), "The same seed on the same device gives the same picture. Default 0",
     0, UINT32_MAX},
    {"--sky", "R G B", OPTION_NUMBER, FIELD(sky), "A uniform sky of this linear radiance, with no sun, moon or fog", 0,
     1e4},
    {"--exposure", "FACTOR", OPTION_NUMBER, FIELD(exposure), "1 suits daylight. Default: adapts to the picture", 1e-6,
     1e6},
    {0},
};

static int check_options(const command_line *line, const render_options *options) {
    const view_request *camera = &options->camera;
    if (!options->output)
        return options_refuse(line, "render needs -o FILE, such as -o picture.png");
    if (!image_file_pixels(options->output))
        return options_refuse(line, "-o needs a name that ends in " IMAGE_EXTENSIONS ", not '%s'", options->output);
    if (fabs(camera->facing[1]) > 90)
        return options_refuse(line, "--facing needs a PITCH from -90 to 90, not %g", camera->facing[1]);
    if (!isnan(camera->position[0]) && !isnan(camera->facing[0]) && !isnan(camera->look_at[0]))
        return options_refuse(line, "with --pos, give either --facing or --look-at");
    const double *eye = camera->position, *target = camera->look_at;
    if (eye[0] == target[0] && eye[1] == target[1] && eye[2] == target[2])
        return options_refuse(line, "--look-at must differ from --pos");
    if (options->bounces > 0 && !bt_preset_quality(options->preset).path_tracing)
        return options_refuse(line, "--bounces needs path tracing, and --preset low is direct light only");
    return check_image_size(line, options->size[0], options->size[1]);
}

static uint32_t choose_samples(const render_options *options, const bt_device *device) {
    if (options->view != BT_VIEW_COLOR)
        return 1;
    if (options->samples != OPTION_UNSET)
        return (uint32_t)options->samples;
    if (device_is_cpu(device))
        return 4;
    if (options->preset == BT_PRESET_LOW)
        return 16;
    return strcmp(bt_device_get_info(device)->type, "integrated") ? 256 : 64;
}

static bt_frame make_frame(const render_options *options, const viewpoint *view) {
    bt_frame frame = {
        .camera = view->camera,
        .environment = view->environment,
        .quality = bt_preset_quality(options->preset),
        .view = options->view,
        .exposure = (float)options->exposure,
        .seed = (uint32_t)options->seed,
        .reset_history = true,
    };
    if (options->bounces != OPTION_UNSET)
        frame.quality.bounces = (uint32_t)options->bounces;
    if (options->denoise_off != OPTION_UNSET)
        frame.quality.denoise = !options->denoise_off;
    if (!isnan(options->sky[0])) {
        frame.environment.sky = BT_SKY_UNIFORM;
        frame.environment.edge_fog_start = frame.environment.edge_fog_end = 0;
        for (int channel = 0; channel < 3; channel++)
            frame.environment.sky_radiance[channel] = (float)options->sky[channel];
    }
    return frame;
}

// Tells the user a chosen view as options, which they can then adjust.
static void note_view(console *user, const view_request *request, const viewpoint *view) {
    if (!isnan(request->position[0]) && (!isnan(request->facing[0]) || !isnan(request->look_at[0])))
        return;
    const bt_camera *camera = &view->camera;
    console_note(user, "View: --pos %.1f %.1f %.1f --facing %.1f %.1f --fov %g --time %.0f", camera->position[0],
                 camera->position[1], camera->position[2], camera->yaw, camera->pitch, camera->fov,
                 view->environment.ticks);
}

typedef struct render_job {
    input blocks;
    scene world;
    bt_device *device;
    bt_renderer *renderer;
    bt_image image;
} render_job;

// What can fail quickly comes first.
static bt_result render(const render_options *options, console *user, render_job *job, bt_error *error) {
    BT_TRY(output_file_check(options->output, error));
    BT_TRY(image_create((uint32_t)options->size[0], (uint32_t)options->size[1], image_file_pixels(options->output),
                        &job->image, error));
    BT_TRY(scene_options_open_input(&options->scene, user, &job->blocks, error));
    BT_TRY(scene_options_create(&options->scene, user, &job->world, error));
    BT_TRY(device_options_open(&options->device, user, &job->device, error));

    view_request request = options->camera;
    request.aspect = (double)job->image.width / job->image.height;
    viewpoint view;
    BT_TRY(scene_options_view(&options->scene, &job->blocks, request, &view, error));
    note_view(user, &request, &view);
    BT_TRY(scene_load(&job->world, &job->blocks, &view.area, NULL, 0, error));
    note_loaded(user, &job->world);
    input_close(&job->blocks);

    double start = bt_now_ms();
    bt_frame frame = make_frame(options, &view);
    job->image.samples = choose_samples(options, job->device);
    BT_TRY(bt_renderer_create(job->device, &(bt_renderer_params){.listener = console_listener(user)}, &job->renderer,
                              error));
    BT_TRY(bt_renderer_set_world(job->renderer, job->world.world, error));
    BT_TRY(bt_renderer_render(job->renderer, &frame, &job->image, error));
    BT_TRY(image_file_write(options->output, &job->image, error));
    console_note(user, "Wrote %s: %ux%u, %u sample%s a pixel, in %.1f s", options->output, job->image.width,
                 job->image.height, job->image.samples, job->image.samples == 1 ? "" : "s",
                 (bt_now_ms() - start) * 1e-3);
    return BT_OK;
}

static int run(const render_options *options) {
    console user;
    console_init(&user, PROGRAM);
    render_job job = {0};
    bt_error error = {0};
    bt_result result = render(options, &user, &job, &error);
    bt_renderer_destroy(&job.renderer);
    bt_device_destroy(&job.device);
    scene_destroy(&job.world);
    input_close(&job.blocks);
    image_destroy(&job.image);
    return console_finish(&user, result, &error);
}

int command_render(char **arguments) {
    render_options options = {
        .size = {1280, 720},
        .preset = BT_PRESET_HIGH,
        .denoise_off = OPTION_UNSET,
        .samples = OPTION_UNSET,
        .bounces = OPTION_UNSET,
        .sky = {NAN},
        .camera = view_request_default(),
    };
    command_line line = {
        .program = PROGRAM,
        .command = PROGRAM " render",
        .usage = "[SOURCE] -o FILE [OPTIONS]",
        .about = "Makes a picture of a world or a schematic; without one, of the demo world.\n" SOURCE_HELP,
        .groups = (option_group[]){{"Picture", picture_table, &options},
                                   {"Camera (what is left out is chosen for a good view)", camera_table, &options},
                                   scene_option_group(&options.scene),
                                   {"Light", light_table, &options},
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
    return status;
}
