#include "formats/locate.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/fail.h"
#include "formats/chunk.h"
#include "formats/region.h"
#include "formats/server.h"
#include "formats/states.h"

enum {
    RANK_NAMED,         // By the path that was given.
    RANK_DIMENSIONS,    // A save upgraded to 26.1 may have old folders left over.
    RANK_RUN_BY_BUKKIT, // Which pays no heed to the main world's own Nether and End.
    RANK_OLD_LAYOUT,
    RANK_LEFT_BY_BUKKIT,
    RANK_LOOSE,
    MAX_DIMENSION_DEPTH = 6, // A dimension's name may hold slashes, and links may loop.
};

static const struct {
    const char *dimension, *folder, *regions;
    const char *bukkit_ending; // Of the save beside the main one in which Bukkit servers keep it.
} old_layout[] = {
    {BT_OVERWORLD, "", "region", ""},
    {"minecraft:the_nether", "DIM-1", "DIM-1/region", "_nether"},
    {"minecraft:the_end", "DIM1", "DIM1/region", "_the_end"},
};

typedef struct save_search {
    bti_zip *zip;
    bti_arena *arena;
    bti_region_folders *found;
    int depth;
    bool has_regions; // In the folder that was listed last.
    bool has_mcregion, has_leveldb;
} save_search;

// The start of the last "dimensions/" in a path that has a namespace and a name after it, or NULL.
static char *find_dimensions(char *path) {
    char *found = NULL;
    for (char *at = strstr(path, "dimensions/"); at; at = strstr(at + 1, "dimensions/"))
        if ((at == path || at[-1] == '/') && strchr(at + strlen("dimensions/"), '/'))
            found = at;
    return found;
}

static bool has(const bti_zip *zip, const char *folder, const char *name, bool (*is)(const bti_zip *, const char *)) {
    char path[BT_PATH_SIZE];
    return bti_path_join(path, folder, name, NULL) == BT_OK && is(zip, path);
}

// Cuts the path of a Bukkit server's Nether or End to that of its main world, if that is there.
static bool cut_to_main_world(const bti_zip *zip, char *save, const char *ending) {
    if (!bti_path_ends_with(save, ending) || strlen(bti_path_name(save)) == strlen(ending) ||
        has(zip, save, "region", bti_store_has_folder))
        return false;
    char *cut = save + strlen(save) - strlen(ending);
    *cut = 0;
    bool found = bti_store_has_folder(zip, save);
    if (!found)
        *cut = *ending;
    return found;
}

static int bukkit_rank(const bti_zip *zip, const char *save) {
    char server[BT_PATH_SIZE];
    snprintf(server, sizeof server, "%.*s", (int)bti_path_folder_length(save), save);
    return has(zip, server, "bukkit.yml", bti_store_has_file) ? RANK_RUN_BY_BUKKIT : RANK_LEFT_BY_BUKKIT;
}

static bt_result describe_by_names(const bti_zip *zip, const char *path, bti_arena *arena, bti_region_folder *out,
                                   bt_error *error) {
    char *save = bti_arena_string(arena, path, strlen(path));
    *out = (bti_region_folder){bti_arena_string(arena, path, strlen(path)), save, NULL, RANK_LOOSE};
    if (!save || !out->path)
        return bti_out_of_memory(error);
    if (strcasecmp(bti_path_name(path), "region") != 0)
        return BT_OK;

    save[bti_path_folder_length(save)] = 0;
    out->dimension = old_layout[0].dimension;
    out->rank = RANK_OLD_LAYOUT;
    for (size_t i = 1; i < BT_COUNT(old_layout); i++) {
        if (strcasecmp(bti_path_name(save), old_layout[i].folder) == 0) {
            save[bti_path_folder_length(save)] = 0;
            out->dimension = old_layout[i].dimension;
            if (cut_to_main_world(zip, save, old_layout[i].bukkit_ending))
                out->rank = bukkit_rank(zip, save);
            return BT_OK;
        }
    }
    char level[BT_PATH_SIZE], *dimensions = find_dimensions(save);
    BT_TRY(bti_path_join(level, save, "level.dat", error));
    if (dimensions && !bti_store_has_file(zip, level)) {
        char *name = dimensions + strlen("dimensions/");
        name[strcspn(name, "/")] = ':';
        *dimensions = 0;
        out->dimension = name;
        out->rank = RANK_DIMENSIONS;
    }
    return BT_OK;
}

static bool names_its_folder(const char *path) {
    const char *name = bti_path_name(path);
    return name[strspn(name, ".")];
}

bt_result bti_describe_folder(const bti_zip *zip, const char *path, bti_arena *arena, bti_region_folder *out,
                              bt_error *error) {
    BT_TRY(describe_by_names(zip, path, arena, out, error));
    // A path such as "." or "region" leaves out the names that tell.
    bool other = out->dimension && out->dimension != old_layout[0].dimension;
    bool told = other && (out->rank == RANK_DIMENSIONS || names_its_folder(out->save));
    char absolute[BT_PATH_SIZE];
    if (zip || told || !bti_path_absolute(path, absolute))
        return BT_OK;
    bti_region_folder better;
    BT_TRY(describe_by_names(NULL, absolute, arena, &better, error));
    better.path = out->path;
    if (better.dimension && (better.dimension != out->dimension || better.rank != out->rank))
        *out = better;
    return BT_OK;
}

