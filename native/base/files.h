// What is on disk.
#pragma once

#include <time.h>

#include <bricktrace/result.h>

// Both follow links. A pipe or a device is no file.
bool bti_is_file(const char *path);
bool bti_is_folder(const char *path);
// Whether a name that a folder lists leads to nothing, as a link can.
bool bti_is_dangling(const char *path);
// When a file was last written to; 0 if it is not there.
time_t bti_modified_time(const char *path);
// A hash of its size and that time.
uint64_t bti_file_stamp(const char *path);

// Calls `visit` with each name in a folder that does not start with a dot. A folder that is not there is empty.
typedef bt_result bti_visit(void *user, const char *folder, const char *name, bt_error *error);
bt_result bti_list_folder(const char *folder, bti_visit *visit, void *user, bt_error *error);
