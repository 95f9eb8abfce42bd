#include "assets/launchers.h"

#include "base/fail.h"
#include "base/names.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct jar {
    char path[BT_PATH_SIZE];
    long version[4]; // Three numbers, then 1 for a release.
} jar;

typedef BT_ARRAY(jar) jar_list;

// Where launchers keep their data, below an environment variable. Those of other systems are simply not there.
static const struct {
    const char *variable, *folder;
} data_folders[] = {
    {"APPDATA", ""},
    {"USERPROFILE", ""},
    {"XDG_DATA_HOME", ""},
    {"HOME", ""},
    {"HOME", "/.local/share"},
    {"HOME", "/Documents"},
    {"HOME", "/Library/Application Support"},
    {"HOME", "/.var/app/com.mojang.Minecraft"},
    {"HOME", "/.var/app/org.prismlauncher.PrismLauncher/data"},
    {"HOME", "/.var/app/com.modrinth.ModrinthApp/data"},
    {"HOME", "/.var/app/com.atlauncher.ATLauncher/data"},
};

static const char *const launchers[] = {
    ".minecraft", "minecraft",   "PrismLauncher",        "PolyMC",     "multimc",
    "MultiMC",    "ModrinthApp", "com.modrinth.theseus", "ATLauncher", "curseforge/minecraft",
};

// A launcher has a folder for each version, with the jar in it.
static const struct {
    const char *versions, *before, *after;
} layouts[] = {
    {"versions", "", ""},
    {"meta/versions", "", ""},
    {"Install/versions", "", ""},
    {"libraries/com/mojang/minecraft", "minecraft-", "-client"},
    {"libraries/net/minecraft/client", "client-", ""},
};

// Names that are not a version, such as "24w14a" or "fabric-loader-...", come after all that are.
static void parse_version(const char *name, long version[4]) {
    char *end = NULL;
    for (int i = 0; i < 3 && *name >= '0' && *name <= '9'; i++) {
        version[i] = strtol(name, &end, 10);
        if (*end != '.') {
            version[0] *= i > 0;
            version[3] = !*end;
            return;
        }
        name = end + 1;
    }
}

static int newest_first(const void *left, const void *right) {
    const jar *a = left, *b = right;
    for (int i = 0; i < 4; i++)
        if (a->version[i] != b->version[i])
            return a->version[i] > b->version[i] ? -1 : 1;
    return strcmp(b->path, a->path);
}

// False when memory runs out.
static bool consider(jar_list *jars, const char *folder, const char *before, const char *version, const char *after) {
    jar found = {0};
    struct stat status;
    int length = snprintf(found.path, sizeof found.path, "%s/%s%s%s.jar", folder, before, version, after);
    if (length >= BT_PATH_SIZE || stat(found.path, &status) != 0)
        return true;
    parse_version(version, found.version);
    return BT_PUSH(*jars, found);
}

static bool search_versions(jar_list *jars, const char *versions, const char *before, const char *after) {
    DIR *folder = opendir(versions);
    if (!folder)
        return true;
    bool fits = true;
    for (struct dirent *entry = readdir(folder); entry && fits; entry = readdir(folder)) {
        char path[BT_PATH_SIZE];
        if (bti_path_join(path, versions, entry->d_name, NULL) == BT_OK)
            fits = consider(jars, path, before, entry->d_name, after);
    }
    closedir(folder);
    return fits;
}

static bool search_launcher(jar_list *jars, const char *launcher) {
    for (size_t i = 0; i < BT_COUNT(layouts); i++) {
        char path[BT_PATH_SIZE];
        if (bti_path_join(path, launcher, layouts[i].versions, NULL) == BT_OK &&
            !search_versions(jars, path, layouts[i].before, layouts[i].after))
            return false;
    }
    return true;
}

static bool search_machine(jar_list *jars) {
    for (size_t i = 0; i < BT_COUNT(data_folders); i++) {
        const char *base = getenv(data_folders[i].variable);
        for (size_t k = 0; base && *base && k < BT_COUNT(launchers); k++) {
            char path[BT_PATH_SIZE];
            if (snprintf(path, sizeof path, "%s%s/%s", base, data_folders[i].folder, launchers[k]) < BT_PATH_SIZE &&
                bti_is_folder(path) && !search_launcher(jars, path))
                return false;
        }
    }
    return true;
}

// `folder` may be a launcher's, its "versions", or that of one version.
static bool search_folder(jar_list *jars, const char *folder) {
    char trimmed[BT_PATH_SIZE];
    snprintf(trimmed, sizeof trimmed, "%s", folder);
    while (bti_cut_suffix(trimmed, "/") || bti_cut_suffix(trimmed, "\\")) {
    }
    const char *name = trimmed + strlen(trimmed);
    while (name > trimmed && name[-1] != '/' && name[-1] != '\\')
        name--;
    return search_launcher(jars, trimmed) && search_versions(jars, trimmed, "", "") &&
           consider(jars, trimmed, "", name, "");
}

// Mod loaders leave empty jars among the versions, so take the newest that works.
static bt_result add_newest(bti_packs *packs, jar_list *jars, bt_error *error) {
    if (jars->count)
        qsort(jars->items, jars->count, sizeof *jars->items, newest_first);
    bt_result result = BT_OK;
    for (size_t i = 0; i < jars->count && !packs->has_game && result != BT_ERROR_MEMORY; i++)
        result = bti_packs_add_game(packs, jars->items[i].path, error);
    return result;
}

static bool is_unpacked(const char *folder) {
    char path[BT_PATH_SIZE];
    struct stat status;
    snprintf(path, sizeof path, "%s/pack.mcmeta", folder);
    if (stat(path, &status) == 0)
        return true;
    snprintf(path, sizeof path, "%s/assets/minecraft", folder);
    return bti_is_folder(path);
}

bt_result bti_launchers_add_game(bti_packs *packs, const char *minecraft, bt_error *error) {
    if (minecraft && strcmp(minecraft, "none") == 0)
        return BT_OK;
    if (minecraft && (!bti_is_folder(minecraft) || is_unpacked(minecraft)))
        return bti_packs_add_game(packs, minecraft, error);

    jar_list jars = {0};
    bool searched = minecraft ? search_folder(&jars, minecraft) : search_machine(&jars);
    bt_result result = searched ? add_newest(packs, &jars, error) : bti_out_of_memory(error);
    free(jars.items);
    if (!minecraft)
        return result == BT_ERROR_MEMORY ? result : BT_OK;
    if (result == BT_OK && !packs->has_game)
        return bti_fail(error, BT_ERROR_FORMAT,
                        "no Minecraft in %s: it has neither assets/minecraft nor a jar such as versions/26.1/26.1.jar",
                        minecraft);
    return result;
}
