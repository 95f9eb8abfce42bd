// Resource packs and mods for games before 1.13, which renamed most block textures. Old maps carry such packs.
#pragma once

#include "assets/layer.h"
#include "base/names.h"

// Sets `before_1_13` if the pack says so and its block textures are where they were then. Warns of what is left out.
bt_result bti_old_pack_detect(bti_pack_layer *pack, int format, const bt_listener *listener, bt_error *error);

// Where such a pack keeps the file that is now at `path`: that itself, or `buffer`. NULL if its file would not fit
// today's blocks.
const char *bti_old_pack_path(const char *path, char buffer[BT_PATH_SIZE]);

// Today's id of one of the game's textures such as "blocks/planks_oak". False for any other id.
bool bti_old_texture_id(const char *id, char out[BT_NAME_SIZE]);
