#include "formats/anvil.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/fail.h"
#include "formats/anvil_chunk.h"
#include "formats/focus.h"
#include "formats/locate.h"

typedef struct opening {
    bti_anvil *anvil;
    const bt_listener *listener;
    bool externals_only;         // One region file was named, so its neighbours are left alone.
    uint64_t unreadable, linear; // Region files.
} opening;

static bt_result read_table(bti_zip *zip, bti_anvil_region *region, bool *any, bt_error *error) {
    bti_region file;
    BT_TRY(bti_region_open(zip, region->path, true, &file, error));
    uint64_t size = bti_file_size(file.file);
    bti_region_close(&file);
    for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++) {
        region->stored[slot / 32] |= (uint32_t)(file.slots[slot] != 0) << slot % 32;
        *any |= file.slots[slot] != 0;
    }
    // With chunks in what is left of the table, reading them reports the damage.
    return *any || size == 0 || size == BT_REGION_SECTOR ? BT_OK
                                                         : bti_fail(error, BT_ERROR_FORMAT, "the file is cut short");
}

static bt_result add_region(opening *o, const char *path, const int32_t position[2], bt_error *error) {
    bti_anvil_region region = {bti_arena_string(&o->anvil->strings, path, strlen(path)), position[0], position[1]};
    bool any = false;
    bt_error why;
    bt_result result = region.path ? read_table(o->anvil->zip, &region, &any, &why) : BT_ERROR_MEMORY;
    if (result == BT_ERROR_MEMORY || !BT_RESERVE(o->anvil->regions, o->anvil->regions.count + 1))
        return bti_out_of_memory(error);
    if (any)
        o->anvil->regions.items[o->anvil->regions.count++] = region;
    if (result == BT_ERROR_UNSUPPORTED) {
        o->linear++;
    } else if (result != BT_OK) {
        o->unreadable++;
        bool dangling = !o->anvil->zip && bti_is_dangling(path);
        bti_warn(o->listener, "%s: skipped: %s", path,
                 dangling ? "it is a link to a file that is not there; restore the file or mount its drive"
                          : why.message);
    }
    return BT_OK;
}

// Converters leave the old file beside the new one.
static bool was_converted(const bti_zip *zip, const char *folder, const char *linear, const int32_t position[2]) {
    char name[BT_REGION_NAME_SIZE], path[BT_PATH_SIZE];
    snprintf(name, sizeof name, "r.%d.%d.mca", position[0], position[1]);
    return bti_path_join(path, folder, name, NULL) == BT_OK && bti_store_has_file(zip, path) &&
           (zip || bti_modified_time(path) >= bti_modified_time(linear));
}

static bt_result add_file(void *user, const char *folder, const char *name, bt_error *error) {
    opening *o = user;
    int32_t position[2];
    bool external = bti_parse_file_name(name, 'c', ".mcc", position);
    bool linear = !external && bti_parse_linear_name(name, position);
    if (!external && (o->externals_only || (!linear && !bti_parse_region_name(name, position))))
        return BT_OK;
    char path[BT_PATH_SIZE];
    BT_TRY(bti_path_join(path, folder, name, error));
    if (bti_store_has_folder(o->anvil->zip, path))
        return BT_OK;
    if (linear) {
        o->linear += !was_converted(o->anvil->zip, folder, path, position);
        return BT_OK;
    }
    if (!external)
        return add_region(o, path, position, error);
    if (bti_map_find(&o->anvil->external, position, sizeof position))
        return BT_OK;
    char *kept = bti_map_add(&o->anvil->external, position, sizeof position, strlen(path) + 1);
    if (!kept)
        return bti_out_of_memory(error);
    memcpy(kept, path, strlen(path) + 1);
    return BT_OK;
}

static int compare_places(const void *first, const void *second) {
    const bti_anvil_region *a = first, *b = second;
    return a->z != b->z ? a->z - b->z : a->x - b->x;
}

static int compare_regions(const void *first, const void *second) {
    const bti_anvil_region *a = first, *b = second;
    return compare_places(a, b) ? compare_places(a, b) : strcmp(b->path, a->path);
}

const bti_anvil_region *bti_anvil_find_region(const bti_anvil *anvil, int32_t x, int32_t z) {
    const bti_anvil_region key = {.x = x, .z = z};
    return bsearch(&key, anvil->regions.items, anvil->regions.count, sizeof key, compare_places);
}

