#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/fail.h"
#include "base/map.h"

bool bti_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool bti_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool bti_is_dangling(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 && errno == ENOENT;
}

time_t bti_modified_time(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

uint64_t bti_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    int64_t facts[3] = {status.st_size, status.st_mtime};
#ifdef __linux__
    facts[2] = status.st_mtim.tv_nsec;
#endif
    return bti_hash(facts, sizeof facts);
}

bt_result bti_list_folder(const char *folder, bti_visit *visit, void *user, bt_error *error) {
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return errno == EACCES ? bti_fail(error, BT_ERROR_IO, "cannot list %s: %s", folder, strerror(errno)) : BT_OK;
    bt_result result = BT_OK;
    for (const struct dirent *entry; result == BT_OK && (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            result = visit(user, folder, entry->d_name, error);
    closedir(listing);
    return result;
}
