// JSON as NBT, so that one reader serves text components and entities in either form.
#include "assets/entities/fields.h"

#include "base/fail.h"
#include "base/json_text.h"

#include <stdlib.h>

typedef struct writer {
    bti_json_tags *out;
    bool out_of_memory, too_large;
} writer;

static void put_number(writer *w, uint64_t value, int size) {
    while (size--)
        w->out_of_memory |= !BT_PUSH(w->out->bytes, (uint8_t)(value >> 8 * size));
}

static void put_string(writer *w, const char *chars, size_t length) {
    w->too_large |= length > UINT16_MAX;
    put_number(w, length, 2);
    for (size_t i = 0; i < length; i++)
        put_number(w, (uint8_t)chars[i], 1);
}

static bti_nbt_type type_of(const json_t *value) {
    return json_is_object(value)                             ? BT_NBT_COMPOUND
           : json_is_array(value)                            ? BT_NBT_LIST
           : json_is_number(value) || json_is_boolean(value) ? BT_NBT_DOUBLE
                                                             : BT_NBT_STRING;
}

static void put_value(writer *w, json_t *value, int depth);

static void put_member(writer *w, const char *name, json_t *value, int depth) {
    put_number(w, type_of(value), 1);
    put_string(w, name, strlen(name));
    put_value(w, value, depth + 1);
}

static void put_list(writer *w, json_t *list, int depth) {
    bti_nbt_type type = type_of(json_array_get(list, 0));
    for (size_t i = 1; i < json_array_size(list); i++)
        type = type_of(json_array_get(list, i)) == type ? type : BT_NBT_COMPOUND;
    put_number(w, type, 1);
    put_number(w, json_array_size(list), 4);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *element = json_array_get(list, i);
        if (type_of(element) == type) {
            put_value(w, element, depth + 1);
        } else {
            put_member(w, "", element, depth);
            put_number(w, BT_NBT_END, 1);
        }
    }
}

static void put_value(writer *w, json_t *value, int depth) {
    if (depth > BT_MAX_NBT_DEPTH) {
        w->too_large = true;
    } else if (json_is_object(value)) {
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
            put_member(w, json_object_iter_key(at), json_object_iter_value(at), depth);
        put_number(w, BT_NBT_END, 1);
    } else if (json_is_array(value)) {
        put_list(w, value, depth);
    } else if (type_of(value) == BT_NBT_DOUBLE) {
        union {
            double value;
            uint64_t bits;
        } number = {json_is_true(value) ? 1 : json_number_value(value)};
        put_number(w, number.bits, 8);
    } else {
        put_string(w, json_string_value(value), json_string_length(value));
    }
}

bt_result bti_json_tags_parse(bti_text json, bti_json_tags *out, bt_error *error) {
    char *utf8 = malloc(3 * json.length + 1);
    if (!utf8)
        return bti_out_of_memory(error);
    size_t length = 0;
    while (json.length)
        length += bti_write_character(bti_next_character(&json), utf8 + length);
    utf8[length] = 0;
    json_t *value = NULL;
    bt_result result =
        bti_json_parse(utf8, length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &(size_t){0}, &value, error);
    free(utf8);
    BT_TRY(result);
    writer w = {out};
    put_number(&w, BT_NBT_COMPOUND, 1);
    put_string(&w, "", 0);
    put_member(&w, "", value, 0);
    put_number(&w, BT_NBT_END, 1);
    json_decref(value);
    if (w.out_of_memory)
        return bti_out_of_memory(error);
    if (w.too_large)
        return bti_fail(error, BT_ERROR_LIMIT, "past the limits of NBT");
    BT_TRY(bti_nbt_parse(&out->tags, out->bytes.items, out->bytes.count, error));
    out->value = out->tags.items + 1;
    return BT_OK;
}

void bti_json_tags_free(bti_json_tags *tags) {
    free(tags->bytes.items);
    free(tags->tags.items);
    *tags = (bti_json_tags){0};
}
