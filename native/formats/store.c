#include "formats/store.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <zip.h>

#include "base/fail.h"
#include "base/map.h"
#include "formats/arena.h"

typedef struct zip_entry {
    const char *path;
    uint64_t index, size, checksum;
} zip_entry;

struct bti_zip {
    const char *path;
    BT_ARRAY(zip_entry) entries; // Sorted by path.
    bti_arena strings;
    pthread_mutex_t lock;
    BT_ARRAY(zip_t *) idle; // A libzip handle serves one thread at a time, so each borrows one.
};

struct bti_file {
    uint64_t size;
    uint8_t *bytes; // From a zip, where there is no seeking.
    FILE *stream;
    pthread_mutex_t lock; // For the stream's position.
};

static bt_result borrow_handle(bti_zip *zip, zip_t **out, bt_error *error) {
    pthread_mutex_lock(&zip->lock);
    *out = zip->idle.count ? zip->idle.items[--zip->idle.count] : NULL;
    pthread_mutex_unlock(&zip->lock);
    int code = 0;
    if (!*out)
        *out = zip_open(zip->path, ZIP_RDONLY, &code);
    if (*out)
        return BT_OK;
    zip_error_t why;
    zip_error_init_with_code(&why, code);
    bti_error_set(error, BT_ERROR_FORMAT, "cannot be opened as a zip: %s", zip_error_strerror(&why));
    zip_error_fini(&why);
    return BT_ERROR_FORMAT;
}

static void return_handle(bti_zip *zip, zip_t *handle) {
    pthread_mutex_lock(&zip->lock);
    if (BT_RESERVE(zip->idle, zip->idle.count + 1))
        zip->idle.items[zip->idle.count++] = handle;
    else
        zip_discard(handle);
    pthread_mutex_unlock(&zip->lock);
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const zip_entry *)a)->path, ((const zip_entry *)b)->path);
}

static bt_result list_entries(bti_zip *zip, zip_t *handle, bt_error *error) {
    for (zip_int64_t i = 0, count = zip_get_num_entries(handle, 0); i < count; i++) {
        zip_stat_t status;
        if (zip_stat_index(handle, i, 0, &status) != 0 || strlen(status.name) >= BT_PATH_SIZE)
            continue;
        char *path = bti_arena_string(&zip->strings, status.name, strlen(status.name));
        if (!path || !BT_RESERVE(zip->entries, zip->entries.count + 1))
            return bti_out_of_memory(error);
        for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) // As Windows PowerShell writes them.
            *at = '/';
        if (*bti_path_name(path))
            zip->entries.items[zip->entries.count++] = (zip_entry){path, i, status.size, status.crc};
    }
    if (zip->entries.count)
        qsort(zip->entries.items, zip->entries.count, sizeof(zip_entry), compare_entries);
    return BT_OK;
}

bt_result bti_zip_open(const char *path, bti_zip **out, bt_error *error) {
    bti_zip *zip = calloc(1, sizeof *zip);
    if (!zip)
        return bti_out_of_memory(error);
    pthread_mutex_init(&zip->lock, NULL);
    zip->path = bti_arena_string(&zip->strings, path, strlen(path));
    zip_t *handle = NULL;
    bt_result result = zip->path ? borrow_handle(zip, &handle, error) : bti_out_of_memory(error);
    if (result == BT_OK) {
        result = list_entries(zip, handle, error);
        return_handle(zip, handle);
    }
    if (result != BT_OK)
        bti_zip_close(&zip);
    *out = zip;
    return result;
}

void bti_zip_close(bti_zip **zip) {
    bti_zip *gone = *zip;
    if (!gone)
        return;
    for (size_t i = 0; i < gone->idle.count; i++)
        zip_discard(gone->idle.items[i]);
    free(gone->idle.items);
    free(gone->entries.items);
    bti_arena_free(&gone->strings);
    pthread_mutex_destroy(&gone->lock);
    free(gone);
    *zip = NULL;
}

