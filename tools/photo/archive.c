// The file is a header, then records: a head and its bytes. Each starts on a block of the disk. A record's bytes are
// synced before its head is written, so a head that reads well has them all, and the first that does not is the end.
#include "photo/archive.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef _WIN32
#include <io.h>
#define fsync _commit
#endif

#include <libdeflate.h>

#include "base/fail.h"
#include "base/output_file.h"

enum {
    ARCHIVE_VERSION = 1,
    BLOCK = 4096,
};

typedef struct file_header {
    char magic[24];
    uint32_t version, kind;
    uint64_t fingerprint;
} file_header;

typedef struct record_head {
    uint64_t sequence, capacity, bytes;
    uint32_t number, samples, checksum;
    uint32_t own_checksum; // Of the above.
} record_head;

static const char *const kind_names[] = {"checkpoint", "part"};

static bt_result fail_on_file(const archive *self, const char *action, bt_error *error) {
    return bti_fail(error, BT_ERROR_IO, "cannot %s %s: %s", action, self->path, strerror(errno));
}

static bool seek(archive *self, uint64_t offset) {
    return fseeko(self->file, (off_t)offset, SEEK_SET) == 0;
}

static uint32_t head_checksum(const record_head *head) {
    return libdeflate_crc32(1, head, offsetof(record_head, own_checksum));
}

static uint64_t find_end(const archive *self) {
    const archive_record *last = self->records.count ? &self->records.items[self->records.count - 1] : NULL;
    return last ? last->offset + BLOCK + last->capacity : BLOCK;
}

const archive_record *archive_find(const archive *self, uint32_t number) {
    for (size_t i = 0; i < self->records.count; i++)
        if (self->records.items[i].current && self->records.items[i].number == number)
            return &self->records.items[i];
    return NULL;
}

// In the place of the one with its offset, or else at the end.
static bt_result note_record(archive *self, archive_record record, bt_error *error) {
    archive_record *rival = (archive_record *)archive_find(self, record.number);
    record.current = !rival || rival->sequence < record.sequence;
    if (rival)
        rival->current = !record.current;
    for (size_t i = 0; i < self->records.count; i++) {
        if (self->records.items[i].offset == record.offset) {
            self->records.items[i] = record;
            return BT_OK;
        }
    }
    return BT_PUSH(self->records, record) ? BT_OK : bti_out_of_memory(error);
}

static bt_result list_records(archive *self, bt_error *error) {
    for (record_head head; seek(self, find_end(self)) && fread(&head, sizeof head, 1, self->file) == 1;) {
        if (head.own_checksum != head_checksum(&head) || head.bytes > head.capacity || head.capacity >> 40)
            break;
        archive_record record = {head.sequence, find_end(self), head.capacity, head.bytes,
                                 head.number,   head.samples,   head.checksum};
        BT_TRY(note_record(self, record, error));
    }
    return ferror(self->file) ? fail_on_file(self, "read", error) : BT_OK;
}

static bool write_header(FILE *file, const void *header) {
    fwrite(header, sizeof(file_header), 1, file);
    return true;
}

static bt_result check_header(archive *self, const file_header *wanted, bt_error *error) {
    const char *kind = kind_names[wanted->kind];
    file_header found;
    if (fread(&found, sizeof found, 1, self->file) != 1 ||
        memcmp(found.magic, wanted->magic, sizeof found.magic) != 0 || found.kind != wanted->kind)
        return bti_fail(error, BT_ERROR_FORMAT, "%s is not a %s file, so it is left as it is", self->path, kind);
    if (found.version != wanted->version)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "%s is a %s of version %u, and this BrickTrace reads version %u",
                        self->path, kind, found.version, wanted->version);
    if (found.fingerprint != wanted->fingerprint)
        return bti_fail(
            error, BT_ERROR_ARGUMENT,
            "%s is a %s of another scene: the blocks, the packs, the options%s or BrickTrace itself differ. "
            "Delete it to start anew",
            self->path, kind, wanted->kind == ARCHIVE_PART ? ", the denoiser" : "");
    return BT_OK;
}

