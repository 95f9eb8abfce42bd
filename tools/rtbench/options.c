// The command line of bricktrace-rtbench.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/look_options.h"
#include "load/camera.h"
#include "rtbench/bench.h"
#include "rtbench/scenes.h"

// The options as typed, where that differs from how they are used.
typedef struct typed_options {
    double yaw, pitch;
    int layout;
    const char *compare, *data;
} typed_options;

#define FIELD(name) offsetof(bench_options, name)
#define TYPED(name) offsetof(typed_options, name)

static const option measure_table[] = {
    {"--mode", "direct|path", OPTION_CHOICE, FIELD(mode),
     "direct (default): one primary and one sun-shadow ray. path: the whole in-game frame"},
    {"--preset", PRESET_CHOICES, OPTION_CHOICE, FIELD(preset),
     "Of the in-game frame; above low, it implies --mode path. Default high"},
    {"--frames", "N", OPTION_INTEGER, FIELD(frames), "Timed after a warm-up. Default 200, or 10 on a software device",
     1, 100000},
    {"--width", "W", OPTION_INTEGER, FIELD(width), "Default 1920", 1, BT_MAX_IMAGE_SIDE},
    {"--height", "H", OPTION_INTEGER, FIELD(height), "Default 1080", 1, BT_MAX_IMAGE_SIDE},
    {"--edits", "N", OPTION_INTEGER, FIELD(edits),
     "Then place and dig N seeded blocks in view, across frames, and compare with a fresh load", 0, 1000000},
    {"--fly", "FRAMES", OPTION_INTEGER, FIELD(flight),
     "Then fly straight ahead at half a block a frame, while chunks arrive and leave. Implies --tile", 1, 100000},
    {"--targets", NULL, OPTION_FLAG, FIELD(targets),
     "Measure the project's targets and print them as a table. The camera is the one on the ground. Implies --tile"},
    {"--heat-map", NULL, OPTION_FLAG, FIELD(heat_map),
     "Count the boxes, steps and tests of each pixel's rays. With --out, entry N's picture is cost-N.png"},
    {"--convergence", NULL, OPTION_FLAG, FIELD(convergence),
     "Measure the denoised frame's error after 1, 4 and 16 moving frames, beside that of 64 raw samples a pixel, "
     "and its flicker when still. Implies --mode path"},
    {"--reference-spp", "N", OPTION_INTEGER, FIELD(reference_samples),
     "Samples a pixel of the still that --convergence takes as true. Default 1024", 1, 1 << 20},
    {"--difference", "SAMPLES", OPTION_INTEGER, FIELD(difference),
     "Render a still for each entry of --compare, and compare its 16 x 16 tiles' mean colours with the first's. With "
     "--out, entry N's picture is still-N.png",
     1, 1 << 20},
    {"--shader-stats", NULL, OPTION_FLAG, FIELD(shader_stats),
     "Trace nothing: give the driver's statistics and compile time for each pipeline of each backend"},
    {"--seed", "N", OPTION_INTEGER, FIELD(seed), "Of the edits and the samples. Default 0", 0, UINT32_MAX},
    {"--shaders", "DIR", OPTION_TEXT, FIELD(shaders), "SPIR-V files to use in place of the embedded ones"},
    {0},
};

static const option layout_table[] = {
    {"--layout", LAYOUT_CHOICES, OPTION_CHOICE, TYPED(layout),
     "Ours (default); ours with every section on the fallback; a full box for every non-empty brick; or triangles"},
    {"--compare", "A,B,...", OPTION_TEXT, TYPED(compare),
     "Interleave the frames of up to 8 entries, and give their times relative to the first. An entry is a layout, a "
     "backend, 'untextured', 'torches=N', 'entities=N', 'radius=N', 'detail=N|auto|all' or 'shaders=DIR', or several "
     "joined by '+'"},
    {0},
};