uint64_t bti_anvil_region_stamp(const bti_anvil *anvil, int32_t x, int32_t z) {
    const bti_anvil_region *region = bti_anvil_find_region(anvil, x, z);
    if (anvil->zip || (!region && !anvil->folder))
        return region ? bti_store_stamp(anvil->zip, region->path) : 0;
    char name[BT_REGION_NAME_SIZE], newer[BT_PATH_SIZE];
    snprintf(name, sizeof name, "r.%d.%d.mca", x, z);
    if (!region && bti_path_join(newer, anvil->folder, name, NULL) != BT_OK)
        return 0;
    const char *path = region ? region->path : newer;
    uint8_t header[2 * BT_REGION_SECTOR] = {0}, used = 0;
    bti_file *file = NULL;
    if (bti_file_open(NULL, path, sizeof header, &file, NULL) == BT_OK)
        bti_file_read_some(file, 0, sizeof header, header, &(size_t){0}, NULL);
    bti_file_close(&file);
    for (size_t i = 0; i < BT_REGION_SECTOR; i++)
        used |= header[i];
    return used ? (bti_hash(header, sizeof header) ^ bti_store_stamp(NULL, path)) | 1 : 0;
}

// Of names that differ only in case, the game's own stays.
static void sort_regions(bti_anvil *anvil) {
    bti_anvil_region *regions = anvil->regions.items;
    qsort(regions, anvil->regions.count, sizeof *regions, compare_regions);
    size_t kept = 1;
    for (size_t i = 1; i < anvil->regions.count; i++)
        if (regions[i].x != regions[kept - 1].x || regions[i].z != regions[kept - 1].z)
            regions[kept++] = regions[i];
    anvil->regions.count = kept;
}

// A region file that was renamed is placed by the first chunk that can be read.
static bt_result place_by_chunks(const bti_anvil *anvil, bti_anvil_region *region, bt_error *error) {
    bti_region file;
    BT_TRY(bti_region_open(NULL, region->path, false, &file, error));
    bti_chunk_buffer buffer = {0};
    for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++) {
        bti_chunk chunk;
        if (file.slots[slot] && bti_anvil_stored_chunk(anvil, region, &file, slot, &buffer, &chunk, NULL) == BT_OK &&
            chunk.placed && bti_region_in_reach(chunk.column.x >> 5, chunk.column.z >> 5)) {
            region->x = chunk.column.x >> 5;
            region->z = chunk.column.z >> 5;
            break;
        }
    }
    bti_chunk_buffer_free(&buffer);
    bti_region_close(&file);
    return BT_OK;
}

static bt_result open_one_file(opening *o, const char *path, const char *dimension, bti_region_folder *chosen,
                               bt_error *error) {
    bti_anvil *anvil = o->anvil;
    const char *folder = bti_arena_string(&anvil->strings, path, bti_path_folder_length(path));
    if (!folder)
        return bti_out_of_memory(error);
    BT_TRY(bti_describe_folder(NULL, folder, &anvil->strings, chosen, error));
    if (dimension && chosen->dimension && strcmp(dimension, chosen->dimension) != 0)
        return bti_fail(error, BT_ERROR_FORMAT, "this region file is of %s, not of %s", chosen->dimension, dimension);
    int32_t position[2];
    bool named = bti_parse_region_name(bti_path_name(path), position);
    BT_TRY(add_region(o, path, named ? position : (int32_t[2]){0}, error));
    if (o->linear)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "this region file is " BT_LINEAR_TEXT);
    if (!anvil->regions.count)
        return bti_fail(error, BT_ERROR_FORMAT, "no chunks in this region file");
    if (!named)
        BT_TRY(place_by_chunks(anvil, anvil->regions.items, error));
    o->externals_only = true;
    return bti_list_folder(folder, add_file, o, error);
}

