// A block state, parsed, brought up to date and completed with its defaults.
#pragma once

#include "base/names.h"
#include "blocks/blocks.h"

enum {
    BT_MAX_PROPERTIES = 32,
    BT_PROPERTY_SIZE = 64
};

typedef struct bti_state {
    char space[BT_NAME_SIZE / 4];
    char name[BT_NAME_SIZE / 2];
    const bti_block *block; // NULL for a modded block, or one newer than our table.
    const bti_block *kin;   // `block`, or else one of the family that the name suggests; may be NULL.
    struct {
        char name[BT_PROPERTY_SIZE], value[BT_PROPERTY_SIZE];
    } properties[BT_MAX_PROPERTIES];
    size_t property_count;
} bti_state;

// False for text that is no block state, or too long for the fields above.
bool bti_state_parse(const char *text, int32_t data_version, bti_state *out);

// Data versions with the same era give the same state for the same text.
uint8_t bti_state_era(int32_t data_version);

// What older assets call a renamed block, or NULL.
const char *bti_state_former_name(const bti_state *state);

// "" if the state has no such property.
const char *bti_state_get(const bti_state *state, const char *property);
// `values` is a pattern, as for bti_matches.
bool bti_state_is(const bti_state *state, const char *property, const char *values);
bool bti_state_flag(const bti_state *state, const char *property);
int bti_state_number(const bti_state *state, const char *property, int low, int high);

bool bti_state_vanilla(const bti_state *state);
static inline bool bti_state_named(const bti_state *state, const char *patterns) {
    return bti_matches(state->name, patterns);
}
