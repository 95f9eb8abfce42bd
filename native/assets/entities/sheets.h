// Entities' textures: from the packs, layered and tinted, or painted by us.
// `names` are alternatives below "textures", as versions of the game have them: "entity/cow/cow_warm|entity/cow/cow".
#pragma once

#include "assets/entities/drawing.h"

typedef struct bti_layer {
    char names[BT_NAME_SIZE];
    bt_color tint;    // 0 is none.
    bool hatless;     // A villager's clothes, less the hat.
    bti_word palette; // For an armour trim: the material whose colours it takes.
} bti_layer;

// `path` in the namespace of `id`, with the rest of that in place of '$'.
bti_layer bti_layer_named(const char *path, const char *id);

// Each of these gives NULL if there is no such texture. Those of blocks are painted if no pack has them.
const bti_png *bti_find_image(bti_drawing *d, const char *names);
const bti_sheet *bti_find_sheet(bti_drawing *d, const char *names);
// The first layer must be there. The others are painted over it if they are.
const bti_sheet *bti_layered_sheet(bti_drawing *d, const bti_layer *layers, size_t count);

// One that was made before under this key, or NULL.
const bti_sheet *bti_known_sheet(bti_drawing *d, const char *key);
// Takes the canvas over.
const bti_sheet *bti_keep_sheet(bti_drawing *d, const char *key, bti_png *canvas);
// The same texture, or plain white for NULL, giving off light in that colour.
const bti_sheet *bti_glowing_sheet(bti_drawing *d, const bti_sheet *sheet, bt_color color, float glow);

// Clear. Without memory it has no texels, and the calls below do nothing with it.
bti_png bti_canvas(bti_drawing *d, uint32_t width, uint32_t height);
// BT_CLEAR outside.
bt_color bti_texel(const bti_png *image, int x, int y);
void bti_set_texel(bti_png *canvas, int x, int y, bt_color color);
// By the colour's alpha.
void bti_blend_texel(bti_png *canvas, int x, int y, bt_color color);
// From 0 to 1, and the same for the same arguments.
float bti_grain(uint64_t seed, int x, int y);

void bti_sheets_free(bti_entity_cache *cache);
