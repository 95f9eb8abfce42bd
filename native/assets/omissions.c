#include "assets/omissions.h"

#include "base/fail.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_LIMIT = 96,
    LIST_SIZE = 800,
};

static const char *const causes[BT_OMISSION_KINDS] = {
    [BT_UNKNOWN_BLOCK] =
        "unknown blocks are drawn as a placeholder (a mod's jar, or the mods folder, can be given as a pack)",
    [BT_BLOCK_IN_CODE] = "blocks that only a mod's code can draw have a stand-in shape (a pack can give them a model)",
    [BT_BLOCK_NEEDS_GAME] =
        "blocks that build on the game's models have a stand-in shape (the game's jar has those models)",
    [BT_UNKNOWN_LOADER] = "models with these loaders show only their plain elements (a pack can replace them)",
    [BT_UNKNOWN_ATLAS_SOURCE] =
        "sprites from these kinds of atlas source are left out (a pack can give them as PNG files)",
    [BT_UNKNOWN_BIOME] =
        "unknown biomes have the colours of plains (their data pack or mod's jar can be given as a pack)",
    [BT_GRASS_IN_CODE] = "grass that a mod's code varies has one colour in these biomes (a data pack can set which)",
    [BT_OPTIFINE_FEATURE] = "these OptiFine features are not drawn, so the packs look as they do without OptiFine",
};

bt_result bti_omissions_add(bti_omissions *omissions, bti_omission kind, const char *name, bt_error *error) {
    bti_map *names = &omissions->names[kind];
    size_t length = strlen(name);
    return bti_map_find(names, name, length) || bti_map_add(names, name, length, sizeof(bool))
               ? BT_OK
               : bti_out_of_memory(error);
}

// The first name in the alphabet that has not been reported, which it then counts as. NULL if there is none.
static const char *take_name(const bti_map *names) {
    bool *first = NULL;
    size_t cursor = 0;
    for (bool *reported; (reported = bti_map_next(names, &cursor));)
        if (!*reported && (!first || strcmp(bti_map_key(reported), bti_map_key(first)) < 0))
            first = reported;
    if (!first)
        return NULL;
    *first = true;
    return bti_map_key(first);
}

bti_omission_report bti_omissions_report(bti_omissions *omissions, bti_omission kind) {
    const bti_map *names = &omissions->names[kind];
    char list[LIST_SIZE] = "", rest[48] = "";
    size_t length = 0, listed = 0, more = 0, cursor = 0;
    for (const char *name; length + NAME_LIMIT + 3 < sizeof list && (name = take_name(names));)
        length += snprintf(list + length, sizeof list - length, "%s%.*s", listed++ ? ", " : "", NAME_LIMIT, name);
    for (bool *reported; (reported = bti_map_next(names, &cursor)); *reported = true)
        more += !*reported;
    if (more)
        snprintf(rest, sizeof rest, " and %zu more", more);
    bti_omission_report report = {""};
    if (listed)
        snprintf(report.text, sizeof report.text, "%s: %s%s", causes[kind], list, rest);
    return report;
}

void bti_omissions_free(bti_omissions *omissions) {
    for (int kind = 0; kind < BT_OMISSION_KINDS; kind++)
        bti_map_free(&omissions->names[kind]);
}
