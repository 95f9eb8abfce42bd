#include "assets/builtin/parents.h"

#include "base/names.h"
#include "blocks/blocks.h"

#include <stdio.h>
#include <string.h>

#define FACE(side, variable, more) "\"" #side "\":{\"texture\":\"#" #variable "\"" more "}"
#define SIDE(side, variable, more) FACE(side, variable, ",\"cullface\":\"" #side "\"" more)
#define CUBE(d, u, n, s, w, e, more)                                                                                   \
    "{\"elements\":[{\"from\":[0,0,0],\"to\":[16,16,16],\"faces\":{" SIDE(down, d, more) "," SIDE(                     \
        up, u, more) "," SIDE(north, n, more) "," SIDE(south, s, more) "," SIDE(west, w, more) "," SIDE(east, e,       \
                                                                                                        more) "}}]}"
#define BLADE(angle, more)                                                                                             \
    "{\"from\":[1,0,8],\"to\":[15,16,8],\"rotation\":{\"axis\":\"y\",\"angle\":" #angle ",\"rescale\":true},"          \
    "\"faces\":{" FACE(north, cross, WHOLE more) "," FACE(south, cross, WHOLE more) "}}"
#define CROSS(more) "{\"elements\":[" BLADE(45, more) "," BLADE(-45, more) "]}"
#define WHOLE ",\"uv\":[0,0,16,16]"
#define TINTED ",\"tintindex\":0"

static const struct {
    const char *names, *json;
} parents[] = {
    {"block/block|block/thin_block", "{}"},
    {"block/cube", CUBE(down, up, north, south, west, east, "")},
    {"block/cube_all|block/cube_mirrored_all", CUBE(all, all, all, all, all, all, "")},
    {"block/leaves", CUBE(all, all, all, all, all, all, TINTED)},
    {"block/cube_column|block/cube_column_horizontal", CUBE(end, end, side, side, side, side, "")},
    {"block/cube_top", CUBE(side, top, side, side, side, side, "")},
    {"block/cube_bottom_top", CUBE(bottom, top, side, side, side, side, "")},
    {"block/orientable", CUBE(top, top, front, side, side, side, "")},
    {"block/orientable_with_bottom", CUBE(bottom, top, front, side, side, side, "")},
    {"block/cross", CROSS("")},
    {"block/tinted_cross", CROSS(TINTED)},
};

const char *bti_builtin_parent(const char *id) {
    __typeof__(&parents[0]) parent = BT_FIND_ROW(parents, bti_skip_prefix(id, "minecraft:"));
    return parent ? parent->json : NULL;
}

// The game's models are templates, or are named after a block, with more words for its parts and states.
bool bti_is_game_model(const char *id) {
    const char *path = bti_skip_prefix(id, "minecraft:"), *model = bti_skip_prefix(path, "block/");
    if (model == path)
        return false;
    if (bti_matches(model, "template_*|cube_*|orientable*|*stairs|slab*|fence_*|custom_fence_*|wall_*|door_*|button*|"
                           "pressure_plate_*|carpet|crop|stem_*|coral_*|*flower_pot_cross*|flowerbed_*|redstone_dust_*|"
                           "mushroom_block_*|grass*|chain|banner|bed|skull"))
        return true;
    char name[BT_NAME_SIZE];
    snprintf(name, sizeof name, "%s", model);
    while (!bti_block_find(name)) {
        char *last_word = strrchr(name, '_');
        if (!last_word)
            return false;
        *last_word = 0;
    }
    return true;
}
