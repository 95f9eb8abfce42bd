// Reads NBT without copying it: one pass checks every length and lists the tags in file order.
#pragma once

#include <string.h>

#include <bricktrace/source.h>

#include "base/array.h"

typedef enum bti_nbt_type {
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
} bti_nbt_type;

// The tags inside a compound or a list follow it directly. A list of numbers has none: it is read like an array.
// An entity that is past a limit is listed as one tag of the type BT_NBT_END, so that it costs nothing else.
typedef struct bt_tag {
    const uint8_t *payload; // The name ends where this starts.
    uint32_t span;          // This tag and all inside it.
    uint16_t name_length;
    uint8_t type;
} bti_tag;

// Zero is empty, and it can be parsed into again and again. `items[0]` is the root compound.
typedef BT_ARRAY(bti_tag) bti_nbt;

// Characters with no terminator. `chars` is NULL when there is no such text.
typedef struct bti_text {
    const char *chars;
    size_t length;
} bti_text;

// The tags point into `bytes`.
bt_result bti_nbt_parse(bti_nbt *nbt, const uint8_t *bytes, size_t size, bt_error *error);

static inline uint32_t bti_big32(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static inline uint64_t bti_big64(const uint8_t *at) {
    return (uint64_t)bti_big32(at) << 32 | bti_big32(at + 4);
}

static inline bool bti_text_is(bti_text text, const char *word) {
    return text.chars && text.length == strlen(word) && memcmp(text.chars, word, text.length) == 0;
}

static inline bti_text bti_tag_name(const bti_tag *tag) {
    return (bti_text){(const char *)tag->payload - tag->name_length, tag->name_length};
}

// Everything below takes NULL or a tag of the wrong type as "not there", so that lookups can be chained.

static inline bool bti_tag_is(const bti_tag *tag, bti_nbt_type type) {
    return tag && tag->type == type;
}

// The first tag inside `parent` when `previous` is NULL, else the next one.
static inline const bti_tag *bti_tag_next(const bti_tag *parent, const bti_tag *previous) {
    if (!parent)
        return NULL;
    const bti_tag *next = previous ? previous + previous->span : parent + 1;
    return next < parent + parent->span ? next : NULL;
}

#define BT_EACH_TAG(child, parent)                                                                                     \
    for (const bti_tag *(child) = bti_tag_next(parent, NULL); (child); (child) = bti_tag_next(parent, child))

static inline const bti_tag *bti_tag_get(const bti_tag *compound, const char *name) {
    if (!bti_tag_is(compound, BT_NBT_COMPOUND))
        return NULL;
    BT_EACH_TAG (child, compound)
        if (bti_text_is(bti_tag_name(child), name))
            return child;
    return NULL;
}

static inline bti_text bti_tag_text(const bti_tag *tag) {
    if (!bti_tag_is(tag, BT_NBT_STRING))
        return (bti_text){0};
    return (bti_text){(const char *)tag->payload + 2, (size_t)tag->payload[0] << 8 | tag->payload[1]};
}

// The value of a byte, a short or an int.
int32_t bti_tag_int(const bti_tag *tag, int32_t fallback);
// The length of a list or an array.
uint32_t bti_tag_count(const bti_tag *tag);
// The big-endian elements of an array of that type, or NULL.
const uint8_t *bti_tag_array(const bti_tag *tag, bti_nbt_type type);
// A position stored as an array or a list of three ints, or as a compound of x, y and z.
bool bti_tag_position(const bti_tag *tag, int32_t out[3]);

enum {
    BT_UUID_SIZE = 37
};

// With dashes, from the text or the four ints under `name`, or from the two longs of before 1.16. Else empty.
bool bti_tag_uuid(const bti_tag *owner, const char *name, char out[BT_UUID_SIZE]);
