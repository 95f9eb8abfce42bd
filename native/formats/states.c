#include "formats/states.h"

#include "base/fail.h"
#include "blocks/blocks.h"

enum {
    MAX_PROPERTIES = 64
};

typedef struct property {
    bti_text key, value;
} property;

typedef struct state {
    bti_text name;
    property properties[MAX_PROPERTIES]; // Sorted by key.
    size_t count;
} state;

bool bti_is_identifier(bti_text text) {
    static const bool refused[256] = {[0 ... ' '] = true, [','] = true, ['='] = true,
                                      ['['] = true,       [']'] = true, [127 ... 255] = true};
    bool bad = text.length == 0 || text.length > BT_MAX_STATE_LENGTH;
    for (size_t i = 0; i < text.length; i++)
        bad |= refused[(unsigned char)text.chars[i]];
    return !bad;
}

bti_text bti_without_namespace(bti_text text) {
    bool vanilla = text.length > 10 && memcmp(text.chars, "minecraft:", 10) == 0;
    return vanilla ? (bti_text){text.chars + 10, text.length - 10} : text;
}

static bt_result malformed(bt_error *error) {
    return bti_fail(error, BT_ERROR_FORMAT, "a palette entry is not a block state");
}

static bt_result too_long(bt_error *error) {
    return bti_fail(error, BT_ERROR_LIMIT, "a block state is past the limit of %d properties or %d characters",
                    MAX_PROPERTIES, BT_MAX_STATE_LENGTH);
}

static int compare(bti_text a, bti_text b) {
    int order = memcmp(a.chars, b.chars, BT_MIN(a.length, b.length));
    return order ? order : (int)a.length - (int)b.length;
}

// Of two values for one key, the first stays.
static bt_result add_property(state *s, bti_text key, bti_text value, bt_error *error) {
    if (!bti_is_identifier(key) || !bti_is_identifier(value))
        return malformed(error);
    size_t at = 0;
    for (int order; at < s->count && (order = compare(s->properties[at].key, key)) <= 0; at++)
        if (order == 0)
            return BT_OK;
    if (s->count == MAX_PROPERTIES)
        return too_long(error);
    for (size_t i = s->count++; i > at; i--)
        s->properties[i] = s->properties[i - 1];
    s->properties[at] = (property){key, value};
    return BT_OK;
}

static bti_text trimmed(const char *start, const char *end) {
    while (start < end && (*start == ' ' || *start == '"'))
        start++;
    while (end > start && (end[-1] == ' ' || end[-1] == '"'))
        end--;
    return (bti_text){start, end - start};
}

// From "a=1,b=2". Passes over what is not of that form.
static bt_result add_listed(state *s, const char *at, const char *end, bt_error *error) {
    while (at < end) {
        const char *comma = memchr(at, ',', end - at), *stop = comma ? comma : end;
        const char *equals = memchr(at, '=', stop - at);
        if (equals && bti_is_identifier(trimmed(at, equals)) && bti_is_identifier(trimmed(equals + 1, stop)))
            BT_TRY(add_property(s, trimmed(at, equals), trimmed(equals + 1, stop), error));
        at = comma ? comma + 1 : end;
    }
    return BT_OK;
}

static char *append(char *at, bti_text text, char after) {
    memcpy(at, text.chars, text.length);
    at[text.length] = after;
    return at + text.length + 1;
}

static bt_result add_defaults(state *s, bt_error *error) {
    char name[BT_MAX_STATE_LENGTH + 1];
    append(name, s->name, 0);
    const char *defaults = bti_block_defaults(name);
    return defaults ? add_listed(s, defaults, defaults + strlen(defaults), error) : BT_OK;
}

static bt_result write_state(const state *s, bti_arena *arena, const char **out, bt_error *error) {
    size_t length = s->name.length + (s->count > 0);
    for (size_t i = 0; i < s->count; i++)
        length += s->properties[i].key.length + s->properties[i].value.length + 2;
    if (length > BT_MAX_STATE_LENGTH)
        return too_long(error);
    char *text = bti_arena_take(arena, length + 1);
    if (!text)
        return bti_out_of_memory(error);
    char *at = append(text, s->name, '[');
    for (size_t i = 0; i < s->count; i++)
        at = append(append(at, s->properties[i].key, '='), s->properties[i].value, i + 1 < s->count ? ',' : ']');
    text[length] = 0;
    *out = text;
    return BT_OK;
}

bt_result bti_state_from_tag(const bti_tag *entry, bti_arena *arena, const char **out, bt_error *error) {
    // A list holds tags of one type, so 26.3 wraps a string that stands among compounds.
    const bti_tag *wrapped = bti_tag_get(entry, "");
    entry = wrapped ? wrapped : entry;
    const bti_tag *old_name = bti_tag_get(entry, "Name"), *id = old_name ? old_name : bti_tag_get(entry, "id");
    const bti_tag *properties = bti_tag_get(entry, old_name ? "Properties" : "properties");

    state s; // Not zeroed as a whole: this runs for every entry of every section.
    s.name = bti_tag_text(id ? id : entry);
    s.count = 0;
    if (!s.name.chars || !bti_is_identifier(s.name))
        return malformed(error);
    BT_EACH_TAG (stored, properties)
        if (stored->type == BT_NBT_STRING) // The game, too, passes over other values.
            BT_TRY(add_property(&s, bti_tag_name(stored), bti_tag_text(stored), error));
    if (!old_name)
        BT_TRY(add_defaults(&s, error));
    return write_state(&s, arena, out, error);
}

bt_result bti_state_from_text(bti_text text, bti_arena *arena, const char **out, bt_error *error) {
    static const char space[] = "minecraft:", unreadable[] = "unknown:unreadable_name";
    const char *nbt = memchr(text.chars, '{', text.length); // FastAsyncWorldEdit may append the block entity.
    text = trimmed(text.chars, nbt ? nbt : text.chars + text.length);
    char *copy = bti_arena_take(arena, sizeof space + text.length);
    if (!copy)
        return bti_out_of_memory(error);
    memcpy(copy, space, sizeof space);
    char *start = copy + strlen(space), *end = start + text.length;
    for (size_t i = 0; i < text.length; i++)
        start[i] = (char)(text.chars[i] >= 'A' && text.chars[i] <= 'Z' ? text.chars[i] - 'A' + 'a' : text.chars[i]);

    const char *open = memchr(start, '[', text.length), *close = memchr(start, ']', text.length);
    state s = {.name = trimmed(start, open ? open : end)};
    if (s.name.length > BT_MAX_STATE_LENGTH)
        return too_long(error);
    if (!bti_is_identifier(s.name))
        s.name = (bti_text){unreadable, strlen(unreadable)};
    else if (!memchr(s.name.chars, ':', s.name.length))
        s.name = (bti_text){copy, strlen(space) + s.name.length};
    if (open)
        BT_TRY(add_listed(&s, open + 1, close ? close : end, error));
    return write_state(&s, arena, out, error);
}

bti_text bti_state_property(const char *text, const char *key) {
    size_t length = strlen(key);
    for (const char *at = strchr(text, '['); at; at = strchr(at + 1, ','))
        if (strncmp(at + 1, key, length) == 0 && at[length + 1] == '=')
            return (bti_text){at + length + 2, strcspn(at + length + 2, ",]")};
    return (bti_text){0};
}
