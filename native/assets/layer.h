// One tree of files: a folder, a zip, or either of them inside another. Not thread safe.
#pragma once

#include "base/array.h"
#include "base/files.h"
#include "base/json_text.h"
#include "base/path.h"

enum {
    BT_MAX_INNER_ZIP_BYTES = 512 << 20,
};

// Which of a layer's two folders, "assets" and "data", are read.
enum {
    BT_LAYER_ASSETS = 1,
    BT_LAYER_DATA = 2,
};

// A pack, or one of its overlay folders.
typedef struct bti_pack_layer {
    struct zip *zip; // NULL for a folder.
    bool owns_zip;
    bool backslashes;         // In the names of its zip, as Windows PowerShell writes them.
    bool before_1_13;         // Its files are under their old names: see old_packs.h.
    uint8_t contents;         // BT_LAYER_*
    size_t base;              // The index of its pack's lowest layer.
    size_t memory;            // The bytes of its zip, if that was unpacked from another.
    json_t *filter;           // The entries that hide files of the layers below. May be NULL.
    char label[BT_PATH_SIZE]; // The pack as the user named it.
    char root[BT_PATH_SIZE];  // The folder, or the prefix in the zip; empty or ending in '/'.
} bti_pack_layer;

// Sorted, each once. The name of a folder ends in '/'.
typedef BT_ARRAY(char *) bti_listing;

// Both leave nothing to close when they fail. A folder inside a zip lasts only as long as its parent.
bt_result bti_layer_open(bti_pack_layer *out, const char *path, bt_error *error);
bt_result bti_layer_open_inside(bti_pack_layer *out, const bti_pack_layer *parent, const char *name, bt_error *error);
void bti_layer_close(bti_pack_layer *layer);

// Counts the places that could be a pack's root: the top, or else the folders in it. If there is one, moves there.
int bti_layer_find_root(bti_pack_layer *layer);

// Changes when any of its files does.
uint64_t bti_layer_stamp(const bti_pack_layer *layer);
bool bti_layer_has(const bti_pack_layer *layer, const char *path);
// `*out` is the caller's, has a zero byte after its `*size`, and is NULL if there is no such file.
bt_result bti_layer_read(const bti_pack_layer *layer, const char *path, size_t limit, uint8_t **out, size_t *size,
                         bt_error *error);
// What lies directly in `folder`, which is empty or ends in '/', less hidden files. Free `out` after a failure too.
bt_result bti_layer_list(const bti_pack_layer *layer, const char *folder, bti_listing *out, bt_error *error);
void bti_listing_free(bti_listing *listing);
