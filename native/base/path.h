// Paths with '/' between their parts, on every system and inside a zip.
#pragma once

#include <bricktrace/result.h>

enum {
    BT_PATH_SIZE = 4096
};

// Brings what a user typed into that form, without "." parts or a slash at the end.
void bti_path_tidy(char *path);
// Follows links too. False for a path that is not on disk.
bool bti_path_absolute(const char *path, char out[BT_PATH_SIZE]);

// An empty folder is the current one, or the top of a zip.
bt_result bti_path_join(char out[BT_PATH_SIZE], const char *folder, const char *name, bt_error *error);
// Ends a folder's path with '/', unless it does so already. False if that does not fit.
bool bti_path_add_slash(char path[BT_PATH_SIZE]);
// The part after the last '/'.
const char *bti_path_name(const char *path);
// The length of the part before the last '/', where the root keeps its own.
size_t bti_path_folder_length(const char *path);
// Ignores case.
bool bti_path_ends_with(const char *path, const char *ending);
