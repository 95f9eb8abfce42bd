#include "assets/state.h"

#include "base/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    VERSION_SMOOTH_STONE = 1802, // 18w43a gave "stone_slab" to a new block.
    VERSION_WIRE_ENDS = 2531,    // From 20w18a, a wire's state also names the ends that lead nowhere.
};

static const struct {
    const char *before, *now;
} renames[] = {
    {"grass", "short_grass"},       {"grass_path", "dirt_path"}, {"sign", "oak_sign"},
    {"wall_sign", "oak_wall_sign"}, {"chain", "iron_chain"},
};

// A block that our table lacks takes its defaults and its light from one of these.
static const struct {
    const char *names, *block;
} families[] = {
    {"*_stairs", "oak_stairs"},
    {"*_slab", "oak_slab"},
    {"*_wall", "cobblestone_wall"},
    {"*_fence", "oak_fence"},
    {"*_fence_gate", "oak_fence_gate"},
    {"*_door", "oak_door"},
    {"*_trapdoor", "oak_trapdoor"},
    {"*_button", "oak_button"},
    {"*_pressure_plate", "oak_pressure_plate"},
    {"*_log|*_wood", "oak_log"},
    {"*_leaves", "oak_leaves"},
    {"*_sapling", "oak_sapling"},
    {"*_shelf", "oak_shelf"},
    {"*_wall_hanging_sign|*_wall_sign", "oak_wall_sign"},
    {"*_hanging_sign", "oak_hanging_sign"},
    {"*_sign", "oak_sign"},
    {"*_bed", "red_bed"},
    {"*_pane|*_bars", "glass_pane"},
    {"*_spike", "pointed_dripstone"},
    {"*_wall_torch", "wall_torch"},
    {"*_torch", "torch"},
    {"*_lantern", "lantern"},
};

static bool copy_trimmed(char *out, size_t size, const char *start, const char *end) {
    while (start < end && *start == ' ')
        start++;
    while (end > start && end[-1] == ' ')
        end--;
    return end > start && (size_t)snprintf(out, size, "%.*s", (int)(end - start), start) < size;
}

const char *bti_state_get(const bti_state *state, const char *property) {
    for (size_t i = 0; i < state->property_count; i++)
        if (strcmp(state->properties[i].name, property) == 0)
            return state->properties[i].value;
    return "";
}

bool bti_state_is(const bti_state *state, const char *property, const char *values) {
    return bti_matches(bti_state_get(state, property), values);
}

bool bti_state_flag(const bti_state *state, const char *property) {
    return strcmp(bti_state_get(state, property), "true") == 0;
}

int bti_state_number(const bti_state *state, const char *property, int low, int high) {
    long number = strtol(bti_state_get(state, property), NULL, 10);
    return (int)BT_CLAMP(number, low, high);
}

bool bti_state_vanilla(const bti_state *state) {
    return strcmp(state->space, "minecraft") == 0;
}

static void set(bti_state *state, const char *property, const char *value) {
    size_t i = 0;
    while (i < state->property_count && strcmp(state->properties[i].name, property) != 0)
        i++;
    if (i == BT_MAX_PROPERTIES)
        return;
    state->property_count = BT_MAX(state->property_count, i + 1);
    snprintf(state->properties[i].name, BT_PROPERTY_SIZE, "%s", property);
    snprintf(state->properties[i].value, BT_PROPERTY_SIZE, "%s", value);
}

// Reads "a=b,c=d" up to `end`. A property that the state has already keeps its value.
static bool add_properties(bti_state *state, const char *text, const char *end) {
    while (text < end) {
        const char *comma = memchr(text, ',', end - text), *stop = comma ? comma : end;
        const char *equals = memchr(text, '=', stop - text);
        char name[BT_PROPERTY_SIZE], value[BT_PROPERTY_SIZE];
        if (!equals || !copy_trimmed(name, sizeof name, text, equals) ||
            !copy_trimmed(value, sizeof value, equals + 1, stop))
            return false;
        if (!*bti_state_get(state, name))
            set(state, name, value);
        text = stop + 1;
    }
    return true;
}

