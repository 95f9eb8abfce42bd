#include "assets/save_packs.h"

#include "base/fail.h"
#include "base/names.h"
#include "formats/compression.h"

#include <stdlib.h>

static bt_result add_pack(bti_packs *packs, const bti_pack_layer *save, const char *path, uint8_t contents,
                          bt_error *error) {
    bti_pack_layer pack;
    bt_result result = bti_layer_open_inside(&pack, save, path, error);
    if (result == BT_OK && contents == BT_LAYER_ASSETS)
        result = bti_packs_need_root(&pack, "a Java Edition resource pack", error);
    else if (result == BT_OK)
        bti_layer_find_root(&pack);
    if (result == BT_OK)
        result = bti_packs_push(packs, &pack, contents, error);
    bti_layer_close(&pack);
    return bti_packs_forgive(packs, result, error);
}

// `*out` is level.dat's record of the data packs, or NULL if it has none or is damaged.
static bt_result read_selection(const bti_pack_layer *save, bti_document *level, const bti_tag **out, bt_error *error) {
    const bti_tag *root = NULL;
    bt_result result =
        bti_layer_read(save, "level.dat", BT_MAX_CHUNK_BYTES, &level->packed.items, &level->packed.count, error);
    level->packed.capacity = level->packed.count;
    if (result == BT_OK && level->packed.items)
        result = bti_document_parse(level, BT_COMPRESSION_GZIP, BT_MAX_CHUNK_BYTES, &root, error);
    *out = result == BT_OK ? bti_tag_get(bti_tag_get(root, "Data"), "DataPacks") : NULL;
    return result == BT_ERROR_MEMORY ? result : BT_OK;
}

// The place of a file or folder of "datapacks" in one of level.dat's lists, from 1; 0 if it is not there.
static size_t place_in(const bti_tag *list, const char *name) {
    char id[BT_PATH_SIZE];
    bti_path_join(id, "file", name, NULL);
    bti_cut_suffix(id, "/");
    size_t place = 0;
    BT_EACH_TAG(entry, list) {
        place++;
        if (bti_text_is(bti_tag_text(entry), id))
            return place;
    }
    return 0;
}

typedef struct data_pack {
    const char *name;
    size_t rank;
} data_pack;

static int compare_ranks(const void *first, const void *second) {
    size_t a = ((const data_pack *)first)->rank, b = ((const data_pack *)second)->rank;
    return (a > b) - (a < b);
}

// The enabled ones in their order, then those that the game has not seen yet, which it would put on top.
static bt_result add_in_order(bti_packs *packs, const bti_pack_layer *save, const bti_listing *names,
                              const bti_tag *selection, bt_error *error) {
    const bti_tag *enabled = bti_tag_get(selection, "Enabled"), *disabled = bti_tag_get(selection, "Disabled");
    data_pack *chosen = malloc(names->count * sizeof *chosen);
    if (!chosen)
        return bti_out_of_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        size_t place = place_in(enabled, name);
        if ((bti_matches(name, "*/") || bti_path_ends_with(name, ".zip")) && (place || !place_in(disabled, name)))
            chosen[count++] = (data_pack){name, place ? place : (size_t)bti_tag_count(enabled) + 1 + i};
    }
    qsort(chosen, count, sizeof *chosen, compare_ranks);
    bt_result result = BT_OK;
    char path[BT_PATH_SIZE];
    for (size_t i = 0; i < count && result == BT_OK; i++)
        if (bti_path_join(path, "datapacks/", chosen[i].name, NULL) == BT_OK)
            result = add_pack(packs, save, path, BT_LAYER_DATA, error);
    free(chosen);
    return result;
}

static bt_result add_data_packs(bti_packs *packs, const bti_pack_layer *save, bt_error *error) {
    bti_listing names;
    bti_document level = {0};
    const bti_tag *selection = NULL;
    bt_result result = bti_layer_list(save, "datapacks/", &names, error);
    if (result == BT_OK && names.count)
        result = read_selection(save, &level, &selection, error);
    if (result == BT_OK && names.count)
        result = add_in_order(packs, save, &names, selection, error);
    bti_document_free(&level);
    bti_listing_free(&names);
    return result;
}

static bt_result add_all(bti_packs *packs, const bti_pack_layer *save, bt_error *error) {
    BT_TRY(add_data_packs(packs, save, error));
    static const char *const places[] = {"resourcepacks/resources.zip", "resources.zip"}; // From 26.1, and before.
    for (size_t i = 0; i < BT_COUNT(places); i++)
        if (bti_layer_has(save, places[i]))
            return add_pack(packs, save, places[i], BT_LAYER_ASSETS, error);
    return BT_OK;
}

bt_result bti_save_packs_add(bti_packs *packs, const char *save, const char *prefix, bt_error *error) {
    bti_pack_layer top, folder;
    BT_TRY(bti_layer_open(&top, save, error));
    // A layer without contents keeps the save's zip open for the folders in it.
    bt_result result = bti_packs_push(packs, &top, 0, error);
    bool inside = top.zip && prefix && *prefix;
    if (result == BT_OK && inside)
        result = bti_layer_open_inside(&folder, &top, prefix, error);
    if (result == BT_OK)
        result = add_all(packs, inside ? &folder : &top, error);
    bti_layer_close(&top);
    return result;
}
