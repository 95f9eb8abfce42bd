// Generated packs, and a record of what the baker hands to the world.
#pragma once

#include "blocks/blocks.h"
#include "support/support.h"

#include <bricktrace/assets.h>

// JSON without escapes: single quotes are written as double ones.
#define CUBE_FACES(face)                                                                                               \
    "{'west':" face ",'east':" face ",'down':" face ",'up':" face ",'north':" face ",'south':" face "}"
#define CUBE_ELEMENTS "'elements':[{'from':[0,0,0],'to':[16,16,16],'faces':" CUBE_FACES("{'texture':'#all'}") "}]"

enum {
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff
};

// Starts an empty pack folder, which the calls below write into, and returns its path.
const char *new_pack(void);
// `path` is below the pack's root. A `name` is below the usual folder of "assets/minecraft", and has no extension.
void put_file(const char *path, const void *bytes, size_t size);
void put_json(const char *path, const char *json);
void put_blockstate(const char *name, const char *json);
void put_model(const char *name, const char *json);
// `rows` holds each row's filter byte and samples, as PNG has them. A palette is 3 bytes an entry.
void put_png(const char *name, uint32_t width, uint32_t height, int depth, int color_type, const void *rows,
             size_t size, const uint8_t *palette, size_t palette_size);
// Texel (x, y) is `color` + x + 256 * y if `graded`, else `color`.
void put_texture(const char *name, uint32_t width, uint32_t height, uint32_t color, bool graded);
// A blockstate that shows the model "block/NAME", and that model.
void put_block(const char *name, const char *model);
// A block that is a cube of one colour, with a model and a texture of its own name.
void put_cube(const char *name, uint32_t color);
// Zips a folder, with `prefix` before every name.
const char *zip_folder(const char *folder, const char *prefix, const char *zip_name);

// One world and its assets. Opening closes the session before.
typedef struct session {
    bt_world *world;
    bt_assets *assets;
    int warning_count;
    char warnings[8192];
    bt_material material; // Of the last bake.
    bt_color cube_color;  // Of the last plain cube.
    bool unrecorded;      // Keep no copies of textures and materials.
} session;

extern session current;

bt_result try_open(bt_assets_params params, bt_error *error);
void open_assets(const char *minecraft, const char *lower_pack, const char *upper_pack);
// Also a cmocka teardown.
int close_assets(void **unused);

// What was described for a state that has not been baked before. It has no variants if nothing was.
const bt_material_desc *bake_at(const char *state, int32_t data_version);
const bt_material_desc *bake(const char *state);
const bt_texture_desc *texture_of(bt_texture texture);
// As 0xRRGGBB. `index` counts through all frames.
uint32_t texel(const bt_bitmap *bitmap, size_t index);
uint32_t color_of(const bt_quad *quad);
bool looks_missing(const bt_quad *quad);
// The lowest and highest corner of the first variant, in sixteenths.
void assert_bounds(const bt_material_desc *desc, float x0, float y0, float z0, float x1, float y1, float z1);
void assert_one_warning(const char *words);

// Bakes every block's first 32 states and every `stride`th after, and fails on a placeholder, a missing texture, a quad
// out of reach, a warning, or a block that shows nothing. Returns how many states it baked. The blocks that match the
// pattern `faulty` must have such a fault instead.
size_t bake_all_blocks(size_t stride, const char *faulty);

#define ASSET_TEST(function) cmocka_unit_test_teardown(function, close_assets)
