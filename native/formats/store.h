// Read-only files, on disk or inside a zip. All but closing is safe from any thread.
#pragma once

#include "base/files.h"
#include "base/path.h"
#include "formats/compression.h"

// NULL stands for the disk.
typedef struct bti_zip bti_zip;

bt_result bti_zip_open(const char *path, bti_zip **out, bt_error *error);
void bti_zip_close(bti_zip **zip);
// The paths of its files, sorted; NULL after the last.
const char *bti_zip_path(const bti_zip *zip, size_t index);

bool bti_store_has_file(const bti_zip *zip, const char *path);
bool bti_store_has_folder(const bti_zip *zip, const char *path);
// Changes when the file does, and is never 0.
uint64_t bti_store_stamp(const bti_zip *zip, const char *path);

// As bti_list_folder. In a zip, it lists files only.
bt_result bti_store_list(const bti_zip *zip, const char *folder, bti_visit *visit, void *user, bt_error *error);

// Errors from the calls below say why, and leave naming the file to the caller.
typedef struct bti_file bti_file;

// Only the first `prefix` bytes will be read, which in a zip is all that gets unpacked.
bt_result bti_file_open(bti_zip *zip, const char *path, uint64_t prefix, bti_file **out, bt_error *error);
void bti_file_close(bti_file **file);
// On disk, both read what the file holds now, even if it has grown. The first stops at the file's end.
bt_result bti_file_read_some(bti_file *file, uint64_t offset, size_t size, void *out, size_t *count, bt_error *error);
bt_result bti_file_read(bti_file *file, uint64_t offset, size_t size, void *out, bt_error *error);
// When it was opened, and no more than the prefix.
uint64_t bti_file_size(const bti_file *file);

bt_result bti_load_file(bti_zip *zip, const char *path, size_t limit, bti_bytes *out, bt_error *error);
// A .dat file of the game, which is NBT under gzip. Free the document after a failure too.
bt_result bti_load_nbt_file(bti_zip *zip, const char *path, size_t limit, bti_document *document, const bti_tag **root,
                            bt_error *error);
