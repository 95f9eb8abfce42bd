#include "scene_file/files.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <jansson.h>

#include "base/fail.h"
#include "base/files.h"

static bt_result read_bytes(const char *path, char *bytes, size_t size, bt_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return bti_fail(error, BT_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
    bool whole = fread(bytes, 1, size, file) == size;
    fclose(file);
    if (!whole)
        return bti_fail(error, BT_ERROR_IO, "cannot read all of %s", path);
    if (memchr(bytes, 0, size))
        return bti_fail(error, BT_ERROR_FORMAT, "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8", path);
    return BT_OK;
}

bt_result file_size(const char *path, size_t *out, bt_error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return bti_fail(error, BT_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return bti_fail(error, BT_ERROR_IO, "cannot read %s: it is not a regular file", path);
    *out = (size_t)status.st_size;
    return BT_OK;
}

bt_result text_file_read(const char *path, size_t limit_mib, char **out, bt_error *error) {
    size_t size = 0;
    BT_TRY(file_size(path, &size, error));
    if (size > limit_mib << 20)
        return bti_fail(error, BT_ERROR_LIMIT, "%s is past the limit of %zu MiB: it has %zu bytes", path, limit_mib,
                        size);
    char *text = calloc(size + 1, 1);
    if (!text)
        return bti_fail(error, BT_ERROR_MEMORY, "out of memory for the %zu MiB of %s", size >> 20, path);
    bt_result result = read_bytes(path, text, size, error);
    if (result != BT_OK) {
        free(text);
        return result;
    }
    if (!strncmp(text, "\xef\xbb\xbf", 3))
        memmove(text, text + 3, size - 2);
    *out = text;
    return BT_OK;
}

char *text_next_line(char **cursor, size_t *number) {
    char *line = *cursor + strspn(*cursor, " \t"), *end = line;
    if (!*line)
        return NULL;
    for (;;) {
        end += strcspn(end, "\r\n");
        ++*number;
        *cursor = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
        if (!*end || end == line || end[-1] != '\\' || *line == '#') // A comment may end with a Windows folder.
            break;
        memset(end - 1, ' ', *cursor - end + 1);
    }
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = 0;
    return line;
}

char *text_next_word(char **cursor) {
    char *word = *cursor + strspn(*cursor, " \t"), *end = word + strcspn(word, " \t");
    *cursor = end + strspn(end, " \t");
    *end = 0;
    return word;
}

bool text_read_number(char *word, double *out) {
    char *end;
    *out = strtod(word, &end);
    if (end != word && *end == ',' && isdigit((unsigned char)end[1])) {
        char *comma = end;
        *comma = '.';
        *out = strtod(word, &end);
        *comma = ',';
    }
    if (end != word && end[0] == '#' && end[-1] == '.') { // "-1.#IND" and "1.#QNAN", from Microsoft's older C library.
        *out = NAN;
        return true;
    }
    return end != word && !*end;
}

static bt_result folder_of(const char *path, char out[BT_PATH_SIZE], bt_error *error) {
    BT_TRY(bti_path_join(out, path, "", error));
    bti_path_tidy(out);
    out[bti_path_folder_length(out)] = 0;
    return BT_OK;
}

bt_result path_beside(const char *owner, const char *name, char out[BT_PATH_SIZE], bt_error *error) {
    char folder[BT_PATH_SIZE], tidy[BT_PATH_SIZE];
    BT_TRY(folder_of(owner, folder, error));
    BT_TRY(bti_path_join(tidy, name, "", error));
    size_t length = strlen(tidy);
    if (length > 2 && tidy[0] == '"' && tidy[length - 1] == '"') { // As Explorer's "Copy as path" gives it.
        memmove(tidy, tidy + 1, length - 2);
        tidy[length - 2] = 0;
    }
    if (strpbrk(tidy, "\b\f\n\r\t"))
        return bti_fail(error, BT_ERROR_FORMAT,
                        "a path holds a control character, such as \\t or \\n; use / between folders");
    for (char *at = strchr(tidy, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    bool absolute = tidy[0] == '/' || (isalpha((unsigned char)tidy[0]) && tidy[1] == ':');
    return bti_path_join(out, absolute ? "" : folder, tidy, error);
}

// `user` is the path, which gets the spelling of a file that differs from it only in case.
static bt_result respell(void *user, const char *folder, const char *name, bt_error *error) {
    (void)folder, (void)error;
    char *wanted = (char *)bti_path_name(user);
    if (!strcasecmp(wanted, name))
        memcpy(wanted, name, strlen(name) + 1);
    return BT_OK;
}

static bool find_in_any_case(char path[BT_PATH_SIZE]) {
    char folder[BT_PATH_SIZE];
    if (access(path, F_OK) != 0 && folder_of(path, folder, NULL) == BT_OK)
        bti_list_folder(folder, respell, path, NULL);
    return access(path, F_OK) == 0;
}

bt_result path_find(const char *owner, const char *name, char out[BT_PATH_SIZE], bt_error *error) {
    char near[BT_PATH_SIZE];
    BT_TRY(path_beside(owner, name, out, error));
    BT_TRY(path_beside(owner, bti_path_name(out), near, error));
    if (find_in_any_case(out))
        return BT_OK;
    if (find_in_any_case(near))
        return bti_path_join(out, near, "", error);
    json_t *as_utf8 = json_string(name);
    bool encoded = as_utf8;
    json_decref(as_utf8);
    return bti_fail(error, BT_ERROR_IO, "cannot find %s%s", out, encoded ? "" : ", whose name is not written in UTF-8");
}

bt_result path_from(const char *owner, const char *path, char out[BT_PATH_SIZE], bt_error *error) {
    char folder[BT_PATH_SIZE], from[BT_PATH_SIZE], to[BT_PATH_SIZE];
    BT_TRY(folder_of(owner, folder, error));
    if (!bti_path_absolute(folder, from))
        return bti_fail(error, BT_ERROR_IO, "cannot write %s: its folder does not exist", owner);
    if (!bti_path_absolute(path, to))
        return bti_fail(error, BT_ERROR_IO, "cannot find %s", path);
    const char *up = from, *down = to;
    for (size_t length; *up && (length = strcspn(up, "/")) == strcspn(down, "/") && !strncmp(up, down, length);) {
        up += length + (up[length] == '/');
        down += length + (down[length] == '/');
    }
    if (up == from) // On another drive.
        return bti_path_join(out, to, "", error);
    char climb[BT_PATH_SIZE] = "";
    for (size_t length = 0; *up && length + 4 < sizeof climb; length += 3) {
        memcpy(climb + length, "../", 4);
        up += strcspn(up, "/");
        up += *up == '/';
    }
    return bti_path_join(out, climb, *down ? down : ".", error);
}
