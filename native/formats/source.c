// Tells what kind of source a path is, and hands it to that format's reader.
#include <bricktrace/source.h>

#include <stdlib.h>
#include <strings.h>

#include "base/fail.h"
#include "formats/anvil.h"
#include "formats/schematic_file.h"
#include "formats/server.h"
#include "formats/signature.h"

struct bt_source {
    bt_source_info info;
    bt_listener listener;
    bti_anvil anvil;   // For a save, which is what has a dimension.
    bti_volume volume; // For a schematic.
};

static const struct {
    const char *ending, *what;
} refused[] = {
    {".mcworld", "a Bedrock Edition world"},
    {".mctemplate", "a Bedrock Edition world template"},
    {".mcstructure", "a Bedrock Edition structure"},
    {".mcr", "a McRegion file from before 1.2"},
    {".snbt", "NBT written out as text"},
};

static bt_result open_zip(bt_source *source, const char *path, const bt_source_params *params, bt_error *error) {
    BT_TRY(bti_zip_open(path, &source->anvil.zip, error));
    const char *schematic = bti_schematic_in_zip(source->anvil.zip, path, &params->listener);
    if (!schematic)
        return bti_anvil_open(&source->anvil, path, params, &source->info, error);
    bt_result result = bti_schematic_load(source->anvil.zip, schematic, &source->volume, &source->info, error);
    if (result != BT_OK)
        bti_error_set(error, result, "%s: %s", schematic, error->message);
    bti_zip_close(&source->anvil.zip);
    return result;
}

// A region file has no signature, so only its name tells. For the rest, a name counts where the content is unknown.
static bt_result open_file(bt_source *source, const char *path, const bt_source_params *params, bt_error *error) {
    for (size_t i = 0; i < BT_COUNT(refused); i++)
        if (bti_path_ends_with(path, refused[i].ending))
            return bti_fail(error, BT_ERROR_UNSUPPORTED, "this is %s. " BT_SUPPORTED_TEXT, refused[i].what);
    bti_signature signature;
    BT_TRY(bti_file_signature(NULL, path, &signature, error));
    if (bti_path_ends_with(path, ".mca") || signature == BT_SIGNATURE_LINEAR)
        return bti_anvil_open(&source->anvil, path, params, &source->info, error);
    if (signature == BT_SIGNATURE_ZIP || (signature == BT_SIGNATURE_NONE && bti_path_ends_with(path, ".zip")))
        return open_zip(source, path, params, error);
    if (signature != BT_SIGNATURE_NONE || bti_has_schematic_ending(path))
        return bti_schematic_load(NULL, path, &source->volume, &source->info, error);
    return bti_fail(
        error, BT_ERROR_UNSUPPORTED,
        "not a save (a folder, .zip, level.dat or .mca) or a schematic (.schem, .schematic, .litematic or .nbt)");
}

static bt_result open_path(bt_source *source, const bt_source_params *params, bt_error *error) {
    char path[BT_PATH_SIZE];
    BT_TRY(bti_path_join(path, params->path, "", error));
    bti_path_tidy(path);
    bool folder = bti_is_folder(path);
    if (!folder && !bti_is_file(path))
        return bti_fail(error, BT_ERROR_IO, "no such file or folder");
    if (!folder &&
        (strcasecmp(bti_path_name(path), "level.dat") == 0 || strcmp(bti_path_name(path), BT_SERVER_PROPERTIES) == 0)) {
        path[bti_path_folder_length(path)] = 0;
        folder = true;
    }
    return folder ? bti_anvil_open(&source->anvil, path, params, &source->info, error)
                  : open_file(source, path, params, error);
}

bt_result bt_source_open(const bt_source_params *params, bt_source **out, bt_error *error) {
    if (!params || !params->path || !*params->path || !out)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a source needs a path");
    *out = NULL;
    bt_source *source = calloc(1, sizeof *source);
    if (!source)
        return bti_out_of_memory(error);
    source->listener = params->listener;
    bt_error why = {0};
    bt_result result = open_path(source, params, &why);
    if (result != BT_OK) {
        bt_source_close(&source);
        return bti_fail(error, result, "%s: %s", params->path, why.message);
    }
    *out = source;
    return BT_OK;
}

void bt_source_close(bt_source **source) {
    if (!source || !*source)
        return;
    bti_anvil_close(&(*source)->anvil);
    bti_volume_free(&(*source)->volume);
    free(*source);
    *source = NULL;
}

const bt_source_info *bt_source_get_info(const bt_source *source) {
    return &source->info;
}

bt_result bt_source_read(bt_source *source, const bt_read_params *params, bt_read_report *report, bt_error *error) {
    if (!source || !params)
        return bti_fail(error, BT_ERROR_ARGUMENT, "reading needs a source and parameters");
    bti_reading reading = {.params = params, .listener = &source->listener};
    bt_result result = source->info.dimension
                           ? bti_anvil_read(&source->anvil, &reading, error)
                           : bti_volume_read(&source->volume, source->info.data_version, &reading, error);
    if (report)
        *report = (bt_read_report){.full_chunks = reading.counts[BT_CHUNK_FULL],
                                   .skipped_chunks = reading.done - reading.counts[BT_CHUNK_FULL],
                                   .unfinished_chunks = reading.counts[BT_CHUNK_UNFINISHED],
                                   .damaged_chunks = reading.counts[BT_CHUNK_DAMAGED],
                                   .too_old_chunks = reading.counts[BT_CHUNK_TOO_OLD]};
    return result;
}
