// From the game's text components to letters.
#include "assets/entities/text.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    SECTION_SIGN = 0xa7, // Starts a formatting code.
    MAX_COMPONENTS = 4 * BT_MAX_ENTITY_TEXT,
};

typedef struct text_style {
    bt_color color;
    uint8_t flags;
    bti_word font;
} text_style;

typedef struct text_reader {
    bti_drawing *d;
    bti_letters *out;
    uint32_t components; // A translation can repeat its arguments, so their number is not bounded by the input's size.
} text_reader;

// In the order of their codes.
static const bt_color colors[] = {0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xffaa00, 0xaaaaaa,
                                  0x555555, 0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff};
#define COLOR_NAMES                                                                                                    \
    "black|dark_blue|dark_green|dark_aqua|dark_red|dark_purple|gold|gray|dark_gray|blue|green|aqua|red|light_purple|"  \
    "yellow|white"

static void apply_code(uint32_t code, const text_style *base, text_style *style) {
    static const char codes[] = "0123456789abcdeflmnor";
    const char *found = code && code < 128 ? strchr(codes, tolower((int)code)) : NULL;
    if (!found)
        return;
    if (*found == 'r')
        *style = *base;
    else if (found - codes >= 16)
        style->flags |= 1 << (found - codes - 16);
    else
        *style = (text_style){0xff000000u | colors[found - codes], 0, style->font};
}

static void add_string(text_reader *r, bti_text text, const text_style *base) {
    text_style style = *base;
    while (text.length && !r->d->error.code) {
        bti_letter letter = {bti_next_character(&text), NULL, style.color, style.flags};
        if (letter.character == SECTION_SIGN) {
            apply_code(text.length ? bti_next_character(&text) : 0, base, &style);
        } else if (r->out->count == BT_MAX_ENTITY_TEXT) {
            bti_drawing_fail(r->d, BT_ERROR_LIMIT, "text past the limit of %d characters", BT_MAX_ENTITY_TEXT);
        } else if (letter.character >= ' ' || letter.character == '\n') {
            letter.glyph = letter.character == '\n' ? NULL : bti_font_glyph(r->d, style.font.text, letter.character);
            bti_drawing_check(r->d, BT_PUSH(*r->out, letter));
        }
    }
}

static void read_style(const bti_tag *component, text_style *style) {
    static const char *const flags[] = {"bold", "strikethrough", "underlined", "italic"};
    for (int i = 0; i < 4; i++) {
        const bti_tag *flag = bti_tag_get(component, flags[i]);
        bool set = bt_tag_number(flag, bti_text_is(bti_tag_text(flag), "true")) != 0;
        if (flag)
            style->flags = (uint8_t)((style->flags & ~(1 << i)) | set << i);
    }
    bti_word color = bti_word_of(bti_tag_text(bti_tag_get(component, "color")), "");
    int named = bti_find_choice(COLOR_NAMES, color.text, strlen(color.text));
    bti_text hex = bti_tag_text(bti_tag_get(component, "color"));
    if (named >= 0) {
        style->color = 0xff000000u | colors[named];
    } else if (hex.length == 7 && *hex.chars == '#') {
        char digits[7] = "";
        memcpy(digits, hex.chars + 1, 6);
        style->color = 0xff000000u | (bt_color)strtoul(digits, NULL, 16);
    }
    style->font = bti_field_word(component, "font", style->font.text);
}

static bti_text translation_of(bti_drawing *d, const bti_tag *component) {
    bti_entity_cache *cache = d->cache;
    bt_error why;
    if (!cache->language_sought)
        bti_drawing_forgive(d,
                            bti_packs_json(&cache->assets->packs, "assets/minecraft/lang/en_us.json",
                                           &(size_t){cache->assets->packs.has_game ? 1 : BT_ALL_LAYERS},
                                           &cache->language, &why),
                            &why);
    cache->language_sought = true;
    bti_text key = bti_tag_text(bti_tag_get(component, "translate"));
    bti_text fallback = bti_tag_text(bti_tag_get(component, "fallback"));
    const json_t *known = json_object_getn(cache->language, key.chars, key.length);
    return json_is_string(known) ? (bti_text){json_string_value(known), json_string_length(known)}
           : fallback.chars      ? fallback
                                 : key;
}