static const option view_table[] = {
    {"--world", "SOURCE", OPTION_TEXT, FIELD(scene.source), "A save or a schematic. Default: the demo world"},
    {"--scene", "NAME", OPTION_TEXT, FIELD(scene_name),
     "A measured scene, with its world, camera and time; other options override them"},
    {"--tile", NULL, OPTION_FLAG, FIELD(tile),
     "Repeat the world's chunks, mirrored, to fill the radius: 4,225 chunks by default"},
    {"--cam", "X Y Z", OPTION_NUMBER, FIELD(camera.position), "Where the eye is. Default: a good view", -MAX_COORDINATE,
     MAX_COORDINATE},
    {"--fov", "DEG", OPTION_NUMBER, FIELD(camera.fov), FOV_HELP, 0.01, 179},
    {0},
};

static const option typed_view_table[] = {
    {"--yaw", "RAD", OPTION_NUMBER, TYPED(yaw), "0 faces +Z, and 1.571 faces -X", -1e4, 1e4},
    {"--pitch", "RAD", OPTION_NUMBER, TYPED(pitch), "Negative looks down", -1.571, 1.571},
    {"--data", "DIR", OPTION_TEXT, TYPED(data), "The folder that holds the measured scenes' worlds/"},
    {0},
};

static const option output_table[] = {
    {"--out", "DIR", OPTION_TEXT, FIELD(out),
     "Write the frame there, as bricktrace_frame.png; with --targets, targets.svg and targets.json"},
    {"--json", NULL, OPTION_FLAG, FIELD(json), "Print one JSON object"},
    {0},
};

static void list_scenes(char *text, size_t size) {
    size_t length = 0;
    for (const measured_scene *one = measured_scenes; one->name && length < size; one++)
        length += snprintf(text + length, size - length, "%s%s", length ? ", " : "", one->name);
}

static int use_scene(const command_line *line, const char *data, const char *names, bench_options *options) {
    const measured_scene *found = measured_scenes;
    while (found->name && strcmp(found->name, options->scene_name) != 0)
        found++;
    if (!found->name)
        return options_refuse(line, "--scene needs one of %s, not '%s'", names, options->scene_name);
    if (found->source && !options->scene.source) {
        if (!data)
            return options_refuse(line, "--scene %s needs --data DIR, the folder that holds %s", found->name,
                                  found->source);
        snprintf(options->scene_path, sizeof options->scene_path, "%s/%s", data, found->source);
        options->scene.source = options->scene_path;
    }
    if (!options->scene.dimension)
        options->scene.dimension = found->dimension;
    if (isnan(options->camera.position[0]))
        memcpy(options->camera.position, found->position, sizeof found->position);
    options->camera.facing[0] = found->yaw;
    options->camera.facing[1] = found->pitch;
    options->camera.time = found->time;
    return OPTIONS_PROCEED;
}

// Negative unless the word is the prefix and then up to six digits.
static long number_after(const char *prefix, const char *word, size_t length) {
    size_t start = strlen(prefix);
    bool matches = strncmp(word, prefix, start) == 0 && length > start && length <= start + 6 &&
                   strspn(word + start, "0123456789") == length - start;
    return matches ? strtol(word + start, NULL, 10) : -1;
}

static bool apply_word(const char *word, size_t length, rig_choice *choice) {
    int layout = bti_find_choice(LAYOUT_CHOICES, word, length);
    int backend = bti_find_choice(BACKEND_CHOICES, word, length);
    choice->prefers_rt |= layout != OPTION_UNSET;
    long torches = number_after("torches=", word, length), radius = number_after("radius=", word, length);
    long entities = number_after("entities=", word, length), detail = number_after("detail=", word, length);
    int named_detail = bti_find_choice("detail=auto|detail=all", word, length);
    choice->meshes |= entities >= 0;
    if (layout != OPTION_UNSET)
        choice->layout = layout;
    else if (backend != OPTION_UNSET)
        choice->backend = backend;
    else if (bti_find_choice("untextured", word, length) != OPTION_UNSET)
        choice->untextured = true;
    else if (torches >= 0)
        choice->torches = (uint32_t)torches;
    else if (entities >= 0 && entities <= BT_MAX_INSTANCES)
        choice->entities = (uint32_t)entities;
    else if (radius > 0 && radius <= BT_MAX_FAR_RADIUS)
        choice->radius = (int32_t)radius;
    else if (detail > 0 && detail <= BT_MAX_FAR_RADIUS)
        choice->detail = detail;
    else if (named_detail != OPTION_UNSET)
        choice->detail = named_detail ? DETAIL_ALL : DETAIL_AUTO;
    else if (strncmp(word, "shaders=", 8) == 0 && length > 8 && length < sizeof choice->shaders)
        snprintf(choice->shaders, sizeof choice->shaders, "%.*s", (int)length - 8, word + 8);
    else
        return false;
    return true;
}