static bt_result add_folder(save_search *s, const char *path, bt_error *error) {
    if (!BT_RESERVE(*s->found, s->found->count + 1))
        return bti_out_of_memory(error);
    return bti_describe_folder(s->zip, path, s->arena, &s->found->items[s->found->count++], error);
}

static bt_result note_name(void *user, const char *folder, const char *name, bt_error *error) {
    (void)error;
    save_search *s = user;
    int32_t position[2];
    s->has_regions |= bti_parse_region_name(name, position) || bti_parse_linear_name(name, position);
    s->has_mcregion |= bti_parse_file_name(name, 'r', ".mcr", position);
    s->has_leveldb |= strcmp(bti_path_name(folder), "db") == 0 && strcmp(name, "CURRENT") == 0;
    return BT_OK;
}

static bt_result search_zip(save_search *s, bt_error *error) {
    char folder[BT_PATH_SIZE];
    const char *path;
    for (size_t i = 0; (path = bti_zip_path(s->zip, i)); i++) {
        snprintf(folder, sizeof folder, "%.*s", (int)bti_path_folder_length(path), path);
        s->has_regions = false;
        BT_TRY(note_name(s, folder, bti_path_name(path), error));
        // These two hold region files as well, without terrain.
        bool terrain = strcmp(bti_path_name(folder), "entities") != 0 && strcmp(bti_path_name(folder), "poi") != 0;
        bool known = s->found->count && strcmp(s->found->items[s->found->count - 1].path, folder) == 0;
        if (s->has_regions && terrain && !known)
            BT_TRY(add_folder(s, folder, error));
    }
    return BT_OK;
}

static bt_result try_folder(save_search *s, const char *parent, const char *name, bt_error *error) {
    char path[BT_PATH_SIZE];
    BT_TRY(bti_path_join(path, parent, name, error));
    s->has_regions = false;
    BT_TRY(bti_list_folder(path, note_name, s, error));
    return s->has_regions ? add_folder(s, path, error) : BT_OK;
}

static bt_result search_dimensions(void *user, const char *parent, const char *name, bt_error *error) {
    save_search *s = user;
    if (s->depth > 2 && strcmp(name, "region") == 0)
        return try_folder(s, parent, name, error);
    char path[BT_PATH_SIZE];
    BT_TRY(bti_path_join(path, parent, name, error));
    if (s->depth > MAX_DIMENSION_DEPTH || bti_path_ends_with(name, ".mca"))
        return BT_OK;
    s->depth++;
    bt_result result = bti_list_folder(path, search_dimensions, s, error);
    s->depth--;
    return result;
}

static bt_result search_save(save_search *s, const char *path, bt_error *error) {
    BT_TRY(try_folder(s, path, "", error));
    BT_TRY(try_folder(s, path, "db", error));
    for (size_t i = 0; i < BT_COUNT(old_layout); i++)
        BT_TRY(try_folder(s, path, old_layout[i].regions, error));
    return search_dimensions(s, path, "dimensions", error);
}

// A path that names a dimension's own folder, or its region folder, needs no more words. Nor does a save of one.
static const char *implied_dimension(const save_search *s, const char *path) {
    const char *only = s->found->count ? s->found->items[0].dimension : NULL;
    for (size_t i = 0; i < s->found->count; i++) {
        const bti_region_folder *folder = &s->found->items[i];
        bool named = strcmp(folder->path, path) == 0 || bti_path_folder_length(folder->path) == strlen(path);
        if (!s->zip && named && folder->dimension)
            return folder->dimension;
        if (only && (!folder->dimension || strcmp(folder->dimension, only) != 0))
            only = NULL;
    }
    return only ? only : BT_OVERWORLD;
}

// Adds the other saves that make up a world with this one on a Bukkit server.
static bt_result search_bukkit_saves(save_search *s, const char *path, bt_error *error) {
    char world[BT_PATH_SIZE], other[BT_PATH_SIZE + 16];
    if (names_its_folder(path) ? bti_path_join(world, path, "", NULL) != BT_OK : !bti_path_absolute(path, world))
        return BT_OK;
    size_t given = BT_COUNT(old_layout) - 1;
    while (given && !cut_to_main_world(NULL, world, old_layout[given].bukkit_ending))
        given--;
    if (given) {
        for (size_t i = 0; i < s->found->count; i++)
            s->found->items[i].rank = RANK_NAMED;
        BT_TRY(search_save(s, world, error));
    }
    for (size_t i = 1; i < BT_COUNT(old_layout); i++) {
        snprintf(other, sizeof other, "%s%s", world, old_layout[i].bukkit_ending);
        if (i != given && !has(NULL, other, "region", bti_store_has_folder))
            BT_TRY(try_folder(s, other, old_layout[i].regions, error));
    }
    return BT_OK;
}

