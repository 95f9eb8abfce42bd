#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/fail.h"

void bti_path_tidy(char *path) {
#ifdef _WIN32
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
#endif
    char *out = path;
    for (const char *at = path; *at; at++) {
        bool after_slash = out > path + 1 && out[-1] == '/'; // A network path starts with two.
        bool dot = *at == '.' && (at[1] == '/' || !at[1]);
        if (!after_slash || (*at != '/' && !dot))
            *out++ = *at;
    }
    out -= out > path + 1 && out[-1] == '/' && out[-2] != ':';
    *out = 0;
}

bool bti_path_absolute(const char *path, char out[BT_PATH_SIZE]) {
#ifdef _WIN32
    char *full = _fullpath(NULL, *path ? path : ".", 0);
#else
    char *full = realpath(*path ? path : ".", NULL);
#endif
    bool found = full && bti_path_join(out, full, "", NULL) == BT_OK;
    free(full);
    if (found)
        bti_path_tidy(out);
    return found;
}

bt_result bti_path_join(char out[BT_PATH_SIZE], const char *folder, const char *name, bt_error *error) {
    const char *slash = *bti_path_name(folder) && *name ? "/" : "";
    if (snprintf(out, BT_PATH_SIZE, "%s%s%s", folder, slash, name) >= BT_PATH_SIZE)
        return bti_fail(error, BT_ERROR_LIMIT, "a path is past the limit of %d bytes", BT_PATH_SIZE - 1);
    return BT_OK;
}

bool bti_path_add_slash(char path[BT_PATH_SIZE]) {
    size_t length = strlen(path);
    if (length + 2 > BT_PATH_SIZE)
        return false;
    if (*bti_path_name(path))
        memcpy(path + length, "/", 2);
    return true;
}

const char *bti_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

size_t bti_path_folder_length(const char *path) {
    size_t with_slash = bti_path_name(path) - path;
    return with_slash > 1 ? with_slash - 1 : with_slash;
}

bool bti_path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), wanted = strlen(ending);
    return length >= wanted && strcasecmp(path + length - wanted, ending) == 0;
}
