// Finds the region folders of a save, in the layouts before and since 26.1 and in Bukkit's, and tells their dimensions.
#pragma once

#include "formats/arena.h"
#include "formats/store.h"

#define BT_OVERWORLD "minecraft:overworld"

typedef struct bti_region_folder {
    const char *path;
    const char *save;      // The folder of the level.dat that belongs to it, if there is one.
    const char *dimension; // With its namespace; NULL when the path does not tell.
    int rank;              // Of two for one dimension, the lower is tried first.
} bti_region_folder;

typedef BT_ARRAY(bti_region_folder) bti_region_folders;

// Describes one folder from its path. Strings come from the arena.
bt_result bti_describe_folder(const bti_zip *zip, const char *path, bti_arena *arena, bti_region_folder *out,
                              bt_error *error);

// Lists the folders with region files in a zip, or else in and under the folder `path`, best first.
// Of a server, those of its world. `implied` is the dimension to read if none is asked for. Refuses a save of a kind
// that cannot be read, by name.
bt_result bti_find_region_folders(bti_zip *zip, const char *path, bti_arena *arena, bti_region_folders *out,
                                  const char **implied, bt_error *error);

// Adds the namespace to what a user typed.
bt_result bti_dimension_name(const char *typed, bti_arena *arena, const char **out, bt_error *error);

// Fails with a message that says where a dimension's chunks were looked for, and which other dimensions there are.
bt_result bti_fail_no_chunks(const char *dimension, const bti_region_folders *folders, bt_error *error);
