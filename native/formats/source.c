// Tells what kind of source a path is, and hands it to that format's reader.
#include <bricktrace/source.h>

#include <stdlib.h>
#include <strings.h>

#include "base/fail.h"
#include "formats/anvil.h"
#include "formats/entity_store.h"
#include "formats/schematic_file.h"
#include "formats/server.h"
#include "formats/signature.h"

struct bt_source {
    bt_source_info info;
    bt_listener listener;
    bti_anvil anvil;   // For a save, which is what has a dimension.
    bti_volume volume; // For a schematic.
    // The schematic's file, on disk or in the anvil's zip. Its entities are read from it only if they are asked for.
    char schematic[BT_PATH_SIZE];
    uint64_t schematic_stamp;

    pthread_mutex_t lock; // For filling the store.
    bool store_filled;
    bti_entity_store store;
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
    return result == BT_OK ? bti_path_join(source->schematic, "", schematic, error) : result;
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
    if (signature != BT_SIGNATURE_NONE || bti_has_schematic_ending(path)) {
        BT_TRY(bti_path_join(source->schematic, "", path, error));
        return bti_schematic_load(NULL, path, &source->volume, &source->info, error);
    }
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
    pthread_mutex_init(&source->lock, NULL);
    bt_error why = {0};
    bt_result result = open_path(source, params, &why);
    if (result != BT_OK) {
        bt_source_close(&source);
        return bti_fail(error, result, "%s: %s", params->path, why.message);
    }
    if (*source->schematic)
        source->schematic_stamp = bti_store_stamp(source->anvil.zip, source->schematic);
    *out = source;
    return BT_OK;
}

void bt_source_close(bt_source **source) {
    if (!source || !*source)
        return;
    bti_anvil_close(&(*source)->anvil);
    bti_volume_free(&(*source)->volume);
    bti_entity_store_free(&(*source)->store);
    pthread_mutex_destroy(&(*source)->lock);
    free(*source);
    *source = NULL;
}

const bt_source_info *bt_source_get_info(const bt_source *source) {
    return &source->info;
}

uint64_t bt_source_region_stamp(bt_source *source, int32_t x, int32_t z) {
    const bt_source_info *info = &source->info;
    if (info->dimension)
        return bti_anvil_region_stamp(&source->anvil, x, z);
    bool meets = info->chunks && x >= info->chunk_min[0] >> 5 && x <= info->chunk_max[0] >> 5 &&
                 z >= info->chunk_min[1] >> 5 && z <= info->chunk_max[1] >> 5;
    return meets ? source->schematic_stamp : 0;
}

static bt_result fill_store(bt_source *source, bt_error *error) {
    const bt_source_info *info = &source->info;
    if (info->dimension && !info->save)
        return BT_OK;
    if (info->dimension) {
        char save[BT_PATH_SIZE];
        BT_TRY(bti_path_join(save, "", info->save_prefix ? info->save_prefix : info->save, error));
        if (*save)
            bti_path_tidy(save);
        return bti_entity_store_add_players(&source->store, source->anvil.zip, save, info->dimension, &source->listener,
                                            error);
    }
    bti_document document = {0};
    bt_error why;
    bt_result result = bti_schematic_parse(source->anvil.zip, source->schematic, &document, &why);
    if (result == BT_OK)
        return bti_entity_store_add_schematic(&source->store, &document, &source->volume, info, &source->listener,
                                              error);
    bti_document_free(&document);
    if (result == BT_ERROR_MEMORY)
        return bti_out_of_memory(error);
    bti_warn(&source->listener, "%s: skipped its entities: %s", source->schematic, why.message);
    return BT_OK;
}

static bt_result need_store(bt_source *source, bt_error *error) {
    pthread_mutex_lock(&source->lock);
    bt_result result = source->store_filled ? BT_OK : fill_store(source, error);
    source->store_filled = result == BT_OK;
    if (result != BT_OK)
        bti_entity_store_free(&source->store);
    pthread_mutex_unlock(&source->lock);
    return result;
}

bt_result bt_source_get_player(bt_source *source, bt_source_player *out, bt_error *error) {
    if (!source || !out)
        return bti_fail(error, BT_ERROR_ARGUMENT, "bt_source_get_player needs a source and a place for its result");
    if (!source->info.dimension)
        return bti_fail(error, BT_ERROR_FORMAT, "a schematic has no player");
    BT_TRY(need_store(source, error));
    if (!source->store.player.dimension)
        return bti_fail(error, BT_ERROR_FORMAT, "the save holds no player");
    *out = source->store.player;
    return BT_OK;
}

bt_result bt_source_read(bt_source *source, const bt_read_params *params, bt_read_report *report, bt_error *error) {
    if (!source || !params)
        return bti_fail(error, BT_ERROR_ARGUMENT, "reading needs a source and parameters");
    bti_reading reading = {.params = params, .listener = &source->listener};
    if (params->entities) {
        BT_TRY(need_store(source, error));
        reading.store = &source->store;
    }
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
