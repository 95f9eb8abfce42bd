// The values in an entity's tags, in the spellings of all versions. `keys` are alternatives: "facing|Facing".
#pragma once

#include "base/names.h"
#include "formats/nbt.h"

#include <bricktrace/material.h>

enum {
    BT_VERSION_FLATTENING = 1451,
    BT_VERSION_NBT_TEXT = 4290, // From here on, text components are NBT and not JSON.
    BT_VERSION_NEWEST = INT32_MAX,
    BT_WORD_SIZE = 96,
    BT_DYES = 16,
};

typedef struct bti_word {
    char text[BT_WORD_SIZE];
} bti_word;

// The first of the keys that is there.
const bti_tag *bti_field(const bti_tag *compound, const char *keys);
// A list of several types holds each value under the name "".
const bti_tag *bti_unwrap(const bti_tag *element);
const bti_tag *bti_element(const bti_tag *list, uint32_t index);

// Both give the fallback for what is not finite.
int32_t bti_field_int(const bti_tag *compound, const char *keys, int32_t fallback);
float bti_element_float(const bti_tag *list, uint32_t index, float fallback);
static inline bool bti_field_flag(const bti_tag *compound, const char *keys) {
    return bti_field_int(compound, keys, 0) != 0;
}

// An id without "minecraft:", and with "SkullAndRoses" as "skull_and_roses". Else `fallback`.
bti_word bti_word_of(bti_text text, const char *fallback);
static inline bti_word bti_field_word(const bti_tag *compound, const char *keys, const char *fallback) {
    return bti_word_of(bti_tag_text(bti_field(compound, keys)), fallback);
}
// The choice at `index` among "a|b|c", or the first.
bti_word bti_nth_word(const char *choices, int32_t index);

// From a dye's name or its number, white being 0.
int bti_dye_of(const bti_tag *tag, int fallback);
// Of a name such as "light_blue_banner", or -1.
int bti_dye_in(const char *name);
const char *bti_dye_name(int dye);
bt_color bti_dye_tint(int dye);
bt_color bti_dye_text_color(int dye);

// Reads one character of UTF-8, or of Java's variant of it, and moves on. Gives U+FFFD for a bad byte.
uint32_t bti_next_character(bti_text *text);
// Returns its length.
size_t bti_write_character(uint32_t character, char out[4]);

// A JSON value as tags. Zero is empty; free it after a failure too.
typedef struct bti_json_tags {
    BT_ARRAY(uint8_t) bytes;
    bti_nbt tags;
    const bti_tag *value;
} bti_json_tags;

bt_result bti_json_tags_parse(bti_text json, bti_json_tags *out, bt_error *error);
void bti_json_tags_free(bti_json_tags *tags);
