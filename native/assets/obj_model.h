// OBJ files as block models, the way that Forge and NeoForge read them.
#pragma once

#include "assets/face_list.h"
#include "assets/packs.h"

enum {
    BT_MAX_OBJ_BYTES = 16 << 20,
    BT_MAX_OBJ_MATERIALS = 4096,
    BT_MAX_OBJ_LIBRARIES = 16,
};

typedef struct bti_obj_host {
    // `name` is a variable such as "#all", a texture's id, or NULL for a face whose material gives none.
    bt_result (*texture)(void *user, const char *name, bt_texture *out, bt_error *error);
    bool (*is_visible)(void *user, const char *group);
    void *user;
} bti_obj_host;

// `options` is the model that names the loader and the file.
bt_result bti_obj_model_add(const bti_packs *packs, const json_t *options, const bti_obj_host *host,
                            bti_face_list *mesh, bt_error *error);
