#include "assets/mods.h"

#include "base/fail.h"
#include "base/names.h"

#include <string.h>

typedef struct jar_search {
    bti_packs *packs;
    size_t inner_jars, inner_bytes;
} jar_search;

static bool is_past_limits(const jar_search *self) {
    return self->inner_jars > BT_MAX_INNER_JARS || self->inner_bytes > BT_MAX_INNER_JARS_BYTES;
}

static bool is_mod(const bti_pack_layer *layer) {
    static const char *const marks[] = {"fabric.mod.json", "quilt.mod.json", "META-INF/mods.toml",
                                        "META-INF/neoforge.mods.toml"};
    for (size_t i = 0; i < BT_COUNT(marks); i++)
        if (bti_layer_has(layer, marks[i]))
            return true;
    return bti_path_ends_with(layer->label, ".jar");
}

static bt_result add_mod(jar_search *self, bti_pack_layer *layer, int depth, bt_error *error);

static bt_result add_member(jar_search *self, const bti_pack_layer *parent, const char *name, int depth,
                            bt_error *error) {
    if (depth > BT_MAX_JAR_DEPTH)
        return bti_fail(error, BT_ERROR_LIMIT, "%s in %s is nested past the limit of %d jars", name, parent->label,
                        BT_MAX_JAR_DEPTH);
    bti_pack_layer member;
    bt_result result = bti_layer_open_inside(&member, parent, name, error);
    self->inner_jars += parent->zip != NULL;
    self->inner_bytes += member.memory;
    if (is_past_limits(self))
        result = bti_fail(error, BT_ERROR_LIMIT, "the jars inside jars pass the limit of %d, or of %d MiB, at %s",
                          BT_MAX_INNER_JARS, BT_MAX_INNER_JARS_BYTES >> 20, member.label);
    if (result == BT_OK)
        result = add_mod(self, &member, depth, error);
    bti_layer_close(&member);
    return result;
}

// In the order of their names. Beside the jars of a mods folder, zips and unpacked mods count too.
static bt_result add_members(jar_search *self, const bti_pack_layer *parent, const char *folder, int depth,
                             bt_error *error) {
    bti_listing names;
    bt_result result = bti_layer_list(parent, folder, &names, error);
    for (size_t i = 0; i < names.count && result == BT_OK; i++) {
        char path[BT_PATH_SIZE];
        bool wanted = bti_path_ends_with(names.items[i], ".jar") ||
                      (!depth && (bti_path_ends_with(names.items[i], ".zip") ||
                                  (!parent->zip && bti_matches(names.items[i], "*/"))));
        if (!wanted || bti_path_join(path, folder, names.items[i], NULL) != BT_OK)
            continue;
        result = add_member(self, parent, path, depth + 1, error);
        if (!is_past_limits(self))
            result = bti_packs_forgive(self->packs, result, error);
    }
    bti_listing_free(&names);
    return result;
}

// The jars inside go below the one that holds them. A mod without files for us is not kept open.
static bt_result add_mod(jar_search *self, bti_pack_layer *layer, int depth, bt_error *error) {
    static const char *const folders[] = {"META-INF/", "META-INF/jars/", "META-INF/jarjar/"};
    for (size_t i = 0; i < BT_COUNT(folders); i++)
        BT_TRY(add_members(self, layer, folders[i], BT_MAX(depth, 1), error));
    bti_listing top;
    bt_result result = bti_layer_list(layer, "", &top, error);
    bool useful = false;
    for (size_t i = 0; i < top.count; i++)
        useful |= bti_matches(top.items[i], "assets/|data/|pack.mcmeta");
    bti_listing_free(&top);
    if (result == BT_OK && (useful || (layer->zip && bti_layer_find_root(layer) == 1)))
        result = bti_packs_push(self->packs, layer, BT_LAYER_ASSETS | BT_LAYER_DATA, error);
    return result;
}

// Sets `*folder` to where a mods folder, its zip or a game's folder has its jars, or to NULL for anything else.
static bt_result find_jars(const bti_pack_layer *layer, const char **folder, bt_error *error) {
    static const char *const places[] = {"mods/", ""};
    *folder = NULL;
    if (bti_layer_has(layer, "pack.mcmeta"))
        return BT_OK;
    for (size_t i = 0; i < BT_COUNT(places) && !*folder; i++) {
        bti_listing names;
        bt_result result = bti_layer_list(layer, places[i], &names, error);
        bool jars = false, assets = false;
        for (size_t k = 0; k < names.count; k++) {
            jars |= bti_path_ends_with(names.items[k], ".jar");
            assets |= strcmp(names.items[k], "assets/") == 0;
        }
        bti_listing_free(&names);
        BT_TRY(result);
        bool named = !*places[i] && bti_matches(layer->root, "*/mods/");
        *folder = (jars || named) && !assets ? places[i] : NULL;
    }
    return BT_OK;
}

static bt_result add_any(jar_search *self, bti_pack_layer *layer, bt_error *error) {
    if (is_mod(layer))
        return add_mod(self, layer, 0, error);
    const char *folder;
    BT_TRY(find_jars(layer, &folder, error));
    if (!folder) {
        BT_TRY(bti_packs_need_root(layer, "a Java Edition resource pack", error));
        return add_mod(self, layer, 0, error);
    }
    BT_TRY(add_members(self, layer, folder, 0, error));
    return layer->zip ? add_mod(self, layer, 0, error) : BT_OK; // A zip may hold a pack's folder beside its jars.
}

bt_result bti_mods_add(bti_packs *packs, const char *path, bt_error *error) {
    size_t before = packs->layers.count;
    bti_pack_layer layer;
    BT_TRY(bti_layer_open(&layer, path, error));
    bt_result result = add_any(&(jar_search){packs}, &layer, error);
    bti_layer_close(&layer);
    if (result != BT_OK)
        bti_packs_drop(packs, before);
    return result;
}