bt_result archive_open(const char *path, archive_kind kind, uint64_t fingerprint, bool writable, archive *out,
                       bt_error *error) {
    *out = (archive){0};
    snprintf(out->path, sizeof out->path, "%s", path);
    const file_header header = {"BrickTrace archive", ARCHIVE_VERSION, kind, fingerprint};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return bti_fail(error, BT_ERROR_IO, "%s is not a regular file", path);
    if (writable && (!exists || !status.st_size))
        BT_TRY(bti_output_write(path, write_header, &header, error));
    out->file = fopen(path, writable ? "r+b" : "rb");
    if (!out->file)
        return fail_on_file(out, "open", error);
    BT_TRY(check_header(out, &header, error));
    return list_records(out, error);
}

void archive_close(archive *self) {
    if (self->file)
        fclose(self->file);
    free(self->records.items);
    *self = (archive){0};
}

static bt_result fail_as_damaged(const archive *self, bt_error *error) {
    return bti_fail(error, BT_ERROR_FORMAT, "%s is damaged or cut short", self->path);
}

bt_result archive_read(void *user, void *bytes, size_t size, bt_error *error) {
    archive *self = user;
    if (size > self->left || fread(bytes, 1, size, self->file) != size)
        return ferror(self->file) ? fail_on_file(self, "read", error) : fail_as_damaged(self, error);
    self->left -= size;
    return BT_OK;
}

static bt_result rewind_record(archive *self, const archive_record *record, bt_error *error) {
    self->left = record->bytes;
    return seek(self, record->offset + BLOCK) ? BT_OK : fail_on_file(self, "read", error);
}

bt_result archive_start_reading(archive *self, const archive_record *record, bt_error *error) {
    BT_TRY(rewind_record(self, record, error));
    uint32_t checksum = 0;
    for (char bytes[16 * BLOCK]; self->left;) {
        size_t size = BT_MIN(self->left, sizeof bytes);
        BT_TRY(archive_read(self, bytes, size, error));
        checksum = libdeflate_crc32(checksum, bytes, size);
    }
    return checksum == record->checksum ? rewind_record(self, record, error) : fail_as_damaged(self, error);
}

bt_result archive_start_writing(archive *self, uint32_t number, uint32_t samples, bt_error *error) {
    const archive_record *old = archive_find(self, number);
    self->open = (archive_record){.offset = find_end(self), .number = number, .samples = samples};
    self->left = old ? old->bytes : UINT64_MAX;
    for (size_t i = 0; i < self->records.count; i++) {
        const archive_record *record = &self->records.items[i];
        self->open.sequence = BT_MAX(self->open.sequence, record->sequence + 1);
        if (!record->current && record->capacity >= self->left) {
            self->open.offset = record->offset;
            self->open.capacity = record->capacity;
        }
    }
    return seek(self, self->open.offset + BLOCK) ? BT_OK : fail_on_file(self, "write", error);
}

bt_result archive_write(void *user, void *bytes, size_t size, bt_error *error) {
    archive *self = user;
    if (size > self->left)
        return bti_fail(error, BT_ERROR_FORMAT, "%s holds records of another size. Delete it to start anew",
                        self->path);
    if (fwrite(bytes, 1, size, self->file) != size)
        return fail_on_file(self, "write", error);
    self->left -= size;
    self->open.bytes += size;
    self->open.checksum = libdeflate_crc32(self->open.checksum, bytes, size);
    return BT_OK;
}

static bool sync_to_disk(archive *self) {
    return fflush(self->file) == 0 && fsync(fileno(self->file)) == 0;
}

bt_result archive_commit(archive *self, bt_error *error) {
    archive_record *record = &self->open;
    record->capacity = BT_MAX(record->capacity, (record->bytes + BLOCK - 1) / BLOCK * BLOCK);
    record_head head = {record->sequence, record->capacity, record->bytes,
                        record->number,   record->samples,  record->checksum};
    head.own_checksum = head_checksum(&head);
    if (!sync_to_disk(self) || !seek(self, record->offset) || fwrite(&head, sizeof head, 1, self->file) != 1 ||
        !sync_to_disk(self))
        return fail_on_file(self, "write", error);
    return note_record(self, *record, error);
}
