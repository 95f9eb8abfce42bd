// Finds the world that a server runs.
#pragma once

#include "formats/store.h"

#define BT_SERVER_PROPERTIES "server.properties"

// The value of level-name in the text of that file, as UTF-8; "world" where it has none.
void bti_level_name(bti_text properties, char out[BT_PATH_SIZE]);
// The path of that world, given the folder that holds the file.
bt_result bti_server_world(bti_zip *zip, const char *server, char out[BT_PATH_SIZE], bt_error *error);
