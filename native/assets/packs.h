// A stack of resource packs and data packs, read as one tree of files. Not thread safe.
#pragma once

#include "assets/layer.h"
#include "assets/omissions.h"

enum {
    BT_MAX_JSON_BYTES = 4 << 20,
    BT_MAX_PNG_BYTES = 64 << 20,
    BT_MAX_OVERLAYS = 64, // Of one pack.
};

typedef struct bti_packs {
    BT_ARRAY(bti_pack_layer) layers; // Lowest first.
    bool has_game;                   // The lowest layer is the game's own assets.
    int format;                      // The game's resource pack format, which selects overlays; 0 for the newest.
    int data_format;                 // Likewise for data packs.
    size_t json_memory;              // See bti_json_parse.
    bti_omissions omissions;
    bt_listener listener;
} bti_packs;

// The game comes first, if at all. A failure leaves the stack as it was.
bt_result bti_packs_add_game(bti_packs *packs, const char *path, bt_error *error);
// Adds a pack with its overlays and its filter. The stack takes over the layer's zip, which lasts until it is dropped.
bt_result bti_packs_push(bti_packs *packs, bti_pack_layer *layer, uint8_t contents, bt_error *error);
// Moves to the one root that a layer must have. `what` is such as "a resource pack".
bt_result bti_packs_need_root(bti_pack_layer *layer, const char *what, bt_error *error);
// Keeps only that many layers.
void bti_packs_drop(bti_packs *packs, size_t keep);
void bti_packs_free(bti_packs *packs);

// Turns an id such as "minecraft:block/stone" into "assets/minecraft/FOLDER/block/stone.EXTENSION".
// The folder and the extension may be empty. False if it is not a valid id, which covers every one that could lead out
// of a pack.
bool bti_resource_path(char out[BT_PATH_SIZE], const char *id, const char *folder, const char *extension);
// The same below "data".
bool bti_data_path(char out[BT_PATH_SIZE], const char *id, const char *folder, const char *extension);

// As a layer in the calls below, searches the whole stack.
#define BT_ALL_LAYERS SIZE_MAX
#define BT_NO_LAYER SIZE_MAX

// The topmost layer that has the file, in the packs below that of the layer `above`; else BT_NO_LAYER.
size_t bti_packs_find(const bti_packs *packs, const char *path, size_t above);
// Both read the file so found below `*layer`, and set `*layer` to the one that holds it, even if reading fails.
// `*out` is the caller's, and NULL if no layer has the file.
bt_result bti_packs_read(const bti_packs *packs, const char *path, size_t limit, size_t *layer, uint8_t **out,
                         size_t *size, bt_error *error);
bt_result bti_packs_json(bti_packs *packs, const char *path, size_t *layer, json_t **out, bt_error *error);

// One bad file never stops a render: turns any failure but a lack of memory into a warning.
bt_result bti_packs_forgive(const bti_packs *packs, bt_result result, const bt_error *error);
