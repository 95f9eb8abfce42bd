#include "base/names.h"

#include <string.h>

#include "base/array.h"

enum {
    MAX_COMPARED = 32 // Bytes of a name.
};

static bool matches_one(const char *name, const char *pattern) {
    const char *after_star = NULL, *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == *name && *pattern != '|') {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    while (*pattern == '*')
        pattern++;
    return !*pattern || *pattern == '|';
}

bool bti_matches(const char *name, const char *patterns) {
    while (!matches_one(name, patterns)) {
        patterns = strchr(patterns, '|');
        if (!patterns)
            return false;
        patterns++;
    }
    return true;
}

bool bti_cut_suffix(char *name, const char *suffix) {
    size_t length = strlen(name), cut = strlen(suffix);
    if (length < cut || strcmp(name + length - cut, suffix) != 0)
        return false;
    name[length - cut] = 0;
    return true;
}

const char *bti_skip_prefix(const char *name, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 ? name + length : name;
}

const void *bti_find_row(const void *table, unsigned table_size, unsigned row_size, const char *name) {
    for (unsigned offset = 0; offset < table_size; offset += row_size) {
        const void *row = (const char *)table + offset;
        if (bti_matches(name, *(const char *const *)row))
            return row;
    }
    return NULL;
}

int bti_find_choice(const char *choices, const char *word, size_t length) {
    for (int index = 0; *choices; index++) {
        size_t size = strcspn(choices, "|");
        if (size == length && !strncmp(choices, word, length))
            return index;
        choices += size + (choices[size] == '|');
    }
    return -1;
}

size_t bti_edit_distance(const char *typed, size_t length, const char *name) {
    size_t row[MAX_COMPARED + 1], size = BT_MIN(strlen(name), MAX_COMPARED);
    for (size_t j = 0; j <= MAX_COMPARED; j++)
        row[j] = j;
    for (size_t i = 0; i < length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < size; j++) {
            size_t replaced = diagonal + (typed[i] != name[j]);
            diagonal = row[j + 1];
            row[j + 1] = BT_MIN(replaced, BT_MIN(row[j], diagonal) + 1);
        }
    }
    return row[size];
}
