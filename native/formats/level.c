#include "formats/level.h"

#include "base/fail.h"
#include "formats/locate.h"

static void read_spawn(const bti_tag *data, const char *dimension, bti_level *level) {
    const bti_tag *spawn = bti_tag_get(data, "spawn");
    if (bti_tag_position(bti_tag_get(spawn, "pos"), level->spawn)) {
        level->has_spawn = bti_text_is(bti_tag_text(bti_tag_get(spawn, "dimension")), dimension);
    } else {
        level->has_spawn = bti_tag_get(data, "SpawnX") && strcmp(dimension, BT_OVERWORLD) == 0;
        level->spawn[0] = bti_tag_int(bti_tag_get(data, "SpawnX"), 0);
        level->spawn[2] = bti_tag_int(bti_tag_get(data, "SpawnZ"), 0);
    }
}

bt_result bti_read_level(bti_zip *zip, const char *save, const char *dimension, bti_level *level, bti_mod_blocks *mods,
                         bt_error *error) {
    *level = (bti_level){0};
    char path[BT_PATH_SIZE];
    bti_document document = {0};
    const bti_tag *root = NULL;
    if (bti_path_join(path, save, "level.dat", NULL) == BT_OK &&
        bti_load_nbt_file(zip, path, BT_MAX_CHUNK_BYTES, &document, &root, NULL) == BT_OK)
        read_spawn(bti_tag_get(root, "Data"), dimension, level);
    bool named = bti_mod_blocks_from_level(mods, root);
    bti_document_free(&document);
    return named ? BT_OK : bti_out_of_memory(error);
}
