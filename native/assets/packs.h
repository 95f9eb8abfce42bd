// A stack of resource packs, each a zip or a folder, read as one tree of files. Not thread safe.
#pragma once

#include "assets/json_text.h"
#include "base/array.h"

enum {
    BT_PATH_SIZE = 2048,
    BT_MAX_JSON_BYTES = 4 << 20,
    BT_MAX_PNG_BYTES = 64 << 20,
    BT_MAX_OVERLAYS = 64, // Of one pack.
};

// A pack, or one of its overlay folders.
typedef struct bt_pack_layer {
    struct zip *zip; // NULL for a folder.
    bool owns_zip;
    bool backslashes;         // In the names of its zip, as Windows PowerShell writes them.
    json_t *filter;           // The entries that hide files of the layers below. May be NULL.
    char label[BT_PATH_SIZE]; // The pack as the user named it.
    char root[BT_PATH_SIZE];  // The folder, or the prefix in the zip; empty or ending in '/'.
} bt_pack_layer;

typedef struct bt_packs {
    BT_ARRAY(bt_pack_layer) layers; // Lowest first.
    bool has_game;                  // The lowest layer is the game's own assets.
    int format;                     // The game's resource pack format, which selects overlays; 0 for the newest.
    size_t json_memory;             // See bt_json_parse.
    bt_listener listener;
} bt_packs;

// The game comes first, if at all. A failure leaves the stack as it was.
bt_result bt_packs_add_game(bt_packs *packs, const char *path, bt_error *error);
bt_result bt_packs_add(bt_packs *packs, const char *path, bt_error *error);
void bt_packs_free(bt_packs *packs);

// Turns an id such as "minecraft:block/stone" into "assets/minecraft/FOLDER/block/stone.EXTENSION".
// False if it is not a valid id, which covers every one that could lead out of a pack.
bool bt_resource_path(char out[BT_PATH_SIZE], const char *id, const char *folder, const char *extension);

// As `*layer` in the calls below, searches the whole stack.
#define BT_ALL_LAYERS SIZE_MAX

// Both read the topmost file below `*layer`, and set `*layer` to the one that holds it, even if reading fails.
// `*out` is the caller's, and NULL if no layer has the file.
bt_result bt_packs_read(const bt_packs *packs, const char *path, size_t limit, size_t *layer, uint8_t **out,
                        size_t *size, bt_error *error);
bt_result bt_packs_json(bt_packs *packs, const char *path, size_t *layer, json_t **out, bt_error *error);

// One bad file never stops a render: turns any failure but a lack of memory into a warning.
bt_result bt_packs_forgive(const bt_packs *packs, bt_result result, const bt_error *error);

bool bt_is_folder(const char *path);
