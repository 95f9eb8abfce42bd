// The `filter` of a pack.mcmeta, which hides files of the packs below it, and that of an atlas, which removes sprites.
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum {
    BT_MAX_FILTERS = 256,
    BT_MAX_FILTER_LENGTH = 255,
};

// An entry has Java's regular expressions for a `namespace` and a `path`, of which docs/reference/packs.md lists what
// we know.
bool bti_filter_is_understood(const json_t *entry);
// `entries` is a list of those that are, or NULL. `path` is such as "assets/minecraft/models/block/stone.json".
bool bti_filter_hides(const json_t *entries, const char *path);
// Whether one entry fits both parts of an id.
bool bti_filter_matches(const json_t *entry, const char *space, const char *path);
