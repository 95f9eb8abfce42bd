#include "assets/names.h"

#include <string.h>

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
