#include "scene_file/mobs.h"

#include <stdlib.h>

#include "base/fail.h"
#include "scene_file/files.h"
#include "scene_file/values.h"

static bt_result make_mesh(const json_t *object, const char *path, bt_entities *looks, bt_renderer *renderer,
                           bt_mesh *mesh, float low[3], float high[3], bt_error *error) {
    char skin[BT_PATH_SIZE];
    if (get_text(object, "skin"))
        BT_TRY(path_beside(path, get_text(object, "skin"), skin, error));
    json_t *given = json_object_get(object, "data"), *pose = json_object_get(object, "pose");
    json_t *data = given ? json_copy(given) : json_object();
    char *text = data && (!pose || json_object_set(data, "Pose", pose) == 0) ? json_dumps(data, JSON_COMPACT) : NULL;
    json_decref(data);
    if (!text)
        return bti_out_of_memory(error);
    const bt_entity_desc desc = {get_text(object, "mob"), text, get_text(object, "skin") ? skin : NULL};
    bt_result result = bt_entities_make_mesh(looks, &desc, renderer, mesh, low, high, error);
    free(text);
    return result;
}

// With our own looks, since the game's are not open yet. They have the same shapes, but for items and young ones.
bt_result mob_measure(const json_t *object, const char *path, float low[3], float high[3], bt_error *error) {
    if (json_object_get(object, "material"))
        return bti_fail(error, BT_ERROR_FORMAT, "material: a mob has its own look; a player takes a \"skin\"");
    bt_world *world = NULL;
    bt_assets *assets = NULL;
    bt_entities *looks = NULL;
    bt_result result = bt_world_create(&(bt_world_params){0}, &world, error);
    if (result == BT_OK)
        result = bt_assets_open(&(bt_assets_params){.minecraft = "none"}, world, &assets, error);
    if (result == BT_OK)
        result = bt_entities_create(NULL, assets, &looks, error);
    if (result == BT_OK)
        result = make_mesh(object, path, looks, NULL, NULL, low, high, error);
    bt_entities_destroy(&looks);
    bt_assets_close(&assets);
    bt_world_destroy(&world);
    return result == BT_OK ? BT_OK : bti_fail(error, result, "mob: %s", error->message);
}

bt_result mob_upload(const json_t *object, const char *path, bt_entities *looks, bt_renderer *renderer, bt_mesh *mesh,
                     bt_error *error) {
    return make_mesh(object, path, looks, renderer, mesh, NULL, NULL, error);
}
