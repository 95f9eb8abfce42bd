#include "photo/progress_files.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "photo/fingerprint.h"

static bt_result name_part(const char *path, uint32_t part, uint32_t count, const char *ending, char out[BT_PATH_SIZE],
                           bt_error *error) {
    if (snprintf(out, BT_PATH_SIZE, "%s.%u-of-%u%s", path, part + 1, count, ending) >= BT_PATH_SIZE)
        return bti_fail(error, BT_ERROR_LIMIT, "a path is past the limit of %d bytes", BT_PATH_SIZE - 1);
    return BT_OK;
}

// Names them as a scheduler takes them.
static bt_result check_parts_exist(const char *output, uint32_t count, bt_error *error) {
    char path[BT_PATH_SIZE], missing[200] = "";
    for (uint32_t part = 0; part < count; part++) {
        BT_TRY(name_part(output, part, count, ".part", path, error));
        size_t length = strlen(missing);
        if (!bti_is_file(path) && length + 16 < sizeof missing)
            snprintf(missing + length, sizeof missing - length, "%s%u%s", length ? "," : "", part + 1,
                     length + 24 < sizeof missing ? "" : ",...");
    }
    if (*missing)
        return bti_fail(error, BT_ERROR_IO, "these parts of %u are missing: %s. Each is a file such as %s", count,
                        missing, path);
    return BT_OK;
}

static bt_result open_joined(studio *work, uint64_t fingerprint, progress_files *self, bt_error *error) {
    const char *output = work->options->output;
    BT_TRY(check_parts_exist(output, self->part_count, error));
    self->joined = calloc(self->part_count, sizeof *self->joined);
    if (!self->joined)
        return bti_out_of_memory(error);
    for (uint32_t part = 0; part < self->part_count; part++) {
        char path[BT_PATH_SIZE];
        BT_TRY(name_part(output, part, self->part_count, ".part", path, error));
        BT_TRY(archive_open(path, ARCHIVE_PART, fingerprint, false, &self->joined[part], error));
        // The default depends on the device, and this one may be another kind.
        const archive *file = &self->joined[part];
        for (size_t i = 0; work->subject.settings.samples == OPTION_UNSET && i < file->records.count; i++)
            if (file->records.items[i].current)
                work->plan.samples = file->records.items[i].samples;
    }
    return BT_OK;
}

bt_result progress_files_open(studio *work, bool of_frames, progress_files *out, bt_error *error) {
    const shot_settings *settings = &work->subject.settings;
    bool joins = work->options->join != OPTION_UNSET, is_part = !joins && settings->part[0] != OPTION_UNSET;
    *out = (progress_files){is_part ? (uint32_t)settings->part[0] - 1 : 0, (uint32_t)(joins     ? work->options->join
                                                                                      : is_part ? settings->part[1]
                                                                                                : 0)};
    if (!out->part_count && !settings->checkpoint)
        return BT_OK;
    uint64_t samples = 0;
    BT_TRY(fingerprint_scene(&work->subject, &work->blocks, &work->world, &samples, error));
    samples = fingerprint_add(fingerprint_add(samples, work->options->fingerprint), 2 * out->part_count + of_frames);
    uint64_t finished = fingerprint_add(fingerprint_add(samples, fingerprint_finish(settings)),
                                        2 * work->plan.output + (work->plan.denoiser != NULL));
    if (joins)
        return open_joined(work, finished, out, error);
    char path[BT_PATH_SIZE];
    if (is_part) {
        BT_TRY(name_part(work->options->output, out->part, out->part_count, ".part", path, error));
        BT_TRY(archive_open(path, ARCHIVE_PART, finished, true, &out->own_part, error));
    }
    // A part's file keeps finished frames just as well.
    if (!settings->checkpoint || (is_part && of_frames))
        return BT_OK;
    if (is_part)
        BT_TRY(name_part(settings->checkpoint, out->part, out->part_count, "", path, error));
    return archive_open(is_part ? path : settings->checkpoint, ARCHIVE_CHECKPOINT,
                        of_frames ? finished : fingerprint_add(samples, out->part), true, &out->checkpoint, error);
}

void progress_files_close(progress_files *self) {
    for (uint32_t i = 0; self->joined && i < self->part_count; i++)
        archive_close(&self->joined[i]);
    free(self->joined);
    archive_close(&self->checkpoint);
    archive_close(&self->own_part);
}