static bt_result choose_folder(opening *o, const bti_region_folders *folders, const char *dimension,
                               bti_region_folder *chosen, bt_error *error) {
    bti_anvil *anvil = o->anvil;
    for (size_t i = 0; i < folders->count; i++) {
        const bti_region_folder *folder = &folders->items[i];
        if (folder->dimension && strcmp(folder->dimension, dimension) != 0)
            continue;
        if (anvil->regions.count) {
            bti_warn(o->listener, "reading %s, and not %s, which also has region files", chosen->path, folder->path);
            break;
        }
        bti_map_free(&anvil->external);
        BT_TRY(bti_store_list(anvil->zip, folder->path, add_file, o, error));
        *chosen = *folder;
    }
    if (!anvil->regions.count && o->linear)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "the region files of %s are " BT_LINEAR_TEXT, dimension);
    if (!anvil->regions.count && o->unreadable)
        return bti_fail(error, BT_ERROR_FORMAT, "no chunks of %s: %" PRIu64 " of its region files cannot be read",
                        dimension, o->unreadable);
    if (!anvil->regions.count)
        return bti_fail_no_chunks(dimension, folders, error);
    if (o->linear)
        bti_warn(o->listener, "%s: skipped %" PRIu64 " region file%s " BT_LINEAR_TEXT, chosen->path, o->linear,
                 o->linear == 1 ? "" : "s");
    anvil->folder = anvil->zip ? NULL : chosen->path;
    return BT_OK;
}

static bt_result open_save(opening *o, const char *path, const char *dimension, bti_region_folder *chosen,
                           bt_error *error) {
    bti_anvil *anvil = o->anvil;
    bti_region_folders folders = {0};
    const char *implied = NULL;
    bt_result result = bti_find_region_folders(anvil->zip, path, &anvil->strings, &folders, &implied, error);
    if (result == BT_OK)
        result = choose_folder(o, &folders, dimension ? dimension : implied, chosen, error);
    free(folders.items);
    return result;
}

static void count_chunks(const bti_anvil *anvil, bt_source_info *info) {
    for (size_t i = 0; i < anvil->regions.count; i++) {
        const bti_anvil_region *region = &anvil->regions.items[i];
        for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++)
            if (bti_slot_stored(region, slot))
                bti_info_add_chunk(info, bti_slot_x(region, slot), bti_slot_z(region, slot));
    }
}

static bt_result name_save(bti_anvil *anvil, const char *path, const bti_region_folder *folder, bt_source_info *info,
                           bt_error *error) {
    if (!folder->dimension)
        return BT_OK;
    char save[BT_PATH_SIZE];
    BT_TRY(bti_path_join(save, *folder->save || anvil->zip ? folder->save : ".", "", error));
    bti_path_tidy(save);
    size_t length = strlen(save);
    if (anvil->zip && length)
        save[length++] = '/';
    const char *kept = bti_arena_string(&anvil->strings, save, length);
    info->save = anvil->zip ? bti_arena_string(&anvil->strings, path, strlen(path)) : kept;
    info->save_prefix = anvil->zip ? kept : NULL;
    return kept && info->save ? BT_OK : bti_out_of_memory(error);
}

bt_result bti_anvil_open(bti_anvil *anvil, const char *path, const bt_source_params *params, bt_source_info *info,
                         bt_error *error) {
    const char *dimension = NULL;
    if (params->dimension)
        BT_TRY(bti_dimension_name(params->dimension, &anvil->strings, &dimension, error));
    bool file = bti_is_file(path);
    opening o = {.anvil = anvil, .listener = &params->listener};
    bti_region_folder folder = {0};
    BT_TRY((file && !anvil->zip ? open_one_file : open_save)(&o, path, dimension, &folder, error));

    sort_regions(anvil);
    info->format = "anvil";
    info->dimension = folder.dimension ? folder.dimension : dimension ? dimension : BT_OVERWORLD;
    count_chunks(anvil, info);
    BT_TRY(name_save(anvil, path, &folder, info, error));
    info->skipped_regions = o.unreadable + o.linear;
    char lock[BT_PATH_SIZE];
    BT_TRY(bti_path_join(lock, folder.save, "session.lock", error));
    anvil->has_lock_file = !anvil->zip && bti_is_file(lock);
    bti_level level;
    BT_TRY(bti_read_level(anvil->zip, folder.save, info->dimension, &level, &anvil->mods, error));
    return bti_find_focus(anvil, &level, info, error);
}

void bti_anvil_close(bti_anvil *anvil) {
    bti_zip_close(&anvil->zip);
    free(anvil->regions.items);
    bti_map_free(&anvil->external);
    bti_arena_free(&anvil->mods.strings);
    bti_arena_free(&anvil->strings);
    memset(anvil, 0, sizeof *anvil);
}
