#include "formats/anvil.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/fail.h"
#include "formats/focus.h"
#include "formats/locate.h"

typedef struct opening {
    bt_anvil *anvil;
    const bt_listener *listener;
    bool externals_only; // One region file was named, so its neighbours are left alone.
} opening;

static bt_result read_table(bt_zip *zip, bt_anvil_region *region, bool *any, bt_error *error) {
    bt_region file;
    BT_TRY(bt_region_open(zip, region->path, true, &file, error));
    uint64_t size = bt_file_size(file.file);
    bt_region_close(&file);
    for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++) {
        region->stored[slot / 32] |= (uint32_t)(file.slots[slot] != 0) << slot % 32;
        *any |= file.slots[slot] != 0;
    }
    // With chunks in what is left of the table, reading them reports the damage.
    return *any || size == 0 || size == BT_REGION_SECTOR ? BT_OK
                                                         : bt_fail(error, BT_ERROR_FORMAT, "the file is cut short");
}

static bt_result add_region(const opening *o, const char *path, const int32_t position[2], bt_error *error) {
    bt_anvil_region region = {bt_arena_string(&o->anvil->strings, path, strlen(path)), position[0], position[1]};
    bool any = false;
    bt_error why;
    bt_result result = region.path ? read_table(o->anvil->zip, &region, &any, &why) : BT_ERROR_MEMORY;
    if (result == BT_ERROR_MEMORY || !BT_RESERVE(o->anvil->regions, o->anvil->regions.count + 1))
        return bt_out_of_memory(error);
    if (any)
        o->anvil->regions.items[o->anvil->regions.count++] = region;
    if (result != BT_OK)
        bt_warn(o->listener, "%s: skipped: %s", path, why.message);
    return BT_OK;
}

static bt_result add_file(void *user, const char *folder, const char *name, bt_error *error) {
    const opening *o = user;
    int32_t position[2];
    bool external = bt_parse_file_name(name, 'c', ".mcc", position);
    if (!external && (o->externals_only || !bt_parse_region_name(name, position)))
        return BT_OK;
    char path[BT_PATH_SIZE];
    BT_TRY(bt_path_join(path, folder, name, error));
    if (!bt_is_file(o->anvil->zip, path))
        return BT_OK;
    if (!external)
        return add_region(o, path, position, error);
    if (bt_map_find(&o->anvil->external, position, sizeof position))
        return BT_OK;
    char *kept = bt_map_add(&o->anvil->external, position, sizeof position, strlen(path) + 1);
    if (!kept)
        return bt_out_of_memory(error);
    memcpy(kept, path, strlen(path) + 1);
    return BT_OK;
}

static int compare_regions(const void *first, const void *second) {
    const bt_anvil_region *a = first, *b = second;
    return a->z != b->z ? a->z - b->z : a->x != b->x ? a->x - b->x : strcmp(b->path, a->path);
}

// Of names that differ only in case, the game's own stays.
static void sort_regions(bt_anvil *anvil) {
    bt_anvil_region *regions = anvil->regions.items;
    qsort(regions, anvil->regions.count, sizeof *regions, compare_regions);
    size_t kept = 1;
    for (size_t i = 1; i < anvil->regions.count; i++)
        if (regions[i].x != regions[kept - 1].x || regions[i].z != regions[kept - 1].z)
            regions[kept++] = regions[i];
    anvil->regions.count = kept;
}

// A region file that was renamed is placed by the first chunk that can be read.
static bt_result place_by_chunks(const bt_anvil *anvil, bt_anvil_region *region, bt_error *error) {
    bt_region file;
    BT_TRY(bt_region_open(NULL, region->path, false, &file, error));
    bt_chunk_decoder decoder = {0};
    for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++) {
        bt_chunk_kind kind;
        bt_source_column column;
        if (file.slots[slot] && bt_anvil_chunk(anvil, region, &file, slot, &decoder, &kind, &column, NULL) == BT_OK &&
            bt_region_in_reach(column.x >> 5, column.z >> 5)) {
            region->x = column.x >> 5;
            region->z = column.z >> 5;
            break;
        }
    }
    bt_chunk_decoder_free(&decoder);
    bt_region_close(&file);
    return BT_OK;
}

static bt_result open_one_file(opening *o, const char *path, const char *dimension, bt_region_folder *chosen,
                               bt_error *error) {
    bt_anvil *anvil = o->anvil;
    const char *folder = bt_arena_string(&anvil->strings, path, bt_path_folder_length(path));
    if (!folder)
        return bt_out_of_memory(error);
    BT_TRY(bt_describe_folder(NULL, folder, &anvil->strings, chosen, error));
    if (dimension && chosen->dimension && strcmp(dimension, chosen->dimension) != 0)
        return bt_fail(error, BT_ERROR_FORMAT, "this region file is of %s, not of %s", chosen->dimension, dimension);
    int32_t position[2];
    bool named = bt_parse_region_name(bt_path_name(path), position);
    BT_TRY(add_region(o, path, named ? position : (int32_t[2]){0}, error));
    if (!anvil->regions.count)
        return bt_fail(error, BT_ERROR_FORMAT, "no chunks in this region file");
    if (!named)
        BT_TRY(place_by_chunks(anvil, anvil->regions.items, error));
    o->externals_only = true;
    return bt_list_folder(NULL, folder, add_file, o, error);
}

