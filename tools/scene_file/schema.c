// Knows the keywords that our schema uses: `oneOf` chooses by the key "type", and `anyOf` by the JSON type.
#include "scene_file/schema.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/names.h"
#include "scene_file/values.h"

extern const unsigned char scene_schema_text[];

enum {
    MAX_UNKNOWN_KEYS = 32, // That are named.
    MAX_QUOTED = 80,       // Bytes of a string.
    MAX_COMPARED = 80,     // Bytes of a key, in finding the nearest.
};

typedef struct phrase {
    char text[400];
} phrase;

typedef struct schema_checker {
    json_t *definitions;
    const char *source;
    const bt_listener *listener;
    phrase where; // Such as "objects[2].radius".
    size_t unknown_keys;
    bt_error *error;
} schema_checker;

BT_PRINTF(2, 3) static void append(phrase *to, const char *format, ...) {
    size_t length = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->text + length, sizeof to->text - length, format, arguments);
    va_end(arguments);
}

static json_t *resolve(const schema_checker *self, json_t *rule) {
    const char *reference = get_text(rule, "$ref");
    return reference ? json_object_get(self->definitions, reference + strlen("#/$defs/")) : rule;
}

static const char *kind_name(json_t *kind) {
    return get_text(json_object_get(json_object_get(kind, "properties"), "type"), "const");
}

static void describe_choices(json_t *choices, phrase *out) {
    for (size_t i = 0, count = json_array_size(choices); i < count; i++) {
        json_t *choice = json_array_get(choices, i);
        append(out, "%s\"%s\"", !i ? "" : (i + 1 < count ? ", " : " or "),
               json_is_string(choice) ? json_string_value(choice) : kind_name(choice));
    }
}

static void describe(const schema_checker *self, json_t *rule, phrase *out) {
    rule = resolve(self, rule);
    json_t *options = json_object_get(rule, "anyOf");
    for (size_t i = 0; i < json_array_size(options); i++) {
        append(out, "%s", i ? ", or " : "");
        describe(self, json_array_get(options, i), out);
    }
    if (json_object_get(rule, "enum")) {
        describe_choices(json_object_get(rule, "enum"), out);
    } else if (text_is(rule, "format", "color")) {
        append(out, "a colour such as \"#ff8800\"");
    } else if (text_is(rule, "type", "string")) {
        append(out, "a string of %.0f to %.0f bytes", get_number(rule, "minLength", 0),
               get_number(rule, "maxLength", 0));
    } else if (json_object_get(rule, "minimum")) {
        append(out, "a %snumber from %.11g to %.11g", text_is(rule, "type", "integer") ? "whole " : "",
               get_number(rule, "minimum", 0), get_number(rule, "maximum", 0));
    } else if (text_is(rule, "type", "array")) {
        double least = get_number(rule, "minItems", 0), most = get_number(rule, "maxItems", 0);
        append(out, "a list of %.0f", least);
        if (most > least)
            append(out, " to %.0f", most);
        append(out, " items, each ");
        describe(self, json_object_get(rule, "items"), out);
    } else if (text_is(rule, "type", "boolean")) {
        append(out, "true or false");
    } else if (json_object_get(rule, "maxProperties")) {
        append(out, "an object of at most %.0f keys", get_number(rule, "maxProperties", 0));
    } else if (!options) {
        append(out, "an object");
    }
}

static bt_result refuse(const schema_checker *self, const phrase *expected, json_t *value) {
    phrase found = {"but it is missing"};
    if (json_is_array(value))
        snprintf(found.text, sizeof found.text, "not a list of %zu", json_array_size(value));
    else if (json_string_length(value) > MAX_QUOTED)
        snprintf(found.text, sizeof found.text, "not the %zu bytes that start \"%.*s\"", json_string_length(value),
                 MAX_QUOTED, json_string_value(value));
    else if (json_is_string(value))
        snprintf(found.text, sizeof found.text, "not \"%s\"", json_string_value(value));
    else if (json_is_number(value))
        snprintf(found.text, sizeof found.text, "not %s", number_as_typed(json_number_value(value)).text);
    else if (json_is_boolean(value))
        snprintf(found.text, sizeof found.text, "not %s", json_is_true(value) ? "true" : "false");
    else if (json_is_object(value))
        snprintf(found.text, sizeof found.text, "not an object of %zu key%s", json_object_size(value),
                 json_object_size(value) == 1 ? "" : "s");
    else if (value)
        snprintf(found.text, sizeof found.text, "not null");
    return bti_fail(self->error, BT_ERROR_FORMAT, "%s: %s%sexpected %s, %s", self->source, self->where.text,
                    *self->where.text ? ": " : "", expected->text, found.text);
}

static bool has_type(json_t *rule, json_t *value) {
    if (json_is_number(value))
        return json_object_get(rule, "minimum");
    const char *type = json_is_object(value)    ? "object"
                       : json_is_array(value)   ? "array"
                       : json_is_string(value)  ? "string"
                       : json_is_boolean(value) ? "boolean"
                                                : "null";
    return text_is(rule, "type", type);
}

static bool string_fits(json_t *rule, json_t *value) {
    const char *text = json_string_value(value);
    json_t *choices = json_object_get(rule, "enum");
    for (size_t i = 0; i < json_array_size(choices); i++)
        if (json_equal(json_array_get(choices, i), value))
            return true;
    if (text_is(rule, "format", "color"))
        return strlen(text) == 7 && text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6;
    double length = (double)strlen(text);
    return !choices && length >= get_number(rule, "minLength", 0) && length <= get_number(rule, "maxLength", 0);
}

