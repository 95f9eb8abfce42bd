// How a picture is cut into tiles. They are counted along its rows.
#pragma once

#include "cli/layers.h"

typedef struct tile_layout {
    uint32_t size[2], side[2], count[2]; // Of the picture, of a tile, and of the tiles: across and down.
    uint32_t apron; // Pixels around a tile that are traced with it, for the denoiser and the effects.
} tile_layout;

// With tiles of about `side` pixels; or if that is 0, with one unless the picture is large.
tile_layout tiles_for_memory(uint32_t width, uint32_t height, uint32_t side, uint32_t apron);
// With `count` tiles, or fewer if the picture is tiny.
tile_layout tiles_for_parts(uint32_t width, uint32_t height, uint32_t count, uint32_t apron);

uint32_t tile_count(const tile_layout *self);
pixel_box tile_core(const tile_layout *self, uint32_t index);
// With its apron, as far as the picture goes.
pixel_box tile_window(const tile_layout *self, uint32_t index);
