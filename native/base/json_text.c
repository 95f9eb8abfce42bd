#include "base/json_text.h"

#include "base/array.h"
#include "base/fail.h"

#include <string.h>
#include <strings.h>

// What Jansson allocates for each object, list, key and further value, on a 64-bit system.
static uint64_t estimate_memory(const char *bytes, size_t size) {
    static const uint8_t costs[256] = {['{'] = 224, ['['] = 160, [':'] = 80, [','] = 48};
    uint64_t total = size;
    for (size_t i = 0; i < size; i++)
        total += costs[(uint8_t)bytes[i]];
    return total;
}

// Jansson says what it expected. This says what the writer did, for the usual slips; else NULL.
static const char *usual_cause(const char *bytes, size_t size, const json_error_t *why) {
    if (!size)
        return "the file is empty";
    if (memchr(bytes, 0, BT_MIN(size, 4)) || json_error_code(why) == json_error_invalid_utf8)
        return "it is in another encoding, such as UTF-16 or ANSI; save it as UTF-8";
    if (strstr(why->text, "invalid escape"))
        return "write a backslash as \\\\, or use / in a path";
    if (strstr(why->text, "near '/'") || strstr(why->text, "near '#'"))
        return "JSON has no comments";
    if (strstr(why->text, "near '''") || strstr(why->text, "near '“'") || strstr(why->text, "near '”'"))
        return "JSON has only straight double quotes";
    if (json_error_code(why) == json_error_null_character)
        return "a text holds the character \\u0000";
    size_t end = BT_MIN((size_t)why->position, size);
    if (!end || (bytes[end - 1] != '}' && bytes[end - 1] != ']'))
        return NULL;
    for (end--; end && strchr(" \t\r\n", bytes[end - 1]);)
        end--;
    return end && bytes[end - 1] == ',' ? "remove the comma after the last item" : NULL;
}

bt_result bti_json_parse(const char *bytes, size_t size, size_t flags, size_t *memory, json_t **out, bt_error *error) {
    if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) {
        bytes += 3;
        size -= 3;
    }
    *out = NULL;
    uint64_t total = *memory + estimate_memory(bytes, size);
    if (total > BT_MAX_JSON_MEMORY)
        return bti_fail(error, BT_ERROR_LIMIT, "%s values are past the limit of %d MiB in memory",
                        *memory ? "with those read before, its" : "its", BT_MAX_JSON_MEMORY >> 20);
    json_error_t why = {0};
    *out = json_loadb(bytes, size, flags, &why);
    if (*out) {
        *memory = (size_t)total;
        return BT_OK;
    }
    if (!why.text[0] || json_error_code(&why) == json_error_out_of_memory)
        return bti_out_of_memory(error);
    if (json_error_code(&why) == json_error_stack_overflow)
        return bti_fail(error, BT_ERROR_LIMIT, "line %d: it is nested past the limit of %d levels", why.line,
                        JSON_PARSER_MAX_DEPTH);
    const char *cause = usual_cause(bytes, size, &why);
    return bti_fail(error, BT_ERROR_FORMAT, "line %d, column %d: not valid JSON: %s", why.line, why.column,
                    cause ? cause : why.text);
}

bool bti_json_number(const json_t *value, double *out) {
    const char *text = json_string_value(value);
    json_t *unquoted = text && json_string_length(value) < 32
                           ? json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL)
                           : NULL;
    value = unquoted ? unquoted : value;
    bool found = json_is_number(value);
    if (found)
        *out = json_number_value(value);
    json_decref(unquoted);
    return found;
}

int bti_json_int(const json_t *value, int low, int high, int fallback) {
    double number;
    return bti_json_number(value, &number) ? (int)BT_CLAMP(number, low, high) : fallback;
}

bool bti_json_flag(const json_t *value) {
    return json_is_true(value) || (json_is_string(value) && strcasecmp(json_string_value(value), "true") == 0);
}

bt_result bti_json_check_numbers(const json_t *object, const char *const *keys, bt_error *error) {
    for (; *keys; keys++) {
        const json_t *value = json_object_get(object, *keys);
        if (value && !bti_json_number(value, &(double){0}))
            return bti_fail(error, BT_ERROR_FORMAT, "it needs a number in \"%s\"", *keys);
    }
    return BT_OK;
}
