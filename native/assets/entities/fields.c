#include "assets/entities/fields.h"

#include "formats/states.h"

#include <math.h>
#include <stdio.h>

static const struct {
    const char *name;
    bt_color tint, text;
} dyes[BT_DYES] = {
    {"white", 0xf9fffe, 0xffffff},      {"orange", 0xf9801d, 0xff681f}, {"magenta", 0xc74ebd, 0xff00ff},
    {"light_blue", 0x3ab3da, 0x9ac0cd}, {"yellow", 0xfed83d, 0xffff00}, {"lime", 0x80c71f, 0xbfff00},
    {"pink", 0xf38baa, 0xff69b4},       {"gray", 0x474f52, 0x808080},   {"light_gray", 0x9d9d97, 0xd3d3d3},
    {"cyan", 0x169c9c, 0x00ffff},       {"purple", 0x8932b8, 0xa020f0}, {"blue", 0x3c44aa, 0x0000ff},
    {"brown", 0x835432, 0x8b4513},      {"green", 0x5e7c16, 0x00ff00},  {"red", 0xb02e26, 0xff0000},
    {"black", 0x1d1d21, 0x000000},
};

const bti_tag *bti_field(const bti_tag *compound, const char *keys) {
    for (size_t length; bti_tag_is(compound, BT_NBT_COMPOUND) && *keys; keys += length + (keys[length] == '|')) {
        length = strcspn(keys, "|");
        BT_EACH_TAG (child, compound)
            if (child->name_length == length && !memcmp(bti_tag_name(child).chars, keys, length))
                return child;
    }
    return NULL;
}

const bti_tag *bti_unwrap(const bti_tag *element) {
    const bti_tag *wrapped = bti_tag_get(element, "");
    return wrapped ? wrapped : element;
}

const bti_tag *bti_element(const bti_tag *list, uint32_t index) {
    BT_EACH_TAG (element, list)
        if (!index--)
            return bti_unwrap(element);
    return NULL;
}

int32_t bti_field_int(const bti_tag *compound, const char *keys, int32_t fallback) {
    double value = bt_tag_number(bti_field(compound, keys), fallback);
    return value >= INT32_MIN && value <= UINT32_MAX ? (int32_t)(uint32_t)(int64_t)value : fallback;
}

float bti_element_float(const bti_tag *list, uint32_t index, float fallback) {
    double value = bt_tag_element(list, index, fallback);
    return fabs(value) <= 1e30 ? (float)value : fallback;
}

bti_word bti_word_of(bti_text text, const char *fallback) {
    bti_word word = {""};
    if (!bti_is_identifier(text)) {
        snprintf(word.text, sizeof word.text, "%s", fallback);
        return word;
    }
    text = bti_without_namespace(text);
    for (size_t i = 0, length = 0; i < text.length && length + 2 < sizeof word.text; i++) {
        char letter = text.chars[i];
        bool capital = letter >= 'A' && letter <= 'Z';
        if (capital && i && text.chars[i - 1] >= 'a' && text.chars[i - 1] <= 'z')
            word.text[length++] = '_';
        word.text[length++] = (char)(capital ? letter - 'A' + 'a' : letter == '|' ? '_' : letter);
    }
    return word;
}

bti_word bti_nth_word(const char *choices, int32_t index) {
    const char *at = choices;
    for (; index > 0 && at[strcspn(at, "|")]; index--)
        at += strcspn(at, "|") + 1;
    at = index > 0 ? choices : at;
    bti_word word;
    snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(at, "|"), at);
    return word;
}

int bti_dye_of(const bti_tag *tag, int fallback) {
    for (int dye = 0; dye < BT_DYES; dye++)
        if (bti_text_is(bti_tag_text(tag), dyes[dye].name) || bt_tag_number(tag, -1) == dye)
            return dye;
    return fallback;
}

int bti_dye_in(const char *name) {
    for (int dye = 0; dye < BT_DYES; dye++) {
        const char *rest = bti_skip_prefix(name, dyes[dye].name);
        if (rest != name && *rest == '_')
            return dye;
    }
    return -1;
}

const char *bti_dye_name(int dye) {
    return dyes[dye & 15].name;
}

bt_color bti_dye_tint(int dye) {
    return 0xff000000u | dyes[dye & 15].tint;
}

bt_color bti_dye_text_color(int dye) {
    return 0xff000000u | dyes[dye & 15].text;
}

static uint32_t next_unit(bti_text *text) {
    const uint8_t *at = (const uint8_t *)text->chars;
    size_t length = *at < 0x80 ? 1 : *at < 0xc0 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : *at < 0xf5 ? 4 : 0;
    uint32_t unit = length == 1 ? *at : *at & 0x7f >> length;
    bool good = length && length <= text->length;
    for (size_t i = 1; good && i < length; i++) {
        good = at[i] >> 6 == 2;
        unit = unit << 6 | (at[i] & 63);
    }
    length = good ? length : 1;
    *text = (bti_text){text->chars + length, text->length - length};
    return good && unit <= 0x10ffff ? unit : 0xfffd;
}

uint32_t bti_next_character(bti_text *text) {
    uint32_t high = next_unit(text);
    if (high < 0xd800 || high > 0xdfff)
        return high;
    bti_text rest = *text;
    uint32_t low = rest.length ? next_unit(&rest) : 0;
    if (high > 0xdbff || low < 0xdc00 || low > 0xdfff)
        return 0xfffd;
    *text = rest;
    return 0x10000 + ((high & 1023) << 10 | (low & 1023));
}

size_t bti_write_character(uint32_t character, char out[4]) {
    size_t length = 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        out[i] = (char)(0x80 | (character & 63));
    out[0] = (char)(length == 1 ? character : (0xff00u >> length | character) & 255);
    return length;
}