static int refuse_word(const command_line *line, const char *word, int length) {
    if (!strncmp(word, "torches=", 8))
        return options_refuse(line, "--compare needs torches from 0 to 999999, not '%.*s'", length, word);
    if (!strncmp(word, "entities=", 9))
        return options_refuse(line, "--compare needs entities from 0 to %d, not '%.*s'", BT_MAX_INSTANCES, length,
                              word);
    if (!strncmp(word, "radius=", 7))
        return options_refuse(line, "--compare needs a radius from 1 to %d, not '%.*s'", BT_MAX_FAR_RADIUS, length,
                              word);
    if (!strncmp(word, "detail=", 7))
        return options_refuse(line, "--compare needs a detail of auto, all or 1 to %d, not '%.*s'", BT_MAX_FAR_RADIUS,
                              length, word);
    return options_refuse(
        line,
        "--compare needs words from %s|%s|untextured|torches=N|entities=N|radius=N|detail=N|shaders=DIR, not '%.*s'",
        LAYOUT_CHOICES, BACKEND_CHOICES, length, word);
}

static int parse_compare(const command_line *line, const char *text, rig_choice base, bench_options *options) {
    const char *whole = text;
    for (options->rig_count = 0;; text++) {
        if (options->rig_count == MAX_RIGS)
            return options_refuse(line, "--compare takes at most %d entries, not '%s'", MAX_RIGS, whole);
        rig_choice *choice = &options->rigs[options->rig_count++];
        *choice = base;
        snprintf(choice->name, sizeof choice->name, "%.*s", (int)strcspn(text, ","), text);
        for (;; text++) {
            size_t length = strcspn(text, "+,");
            if (!apply_word(text, length, choice))
                return refuse_word(line, text, (int)length);
            text += length;
            if (*text != '+')
                break;
        }
        if (!*text)
            return options->rig_count > 1
                       ? OPTIONS_PROCEED
                       : options_refuse(line, "--compare needs two entries, such as bricks,triangles");
    }
}

static int choose_rigs(const command_line *line, const typed_options *typed, bench_options *options) {
    rig_choice base = {.layout = BT_MAX(typed->layout, BT_LAYOUT_BRICKS),
                       .prefers_rt = typed->layout != OPTION_UNSET,
                       .backend = options->device.backend,
                       .untextured = options->scene.untextured};
    options->rigs[0] = base;
    options->rig_count = 1;
    int status = typed->compare ? parse_compare(line, typed->compare, base, options) : OPTIONS_PROCEED;
    for (size_t i = 0; i < options->rig_count && status == OPTIONS_PROCEED; i++) {
        rig_choice *choice = &options->rigs[i];
        if (choice->torches && options->edits)
            return options_refuse(line, "--edits cannot be combined with torches=N");
        if (choice->layout == BT_LAYOUT_BRICKS)
            continue;
        if (choice->meshes)
            return options_refuse(line, "entities=N needs the bricks layout");
        if (choice->backend == BT_BACKEND_COMPUTE || choice->backend == BT_BACKEND_QUERY)
            return options_refuse(line, "the %s backend has only the bricks layout", bt_backend_name(choice->backend));
        choice->backend = BT_BACKEND_RT;
    }
    return status;
}

static int choose_mode(const command_line *line, bench_options *options) {
    bool needs_path = options->convergence || options->preset > BT_PRESET_LOW;
    if (options->mode == MODE_DIRECT && needs_path)
        return options_refuse(line, "%s needs --mode path", options->convergence ? "--convergence" : "that --preset");
    if (options->mode == OPTION_UNSET)
        options->mode = needs_path ? MODE_PATH : MODE_DIRECT;
    if (options->preset == OPTION_UNSET)
        options->preset = options->mode == MODE_PATH ? BT_PRESET_HIGH : BT_PRESET_LOW;
    return OPTIONS_PROCEED;
}