const char *bti_zip_path(const bti_zip *zip, size_t index) {
    return index < zip->entries.count ? zip->entries.items[index].path : NULL;
}

static const zip_entry *find_entry(const bti_zip *zip, const char *path) {
    zip_entry key = {.path = path};
    return zip->entries.count ? bsearch(&key, zip->entries.items, zip->entries.count, sizeof key, compare_entries)
                              : NULL;
}

bool bti_store_has_file(const bti_zip *zip, const char *path) {
    return zip ? find_entry(zip, path) != NULL : bti_is_file(path);
}

uint64_t bti_store_stamp(const bti_zip *zip, const char *path) {
    const zip_entry *entry = zip ? find_entry(zip, path) : NULL;
    const uint64_t facts[2] = {entry ? entry->size : 0, entry ? entry->checksum : bti_file_stamp(path)};
    return bti_hash(facts, sizeof facts) | 1;
}

// The first entry whose path does not sort before `path`. A zip may have as many folders as files.
static size_t first_from(const bti_zip *zip, const char *path) {
    size_t first = 0;
    for (size_t end = zip->entries.count; first < end;) {
        size_t middle = (first + end) / 2;
        if (strcmp(zip->entries.items[middle].path, path) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

bool bti_store_has_folder(const bti_zip *zip, const char *path) {
    if (!zip)
        return bti_is_folder(path);
    char prefix[BT_PATH_SIZE + 1];
    snprintf(prefix, sizeof prefix, "%s/", path);
    const char *inside = bti_zip_path(zip, first_from(zip, prefix));
    return inside && strncmp(inside, prefix, strlen(prefix)) == 0;
}

bt_result bti_store_list(const bti_zip *zip, const char *folder, bti_visit *visit, void *user, bt_error *error) {
    if (!zip)
        return bti_list_folder(folder, visit, user, error);
    size_t length = strlen(folder), first = first_from(zip, folder);
    for (const char *path; (path = bti_zip_path(zip, first)) && strncmp(path, folder, length) == 0; first++) {
        if (bti_path_folder_length(path) == length)
            BT_TRY(visit(user, folder, bti_path_name(path), error));
    }
    return BT_OK;
}

static bt_result unpack_entry(zip_t *handle, const zip_entry *entry, bti_file *file, bt_error *error) {
    zip_file_t *stream = zip_fopen_index(handle, entry->index, 0);
    if (!stream)
        return bti_fail(error, BT_ERROR_FORMAT, "it cannot be unpacked from the zip: %s", zip_strerror(handle));
    bt_result result = BT_OK;
    if (file->size && zip_fread(stream, file->bytes, file->size) != (zip_int64_t)file->size)
        result = bti_fail(error, BT_ERROR_FORMAT, "it is damaged in the zip");
    zip_fclose(stream);
    return result;
}

static bt_result open_in_zip(bti_zip *zip, const char *path, uint64_t prefix, bti_file *file, bt_error *error) {
    const zip_entry *entry = find_entry(zip, path);
    if (!entry)
        return bti_fail(error, BT_ERROR_IO, "it is not in the zip");
    file->size = BT_MIN(entry->size, prefix);
    if (file->size > BT_MAX_ZIP_ENTRY_BYTES)
        return bti_fail(error, BT_ERROR_LIMIT, "it is past the limit of %d MiB for a file in a zip; unpack the zip",
                        BT_MAX_ZIP_ENTRY_BYTES >> 20);
    file->bytes = malloc(file->size + 1);
    if (!file->bytes)
        return bti_out_of_memory(error);
    zip_t *handle;
    BT_TRY(borrow_handle(zip, &handle, error));
    bt_result result = unpack_entry(handle, entry, file, error);
    return_handle(zip, handle);
    return result;
}

static bt_result open_on_disk(const char *path, uint64_t prefix, bti_file *file, bt_error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) // Opening a pipe would wait for good.
        return bti_fail(error, BT_ERROR_IO, "it is not an ordinary file");
    file->stream = fopen(path, "rb");
    if (!file->stream)
        return bti_fail(error, BT_ERROR_IO, "it cannot be opened: %s", strerror(errno));
    setvbuf(file->stream, NULL, _IONBF, 0); // A buffer would keep what the game has since overwritten.
    off_t size = fseeko(file->stream, 0, SEEK_END) == 0 ? ftello(file->stream) : -1;
    if (size < 0)
        return bti_fail(error, BT_ERROR_IO, "it cannot be read: %s", strerror(errno));
    file->size = BT_MIN((uint64_t)size, prefix);
    return BT_OK;
}

bt_result bti_file_open(bti_zip *zip, const char *path, uint64_t prefix, bti_file **out, bt_error *error) {
    bti_file *file = calloc(1, sizeof *file);
    if (!file)
        return bti_out_of_memory(error);
    pthread_mutex_init(&file->lock, NULL);
    bt_result result = zip ? open_in_zip(zip, path, prefix, file, error) : open_on_disk(path, prefix, file, error);
    if (result != BT_OK)
        bti_file_close(&file);
    *out = file;
    return result;
}

void bti_file_close(bti_file **file) {
    bti_file *gone = *file;
    if (!gone)
        return;
    if (gone->stream)
        fclose(gone->stream);
    free(gone->bytes);
    pthread_mutex_destroy(&gone->lock);
    free(gone);
    *file = NULL;
}

uint64_t bti_file_size(const bti_file *file) {
    return file->size;
}

bt_result bti_file_read_some(bti_file *file, uint64_t offset, size_t size, void *out, size_t *count, bt_error *error) {
    if (file->bytes) {
        *count = offset < file->size ? BT_MIN(size, file->size - offset) : 0;
        if (*count)
            memcpy(out, file->bytes + offset, *count);
        return BT_OK;
    }
    pthread_mutex_lock(&file->lock);
    clearerr(file->stream);
    *count = size && fseeko(file->stream, (off_t)offset, SEEK_SET) == 0 ? fread(out, 1, size, file->stream) : 0;
    int cause = ferror(file->stream) ? errno : 0; // NOLINT(clang-analyzer-unix.Errno): set with the error flag
    pthread_mutex_unlock(&file->lock);
    return cause ? bti_fail(error, BT_ERROR_IO, "the file cannot be read: %s", strerror(cause)) : BT_OK;
}

bt_result bti_file_read(bti_file *file, uint64_t offset, size_t size, void *out, bt_error *error) {
    size_t count;
    BT_TRY(bti_file_read_some(file, offset, size, out, &count, error));
    return count == size ? BT_OK : bti_fail(error, BT_ERROR_FORMAT, "the file is cut short");
}

bt_result bti_load_file(bti_zip *zip, const char *path, size_t limit, bti_bytes *out, bt_error *error) {
    bti_file *file;
    BT_TRY(bti_file_open(zip, path, (uint64_t)limit + 1, &file, error));
    bt_result result;
    if (file->size > limit)
        result = bti_fail(error, BT_ERROR_LIMIT, "it is past the limit of %d MiB", (int)(limit >> 20));
    else if (!BT_RESERVE(*out, file->size))
        result = bti_out_of_memory(error);
    else
        result = bti_file_read(file, 0, file->size, out->items, error);
    out->count = result == BT_OK ? file->size : 0;
    bti_file_close(&file);
    return result;
}

bt_result bti_load_nbt_file(bti_zip *zip, const char *path, size_t limit, bti_document *document, const bti_tag **root,
                            bt_error *error) {
    BT_TRY(bti_load_file(zip, path, limit, &document->packed, error));
    return bti_document_parse(document, BT_COMPRESSION_GZIP, limit, root, error);
}
