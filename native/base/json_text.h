// From the bytes of a JSON file to its values, for packs and for scene files.
#pragma once

#include <bricktrace/result.h>

#include <jansson.h>

enum {
    BT_MAX_JSON_MEMORY = 512 << 20
};

// `bytes` is UTF-8, with or without a byte-order mark, and `flags` are Jansson's. A message gives the place and the
// cause, but not the file's name.
// Values take up to 80 times the room of their text. `*memory` sums an estimate over all that its owner has parsed, and
// a text that would take it past BT_MAX_JSON_MEMORY is refused unread.
bt_result bti_json_parse(const char *bytes, size_t size, size_t flags, size_t *memory, json_t **out, bt_error *error);

// These read a pack's values, in which people also write numbers and flags in quotes.
// False, with `*out` left alone, if it holds no number.
bool bti_json_number(const json_t *value, double *out);
// The number in `value` within the given range, or `fallback` if it holds none.
int bti_json_int(const json_t *value, int low, int high, int fallback);
bool bti_json_flag(const json_t *value);
// Fails if the object has something other than a number under one of the keys, which end with NULL.
bt_result bti_json_check_numbers(const json_t *object, const char *const *keys, bt_error *error);
