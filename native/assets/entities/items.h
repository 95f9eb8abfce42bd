// Items, as they are shown in frames, in hands and on shelves.
#pragma once

#include "assets/entities/sheets.h"

// In the order of BT_ITEM_CONTEXTS.
typedef enum bti_item_context {
    BT_ITEM_PLAIN,
    BT_ITEM_IN_FRAME,
    BT_ITEM_ON_GROUND,
    BT_ITEM_IN_RIGHT_HAND,
    BT_ITEM_IN_LEFT_HAND,
    BT_ITEM_ON_HEAD,
    BT_ITEM_ON_SHELF,
    BT_ITEM_IN_GUI,
    BT_ITEM_CONTEXT_COUNT,
} bti_item_context;

#define BT_ITEM_CONTEXTS "none|fixed|ground|thirdperson_righthand|thirdperson_lefthand|head|on_shelf|gui"

typedef struct bti_item {
    bti_word name; // In today's spelling, without "minecraft:". Empty for none.
    const bti_tag *stack;
    const bti_tag *data; // Its components, or before 1.20.5 its tag.
} bti_item;

bti_item bti_item_of(const bti_drawing *d, const bti_tag *stack);
// `name` may leave out "minecraft:". `old_keys` are its names before 1.20.5.
const bti_tag *bti_item_component(const bti_item *item, const char *name, const char *old_keys);
// Of leather, or 0.
bt_color bti_item_dye(const bti_item *item);

// Its middle is at the origin, before the context's own transform.
void bti_draw_item(bti_drawing *d, const bti_item *item, bti_item_context context, bti_affine at);

enum {
    BT_MAX_ITEM_LAYERS = 8
};

typedef struct bti_item_model {
    struct {
        const bti_geometry *geometry; // From 0 to 1 along each axis.
        const bti_sheet *sheet;
        bt_color color;
        bool dyed;   // The item's own colour replaces that.
        float shift; // Along Z.
    } layers[BT_MAX_ITEM_LAYERS];
    int layer_count;
    bti_affine contexts[BT_ITEM_CONTEXT_COUNT];
} bti_item_model;

// NULL after a failure.
const bti_item_model *bti_item_model_get(bti_drawing *d, const bti_item *item);
