// Picks seeded edits that a camera can see, as a player's crosshair would. Needs no GPU.
#pragma once

#include "load/camera.h"
#include "load/scene.h"

typedef enum edit_kind {
    EDIT_DIG,
    EDIT_PLACE, // On a surface.
    EDIT_PLACE_IN_EMPTY_BRICK,
    EDIT_PLACE_IN_EMPTY_SECTION,
    EDIT_KIND_COUNT,
} edit_kind;

typedef struct edit_picker {
    bt_world *world;
    bt_camera camera;
    double aspect;
    uint64_t random;
    uint32_t picked;
    bt_material avoided; // No spot is against this, or torches would pile up towards the eye.
    double last_dig[2];  // In the picture. Every second dig goes on from there, into buried rock.
} edit_picker;

// The next edit for the world as it is now; apply it before asking again. The kinds come in turn, half of them digs.
// Where the view has no room for a kind, the edit is of the one listed before it.
edit_kind edit_picker_next(edit_picker *self, block_edit *out);

// An empty cell against a surface in view. Returns false if none is found.
bool edit_picker_spot(edit_picker *self, int32_t out[3]);
