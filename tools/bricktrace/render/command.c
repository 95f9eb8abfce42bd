// `bricktrace render`: a still picture, or the frames of an animation.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/camera_options.h"
#include "cli/image_file.h"
#include "cli/look_options.h"
#include "photo/effects.h"
#include "photo/fingerprint.h"
#include "photo/job.h"
#include "render/command.h"
#include "render/interrupt.h"

#define MAX_SKY_RADIANCE 1000 // What a renderer takes.
#define FIELD(name) offsetof(photo_options, name)

static const option picture_table[] = {
    {"--output", "FILE", OPTION_TEXT, FIELD(output),
     ".png, .jpg, .webp (also a looping animation) or .ppm; or .exr (with alpha, albedo, normal and depth), .hdr or "
     ".pfm, "
     "which get linear values before exposure and post-processing; or - for a PPM on standard output",
     .alias = "-o"},
    {"--size", "WxH", OPTION_SIZE, FIELD(picture.size), "In pixels. Default 1280x720; 2048x1024 for a panorama", 1,
     BT_MAX_TILED_SIDE},
    {"--background", BACKGROUND_CHOICES, OPTION_CHOICE, FIELD(picture.background),
     "Default sky. shadow is transparent, but for the subject's shadow on an unseen ground"},
    {"--shadow-level", "Y", OPTION_NUMBER, FIELD(picture.shadow_level),
     "Of that ground. Default: under the lowest block", -MAX_COORDINATE, MAX_COORDINATE},
    {"--view", "color|albedo|normal|depth|material|layers|cost", OPTION_CHOICE, FIELD(view),
     "Default color. depth in a .pfm is in blocks along the ray, and 0 on a miss. material is roughness, reflectance "
     "and metalness; layers is height, subsurface scattering and emission"},
    {0},
};

static const option light_table[] = {
    {"--preset", PRESET_CHOICES, OPTION_CHOICE, FIELD(picture.preset),
     "low is direct light; the others are path traced. Default high"},
    {"--spp", "N", OPTION_INTEGER, FIELD(picture.samples), "Samples a pixel. Default: 4 to 256, to suit the device", 1,
     1 << 20},
    {"--bounces", "N", OPTION_INTEGER, FIELD(picture.bounces), "After the first hit. Default: the preset's", 0,
     BT_MAX_BOUNCES},
    {"--denoise", "on|off", OPTION_CHOICE, FIELD(picture.denoise_off), "Default on, when path tracing"},
    {"--denoiser", DENOISER_CHOICES, OPTION_CHOICE, FIELD(picture.denoiser),
     "Default auto: Open Image Denoise where it is installed"},
    {"--seed", "N", OPTION_INTEGER, FIELD(seed), "The same seed on the same device gives the same picture. Default 0",
     0, UINT32_MAX},
    {"--sky", "R G B", OPTION_NUMBER, FIELD(sky), "A uniform sky of this linear radiance, with no sun, moon or fog", 0,
     MAX_SKY_RADIANCE},
    {"--exposure", "FACTOR", OPTION_NUMBER, FIELD(picture.exposure), "1 suits daylight. Default: adapts to the picture",
     1e-6, 1e6},
    {"--stops", "STOPS", OPTION_NUMBER, FIELD(picture.stops), "Each doubles the exposure that adapts. Default 0", -16,
     16},
    {"--local-tone", "on|off", OPTION_CHOICE, FIELD(picture.local_tone_off),
     "Default on: a room and the view from its window both show"},
    {0},
};

static const option photo_table[] = {
    {"--aperture", "BLOCKS", OPTION_NUMBER, FIELD(aperture), "The lens's diameter, for depth of field. Default 0", 0,
     100},
    {"--focus", "BLOCKS", OPTION_NUMBER, FIELD(focus),
     "The distance that is sharp. Default: that of --look-at, or of what is in the middle of the picture", 0.01,
     BT_MAX_DISTANCE},
    {"--noise-limit", "SHARE", OPTION_NUMBER, FIELD(picture.noise_limit),
     "Pixels stop before --spp once their noise is about this share of white; 0.01 is hard to see. Default 0: never", 0,
     1},
    {"--effect", "EFFECT", OPTION_TEXT_LIST, FIELD(effect_texts), EFFECT_HELP},
    {0},
};

static const option animation_table[] = {
    {"--at", "SECONDS", OPTION_NUMBER, FIELD(at), "The moment that a single picture shows. Default 0", 0, 86400},
    {"--turntable", "SECONDS", OPTION_NUMBER, FIELD(picture.turntable), "The camera circles the subject once", 0.01,
     86400},
    {"--frames", "FIRST LAST", OPTION_INTEGER, FIELD(frames),
     "Renders these frames, counted from 0, to numbered files. A name such as -o clip/####.png renders them all", 0,
     86400000},
    {"--fps", "RATE", OPTION_NUMBER, FIELD(picture.fps), "Frames a second. Default 24", 0.01, 1000},
    {"--shutter", "SHARE", OPTION_NUMBER, FIELD(picture.shutter),
     "Motion blur, over this share of a frame's time. Default 0", 0, 1},
    {"--overwrite", NULL, OPTION_FLAG, FIELD(overwrite),
     "Renders frames again whose files exist. By default they are kept, so a stopped animation resumes"},
    {0},
};

