#include "cli/scene_options.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "load/time_words.h"

enum {
    MAX_RADIUS = 1024
};

static bool parse_time(const char *const *values, void *ticks) {
    return time_from_word(values[0], ticks) || options_read_number(values[0], -1e10, 1e10, ticks);
}

static bool parse_detail(const char *const *values, void *target) {
    double chunks = !strcmp(values[0], "auto") ? DETAIL_AUTO : !strcmp(values[0], "all") ? DETAIL_ALL : 0;
    if (chunks == 0 && !(options_read_number(values[0], 1, MAX_RADIUS, &chunks) && chunks == floor(chunks)))
        return false;
    *(int64_t *)target = (int64_t)chunks;
    return true;
}

static bool parse_crop(const char *const *values, void *crop) {
    double corners[6];
    for (int i = 0; i < 6; i++)
        if (!options_read_number(values[i], -MAX_COORDINATE, MAX_COORDINATE, &corners[i]))
            return false;
    *(block_crop *)crop = crop_between(corners, corners + 3);
    return true;
}

option_group scene_option_group(scene_options *options) {
    static const option table[] = {
        {"--dimension", "D", OPTION_TEXT, offsetof(scene_options, dimension), DIMENSION_HELP},
        {"--radius", "CHUNKS", OPTION_INTEGER, offsetof(scene_options, radius),
         "How much to load around the camera. Default 32 for a world, and all of a schematic", 0, MAX_RADIUS},
        {"--detail", "CHUNKS|auto|all", OPTION_PARSED, offsetof(scene_options, detail),
         "How far blocks are kept in full; past that, cells grow with the distance. Default auto: a cell is a pixel or "
         "two",
         .parse = parse_detail, .needs = "auto, all or a whole number from 1 to 1024"},
        {"--crop", "X1 Y1 Z1 X2 Y2 Z2", OPTION_PARSED, offsetof(scene_options, crop),
         "Only the blocks in this box, corners included: a cut-away, a floor plan or a cave", .parse = parse_crop,
         .needs = "two corners, as six numbers from -60000000 to 60000000"},
        {"--minecraft", "JAR|DIR|none", OPTION_TEXT, offsetof(scene_options, minecraft),
         "The game's assets. Default: the installed game, if found. none: our own looks"},
        {"--pack", "PACK", OPTION_TEXT_LIST, offsetof(scene_options, packs),
         "A resource pack, a mod's jar or a mods folder. Repeatable; later packs go on top"},
        {"--untextured", NULL, OPTION_FLAG, offsetof(scene_options, untextured),
         "Draw every block as a plain coloured cube"},
        {"--time", "TICKS", OPTION_PARSED, offsetof(scene_options, time),
         "As in the game, where 6000 is noon; or dawn, sunrise, morning, day, noon, afternoon, sunset, dusk, night or "
         "midnight. Default: daytime",
         .parse = parse_time, .needs = "a number from -1e+10 to 1e+10, or one of " TIME_WORDS},
        {"--rain", "AMOUNT", OPTION_NUMBER, offsetof(scene_options, rain), "From 0 (default) to 1", 0, 1},
        {0},
    };
    *options = (scene_options){
        .radius = OPTION_UNSET, .time = NAN, .rain = NAN, .detail = OPTION_UNSET, .entities = OPTION_UNSET};
    return (option_group){"Scene", table, options};
}

option_group entity_option_group(scene_options *options) {
    static const option table[] = {
        {"--entities", ENTITY_CHOICES, OPTION_CHOICE, offsetof(scene_options, entities),
         "Signs' text, paintings, mobs and the like. Default all; decor leaves out what walks, swims or flies"},
        {"--skin", "[NAME=]FILE|DIR", OPTION_TEXT_LIST, offsetof(scene_options, skins),
         "A skin for players, or for one and its heads; or a folder of NAME.png files. Repeatable"},
        {0},
    };
    return (option_group){"Entities", table, options};
}

int check_image_size(const command_line *line, int64_t width, int64_t height) {
    if (width * height <= BT_MAX_IMAGE_PIXELS)
        return OPTIONS_PROCEED;
    return options_refuse(line, "%" PRId64 "x%" PRId64 " is more than the limit of %d pixels", width, height,
                          BT_MAX_IMAGE_PIXELS);
}

void describe_skipped_chunks(const bt_read_report *report, char *text, size_t size) {
    const uint64_t counts[] = {report->unfinished_chunks, report->damaged_chunks, report->too_old_chunks};
    static const char *const reasons[] = {"unfinished", "damaged", "from before 1.2"};
    char list[160] = "";
    int length = 0;
    for (size_t i = 0; i < BT_COUNT(counts); i++)
        if (counts[i])
            length += snprintf(list + length, sizeof list - length, "%s%" PRIu64 " %s", length ? ", " : " (", counts[i],
                               reasons[i]);
    snprintf(text, size, "%" PRIu64 "%s%s", report->skipped_chunks, list, length ? ")" : "");
}

void note_loaded(console *user, const scene *loaded) {
    char skipped[200];
    describe_skipped_chunks(&loaded->report, skipped, sizeof skipped);
    bool any = loaded->report.skipped_chunks;
    console_note(user, "Loaded %" PRIu64 " chunk%s in %.1f s%s%s", loaded->report.full_chunks,
                 loaded->report.full_chunks == 1 ? "" : "s", loaded->load_ms * 1e-3, any ? "; skipped " : "",
                 any ? skipped : "");
}
