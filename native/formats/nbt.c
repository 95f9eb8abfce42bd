#include "formats/nbt.h"

#include <stdlib.h>

#include "base/fail.h"

// Bytes in a number, or in one element of an array or a string.
static const uint8_t unit_size[BT_NBT_LONGS + 1] = {0, 1, 2, 4, 8, 4, 8, 1, 1, 0, 0, 4, 8};

enum {
    MAX_ENTITY_LIST_DEPTH = 4 // As in a litematic's region.
};

typedef struct parser {
    bti_nbt *nbt;
    const uint8_t *end;
    bt_result result;
    bt_error *error;
} parser;

// The parse functions return the position after what they read, or NULL with `result` set.

__attribute__((cold)) static const uint8_t *malformed(parser *p, const char *why) {
    p->result = bti_fail(p->error, BT_ERROR_FORMAT, "the NBT data %s", why);
    return NULL;
}

static const uint8_t *skip(parser *p, const uint8_t *at, uint64_t size) {
    return size <= (uint64_t)(p->end - at) ? at + size : malformed(p, "ends early");
}

static inline const uint8_t *skip_string(parser *p, const uint8_t *at) {
    return skip(p, at, 2) ? skip(p, at + 2, (unsigned)at[0] << 8 | at[1]) : NULL;
}

static bool within_limit(parser *p, uint64_t more_tags) {
    if (p->nbt->count + more_tags <= BT_MAX_NBT_TAGS)
        return true;
    p->result = bti_fail(p->error, BT_ERROR_LIMIT, "the NBT data is past the limit of %d tags", BT_MAX_NBT_TAGS);
    return false;
}

__attribute__((cold)) static bool make_room(parser *p) {
    if (!within_limit(p, 1))
        return false;
    if (!BT_RESERVE(*p->nbt, p->nbt->count + 1)) {
        p->result = bti_out_of_memory(p->error);
        return false;
    }
    p->nbt->capacity = BT_MIN(p->nbt->capacity, BT_MAX_NBT_TAGS); // So that the limit is met here.
    return true;
}

static const uint8_t *parse_container(parser *p, const uint8_t *at, uint8_t type, int depth);

__attribute__((always_inline)) static inline const uint8_t *parse_tag(parser *p, const uint8_t *at, uint8_t type,
                                                                      uint16_t name_length, int depth) {
    if (p->nbt->count == p->nbt->capacity && !make_room(p))
        return NULL;
    p->nbt->items[p->nbt->count++] = (bti_tag){at, 1, name_length, type};
    if (type == BT_NBT_STRING)
        return skip_string(p, at);
    if (type == BT_NBT_COMPOUND || type == BT_NBT_LIST)
        return parse_container(p, at, type, depth + 1);
    if (type <= BT_NBT_DOUBLE)
        return skip(p, at, unit_size[type]);
    if (type > BT_NBT_LONGS)
        return malformed(p, "has a tag of an unknown type");
    return skip(p, at, 4) ? skip(p, at + 4, (uint64_t)bti_big32(at) * unit_size[type]) : NULL;
}

// A compound or a list that is being passed over.
typedef struct open_tag {
    uint32_t left; // Of a list's elements.
    uint8_t type;  // Of those; BT_NBT_END in a compound.
} open_tag;

typedef BT_ARRAY(open_tag) open_tags;

// Passes over a value, or over the start of one that holds tags.
static const uint8_t *pass_value(parser *p, const uint8_t *at, uint8_t type, open_tags *open) {
    open_tag opened = {0};
    if (type == BT_NBT_LIST) {
        if (!skip(p, at, 5))
            return NULL;
        opened = (open_tag){bti_big32(at + 1), at[0]};
        at += 5;
        if (opened.type <= BT_NBT_DOUBLE)
            return skip(p, at, (uint64_t)opened.left * unit_size[opened.type]);
    } else if (type != BT_NBT_COMPOUND) {
        at = parse_tag(p, at, type, 0, 0);
        p->nbt->count -= at != NULL;
        return at;
    }
    if (BT_PUSH(*open, opened))
        return at;
    p->result = bti_out_of_memory(p->error);
    return NULL;
}

static bool holds_entities(const bti_tag *list) {
    static const char *const names[] = {"Entities", "entities", "TileEntities", "BlockEntities", "block_entities"};
    for (size_t i = 0; i < BT_COUNT(names); i++)
        if (bti_text_is(bti_tag_name(list), names[i]))
            return true;
    return false;
}

// Replaces the tags from `index` on, which are of an entity that is past a limit, and finds its end without recursion.
__attribute__((cold)) static const uint8_t *pass_entity(parser *p, const uint8_t *at, size_t index) {
    p->result = BT_OK;
    p->nbt->count = index + 1;
    p->nbt->items[index] = (bti_tag){at, 1, 0, BT_NBT_END};
    open_tags open = {0};
    at = pass_value(p, at, BT_NBT_COMPOUND, &open);
    while (at && open.count) {
        open_tag *top = &open.items[open.count - 1];
        uint8_t type = top->left ? top->type : BT_NBT_END;
        top->left -= top->left > 0;
        if (top->type == BT_NBT_END) {
            if (!skip(p, at, 1))
                break;
            type = *at++;
            at = type == BT_NBT_END ? at : skip_string(p, at);
        }
        if (type == BT_NBT_END)
            open.count--;
        else if (at)
            at = pass_value(p, at, type, &open);
    }
    free(open.items);
    return p->result == BT_OK ? at : NULL;
}