// Of the value itself, not of what it holds.
static bool fits(json_t *rule, json_t *value) {
    if (!has_type(rule, value))
        return false;
    if (json_is_string(value))
        return string_fits(rule, value);
    double number = json_number_value(value), items = (double)json_array_size(value);
    if (json_is_number(value))
        return number >= get_number(rule, "minimum", 0) && number <= get_number(rule, "maximum", 0) &&
               (number == floor(number) || !text_is(rule, "type", "integer"));
    if (json_is_array(value))
        return items >= get_number(rule, "minItems", 0) && items <= get_number(rule, "maxItems", 0);
    return (double)json_object_size(value) <= get_number(rule, "maxProperties", INFINITY);
}

const char *nearest_key(json_t *object, const char *typed) {
    const char *best = NULL;
    size_t least = SIZE_MAX;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        size_t distance = bti_edit_distance(typed, strnlen(typed, MAX_COMPARED), key);
        if (distance < least) {
            least = distance;
            best = key;
        }
    }
    return best;
}

static void enter(schema_checker *self, const char *key) {
    append(&self->where, "%s%s", *self->where.text ? "." : "", key);
}

static bt_result check(schema_checker *self, json_t *rule, json_t *value);

static bt_result check_key(schema_checker *self, json_t *rule, json_t *object, const char *key) {
    size_t length = strlen(self->where.text);
    enter(self, key);
    BT_TRY(check(self, rule, json_object_get(object, key)));
    self->where.text[length] = 0;
    return BT_OK;
}

static bt_result unknown_key(schema_checker *self, json_t *const known[2], const char *key) {
    if (++self->unknown_keys > MAX_UNKNOWN_KEYS)
        return BT_OK;
    const char *best = nearest_key(known[0], key), *other = nearest_key(known[1], key);
    size_t length = strnlen(key, MAX_COMPARED);
    if (!best || (other && bti_edit_distance(key, length, other) < bti_edit_distance(key, length, best)))
        best = other;
    bt_error problem;
    bti_error_set(&problem, BT_ERROR_FORMAT, "%s: %s%sunknown key \"%.80s\"; did you mean \"%s\"?", self->source,
                  self->where.text, *self->where.text ? ": " : "", key, best ? best : "");
    if (!self->listener)
        return bti_fail(self->error, BT_ERROR_FORMAT, "%s", problem.message);
    bti_warn(self->listener, "%s", problem.message);
    return BT_OK;
}

static bt_result choose_kind(schema_checker *self, json_t *kinds, json_t *value, json_t **out) {
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        *out = json_array_get(kinds, i);
        if (text_is(value, "type", kind_name(*out)))
            return BT_OK;
    }
    phrase expected = {""};
    describe_choices(kinds, &expected);
    enter(self, "type");
    return refuse(self, &expected, json_object_get(value, "type"));
}

static bt_result check_object(schema_checker *self, json_t *rule, json_t *value) {
    json_t *kinds = json_object_get(rule, "oneOf"), *kind = NULL;
    if (kinds)
        BT_TRY(choose_kind(self, kinds, value, &kind));
    json_t *const known[] = {json_object_get(rule, "properties"), json_object_get(kind, "properties")};
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        const char *key = json_object_iter_key(at);
        if (kind && !strcmp(key, "type"))
            continue;
        json_t *inner = json_object_get(known[json_object_get(known[1], key) != NULL], key);
        inner = inner ? inner : json_object_get(rule, "additionalProperties");
        if (json_is_true(inner))
            continue;
        BT_TRY(json_is_object(inner) ? check_key(self, inner, value, key) : unknown_key(self, known, key));
    }
    json_t *required = json_object_get(kind ? kind : rule, "required");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *key = json_string_value(json_array_get(required, i));
        if (!json_object_get(value, key))
            return check_key(self, json_object_get(known[kind != NULL], key), value, key);
    }
    return BT_OK;
}

static bt_result check(schema_checker *self, json_t *rule, json_t *value) {
    json_t *chosen = resolve(self, rule), *options = json_object_get(chosen, "anyOf");
    for (size_t i = 0; i < json_array_size(options); i++)
        if (has_type(resolve(self, json_array_get(options, i)), value))
            chosen = resolve(self, json_array_get(options, i));
    if (!fits(chosen, value)) {
        phrase expected = {""};
        describe(self, rule, &expected);
        return refuse(self, &expected, value);
    }
    size_t length = strlen(self->where.text);
    for (size_t i = 0; i < json_array_size(value); i++) {
        append(&self->where, "[%zu]", i);
        BT_TRY(check(self, json_object_get(chosen, "items"), json_array_get(value, i)));
        self->where.text[length] = 0;
    }
    return json_is_object(value) ? check_object(self, chosen, value) : BT_OK;
}

bt_result schema_check(json_t *value, const char *definition, const char *source, const bt_listener *listener,
                       bt_error *error) {
    json_t *schema = json_loads((const char *)scene_schema_text, 0, NULL);
    if (!schema)
        return bti_out_of_memory(error);
    schema_checker self = {json_object_get(schema, "$defs"), source, listener, .error = error};
    bt_result result = check(&self, definition ? json_object_get(self.definitions, definition) : schema, value);
    json_decref(schema);
    if (self.unknown_keys > MAX_UNKNOWN_KEYS)
        bti_warn(listener, "%s: %zu more unknown keys", source, self.unknown_keys - MAX_UNKNOWN_KEYS);
    return result;
}