static void rename_to(bti_state *state, const char *name) {
    snprintf(state->name, sizeof state->name, "%s", name);
}

static const char *const sides[] = {"north", "south", "east", "west"};

static void upgrade_wall(bti_state *state) {
    for (size_t i = 0; i < BT_COUNT(sides); i++)
        if (bti_state_is(state, sides[i], "true|false"))
            set(state, sides[i], bti_state_flag(state, sides[i]) ? "low" : "none");
}

// A wire joined along one axis only was drawn right across its block.
static void upgrade_wire(bti_state *state) {
    bool joined[4];
    for (int i = 0; i < 4; i++)
        joined[i] = bti_state_is(state, sides[i], "side|up");
    for (int i = 0; i < 4; i++)
        if (!joined[i] && !joined[i ^ 2] && !joined[i ^ 3])
            set(state, sides[i], "side");
}

static void upgrade_jigsaw(bti_state *state) {
    char orientation[BT_PROPERTY_SIZE];
    snprintf(orientation, sizeof orientation, "%.8s_%s", bti_state_get(state, "facing"),
             bti_state_is(state, "facing", "up")     ? "north"
             : bti_state_is(state, "facing", "down") ? "south"
                                                     : "up");
    set(state, "orientation", orientation);
}

static void upgrade(bti_state *state, uint8_t era) {
    for (size_t i = 0; i < BT_COUNT(renames); i++)
        if (strcmp(state->name, renames[i].before) == 0)
            rename_to(state, renames[i].now);
    if (era == 0 && bti_state_named(state, "stone_slab"))
        rename_to(state, "smooth_stone_slab");
    else if (era <= 1 && bti_state_named(state, "redstone_wire"))
        upgrade_wire(state);
    else if (bti_state_named(state, "cauldron") && bti_state_number(state, "level", 0, 3))
        rename_to(state, "water_cauldron");
    else if (bti_state_named(state, "*_wall"))
        upgrade_wall(state);
    else if (bti_state_named(state, "jigsaw") && *bti_state_get(state, "facing"))
        upgrade_jigsaw(state);
    else if (bti_state_named(state, "creaking_heart") && *bti_state_get(state, "active"))
        set(state, "creaking_heart_state", bti_state_flag(state, "active") ? "awake" : "uprooted");
}

uint8_t bti_state_era(int32_t data_version) {
    return data_version <= 0 || data_version >= VERSION_WIRE_ENDS ? 2 : data_version >= VERSION_SMOOTH_STONE;
}

const char *bti_state_former_name(const bti_state *state) {
    for (size_t i = 0; state->block && i < BT_COUNT(renames); i++)
        if (strcmp(state->name, renames[i].now) == 0)
            return renames[i].before;
    return NULL;
}

bool bti_state_parse(const char *text, int32_t data_version, bti_state *out) {
    *out = (bti_state){.space = "minecraft"};
    const char *bracket = text + strcspn(text, "["), *colon = memchr(text, ':', bracket - text);
    const char *close = strrchr(bracket, ']');
    if ((colon && !copy_trimmed(out->space, sizeof out->space, text, colon)) ||
        !copy_trimmed(out->name, sizeof out->name, colon ? colon + 1 : text, bracket) ||
        (*bracket && (!close || !add_properties(out, bracket + 1, close))))
        return false;
    if (bti_state_vanilla(out)) {
        upgrade(out, bti_state_era(data_version));
        out->block = bti_block_find(out->name);
    }
    __typeof__(&families[0]) family = out->block ? NULL : BT_FIND_ROW(families, out->name);
    out->kin = family ? bti_block_find(family->block) : out->block;
    const char *defaults = out->kin ? out->kin->properties->defaults : "";
    return add_properties(out, defaults, defaults + strlen(defaults));
}
