#include "cli/scene_options.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

option_group scene_option_group(scene_options *options) {
    static const option table[] = {
        {"--dimension", "D", OPTION_TEXT, offsetof(scene_options, dimension), DIMENSION_HELP},
        {"--radius", "CHUNKS", OPTION_INTEGER, offsetof(scene_options, radius),
         "How much to load around the camera. Default 32 for a world, and all of a schematic", 0,
         BT_MAX_DISTANCE / 16.0},
        {"--minecraft", "JAR|DIR|none", OPTION_TEXT, offsetof(scene_options, minecraft),
         "The game's assets. Default: the installed game, if found. none: our own looks"},
        {"--pack", "PACK", OPTION_TEXT_LIST, offsetof(scene_options, packs),
         "A resource pack, a mod's jar or a mods folder. Repeatable; later packs go on top"},
        {"--untextured", NULL, OPTION_FLAG, offsetof(scene_options, untextured),
         "Draw every block as a plain coloured cube"},
        {"--time", "TICKS", OPTION_NUMBER, offsetof(scene_options, time),
         "0 is sunrise, 6000 noon, 12000 sunset and 18000 midnight. Default: daytime", -1e10, 1e10},
        {"--rain", "AMOUNT", OPTION_NUMBER, offsetof(scene_options, rain), "From 0 (default) to 1", 0, 1},
        {0},
    };
    *options = (scene_options){.radius = OPTION_UNSET, .time = NAN, .rain = NAN};
    return (option_group){"Scene", table, options};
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