// A path that names a dimension's own folder, or its region folder, needs no more words.
static const char *default_dimension(const bt_zip *zip, const char *path, const bt_region_folders *folders) {
    for (size_t i = 0; i < folders->count; i++) {
        const bt_region_folder *folder = &folders->items[i];
        bool named = !zip && (strcmp(folder->path, path) == 0 || bt_path_folder_length(folder->path) == strlen(path));
        if (named && folder->dimension)
            return folder->dimension;
    }
    return BT_OVERWORLD;
}

static bt_result choose_folder(opening *o, const bt_region_folders *folders, const char *dimension,
                               bt_region_folder *chosen, bt_error *error) {
    bt_anvil *anvil = o->anvil;
    for (size_t i = 0; i < folders->count; i++) {
        const bt_region_folder *folder = &folders->items[i];
        if (folder->dimension && strcmp(folder->dimension, dimension) != 0)
            continue;
        if (anvil->regions.count) {
            bt_warn(o->listener, "reading %s, and not %s, which also has region files", chosen->path, folder->path);
            break;
        }
        bt_map_free(&anvil->external);
        BT_TRY(bt_list_folder(anvil->zip, folder->path, add_file, o, error));
        *chosen = *folder;
    }
    return anvil->regions.count ? BT_OK : bt_fail_no_chunks(dimension, folders, error);
}

static bt_result open_save(opening *o, const char *path, const char *dimension, bt_region_folder *chosen,
                           bt_error *error) {
    bt_anvil *anvil = o->anvil;
    bt_region_folders folders = {0};
    bt_result result = bt_find_region_folders(anvil->zip, path, &anvil->strings, &folders, error);
    if (result == BT_OK)
        result = choose_folder(o, &folders, dimension ? dimension : default_dimension(anvil->zip, path, &folders),
                               chosen, error);
    free(folders.items);
    return result;
}

static void count_chunks(const bt_anvil *anvil, bt_source_info *info) {
    for (size_t i = 0; i < anvil->regions.count; i++) {
        const bt_anvil_region *region = &anvil->regions.items[i];
        for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++)
            if (bt_slot_stored(region, slot))
                bt_info_add_chunk(info, bt_slot_x(region, slot), bt_slot_z(region, slot));
    }
}

static bt_result name_save(bt_anvil *anvil, const char *path, const bt_region_folder *folder, bt_source_info *info,
                           bt_error *error) {
    if (!folder->dimension)
        return BT_OK;
    char save[BT_PATH_SIZE];
    BT_TRY(bt_path_join(save, *folder->save || anvil->zip ? folder->save : ".", "", error));
    bt_path_tidy(save);
    size_t length = strlen(save);
    if (anvil->zip && length)
        save[length++] = '/';
    const char *kept = bt_arena_string(&anvil->strings, save, length);
    info->save = anvil->zip ? bt_arena_string(&anvil->strings, path, strlen(path)) : kept;
    info->save_prefix = anvil->zip ? kept : NULL;
    return kept && info->save ? BT_OK : bt_out_of_memory(error);
}

bt_result bt_anvil_open(bt_anvil *anvil, const char *path, const bt_source_params *params, bt_source_info *info,
                        bt_error *error) {
    const char *dimension = NULL;
    if (params->dimension)
        BT_TRY(bt_dimension_name(params->dimension, &anvil->strings, &dimension, error));
    bool file = bt_is_file(NULL, path);
    if (file && bt_path_ends_with(path, ".zip"))
        BT_TRY(bt_zip_open(path, &anvil->zip, error));
    opening o = {.anvil = anvil, .listener = &params->listener};
    bt_region_folder folder = {0};
    BT_TRY((file && !anvil->zip ? open_one_file : open_save)(&o, path, dimension, &folder, error));

    sort_regions(anvil);
    info->format = "anvil";
    info->dimension = folder.dimension ? folder.dimension : dimension ? dimension : BT_OVERWORLD;
    count_chunks(anvil, info);
    BT_TRY(name_save(anvil, path, &folder, info, error));
    return bt_find_focus(anvil, folder.save, info, error);
}

void bt_anvil_close(bt_anvil *anvil) {
    bt_zip_close(&anvil->zip);
    free(anvil->regions.items);
    bt_map_free(&anvil->external);
    bt_arena_free(&anvil->strings);
    *anvil = (bt_anvil){0};
}
