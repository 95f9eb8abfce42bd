#include "base/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#endif

#include "base/fail.h"
#include "base/files.h"
#include "base/path.h"

enum {
    MAX_DRAFT_NAMES = 1000,
};

#ifdef _WIN32
#define SEPARATORS "/\\"
#define make_folder(path) mkdir(path)
#define sync_file(file) _commit(fileno(file))
#define resolve_path(path) _fullpath(NULL, path, 0)

static int replace_file(const char *from, const char *to) {
    errno = EACCES; // Nearly always the cause there: another program has the file open.
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ? 0 : -1;
}
#else
#define SEPARATORS "/"
#define make_folder(path) mkdir(path, 0777)
#define sync_file(file) fsync(fileno(file))
#define resolve_path(path) realpath(path, NULL)
#define replace_file rename
#define O_BINARY 0
#endif

typedef struct draft {
    char destination[BT_PATH_SIZE]; // With links followed, so that the rename keeps them.
    char temporary[BT_PATH_SIZE + 48];
    FILE *file;
} draft;

static bt_result cannot_write(const char *path, int code, bt_error *error) {
    return bti_fail(error, BT_ERROR_IO, "cannot write %s: %s", path,
                    code == ENOENT ? "its folder does not exist" : strerror(code));
}

// A process's number is not enough to own a name: programs in containers, or on several machines, may share a folder.
static FILE *create_temporary(draft *out, int folder_length) {
    int handle = -1;
    for (int attempt = 0; handle < 0 && attempt < MAX_DRAFT_NAMES; attempt++) {
        snprintf(out->temporary, sizeof out->temporary, "%.*s.bricktrace-%d-%d.tmp", folder_length, out->destination,
                 (int)getpid(), attempt);
        handle = open(out->temporary, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
        if (handle < 0 && errno != EEXIST)
            break;
    }
    FILE *file = handle < 0 ? NULL : fdopen(handle, "wb");
    if (handle >= 0 && !file) {
        close(handle);
        remove(out->temporary);
        errno = ENOMEM;
    }
    return file;
}

static bt_result open_draft(const char *path, draft *out, bt_error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return bti_fail(error, BT_ERROR_IO, "cannot write %s: it is %s", path,
                        S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return cannot_write(path, errno, error);

    char *resolved = exists ? resolve_path(path) : NULL;
    int length = snprintf(out->destination, sizeof out->destination, "%s", resolved ? resolved : path);
    free(resolved);
    if (length >= BT_PATH_SIZE)
        return cannot_write(path, ENAMETOOLONG, error);
    while (length && !strchr(SEPARATORS, out->destination[length - 1]))
        length--;
    out->file = create_temporary(out, length);
    if (!out->file)
        return cannot_write(path, errno, error);
    if (exists)
        chmod(out->temporary, status.st_mode & 0777); // Some file systems have no modes to keep.
    return BT_OK;
}

bt_result bti_output_check(const char *path, bt_error *error) {
    draft trial;
    BT_TRY(open_draft(path, &trial, error));
    fclose(trial.file);
    remove(trial.temporary);
    return BT_OK;
}

static bt_result write_draft(const char *path, bool (*fill)(FILE *file, const void *user), const void *user,
                             bt_error *error) {
    draft work;
    BT_TRY(open_draft(path, &work, error));
    int code = fill(work.file, user) ? 0 : ENOMEM;
    if (ferror(work.file) || fflush(work.file) != 0 || sync_file(work.file) != 0)
        code = errno ? errno : EIO;
    if (fclose(work.file) != 0 && !code)
        code = errno;
    if (!code && replace_file(work.temporary, work.destination) != 0)
        code = errno;
    if (!code)
        return BT_OK;
    remove(work.temporary);
    return cannot_write(path, code, error);
}

bt_result bti_output_write(const char *path, bool (*fill)(FILE *file, const void *user), const void *user,
                           bt_error *error) {
#ifdef SIGXFSZ
    // Past a limit on file sizes, the write then fails and does not end the program.
    void (*before)(int) = signal(SIGXFSZ, SIG_IGN);
    bt_result result = write_draft(path, fill, user, error);
    signal(SIGXFSZ, before);
    return result;
#else
    return write_draft(path, fill, user, error);
#endif
}

bt_result bti_create_folders(const char *path, bt_error *error) {
    char partial[BT_PATH_SIZE];
    size_t length = strlen(path);
    if (length >= sizeof partial)
        return cannot_write(path, ENAMETOOLONG, error);
    int code = 0;
    for (size_t end = 1; end <= length; end++) {
        if (end < length && !strchr(SEPARATORS, path[end]))
            continue;
        snprintf(partial, sizeof partial, "%.*s", (int)end, path);
        if (make_folder(partial) != 0 && errno != EEXIST && !code)
            code = errno;
    }
    if (bti_is_folder(path))
        return BT_OK;
    return bti_fail(error, BT_ERROR_IO, "cannot create the folder %s: %s", path, strerror(code ? code : EEXIST));
}
