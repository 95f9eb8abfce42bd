// What blocks look like: textures, and materials made of textured quads.
// Both are added to a world as they are met, from any thread, and last as long as the world.
#pragma once

#include <bricktrace/result.h>

BT_BEGIN_DECLS

typedef struct bt_world bt_world;

typedef uint32_t bt_texture;  // 0 is plain white.
typedef uint16_t bt_material; // What a block is to the renderer.

enum {
    BT_MATERIAL_AIR = 0,
    BT_MATERIAL_PLACEHOLDER = 1, // A magenta and black cube.

    BT_MAX_TEXTURE_SIDE = 8192,
    BT_MAX_TEXTURE_TEXELS = 1 << 26, // Of one bitmap, all frames together.
    BT_MAX_VARIANTS = 256,
    BT_MAX_QUADS = 4096,           // Of one variant.
    BT_MAX_WORLD_TEXELS = 1 << 28, // Of all textures, with their mip levels: 1 GiB.
};

typedef struct bt_animation_step {
    uint32_t frame;
    uint32_t ticks; // How long it shows; at least 1.
} bt_animation_step;

typedef struct bt_bitmap {
    const uint8_t *rgba;    // Top row first, with frames one after another. NULL: no such map.
    uint32_t width, height; // Of one frame; any size.
    uint32_t frame_count;   // Default 1.
    // Default: every frame in turn, for one tick each.
    const bt_animation_step *steps;
    uint32_t step_count;
    bool interpolate; // Fade from each step to the next.
} bt_bitmap;

// The three maps may differ in size and animation.
typedef struct bt_texture_desc {
    bt_bitmap color;    // sRGB. Its alpha makes quads opaque, cut out or translucent.
    bt_bitmap normal;   // A LabPBR 1.3 `_n` map, as stored.
    bt_bitmap specular; // A LabPBR 1.3 `_s` map, as stored.
} bt_texture_desc;

// When a world's textures pass three quarters of BT_MAX_WORLD_TEXELS, all lose the same number of mip levels, down to
// 64 texels a side, with one warning. Those that a frame has already shown stay as they are.
bt_result bt_world_add_texture(bt_world *world, const bt_texture_desc *desc, bt_texture *out, bt_error *error);

typedef enum bt_side {
    BT_SIDE_NONE,
    BT_SIDE_WEST, // -X
    BT_SIDE_EAST,
    BT_SIDE_DOWN, // -Y
    BT_SIDE_UP,
    BT_SIDE_NORTH, // -Z
    BT_SIDE_SOUTH,
} bt_side;

// Which of the biome's colours multiplies a texture.
typedef enum bt_tint {
    BT_TINT_NONE,
    BT_TINT_GRASS,
    BT_TINT_FOLIAGE,
    BT_TINT_DRY_FOLIAGE,
    BT_TINT_WATER,
} bt_tint;

// Colours are 0xAARRGGBB in sRGB, as in the game; alpha is ignored. 0 means white, so black is 0xff000000.
typedef uint32_t bt_color;

// Of two quads in one plane, the later is on top. A triangle repeats its last corner.
typedef struct bt_quad {
    // In blocks from the block's lowest corner, anticlockwise seen from the front.
    // A quad may reach one block past its own, from -1 to 2; what lies further out may be cut off.
    float position[4][3];
    float uv[4][2]; // 0 to 1 across a frame, from its top left corner.
    bt_texture texture;
    bt_color color; // Multiplies the texture.
    bt_tint tint;
    bt_side cull;        // Hidden when the neighbour on this side covers it: a model's `cullface`.
    uint8_t light_level; // 0 to 15. The whole quad glows: a model's `light_emission`.
    bool two_sided;      // Otherwise it cannot be seen from behind, as in the game.
} bt_quad;

// One look of a block. The block's position picks one by weight, with the game's hash.
typedef struct bt_variant {
    const bt_quad *quads;
    uint32_t quad_count;
    uint32_t weight; // Default 1.
} bt_variant;

// How light meets a block. A specular map overrides roughness, metalness and subsurface scattering.
typedef enum bt_surface {
    BT_SURFACE_MATTE,
    BT_SURFACE_POLISHED,
    BT_SURFACE_METAL,
    BT_SURFACE_FOLIAGE, // Lets light through.
    BT_SURFACE_GLASS,   // Clear wherever the texture is not opaque.
    BT_SURFACE_ICE,
    BT_SURFACE_FROSTED,   // Glass that blurs what is behind it.
    BT_SURFACE_STARFIELD, // Shows stars far behind it, as an end portal does.
} bt_surface;

// The surface that suits a block such as "minecraft:iron_block", going by the words of its name, so that the blocks of
// mods fit too. The namespace and any properties may be there or not.
bt_surface bt_block_surface(const char *block);

typedef enum bt_fluid_kind {
    BT_FLUID_NONE,
    BT_FLUID_WATER, // Can be seen through.
    BT_FLUID_LAVA,  // Opaque, and glows.
} bt_fluid_kind;

// The fluid in a block, alone or around its quads. Slopes and flow follow from neighbours of the same kind.
typedef struct bt_fluid {
    bt_fluid_kind kind;
    uint8_t level; // The game's `level`: 0 is a source, 1 to 7 ever lower, 8 to 15 falling.
    bt_texture still, flowing;
    bt_color color;
    bt_tint tint;
} bt_fluid;

// The library works out from the quads and their alpha whether this is a full opaque cube, which is the fast path,
// and which of its sides hide a neighbour's faces.
typedef struct bt_material_desc {
    const bt_variant *variants; // None for a plain fluid.
    uint32_t variant_count;
    bool multipart; // The variants come from a multipart blockstate, for which the game seeds its choice differently.
    // The game's position offset for plants: up to this many blocks sideways (usually 0.25) and down (0.2, or 0).
    // Each is at most 0.5.
    float offset_horizontal, offset_vertical;
    bt_surface surface;
    // 0 to 15. Bright texels glow, or those that a specular map marks. A block without quads is a light that cannot be
    // seen, which only light sampling finds.
    uint8_t light_level;
    uint32_t cull_group; // If not 0, quads with `cull` are also hidden by neighbours of this group: glass by glass.
    bool solid;          // A fluid's surface does not slope down towards it. Full cubes always are.
    bt_fluid fluid;
    // The sides on which `cull_group` counts, each as 1 << (side - 1): mangrove roots hide each other only above and
    // below. Default: all.
    uint8_t cull_sides;
} bt_material_desc;

// Equal descriptions give the same material. Past 65,535 materials the result is the placeholder, with one warning.
bt_result bt_world_add_material(bt_world *world, const bt_material_desc *desc, bt_material *out, bt_error *error);

// Fills the six faces of a box from west to south, with the game's default UVs, and `cull` on those that lie on the
// block's border. Their other fields are copied from `look`.
void bt_box_quads(const float low[3], const float high[3], const bt_quad *look, bt_quad out[6]);

// Adds a full cube of one colour.
bt_result bt_world_add_cube(bt_world *world, bt_color color, bt_material *out, bt_error *error);

BT_END_DECLS
