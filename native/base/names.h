// Matching names against patterns, choices and one another.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    BT_NAME_SIZE = 256
};

// `patterns` holds alternatives divided by '|', in which '*' stands for any text: "*_log|*_stem".
bool bti_matches(const char *name, const char *patterns);

// Removes `suffix` from the end of `name`, if it is there.
bool bti_cut_suffix(char *name, const char *suffix);

// What follows `prefix`, or `name` itself if it does not start with it.
const char *bti_skip_prefix(const char *name, const char *prefix);

// The first row of a table whose `names` pattern matches, or NULL. `names` must be a row's first field.
#define BT_FIND_ROW(table, name) ((__typeof__(&(table)[0]))bti_find_row(table, sizeof(table), sizeof((table)[0]), name))
const void *bti_find_row(const void *table, unsigned table_size, unsigned row_size, const char *name);

// The index of a word of `length` bytes among "a|b|c", or -1.
int bti_find_choice(const char *choices, const char *word, size_t length);
// The Levenshtein distance from the first `length` bytes of `typed` to a name.
size_t bti_edit_distance(const char *typed, size_t length, const char *name);
