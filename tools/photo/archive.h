// A file of numbered records, such as tiles or frames, that a kill or a power cut cannot damage: checkpoints, and the
// parts of a picture. A record that is written again replaces the old one only once all of it is on the disk.
#pragma once

#include <stdio.h>

#include <bricktrace/result.h>

#include "base/array.h"
#include "base/path.h"

typedef enum archive_kind {
    ARCHIVE_CHECKPOINT,
    ARCHIVE_PART,
} archive_kind;

typedef struct archive_record {
    uint64_t sequence; // Later ones are higher.
    uint64_t offset, capacity, bytes;
    uint32_t number, samples, checksum;
    bool current; // Otherwise its room is free.
} archive_record;

// Zero is a closed one.
typedef struct archive {
    char path[BT_PATH_SIZE];
    FILE *file;
    BT_ARRAY(archive_record) records; // In the order of the file.
    archive_record open;              // Being read or written, with its bytes and checksum so far.
    uint64_t left;                    // Bytes of it that may still be read or written.
} archive;

// Refuses a file of another kind or fingerprint, and leaves it as it is. With `writable`, a missing one is created.
// Close it even if this fails.
bt_result archive_open(const char *path, archive_kind kind, uint64_t fingerprint, bool writable, archive *out,
                       bt_error *error);
void archive_close(archive *self);

// NULL if there is none. It lasts until the next write.
const archive_record *archive_find(const archive *self, uint32_t number);

// Checks the record, which fails with BT_ERROR_FORMAT if it is damaged, and goes to its start.
bt_result archive_start_reading(archive *self, const archive_record *record, bt_error *error);
// These two are bt_still_transfer functions of an archive.
bt_result archive_read(void *user, void *bytes, size_t size, bt_error *error);
bt_result archive_write(void *user, void *bytes, size_t size, bt_error *error);
// A record cannot be longer than the one that it replaces.
bt_result archive_start_writing(archive *self, uint32_t number, uint32_t samples, bt_error *error);
bt_result archive_commit(archive *self, bt_error *error);
