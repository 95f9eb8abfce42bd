// Turns the maps of an MTL material into what a finish has: one texture, for its colour, its holes and its glow.
#pragma once

#include "scene_file/obj/model.h"
#include "scene_file/palette.h"

typedef enum mtl_map_kind {
    MTL_COLOR,
    MTL_OPACITY,
    MTL_EMISSION,
    MTL_MAP_KINDS,
} mtl_map_kind;

typedef struct mtl_map {
    palette_image *image; // NULL if there is no such map.
    uv_transform transform;
    char channel; // Of an opacity map, as -imfchan names it. 0 leaves it to the picture.
} mtl_map;

// Adds `finish` with these maps to the palette. `opacity` multiplies theirs.
// A map of emission that is not the colour's makes two finishes, each with holes wherever the other is seen.
bt_result mtl_maps_apply(const mtl_map maps[MTL_MAP_KINDS], double opacity, bt_finish_desc finish, palette *materials,
                         model_material *out, bt_error *error);
