// NBT from JSON.
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "formats/saves.h"

static int type_of(const json_t *value) {
    return json_is_object(value)   ? NBT_COMPOUND
           : json_is_array(value)  ? NBT_LIST
           : json_is_string(value) ? NBT_STRING
           : json_is_real(value)   ? NBT_DOUBLE
                                   : NBT_INT;
}

static void write_value(test_bytes *out, const char *name, json_t *value);

static void write_members(test_bytes *out, json_t *object) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        write_value(out, json_object_iter_key(at), json_object_iter_value(at));
}

static void write_list(test_bytes *out, const char *name, json_t *list) {
    const uint32_t count = (uint32_t)json_array_size(list);
    if (name && *name == '#') {
        int32_t ints[16];
        require(count <= BT_COUNT(ints));
        for (uint32_t i = 0; i < count; i++)
            ints[i] = (int32_t)json_integer_value(json_array_get(list, i));
        nbt_ints(out, name + 1, ints, count);
        return;
    }
    int type = type_of(json_array_get(list, 0));
    for (uint32_t i = 0; i < count; i++) {
        int other = type_of(json_array_get(list, i));
        type = other == type ? type : other <= NBT_DOUBLE && type <= NBT_DOUBLE ? NBT_DOUBLE : NBT_COMPOUND;
    }
    nbt_list(out, name, type, count);
    for (uint32_t i = 0; i < count; i++) {
        json_t *element = json_array_get(list, i);
        json_t *fitted = type_of(element) == type ? json_incref(element)
                         : type == NBT_DOUBLE     ? json_real(json_number_value(element))
                                                  : json_pack("{sO}", "", element);
        write_value(out, NULL, fitted);
        json_decref(fitted);
    }
}

static void write_value(test_bytes *out, const char *name, json_t *value) {
    union {
        double value;
        int64_t bits;
    } real = {json_number_value(value)};
    if (json_is_object(value)) {
        nbt_begin(out, name);
        write_members(out, value);
        nbt_end(out);
    } else if (json_is_array(value)) {
        write_list(out, name, value);
    } else if (json_is_string(value)) {
        nbt_string(out, name, json_string_value(value));
    } else {
        nbt_number(out, name, type_of(value), json_is_real(value) ? real.bits : json_integer_value(value));
    }
}

void nbt_members(test_bytes *out, const char *members) {
    test_bytes text = {0};
    test_append(&text, "{", 1);
    for (const char *at = members; *at; at++)
        test_append(&text, *at == '\'' ? "\"" : *at == '`' ? "\\\"" : at, *at == '`' ? 2 : 1);
    test_append(&text, "}", 1);
    json_error_t why;
    json_t *object = json_loadb((const char *)text.items, text.count, 0, &why);
    if (!object)
        test_abort(members, why.text, __FILE__, __LINE__);
    write_members(out, object);
    json_decref(object);
    free(text.items);
}

test_bytes test_nbt(const char *members) {
    test_bytes out = {0};
    nbt_begin(&out, "");
    nbt_members(&out, members);
    nbt_end(&out);
    return out;
}