static bt_result search_disk(save_search *s, const char *path, const char **implied, bt_error *error) {
    BT_TRY(search_save(s, path, error));
    char world[BT_PATH_SIZE];
    bool server = !s->found->count && has(NULL, path, BT_SERVER_PROPERTIES, bti_store_has_file);
    if (server) {
        BT_TRY(bti_server_world(NULL, path, world, error));
        if (!bti_is_folder(world))
            return bti_fail(error, BT_ERROR_IO,
                            "the level-name in its " BT_SERVER_PROPERTIES " is the folder %s, which is not there",
                            world);
        BT_TRY(search_save(s, world, error));
    }
    *implied = implied_dimension(s, server ? world : path);
    return search_bukkit_saves(s, server ? world : path, error);
}

// Of the saves in a server's zip, keeps the one that the server runs.
static bt_result keep_server_world(save_search *s, bt_error *error) {
    char server[BT_PATH_SIZE], world[BT_PATH_SIZE];
    const char *properties = NULL, *path;
    for (size_t i = 0; (path = bti_zip_path(s->zip, i)); i++)
        if (strcmp(bti_path_name(path), BT_SERVER_PROPERTIES) == 0 &&
            (!properties || strlen(path) < strlen(properties)))
            properties = path;
    if (!properties)
        return BT_OK;
    snprintf(server, sizeof server, "%.*s", (int)bti_path_folder_length(properties), properties);
    BT_TRY(bti_server_world(s->zip, server, world, error));
    size_t kept = 0, length = strlen(world);
    for (size_t i = 0; i < s->found->count; i++) {
        const char *save = s->found->items[i].save;
        if (strncmp(save, world, length) == 0 && (!save[length] || strcmp(save + length, "/") == 0))
            s->found->items[kept++] = s->found->items[i];
    }
    s->found->count = kept ? kept : s->found->count;
    return BT_OK;
}

static int compare_folders(const void *first, const void *second) {
    const bti_region_folder *a = first, *b = second;
    return a->rank != b->rank ? a->rank - b->rank : strcmp(a->path, b->path);
}

bt_result bti_find_region_folders(bti_zip *zip, const char *path, bti_arena *arena, bti_region_folders *out,
                                  const char **implied, bt_error *error) {
    save_search s = {.zip = zip, .arena = arena, .found = out};
    if (zip) {
        BT_TRY(search_zip(&s, error));
        BT_TRY(keep_server_world(&s, error));
        *implied = implied_dimension(&s, path);
    } else {
        BT_TRY(search_disk(&s, path, implied, error));
    }
    if (out->count)
        qsort(out->items, out->count, sizeof *out->items, compare_folders);
    else if (s.has_leveldb)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "this is a Bedrock Edition world. " BT_SUPPORTED_TEXT);
    else if (s.has_mcregion)
        return bti_fail(error, BT_ERROR_UNSUPPORTED,
                        "this is a McRegion save from before 1.2. " BT_SUPPORTED_TEXT ". " BT_MCREGION_CURE);
    return BT_OK;
}

bt_result bti_dimension_name(const char *typed, bti_arena *arena, const char **out, bt_error *error) {
    size_t length = strlen(typed), size = length + sizeof "minecraft:the_";
    if (!bti_is_identifier((bti_text){typed, length}))
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "\"%s\" is not a dimension: give overworld, the_nether, the_end or NAMESPACE:NAME", typed);
    char *name = bti_arena_take(arena, size);
    if (!name)
        return bti_out_of_memory(error);
    bool short_form = strcmp(typed, "nether") == 0 || strcmp(typed, "end") == 0;
    snprintf(name, size, "%s%s%s", strchr(typed, ':') ? "" : "minecraft:", short_form ? "the_" : "", typed);
    *out = name;
    return BT_OK;
}

bt_result bti_fail_no_chunks(const char *dimension, const bti_region_folders *folders, bt_error *error) {
    int colon = (int)strcspn(dimension, ":");
    bt_error why;
    bti_error_set(&why, BT_ERROR_FORMAT, "no chunks of %s: looked for region files in dimensions/%.*s/%s/region",
                  dimension, colon, dimension, dimension + colon + 1);
    for (size_t i = 0; i < BT_COUNT(old_layout); i++)
        if (strcmp(dimension, old_layout[i].dimension) == 0)
            bti_error_set(&why, why.code, "%s, in %s", why.message, old_layout[i].regions);
    bti_error_set(&why, why.code, "%s and at the top", why.message);
    const char *separator = ". It has the dimensions ";
    for (size_t i = 0; i < folders->count; i++) {
        const char *other = folders->items[i].dimension;
        if (other && strcmp(other, dimension) != 0) {
            bti_error_set(&why, why.code, "%s%s%s", why.message, separator, other);
            separator = ", ";
        }
    }
    return bti_fail(error, BT_ERROR_FORMAT, "%s", why.message);
}
