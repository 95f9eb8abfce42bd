#include "formats/level.h"

#include "base/fail.h"
#include "formats/locate.h"

static void read_spawn(const bt_tag *data, const char *dimension, bt_level *level) {
    const bt_tag *spawn = bt_tag_get(data, "spawn");
    if (bt_tag_position(bt_tag_get(spawn, "pos"), level->spawn)) {
        level->has_spawn = bt_text_is(bt_tag_text(bt_tag_get(spawn, "dimension")), dimension);
    } else {
        level->has_spawn = bt_tag_get(data, "SpawnX") && strcmp(dimension, BT_OVERWORLD) == 0;
        level->spawn[0] = bt_tag_int(bt_tag_get(data, "SpawnX"), 0);
        level->spawn[2] = bt_tag_int(bt_tag_get(data, "SpawnZ"), 0);
    }
}

bt_result bt_read_level(bt_zip *zip, const char *save, const char *dimension, bt_level *level, bt_mod_blocks *mods,
                        bt_error *error) {
    *level = (bt_level){0};
    char path[BT_PATH_SIZE];
    bt_document document = {0};
    const bt_tag *root = NULL;
    if (bt_path_join(path, save, "level.dat", NULL) == BT_OK &&
        bt_load_file(zip, path, BT_MAX_CHUNK_BYTES, &document.packed, NULL) == BT_OK &&
        bt_document_parse(&document, BT_COMPRESSION_GZIP, BT_MAX_CHUNK_BYTES, &root, NULL) == BT_OK)
        read_spawn(bt_tag_get(root, "Data"), dimension, level);
    bool named = bt_mod_blocks_from_level(mods, root);
    bt_document_free(&document);
    return named ? BT_OK : bt_out_of_memory(error);
}
