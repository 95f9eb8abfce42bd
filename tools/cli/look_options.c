#include "cli/look_options.h"

#include <math.h>
#include <string.h>

#define EFFECT_WORDS                                                                                                   \
    "caustics, glitter, foam, cloud-shadows, precipitation, ripples, mist, dust, lit-haze, lava, starfield, "          \
    "parallax, wind or all"
#define FIELD(name) offsetof(look_options, name)

static bool read_within(const char *text, double low, double high, look_number *out) {
    return out->given = options_read_number(text, low, high, &out->value);
}

static bool parse_factor(const char *const *values, void *number) {
    return read_within(values[0], 0, LOOK_MOST_FACTOR, number);
}

static bool parse_share(const char *const *values, void *number) {
    return read_within(values[0], 0, 1, number);
}

static bool parse_turn(const char *const *values, void *number) {
    return read_within(values[0], -1e6, 1e6, number);
}

static bool parse_stops(const char *const *values, void *number) {
    return read_within(values[0], -30, 30, number);
}

static bool parse_height(const char *const *values, void *target) {
    look_number *height = target;
    return read_within(values[0], -4096, 4096, height) && height->value == floor(height->value);
}

static bool parse_sun(const char *const *values, void *target) {
    look_number *sun = target;
    return parse_turn(values, sun) && read_within(values[1], -90, 90, &sun[1]);
}

static bool parse_style(const char *const *values, void *target) {
    int style = bti_find_choice(CLOUD_STYLE_CHOICES, values[0], strlen(values[0]));
    *(look_number *)target = (look_number){true, style};
    return style >= 0;
}

static bool parse_effects(const char *const *values, void *target) {
    look_number *off = target;
    uint32_t effects = (uint32_t)off->value;
    for (const char *at = values[0]; *(at += strspn(at, ", ")); at += strcspn(at, ", "))
        if (!look_add_effect(at, strcspn(at, ", "), &effects))
            return false;
    *off = (look_number){true, effects};
    return true;
}

option_group look_option_group(look_options *options) {
    static const char factor[] = "a number from 0 to 100";
    static const option table[] = {
        {"--haze", "FACTOR", OPTION_PARSED, FIELD(haze), "On haze, mist and dust; 0 for none. Default 1",
         .parse = parse_factor, .needs = factor},
        {"--clouds", "FACTOR", OPTION_PARSED, FIELD(clouds),
         "On the cloud cover; 0 for none, and 4 is overcast. Default: as 1, but with the subject in the sun",
         .parse = parse_factor, .needs = factor},
        {"--cloud-style", CLOUD_STYLE_CHOICES, OPTION_PARSED, FIELD(cloud_style), "Default volume",
         .parse = parse_style, .needs = "volume or blocky"},
        {"--glow", "FACTOR", OPTION_PARSED, FIELD(glow), "On the light of blocks; 0 for none. Default 1",
         .parse = parse_factor, .needs = factor},
        {"--sun", "AZIMUTH ELEVATION", OPTION_PARSED, FIELD(sun),
         "The sun's place in degrees, whatever the time: azimuth 0 is north and 90 east", .parse = parse_sun,
         .needs = "an azimuth, and an elevation from -90 to 90"},
        {"--snow", "SHARE", OPTION_PARSED, FIELD(snow),
         "Of --rain, what falls as snow. Default: 1 where the camera is in a cold biome", .parse = parse_share,
         .needs = "a number from 0 to 1"},
        {"--sky-image", "FILE", OPTION_TEXT, FIELD(sky_image),
         "An equirectangular .hdr that gives all the light, with north in its middle"},
        {"--sky-turn", "DEG", OPTION_PARSED, FIELD(sky_turn), "Turns it clockwise", .parse = parse_turn,
         .needs = "a number"},
        {"--sky-stops", "STOPS", OPTION_PARSED, FIELD(sky_stops), "Each doubles its light. Default 0",
         .parse = parse_stops, .needs = "a number from -30 to 30"},
        {"--ground", "sea|BLOCK|none", OPTION_TEXT, FIELD(ground),
         "An endless sea, or ground of a block such as grass_block, around the world's edge or a schematic"},
        {"--ground-y", "Y", OPTION_PARSED, FIELD(ground_y),
         "The height of its blocks. Default: 62 around a world, and just under a schematic", .parse = parse_height,
         .needs = "a whole number from -4096 to 4096"},
        {"--without", "EFFECT,...", OPTION_PARSED, FIELD(effects_off), "Turns off " EFFECT_WORDS,
         .parse = parse_effects, .needs = "a list of " EFFECT_WORDS},
        {0},
    };
    return (option_group){"Look", table, options};
}