static bool parse_part(const char *const *values, void *target) {
    char *slash, *end;
    int64_t *part = target;
    part[0] = strtoll(values[0], &slash, 10);
    if (*slash != '/')
        return false;
    part[1] = strtoll(slash + 1, &end, 10);
    return !*end && part[0] >= 1 && part[0] <= part[1] && part[1] <= MAX_PARTS;
}

static const option long_table[] = {
    {"--checkpoint", "FILE", OPTION_TEXT, FIELD(picture.checkpoint),
     "Keeps the samples there. The same command goes on from them, also with a higher --spp"},
    {"--part", "K/N", OPTION_PARSED, FIELD(picture.part),
     "Renders the Kth of N equal shares of a still's tiles, or of an animation's frames", .parse = parse_part,
     .needs = "such as 3/8, with K from 1 to N and N at most 1024"},
    {"--join", "N", OPTION_INTEGER, FIELD(join), "In place of --part: makes the file from its N parts", 1, MAX_PARTS},
    {"--tile", "PIXELS", OPTION_INTEGER, FIELD(picture.tile), "The side of a tile. Default: about 1024, past 1920x1200",
     16, 4096},
    {0},
};

// A sum, so that their order does not matter. The others change no sample, or count by the files that they name.
static void note_option(void *user, const char *name, const char *const *values, size_t count) {
    if (!bti_matches(name,
                     "--output|--overwrite|--checkpoint|--part|--join|--backend|--device|--validate|--minecraft|--pack|"
                     "--spp|--denoiser|--effect|--exposure|--stops|--local-tone"))
        ((photo_options *)user)->fingerprint += fingerprint_option(name, values, count);
}

static int check_options(const command_line *line, const photo_options *options) {
    if (!options->output)
        return options_refuse(line, "render needs -o FILE, such as -o picture.png");
    if (!image_file_pixels(options->output))
        return options_refuse(line, "-o needs a name that ends in " IMAGE_EXTENSIONS ", not '%s'", options->output);
    if (options->picture.bounces > 0 && options->picture.preset == BT_PRESET_LOW)
        return options_refuse(line, "--bounces needs path tracing, and --preset low is direct light only");
    if (options->frames[0] > options->frames[1])
        return options_refuse(line, "--frames needs a LAST that is not before FIRST, not %" PRId64 " after %" PRId64,
                              options->frames[1], options->frames[0]);
    if (!isnan(options->at) && (photo_options_number_frames(options) || options->frames[0] != OPTION_UNSET))
        return options_refuse(line, "--at is for a single picture, not for numbered frames");
    if (!strcmp(options->output, STANDARD_OUTPUT) && isatty(STDOUT_FILENO))
        return options_refuse(line, "-o - writes a picture to standard output, which needs a pipe or a file");
    if (options->picture.part[0] != OPTION_UNSET && options->join != OPTION_UNSET)
        return options_refuse(line, "give either --part or --join");
    if (options->picture.checkpoint && !strcmp(options->picture.checkpoint, options->output))
        return options_refuse(line, "--checkpoint needs a file of its own, not the picture's");
    const int64_t *size = options->picture.size;
    if (size[0] * size[1] > MAX_PICTURE_PIXELS)
        return options_refuse(line, "%" PRId64 "x%" PRId64 " is more than the limit of %d pixels", size[0], size[1],
                              MAX_PICTURE_PIXELS);
    return camera_options_check(line, &options->camera);
}

static int parse_effects(const command_line *line, const text_list *texts, json_t **out) {
    bt_error error = {0};
    *out = texts->count ? json_array() : NULL;
    for (size_t i = 0; i < texts->count; i++)
        if (effects_parse(texts->items[i], *out, &error) != BT_OK)
            return options_refuse(line, "%s", error.message);
    return OPTIONS_PROCEED;
}

static int run(photo_options *options) {
    console user;
    console_init(&user, PROGRAM);
    options->listener = interrupt_listener(&user);
    options->on_ready = interrupt_catch;
    bt_error error = {0};
    bt_result result = photo_job_run(options, &user, &error);
    return console_finish(&user, result, &error);
}

int command_render(char **arguments) {
    photo_options options = photo_options_default();
    command_line line = {
        .program = PROGRAM,
        .command = PROGRAM " render",
        .usage = "[SOURCE] -o FILE [OPTIONS]",
        .about = "Makes a picture, or an animation's frames; without a SOURCE, of the demo world.\n" SHOT_SOURCE_HELP
                 " Options override the scene file.",
        .groups = (option_group[]){{"Picture", picture_table, &options},
                                   camera_option_group("Camera (what is left out is chosen for a good view)",
                                                       &options.camera),
                                   scene_option_group(&options.scene),
                                   entity_option_group(&options.scene),
                                   look_option_group(&options.scene.look),
                                   {"Light", light_table, &options},
                                   {"Photo", photo_table, &options},
                                   {"Animation", animation_table, &options},
                                   {"Long and large renders", long_table, &options},
                                   device_option_group(&options.device),
                                   {0}},
        .operand = &options.scene.source,
        .seen = note_option,
        .user = &options,
    };
    json_t *effects = NULL;
    int status = options_parse(&line, arguments);
    if (status == OPTIONS_PROCEED)
        status = check_options(&line, &options);
    if (status == OPTIONS_PROCEED)
        status = parse_effects(&line, &options.effect_texts, &effects);
    options.picture.effects = effects;
    if (status == OPTIONS_PROCEED)
        status = run(&options);
    json_decref(effects);
    free(options.effect_texts.items);
    free(options.scene.packs.items);
    free(options.scene.skins.items);
    return status;
}
