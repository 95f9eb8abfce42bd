// Reads NBT without copying it: one pass checks every length and lists the tags in file order.
#pragma once

#include <string.h>

#include <bricktrace/source.h>

#include "base/array.h"

typedef enum bt_nbt_type {
    BT_NBT_END,
    BT_NBT_BYTE,
    BT_NBT_SHORT,
    BT_NBT_INT,
    BT_NBT_LONG,
    BT_NBT_FLOAT,
    BT_NBT_DOUBLE,
    BT_NBT_BYTES,
    BT_NBT_STRING,
    BT_NBT_LIST,
    BT_NBT_COMPOUND,
    BT_NBT_INTS,
    BT_NBT_LONGS,
} bt_nbt_type;

// The tags inside a compound or a list follow it directly. A list of numbers has none: it is read like an array.
typedef struct bt_tag {
    const uint8_t *payload; // The name ends where this starts.
    uint32_t span;          // This tag and all inside it.
    uint16_t name_length;
    uint8_t type;
} bt_tag;

// Zero is empty, and it can be parsed into again and again. `items[0]` is the root compound.
typedef BT_ARRAY(bt_tag) bt_nbt;

// Characters with no terminator. `chars` is NULL when there is no such text.
typedef struct bt_text {
    const char *chars;
    size_t length;
} bt_text;

// The tags point into `bytes`.
bt_result bt_nbt_parse(bt_nbt *nbt, const uint8_t *bytes, size_t size, bt_error *error);

static inline uint32_t bt_big32(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static inline uint64_t bt_big64(const uint8_t *at) {
    return (uint64_t)bt_big32(at) << 32 | bt_big32(at + 4);
}

static inline bool bt_text_is(bt_text text, const char *word) {
    return text.chars && text.length == strlen(word) && memcmp(text.chars, word, text.length) == 0;
}

static inline bt_text bt_tag_name(const bt_tag *tag) {
    return (bt_text){(const char *)tag->payload - tag->name_length, tag->name_length};
}

// Everything below takes NULL or a tag of the wrong type as "not there", so that lookups can be chained.

static inline bool bt_tag_is(const bt_tag *tag, bt_nbt_type type) {
    return tag && tag->type == type;
}

// The first tag inside `parent` when `previous` is NULL, else the next one.
static inline const bt_tag *bt_tag_next(const bt_tag *parent, const bt_tag *previous) {
    if (!parent)
        return NULL;
    const bt_tag *next = previous ? previous + previous->span : parent + 1;
    return next < parent + parent->span ? next : NULL;
}

#define BT_EACH_TAG(child, parent)                                                                                     \
    for (const bt_tag *(child) = bt_tag_next(parent, NULL); (child); (child) = bt_tag_next(parent, child))

static inline const bt_tag *bt_tag_get(const bt_tag *compound, const char *name) {
    if (!bt_tag_is(compound, BT_NBT_COMPOUND))
        return NULL;
    BT_EACH_TAG (child, compound)
        if (bt_text_is(bt_tag_name(child), name))
            return child;
    return NULL;
}

static inline bt_text bt_tag_text(const bt_tag *tag) {
    if (!bt_tag_is(tag, BT_NBT_STRING))
        return (bt_text){0};
    return (bt_text){(const char *)tag->payload + 2, (size_t)tag->payload[0] << 8 | tag->payload[1]};
}

// The value of a byte, a short or an int.
int32_t bt_tag_int(const bt_tag *tag, int32_t fallback);
// The length of a list or an array.
uint32_t bt_tag_count(const bt_tag *tag);
// The big-endian elements of an array of that type, or NULL.
const uint8_t *bt_tag_array(const bt_tag *tag, bt_nbt_type type);
// A position stored as an array or a list of three ints, or as a compound of x, y and z.
bool bt_tag_position(const bt_tag *tag, int32_t out[3]);
