// Read-only files, on disk or inside a zip. All but closing is safe from any thread.
#pragma once

#include <time.h>

#include "formats/compression.h"
#include "formats/path.h"

// NULL stands for the disk.
typedef struct bt_zip bt_zip;

bt_result bt_zip_open(const char *path, bt_zip **out, bt_error *error);
void bt_zip_close(bt_zip **zip);
// The paths of its files, sorted; NULL after the last.
const char *bt_zip_path(const bt_zip *zip, size_t index);

bool bt_is_file(const bt_zip *zip, const char *path);
bool bt_is_folder(const bt_zip *zip, const char *path);
// Whether a name that a folder on disk lists leads to nothing, as a link can.
bool bt_is_dangling(const char *path);
// When a file on disk was last written to; 0 if it is not there.
time_t bt_modified_time(const char *path);

// Calls `visit` with each name in a folder; in a zip, those of files only. A folder that is not there is empty.
typedef bt_result bt_visit(void *user, const char *folder, const char *name, bt_error *error);
bt_result bt_list_folder(const bt_zip *zip, const char *folder, bt_visit *visit, void *user, bt_error *error);

// Errors from the calls below say why, and leave naming the file to the caller.
typedef struct bt_file bt_file;

// Only the first `prefix` bytes will be read, which in a zip is all that gets unpacked.
bt_result bt_file_open(bt_zip *zip, const char *path, uint64_t prefix, bt_file **out, bt_error *error);
void bt_file_close(bt_file **file);
// On disk, both read what the file holds now, even if it has grown. The first stops at the file's end.
bt_result bt_file_read_some(bt_file *file, uint64_t offset, size_t size, void *out, size_t *count, bt_error *error);
bt_result bt_file_read(bt_file *file, uint64_t offset, size_t size, void *out, bt_error *error);
// When it was opened, and no more than the prefix.
uint64_t bt_file_size(const bt_file *file);

bt_result bt_load_file(bt_zip *zip, const char *path, size_t limit, bt_bytes *out, bt_error *error);
