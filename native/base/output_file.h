// Writes a file beside its destination and renames it into place, so that a failure never damages what was there.
#pragma once

#include <stdio.h>

#include <bricktrace/result.h>

// Fails if `path` could not be written now. Leaves nothing behind.
bt_result bti_output_check(const char *path, bt_error *error);

// `fill` returns false when it runs out of memory. Errors of the stream are noticed here.
bt_result bti_output_write(const char *path, bool (*fill)(FILE *file, const void *user), const void *user,
                           bt_error *error);

// Creates a folder and those above it, as far as they are missing.
bt_result bti_create_folders(const char *path, bt_error *error);
