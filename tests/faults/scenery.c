#include "faults/scenery.h"

#include "base/fail.h"
#include "base/map.h"

enum {
    SIDE = 4, // Of the textures.
    MOST_PIECES = 64,
};

static bt_result add_texture(bt_world *world, uint8_t low_alpha, bool rich, bt_texture *out, bt_error *error) {
    uint8_t texels[2 * SIDE * SIDE * 4];
    uint64_t seed = low_alpha;
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = i % 4 < 3 ? (uint8_t)bti_random(&seed) : i / 4 % 3 ? 255 : low_alpha;
    bt_texture_desc desc = {.color = {texels, SIDE, SIDE, rich ? 2 : 1, .interpolate = rich}};
    if (rich)
        desc.normal = desc.specular = (bt_bitmap){texels, SIDE, SIDE};
    return bt_world_add_texture(world, &desc, out, error);
}

static bt_result add_box(scenery *self, scenery_block block, float inset, bt_quad look, bt_material_desc desc,
                         bt_error *error) {
    bt_quad faces[6];
    bt_box_quads((float[]){inset, 0, inset}, (float[]){1 - inset, 1 - inset, 1 - inset}, &look, faces);
    desc.variants = (bt_variant[]){{faces, 6}, {faces + 1, 5}};
    desc.variant_count = block == SCENERY_PLANT ? 2 : 1;
    return bt_world_add_material(self->world, &desc, &self->blocks[block], error);
}

bt_result scenery_create(scenery *self, bt_error *error) {
    if (!self->world)
        BT_TRY(bt_world_create(NULL, &self->world, error));
    bt_world *world = self->world;
    bt_texture rich, holed, clear;
    BT_TRY(add_texture(world, 255, true, &rich, error));
    BT_TRY(add_texture(world, 0, false, &holed, error));
    BT_TRY(add_texture(world, 100, false, &clear, error));
    BT_TRY(bt_world_add_cube(world, 0x808080, &self->blocks[SCENERY_STONE], error));
    BT_TRY(add_box(self, SCENERY_GRASS, 0, (bt_quad){.texture = rich, .tint = BT_TINT_GRASS}, (bt_material_desc){0},
                   error));
    BT_TRY(add_box(self, SCENERY_LEAVES, 0, (bt_quad){.texture = holed},
                   (bt_material_desc){.surface = BT_SURFACE_FOLIAGE}, error));
    BT_TRY(add_box(self, SCENERY_GLASS, 0, (bt_quad){.texture = clear}, (bt_material_desc){.surface = BT_SURFACE_GLASS},
                   error));
    BT_TRY(add_box(self, SCENERY_PLANT, 0.05f, (bt_quad){.texture = holed, .two_sided = true},
                   (bt_material_desc){.offset_horizontal = 0.25f}, error));
    BT_TRY(
        add_box(self, SCENERY_TORCH, 0.4f, (bt_quad){.texture = holed}, (bt_material_desc){.light_level = 14}, error));
    bt_material_desc water = {.fluid = {BT_FLUID_WATER, 0, clear, clear, .tint = BT_TINT_WATER}};
    bt_material_desc lava = {.fluid = {BT_FLUID_LAVA, 3, rich, rich}};
    BT_TRY(bt_world_add_material(world, &water, &self->blocks[SCENERY_WATER], error));
    BT_TRY(bt_world_add_material(world, &lava, &self->blocks[SCENERY_LAVA], error));
    BT_TRY(bt_world_add_finish(world, &(bt_finish_desc){.texture = holed}, &self->cut_out, error));
    return bt_world_add_finish(world, &(bt_finish_desc){.kind = BT_FINISH_GLASS}, &self->glass, error);
}

bt_result scenery_load_column(const scenery *self, int32_t x, int32_t z, bt_error *error) {
    bt_material blocks[BT_SECTION_BLOCKS] = {0};
    bt_biome_colors biomes[BT_SECTION_BIOME_CELLS] = {0};
    uint64_t seed = (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
    int ground = 2 + (int)(bti_random(&seed) % 4);
    for (int i = 0; i < (ground + 1) * 256; i++)
        blocks[i] = self->blocks[i < ground * 256 ? SCENERY_STONE : SCENERY_GRASS];
    for (int i = 0; i < 4 * SCENERY_BLOCK_COUNT; i++)
        blocks[(ground + 1) * 256 + bti_random(&seed) % 256] = self->blocks[i % SCENERY_BLOCK_COUNT];
    biomes[bti_random(&seed) % 16].grass = 0xa0b030;
    BT_TRY(
        bt_world_set_section(self->world, &(bt_section_desc){x, 0, z, blocks, biomes, BT_SECTION_BIOME_CELLS}, error));
    return bt_world_finish_column(self->world, x, z, error);
}

bt_result scenery_set_props(const scenery *self, bt_renderer *renderer, uint32_t size, scenery_props *props,
                            bt_error *error) {
    bt_vertex vertices[MOST_PIECES + 2];
    bt_triangle triangles[MOST_PIECES];
    bt_sphere spheres[MOST_PIECES];
    for (uint32_t i = 0; i < size + 2; i++)
        vertices[i] = (bt_vertex){{(float)i, (float)(i % 2) * 2, 0}, .uv = {(float)i / 3, (float)(i % 2)}};
    for (uint32_t i = 0; i < size; i++) {
        triangles[i] = (bt_triangle){{i, i + 1, i + 2}, self->cut_out};
        spheres[i] = (bt_sphere){{-(float)i, 0, 0}, 0.7f, self->glass};
    }
    bt_mesh_desc strip = {vertices, size + 2, triangles, size, .changes_often = true};
    bt_mesh_desc exact = {
        .spheres = spheres, .sphere_count = size, .bands = &(bt_band){{1, 1}, {0, 2}}, .band_count = 1};
    BT_TRY(bt_renderer_set_mesh(renderer, &strip, &props->instances[0].mesh, error));
    return bt_renderer_set_mesh(renderer, &exact, &props->instances[1].mesh, error);
}

bt_frame scenery_frame(double x, double z, bt_preset preset, scenery_props *props) {
    bt_frame frame = {
        .camera = {{x, 12, z}, 10, 25}, .environment.sun_angle = 0.6f, .quality = bt_preset_quality(preset)};
    if (!props)
        return frame;
    props->instances[0].pose = props->instances[1].pose = (bt_pose){{x - 1, 8, z + 7}};
    props->light = (bt_light){.position = {x, 10, z + 4}, .intensity = {9, 9, 9}, .radius = 0.2f};
    frame.instances = props->instances;
    frame.instance_count = 2;
    frame.lights = &props->light;
    frame.light_count = 1;
    return frame;
}
