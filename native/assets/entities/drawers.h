// What draws each kind of entity, and the parts that kinds share.
#pragma once

#include "assets/entities/box_model.h"
#include "assets/entities/items.h"

// kinds.c. Draws `d->entity` with its riders, or counts it as unknown.
void bti_draw_entity(bti_drawing *d);
// The entity's yaw for 0, and its pitch for 1.
float bti_entity_angle(const bti_drawing *d, uint32_t index);

// block_entities.c. NULL if nothing is drawn for a state's block entity.
typedef void bti_block_drawer(bti_drawing *d, const bti_state *state);
bti_block_drawer *bti_find_block_drawer(const char *state);
// Whether it shows something even where its block entity was not saved.
bool bti_draws_without_record(const char *state);
// In these three, the origin is the middle of the block's bottom, and the front faces +Z.
void bti_draw_flag(bti_drawing *d, int dye, const bti_tag *patterns, bool on_wall, bti_affine at);
void bti_draw_sherds(bti_drawing *d, const bti_tag *sherds, bti_affine at);
void bti_draw_head(bti_drawing *d, const bti_tag *profile, bti_affine at);
// At that origin, with the front towards `yaw`.
bti_placement bti_block_placement(const bti_drawing *d, float yaw);
bti_block_drawer bti_draw_sign;
// NULL for our own look. `dye` is negative for a plain one.
const bti_sheet *bti_shield_sheet(bti_drawing *d, int dye, const bti_tag *patterns);

bti_drawer bti_draw_painting, bti_draw_item_frame;
// NULL if the save does not have it.
const bti_sheet *bti_map_sheet(bti_drawing *d, int32_t number);

bti_drawer bti_draw_block_display, bti_draw_item_display, bti_draw_text_display;
void bti_draw_name(bti_drawing *d, float height);

bti_drawer bti_draw_boat, bti_draw_minecart;
// A state as entities store it, from 0 to 1 along each axis. Returns false if the tag holds none.
bool bti_draw_block(bti_drawing *d, const bti_tag *state, bti_affine at);
// From the id and the data of before 1.13, under these keys.
bool bti_draw_numbered_block(bti_drawing *d, const char *id_keys, const char *data_keys, bti_affine at);

// mobs.c
bool bti_is_known_mob(const char *kind);
bti_drawer bti_draw_mob, bti_draw_armor_stand;

// equipment.c. In the order of the game's lists.
typedef enum bti_slot {
    BT_SLOT_FEET,
    BT_SLOT_LEGS,
    BT_SLOT_CHEST,
    BT_SLOT_HEAD,
    BT_SLOT_MAIN_HAND,
    BT_SLOT_OFF_HAND,
    BT_SLOT_BODY,
    BT_SLOT_SADDLE,
} bti_slot;

bti_item bti_equipped(const bti_drawing *d, bti_slot slot);
// Armour, what is on the head, and what is in the hands. The scales are against an adult's.
void bti_draw_equipment(bti_drawing *d, const bti_skeleton *skeleton, float limb_scale, float head_scale);
// "gold" for "golden_boots".
bti_word bti_armor_material(const bti_item *item);

// player_skins.c
typedef struct bti_player_skin {
    const bti_sheet *sheet; // NULL if there is none.
    bool slim;
} bti_player_skin;

// From a profile in any of its forms, which may be NULL. A player also has its own tags, and takes a default skin.
bti_player_skin bti_find_player_skin(bti_drawing *d, const bti_tag *profile, bool of_player);
// Keeps the skins that the user gave, and finds the launcher's folder.
bt_result bti_player_skins_open(bti_entity_cache *cache, const bt_entities_params *params, bt_error *error);
