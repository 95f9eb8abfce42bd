#include "far/land.h"

enum {
    SECTIONS = 3
};

static bt_material add_box(land *self, float inset, bt_quad look, bt_material_desc desc) {
    bt_quad faces[6];
    bt_box_quads((float[]){inset, 0, inset}, (float[]){1 - inset, 1 - inset, 1 - inset}, &look, faces);
    const bt_variant variant = {faces, 6};
    desc.variants = &variant;
    desc.variant_count = 1;
    bt_material material;
    assert_ok(bt_world_add_material(self->world, &desc, &material, &error));
    return material;
}

void land_create(land *out, bt_material (*block)(const land *self, int32_t x, int32_t y, int32_t z)) {
    *out = (land){.block = block, .stamp = 1};
    assert_ok(bt_world_create(NULL, &out->world, &error));
    static const uint8_t checks[] = {255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255};
    bt_texture holes;
    assert_ok(bt_world_add_texture(out->world, &(bt_texture_desc){.color = {checks, 2, 2}}, &holes, &error));
    out->stone = add_box(out, 0, (bt_quad){.color = 0xffc0c0c0}, (bt_material_desc){0});
    out->red = add_box(out, 0, (bt_quad){.color = 0xffff0000}, (bt_material_desc){0});
    out->grass = add_box(out, 0, (bt_quad){.tint = BT_TINT_GRASS}, (bt_material_desc){0});
    out->leaves = add_box(out, 0, (bt_quad){.texture = holes, .color = 0xff20a020},
                          (bt_material_desc){.surface = BT_SURFACE_FOLIAGE});
    out->torch = add_box(out, 0.4f, (bt_quad){0}, (bt_material_desc){.light_level = 15});
    out->lamp = add_box(out, 0, (bt_quad){0}, (bt_material_desc){.light_level = 15});
    const bt_material_desc water = {.fluid = {.kind = BT_FLUID_WATER, .tint = BT_TINT_WATER}};
    assert_ok(bt_world_add_material(out->world, &water, &out->water, &error));
}

void land_destroy(land *self) {
    bt_far_destroy(&self->terrain);
    bt_world_destroy(&self->world);
}

typedef struct chunk {
    const land *owner;
    int32_t x, z;
} chunk;

static bt_result fetch(void *user, uint32_t index, bt_material blocks[BT_SECTION_BLOCKS],
                       bt_biome_colors biomes[BT_SECTION_BIOME_CELLS], bt_error *error) {
    (void)error;
    const chunk *at = user;
    for (int i = 0; i < BT_SECTION_BLOCKS; i++)
        blocks[i] = at->owner->block(at->owner, at->x * 16 + (i & 15), (int32_t)index * 16 + (i >> 8),
                                     at->z * 16 + (i >> 4 & 15));
    for (int i = 0; i < BT_SECTION_BIOME_CELLS; i++)
        biomes[i] = (bt_biome_colors){.grass = at->owner->grass_tint};
    return BT_OK;
}

static uint64_t stamp_region(void *user, int32_t x, int32_t z) {
    const land *self = user;
    for (int i = 0; i < BT_REGION_CHUNKS * BT_REGION_CHUNKS; i++)
        if (!self->has_chunk || self->has_chunk(x * BT_REGION_CHUNKS + (i & 31), z * BT_REGION_CHUNKS + (i >> 5)))
            return self->stamp;
    return 0;
}

static bt_result read_region(void *user, int32_t x, int32_t z, bt_far_region *region, bt_error *error) {
    land *self = user;
    self->reads++;
    bt_result result = BT_OK;
    for (int i = 0; i < BT_REGION_CHUNKS * BT_REGION_CHUNKS && result == BT_OK; i++) {
        chunk at = {self, x * BT_REGION_CHUNKS + (i & 31), z * BT_REGION_CHUNKS + (i >> 5)};
        const bt_far_column column = {at.x, at.z, (int32_t[]){0, 1, 2}, SECTIONS, fetch, &at};
        if (!self->has_chunk || self->has_chunk(at.x, at.z))
            result = bt_far_region_add(region, &column, error);
    }
    return result;
}

bt_far_source land_source(land *self) {
    return (bt_far_source){stamp_region, read_region, self};
}

static void count_warning(void *user, const char *message) {
    (void)message;
    ((land *)user)->warnings++;
}

void land_start(land *self, bt_far_params params) {
    bt_far_destroy(&self->terrain);
    params.listener = (bt_listener){.warning = count_warning, .user = self};
    self->reads = 0;
    assert_ok(bt_far_create(self->world, &params, &self->terrain, &error));
}

void land_load(land *self, int32_t x0, int32_t z0, int32_t x1, int32_t z1) {
    bt_material blocks[BT_SECTION_BLOCKS];
    bt_biome_colors biomes[BT_SECTION_BIOME_CELLS];
    for (int32_t x = x0; x <= x1; x++) {
        for (int32_t z = z0; z <= z1; z++) {
            for (int32_t y = 0; y < SECTIONS; y++) {
                fetch(&(chunk){self, x, z}, (uint32_t)y, blocks, biomes, NULL);
                assert_ok(bt_world_set_section(self->world, &(bt_section_desc){x, y, z, blocks, biomes, 1}, &error));
            }
            assert_ok(bt_world_finish_column(self->world, x, z, &error));
        }
    }
}

void land_work(land *self) {
    for (bool worked = true; worked;)
        assert_ok(bt_far_work(self->terrain, &worked, &error));
}