static const uint8_t *parse_list(parser *p, const uint8_t *at, int depth) {
    if (!skip(p, at, 5))
        return NULL;
    uint8_t type = at[0];
    uint32_t count = bti_big32(at + 1);
    at += 5;
    if (type == BT_NBT_END && count)
        return malformed(p, "has a list without a type");
    if (type <= BT_NBT_DOUBLE)
        return skip(p, at, (uint64_t)count * unit_size[type]);
    if (!skip(p, at, count) || !within_limit(p, count)) // Each element is a byte or more.
        return NULL;
    for (size_t list = p->nbt->count - 1; count && at; count--) {
        const uint8_t *start = at;
        size_t index = p->nbt->count;
        at = parse_tag(p, at, type, 0, depth);
        if (!at && p->result == BT_ERROR_LIMIT && type == BT_NBT_COMPOUND && depth <= MAX_ENTITY_LIST_DEPTH &&
            index + 1 < BT_MAX_NBT_TAGS && holds_entities(&p->nbt->items[list]))
            at = pass_entity(p, start, index);
    }
    return at;
}

static const uint8_t *parse_compound(parser *p, const uint8_t *at, int depth) {
    while (at && skip(p, at, 1)) {
        if (*at == BT_NBT_END)
            return at + 1;
        const uint8_t *payload = skip_string(p, at + 1);
        at = payload ? parse_tag(p, payload, *at, (uint16_t)(payload - at - 3), depth) : NULL;
    }
    return NULL;
}

static const uint8_t *parse_container(parser *p, const uint8_t *at, uint8_t type, int depth) {
    if (depth > BT_MAX_NBT_DEPTH) {
        p->result = bti_fail(p->error, BT_ERROR_LIMIT, "the NBT data is nested past the limit of %d", BT_MAX_NBT_DEPTH);
        return NULL;
    }
    size_t index = p->nbt->count - 1;
    at = type == BT_NBT_LIST ? parse_list(p, at, depth) : parse_compound(p, at, depth);
    p->nbt->items[index].span = (uint32_t)(p->nbt->count - index);
    return at;
}

bt_result bti_nbt_parse(bti_nbt *nbt, const uint8_t *bytes, size_t size, bt_error *error) {
    nbt->count = 0;
    if (size == 0 || bytes[0] != BT_NBT_COMPOUND)
        return bti_fail(error, BT_ERROR_FORMAT, "the data is not NBT");
    parser p = {.nbt = nbt, .end = bytes + size, .error = error};
    const uint8_t *payload = skip_string(&p, bytes + 1);
    if (payload)
        parse_tag(&p, payload, BT_NBT_COMPOUND, 0, 0);
    return p.result;
}

int32_t bti_tag_int(const bti_tag *tag, int32_t fallback) {
    if (bti_tag_is(tag, BT_NBT_BYTE))
        return (int8_t)tag->payload[0];
    if (bti_tag_is(tag, BT_NBT_SHORT))
        return (int16_t)(tag->payload[0] << 8 | tag->payload[1]);
    return bti_tag_is(tag, BT_NBT_INT) ? (int32_t)bti_big32(tag->payload) : fallback;
}

uint32_t bti_tag_count(const bti_tag *tag) {
    if (bti_tag_is(tag, BT_NBT_LIST))
        return bti_big32(tag->payload + 1);
    bool array = bti_tag_is(tag, BT_NBT_BYTES) || bti_tag_is(tag, BT_NBT_INTS) || bti_tag_is(tag, BT_NBT_LONGS);
    return array ? bti_big32(tag->payload) : 0;
}

const uint8_t *bti_tag_array(const bti_tag *tag, bti_nbt_type type) {
    return bti_tag_is(tag, type) ? tag->payload + 4 : NULL;
}

bool bti_tag_position(const bti_tag *tag, int32_t out[3]) {
    static const char *const axes[] = {"x", "y", "z"};
    bool listed = bti_tag_is(tag, BT_NBT_LIST) && tag->payload[0] == BT_NBT_INT;
    const uint8_t *ints = listed ? tag->payload + 5 : bti_tag_array(tag, BT_NBT_INTS);
    if (ints && bti_tag_count(tag) != 3)
        return false;
    for (int axis = 0; axis < 3; axis++) {
        const bti_tag *named = bti_tag_get(tag, axes[axis]);
        if (!ints && !bti_tag_is(named, BT_NBT_INT))
            return false;
        out[axis] = (int32_t)bti_big32(ints ? ints + 4 * axis : named->payload);
    }
    return true;
}
