// The values of NBT tags, for hosts too.
#include <inttypes.h>
#include <stdio.h>

#include "formats/nbt.h"

static double number_at(const uint8_t *at, uint8_t type, double fallback) {
    union {
        uint32_t bits;
        float value;
    } single;
    union {
        uint64_t bits;
        double value;
    } wide;
    switch (type) {
    case BT_NBT_BYTE:
        return (int8_t)at[0];
    case BT_NBT_SHORT:
        return (int16_t)(at[0] << 8 | at[1]);
    case BT_NBT_INT:
        return (int32_t)bti_big32(at);
    case BT_NBT_LONG:
        return (double)(int64_t)bti_big64(at);
    case BT_NBT_FLOAT:
        single.bits = bti_big32(at);
        return single.value;
    case BT_NBT_DOUBLE:
        wide.bits = bti_big64(at);
        return wide.value;
    default:
        return fallback;
    }
}

const bt_tag *bt_tag_get(const bt_tag *compound, const char *name) {
    return name ? bti_tag_get(compound, name) : NULL;
}

const bt_tag *bt_tag_next(const bt_tag *parent, const bt_tag *previous) {
    return bti_tag_next(parent, previous);
}

const char *bt_tag_name(const bt_tag *tag, size_t *length) {
    bti_text name = tag ? bti_tag_name(tag) : (bti_text){0};
    *length = name.length;
    return name.chars;
}

const char *bt_tag_string(const bt_tag *tag, size_t *length) {
    bti_text text = bti_tag_text(tag);
    *length = text.length;
    return text.chars;
}

double bt_tag_number(const bt_tag *tag, double fallback) {
    return tag ? number_at(tag->payload, tag->type, fallback) : fallback;
}

uint32_t bt_tag_length(const bt_tag *tag) {
    return bti_tag_count(tag);
}

double bt_tag_element(const bt_tag *tag, uint32_t index, double fallback) {
    static const uint8_t sizes[] = {0, 1, 2, 4, 8, 4, 8};
    if (index >= bti_tag_count(tag))
        return fallback;
    bool list = tag->type == BT_NBT_LIST;
    uint8_t type = list                        ? tag->payload[0]
                   : tag->type == BT_NBT_BYTES ? BT_NBT_BYTE
                   : tag->type == BT_NBT_INTS  ? BT_NBT_INT
                                               : BT_NBT_LONG;
    return type < sizeof sizes ? number_at(tag->payload + 4 + list + (size_t)index * sizes[type], type, fallback)
                               : fallback;
}

bool bti_tag_uuid(const bti_tag *owner, const char *name, char out[BT_UUID_SIZE]) {
    const bti_tag *whole = bti_tag_get(owner, name), *most = bti_tag_get(owner, "UUIDMost"),
                  *least = bti_tag_get(owner, "UUIDLeast");
    bti_text text = bti_tag_text(whole);
    const uint8_t *ints = bti_tag_count(whole) == 4 ? bti_tag_array(whole, BT_NBT_INTS) : NULL;
    *out = 0;
    if (text.length == BT_UUID_SIZE - 1) {
        snprintf(out, BT_UUID_SIZE, "%.*s", BT_UUID_SIZE - 1, text.chars);
    } else if (ints || (bti_tag_is(most, BT_NBT_LONG) && bti_tag_is(least, BT_NBT_LONG))) {
        uint64_t high = bti_big64(ints ? ints : most->payload), low = bti_big64(ints ? ints + 8 : least->payload);
        snprintf(out, BT_UUID_SIZE, "%08x-%04x-%04x-%04x-%012" PRIx64, (uint32_t)(high >> 32), (uint16_t)(high >> 16),
                 (uint16_t)high, (uint16_t)(low >> 48), low << 16 >> 16);
    }
    return *out;
}