// The mode stays unset, for both.
static int check_targets(const command_line *line, const typed_options *typed, bench_options *options) {
    if (typed->compare || typed->layout != OPTION_UNSET || options->convergence || options->heat_map)
        return options_refuse(line,
                              "--targets cannot be combined with --compare, --layout, --convergence or --heat-map");
    if (options->scene.radius != OPTION_UNSET && options->scene.radius < 4)
        return options_refuse(line, "--targets needs a --radius of 4 or more");
    if (options->scene.detail != OPTION_UNSET && options->scene.detail != DETAIL_ALL)
        return options_refuse(line, "--targets compares layouts that keep every block, so its --detail is all");
    options->scene.detail = DETAIL_ALL;
    if (options->preset == OPTION_UNSET)
        options->preset = BT_PRESET_HIGH;
    return OPTIONS_PROCEED;
}

static int check_shader_stats(const command_line *line, const typed_options *typed, const bench_options *options) {
    if (typed->compare || options->targets || options->convergence || options->heat_map || options->edits ||
        options->flight || options->out)
        return options_refuse(line, "--shader-stats traces nothing, so it cannot be combined with --compare, "
                                    "--targets, --convergence, --heat-map, --edits, --fly or --out");
    return OPTIONS_PROCEED;
}

// Of the options of the look, only this one changes what a frame costs.
static option without_option(void) {
    const option *found = look_option_group(&(look_options){0}).options;
    while (strcmp(found->name, "--without") != 0)
        found++;
    return *found;
}

int bench_parse_options(char **arguments, bench_options *out) {
    *out = (bench_options){
        .camera = view_request_default(),
        .width = 1920,
        .height = 1080,
        .frames = OPTION_UNSET,
        .reference_samples = 1024,
        .mode = OPTION_UNSET,
        .preset = OPTION_UNSET,
    };
    typed_options typed = {.yaw = NAN, .pitch = NAN, .layout = OPTION_UNSET};
    char names[256], about[512];
    list_scenes(names, sizeof names);
    snprintf(about, sizeof about, "Measures the ray tracer with GPU timestamps. The measured scenes are:\n%s.", names);
    command_line line = {
        .program = PROGRAM,
        .command = PROGRAM,
        .usage = "[OPTIONS]",
        .about = about,
        .groups = (option_group[]){{"Measurement", measure_table, out},
                                   {NULL, layout_table, &typed},
                                   {NULL, (option[]){without_option(), {0}}, &out->scene.look},
                                   {"View", view_table, out},
                                   {NULL, typed_view_table, &typed},
                                   scene_option_group(&out->scene),
                                   device_option_group(&out->device),
                                   {"Output", output_table, out},
                                   {0}},
    };
    int status = options_parse(&line, arguments);
    if (status == OPTIONS_PROCEED)
        status = check_image_size(&line, out->width, out->height);
    if (status == OPTIONS_PROCEED && out->shader_stats)
        status = check_shader_stats(&line, &typed, out);
    if (status == OPTIONS_PROCEED)
        status = out->targets ? check_targets(&line, &typed, out) : choose_mode(&line, out);
    if (status == OPTIONS_PROCEED)
        status = choose_rigs(&line, &typed, out);
    if (status == OPTIONS_PROCEED && out->difference && out->rig_count < 2)
        status = options_refuse(&line, "--difference needs --compare with two entries or more");
    if (status == OPTIONS_PROCEED && out->scene_name)
        status = use_scene(&line, typed.data, names, out);
    out->tile |= out->flight > 0 || out->targets;
    if (out->tile && out->scene.radius == OPTION_UNSET)
        out->scene.radius = DEFAULT_RADIUS;
    if (!isnan(typed.yaw))
        out->camera.facing[0] = typed.yaw / DEGREE;
    if (!isnan(typed.pitch))
        out->camera.facing[1] = BT_CLAMP(-typed.pitch / DEGREE, -90, 90);
    out->camera.aspect = (double)out->width / (double)out->height;
    return status;
}
