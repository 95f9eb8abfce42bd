// Drawing one entity. That only lists pieces, each some cached geometry with a texture and a transform, so it is quick.
// Triangles are made once for each list that differs from all others.
//
// Everything that takes a drawing needs the assets' lock. None of it fails: check `error.code` at the end.
#pragma once

#include "assets/assets.h"
#include "assets/entities/affine.h"
#include "assets/entities/fields.h"
#include "base/fail.h"
#include "formats/arena.h"
#include "formats/store.h"

#include <bricktrace/entities.h>

// The radiance of white that the game draws at full brightness.
#define BT_FULL_BRIGHT 0.3f

typedef struct bti_mesh_quad {
    vec3 corners[4]; // Anticlockwise from the front.
    float uv[4][2];
    bt_finish finish;
    bt_color color;
} bti_mesh_quad;

// It never changes once it is drawn, so it can be read without the lock.
typedef BT_ARRAY(bti_mesh_quad) bti_geometry;

// A texture, with its texels if they are kept. It never changes either.
typedef struct bti_sheet {
    bt_texture texture;
    bt_finish finish;
    const bti_png *image; // May be NULL.
    bool owns_image;
} bti_sheet;

// Compared byte by byte, so it has no padding.
typedef struct bti_piece {
    const bti_geometry *geometry;
    const bti_sheet *sheet; // NULL: the quads' own finishes.
    bt_color color;         // 0: the quads' own.
    // V counts in widths of the sheet, as in a box model, so that a sheet of half the height fits too.
    uint32_t square_texels;
    bti_affine transform;
} bti_piece;

enum {
    BT_FOLLOWS_YAW = 1, // Both turn with the camera.
    BT_FOLLOWS_PITCH = 2,
    BT_ONE_SIDED = 4,
    BT_CASTS_NO_SHADOW = 8,
    BT_HOLDS_CAMERA = 16, // A player, who is hidden from a camera at its eye.
};

// Where pieces go: they are transformed, turned by `pitch` and then `yaw` as a camera is, and moved.
typedef struct bti_placement {
    double position[3];
    float yaw, pitch;
    bti_affine transform;
    uint32_t flags;
} bti_placement;

// The pieces from the end of the group before, which become one instance.
typedef struct bti_group {
    bti_placement placement;
    size_t end;
} bti_group;

// What the drawings of one bt_entities share. Its maps are by name.
typedef struct bti_entity_cache {
    bt_assets *assets;
    bool decor_only;
    BT_ARRAY(const char *) skins;
    bti_arena strings;
    char launcher[BT_PATH_SIZE]; // Its "assets" folder; empty if none was found.
    bti_map geometries, images, sheets, models, items, fonts, glyphs, kinds, species, maps, paintings, player_skins;
    bti_map finishes, textures; // From a texture and its look to the finish, and back.
    json_t *language;
    bool language_sought, unifont_sought, zip_sought;
    bti_bytes unifont;
    bti_zip *zip; // Of a zipped save.
} bti_entity_cache;

typedef struct bti_drawing {
    bti_entity_cache *cache;
    const bt_source_column *column; // May be NULL.
    bt_source_entity entity;
    char kind[BT_WORD_SIZE]; // Its id in today's spelling, without "minecraft:".
    bool riding;
    const char *skin; // The file for a player that is in no save, whose faults are not forgiven.
    bool strict;      // It is in no save, so what is unknown is an error.
    BT_ARRAY(bti_piece) pieces;
    BT_ARRAY(bti_group) groups;
    bt_error error; // Any but a lack of memory costs only this entity.
} bti_drawing;

typedef void bti_drawer(bti_drawing *d);

// Keeps the first failure.
#define bti_drawing_fail(d, result, ...) ((d)->error.code ? (void)0 : bti_error_set(&(d)->error, result, __VA_ARGS__))

static inline bool bti_drawing_check(bti_drawing *d, bool had_memory) {
    if (!had_memory)
        bti_error_set(&d->error, BT_ERROR_MEMORY, "out of memory");
    return had_memory;
}

// Takes the result of reading a pack's file, and only warns of damage. Returns false after any failure.
bool bti_drawing_forgive(bti_drawing *d, bt_result result, bt_error *error);
void bti_drawing_omit(bti_drawing *d, bti_omission kind, const char *name);

// Finds an entry of one of the cache's maps, or adds a zeroed one and sets `*added`. NULL when memory runs out.
void *bti_cached(bti_drawing *d, bti_map *map, const char *name, size_t size, bool *added);
// `glow` is the radiance of a white texel.
bt_finish bti_finish_for(bti_drawing *d, bt_texture texture, bt_color color, float glow);

void bti_geometry_add(bti_drawing *d, bti_geometry *geometry, const bti_mesh_quad *quad);
// Upright and facing +Z, with `uv` as left, top, right and bottom.
bti_mesh_quad bti_upright_quad(float left, float bottom, float right, float top, float z, const float uv[4]);
// Scales a quad's corners and UVs, and leaves out its look.
bti_mesh_quad bti_mesh_quad_of(const bt_quad *quad, float scale, float uv_scale);
// Faces from bti_assets_block_faces.
void bti_geometry_add_faces(bti_drawing *d, bti_geometry *geometry, const bti_face_list *faces);

// From 0 to 1 along X and Y, facing +Z, with all of a texture upright on it.
const bti_geometry *bti_unit_square(bti_drawing *d);
// A state from 0 to 1 along each axis.
const bti_geometry *bti_block_geometry(bti_drawing *d, const char *state);

// `geometry` may be NULL.
void bti_draw_piece(bti_drawing *d, const bti_geometry *geometry, const bti_sheet *sheet, bt_color color,
                    bti_affine at);
// Puts the pieces from `first` on at full brightness.
void bti_light_up(bti_drawing *d, size_t first);
// At the entity's position, and not turned.
bti_placement bti_placement_of(const bti_drawing *d);
// Ends a group, unless it is empty.
void bti_place(bti_drawing *d, bti_placement placement);

// False outside the column.
bool bti_drawing_state(const bti_drawing *d, const double position[3], bti_state *out);
const char *bti_column_state(const bt_source_column *column, const double position[3]);
// The yaw of the state's `facing`, or else of its `rotation`.
float bti_state_yaw(const bti_state *state);