static void add_component(text_reader *r, const bti_tag *component, text_style style);

// "%s" is the next argument, "%2$s" the second, and "%%" a percent sign.
static void add_translation(text_reader *r, const bti_tag *component, const text_style *style) {
    bti_text rest = translation_of(r->d, component);
    for (uint32_t next = 0; rest.length && !r->d->error.code;) {
        const char *at = rest.chars, *percent = memchr(at + 1, '%', rest.length - 1);
        size_t length = percent ? (size_t)(percent - at) : rest.length;
        bool numbered = *at == '%' && rest.length >= 4 && at[2] == '$' && at[3] == 's';
        if (numbered || (*at == '%' && rest.length >= 2 && at[1] == 's')) {
            length = numbered ? 4 : 2;
            add_component(r, bti_element(bti_tag_get(component, "with"), numbered ? (uint32_t)(at[1] - '1') : next++),
                          *style);
        } else {
            add_string(r, (bti_text){at, length}, style);
            length += *at == '%' && percent == at + 1;
        }
        rest = (bti_text){at + length, rest.length - length};
    }
}

static void add_component(text_reader *r, const bti_tag *component, text_style style) {
    if (r->components++ > MAX_COMPONENTS)
        bti_drawing_fail(r->d, BT_ERROR_LIMIT, "text past the limit of %d components", MAX_COMPONENTS);
    if (r->d->error.code)
        return;
    component = bti_unwrap(component);
    // In a list, the first is the parent of the rest.
    const bool list = bti_tag_is(component, BT_NBT_LIST);
    const bti_tag *children = list ? component : bti_tag_get(component, "extra");
    read_style(list ? bti_element(component, 0) : component, &style);
    const bti_tag *literal = bti_tag_is(component, BT_NBT_STRING) ? component : bti_field(component, "text|keybind");
    if (literal)
        add_string(r, bti_tag_text(literal), &style);
    else if (bti_tag_is(bti_tag_get(component, "translate"), BT_NBT_STRING))
        add_translation(r, component, &style);
    BT_EACH_TAG (child, children)
        add_component(r, child, style);
}

void bti_read_text(bti_drawing *d, const bti_tag *component, bti_letters *out) {
    const text_style plain = {.font = {"default"}};
    text_reader reader = {d, out};
    out->count = 0;
    bti_text text = bti_tag_text(component);
    bool json = d->entity.data_version < BT_VERSION_NBT_TEXT && text.length;
    if (json && (bti_text_is(text, "\"\"") || bti_text_is(text, "{\"text\":\"\"}") || bti_text_is(text, "null")))
        return;
    // Names before 1.13, and signs before 1.8, are plain text, which may well start with a bracket.
    bti_json_tags parsed = {0};
    bt_error why;
    bt_result result = json && strchr("{[\"", *text.chars) ? bti_json_tags_parse(text, &parsed, &why) : BT_OK;
    bti_drawing_check(d, result != BT_ERROR_MEMORY);
    if (result != BT_OK && d->entity.data_version >= BT_VERSION_FLATTENING)
        bti_drawing_fail(d, BT_ERROR_FORMAT, "%s",
                         result == BT_ERROR_LIMIT ? "text past the limits of NBT" : "text that is not JSON");
    bool numbers = bti_tag_is(parsed.value, BT_NBT_LIST) && !bti_tag_next(parsed.value, NULL);
    add_component(&reader, parsed.value && !numbers ? parsed.value : component, plain);
    bti_json_tags_free(&parsed);
}
