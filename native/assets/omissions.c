#include "assets/omissions.h"

#include "base/fail.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    NAME_LIMIT = 96,
    COUNT_SIZE = 24,
    LIST_SIZE = 824,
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
    [BT_UNKNOWN_ENTITY] = "entities that BrickTrace has no model for are left out",
    [BT_DAMAGED_ENTITY] = "damaged or oversized entities are left out",
    [BT_UNKNOWN_ART] =
        "unknown items, paintings and patterns have a stand-in look (a pack or a mod's jar can give theirs)",
    [BT_MISSING_GLYPH] = "characters that no font has are drawn as boxes (an installed game or a pack can give them)",
    [BT_MISSING_MAP] = "maps that are not in the save's data folder are drawn as items",
    [BT_MISSING_SKIN] = "players and heads whose skin is neither given nor in the launcher's cache wear a default one",
};

typedef struct entry {
    uint64_t count;
    bool reported;
} entry;

bt_result bti_omissions_add(bti_omissions *omissions, bti_omission kind, const char *name, bt_error *error) {
    entry *found = bti_map_find(&omissions->names[kind], name, strlen(name));
    if (!found && !(found = bti_map_add(&omissions->names[kind], name, strlen(name), sizeof *found)))
        return bti_out_of_memory(error);
    found->count++;
    return BT_OK;
}

// The first in the alphabet that has not been reported, which it then counts as. NULL if there is none.
static const entry *take_entry(const bti_map *names) {
    entry *first = NULL;
    size_t cursor = 0;
    for (entry *each; (each = bti_map_next(names, &cursor));)
        if (!each->reported && (!first || strcmp(bti_map_key(each), bti_map_key(first)) < 0))
            first = each;
    if (first)
        first->reported = true;
    return first;
}

bti_omission_report bti_omissions_report(bti_omissions *omissions, bti_omission kind) {
    const bti_map *names = &omissions->names[kind];
    char list[LIST_SIZE] = "", rest[48] = "", count[COUNT_SIZE] = "";
    size_t length = 0, listed = 0, more = 0, cursor = 0;
    for (const entry *next; length + COUNT_SIZE + NAME_LIMIT + 3 < sizeof list && (next = take_entry(names));) {
        if (kind == BT_UNKNOWN_ENTITY || kind == BT_DAMAGED_ENTITY)
            snprintf(count, sizeof count, "%" PRIu64 " ", next->count);
        length += snprintf(list + length, sizeof list - length, "%s%s%.*s", listed++ ? ", " : "", count, NAME_LIMIT,
                           (const char *)bti_map_key(next));
    }
    for (entry *each; (each = bti_map_next(names, &cursor)); each->reported = true)
        more += !each->reported;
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
