// Draws a source's entities and block entities as instances of meshes: signs' text, paintings, mobs and the like.
// Entities that look the same share one mesh. The renderer must have been created with `meshes`.
#pragma once

#include <bricktrace/assets.h>
#include <bricktrace/mesh.h>

BT_BEGIN_DECLS

// Past one of these an entity is left out, with a warning.
enum {
    BT_MAX_ENTITY_TEXT = 4096,      // Characters of a sign's line, a name or a text display.
    BT_MAX_ENTITY_PIECES = 1 << 16, // Limbs, letters and items.
    BT_MAX_RIDERS = 64,             // On top of one another.
    BT_MAX_DISPLAY_SCALE = 1024,
};

typedef struct bt_entities bt_entities;

typedef struct bt_entities_params {
    bool decor_only; // Leaves out what walks, swims or flies.
    // For players and their heads. Each is "NAME=FILE" with a player's name or UUID, a folder of NAME.png files, or a
    // file for every player who has no other. After these, the launcher's cache is tried.
    const char *const *skins;
    uint32_t skin_count;
} bt_entities_params;

// `assets` must outlive them. bt_assets_report_unknown lists what could not be drawn. `params` may be NULL.
bt_result bt_entities_create(const bt_entities_params *params, bt_assets *assets, bt_entities **out, bt_error *error);
// Their meshes stay in the renderer.
void bt_entities_destroy(bt_entities **entities);

// The four calls below do nothing when `entities` is NULL. The first three are safe from any thread.

// Adds those of a column that was read with `entities`, in place of any that it had.
bt_result bt_entities_add_column(bt_entities *entities, const bt_source_column *column, bt_error *error);
void bt_entities_remove_column(bt_entities *entities, int32_t x, int32_t z);

typedef struct bt_entities_stats {
    uint32_t instances, meshes;
} bt_entities_stats;

bt_entities_stats bt_entities_get_stats(bt_entities *entities);

// Call it for each frame, after setting the camera and the frame's own instances. Gives the renderer the meshes that it
// lacks, and points the frame at a list of its own instances followed by the entities', which lasts until the next
// call. A block entity is left out while the world has another block in its place. Past BT_MAX_INSTANCES the farthest
// are left out, with one warning. The renderer must be the same each time, and keep showing the assets' world.
bt_result bt_entities_place(bt_entities *entities, bt_renderer *renderer, bt_frame *frame, bt_error *error);

// One entity that is in no save. It stands at the origin and faces south.
typedef struct bt_entity_desc {
    const char *id; // Such as "minecraft:cow". The namespace may be left out.
    // Its tags as a JSON object, as for the game's /summon. May be NULL. Any mob takes a "Pose" like an armour stand's.
    const char *data;
    const char *skin; // For a player: a PNG file. May be NULL.
} bt_entity_desc;

// Makes a mesh that is the caller's, and gives its bounds. With `renderer` and `mesh` NULL, it gives only the bounds.
// Fails for a kind that cannot be drawn, and for a limb that it does not have.
bt_result bt_entities_make_mesh(bt_entities *entities, const bt_entity_desc *desc, bt_renderer *renderer, bt_mesh *mesh,
                                float low[3], float high[3], bt_error *error);

BT_END_DECLS
