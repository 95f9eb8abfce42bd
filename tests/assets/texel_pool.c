// Textures past a world's budget, which these tests make small.
#include "assets/fixture.h"

#include "world/world.h"

#include <string.h>

enum {
    SIDE = 256,
    COUNT = 12,
    LIMIT = 1 << 19,
};

static void open_small(const char *pack, uint32_t limit) {
    open_assets("none", pack, NULL);
    current.unrecorded = true;
    current.world->catalog.texel_limit = limit;
    current.world->catalog.texel_budget = limit / 4 * 3;
}

// Stripes of two texels, with holes, in two frames that differ. Every third has a small colour map.
static bt_texture add_striped(int number) {
    static uint8_t texels[2 * SIDE * SIDE][4];
    for (int i = 0; i < 2 * SIDE * SIDE; i++)
        memcpy(texels[i], (uint8_t[]){255, (uint8_t)number, i < SIDE * SIDE ? 0 : 255, i & 2 ? 255 : 0}, 4);
    bt_bitmap large = {texels[0], SIDE, SIDE, 2};
    bt_texture_desc desc = {number % 3 ? large : (bt_bitmap){texels[0], 16, 16}, large};
    bt_texture texture;
    assert_ok(bt_world_add_texture(current.world, &desc, &texture, &error));
    return texture;
}

static const bti_texture_data *data_of(bt_texture texture) {
    return current.world->catalog.textures.items[texture];
}

static void assert_packed(void) {
    const bti_catalog *catalog = &current.world->catalog;
    uint32_t end = 0;
    for (bt_texture i = 0; i < catalog->textures.count; i++) {
        assert_int_equal(data_of(i)->pool_offset, end);
        end += data_of(i)->texel_count;
    }
    assert_true(end == catalog->texel_count && end <= catalog->texel_limit);
}

// Of all that a renderer gets of a texture and of a lamp that is made as soon as the texture is there.
static void add_all(int step, uint64_t hashes[COUNT][2]) {
    open_small(NULL, LIMIT);
    bt_texture textures[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int number = i * step % COUNT;
        textures[number] = add_striped(number);
        bt_quad faces[6];
        bt_box_quads((float[]){0, 0, 0}, (float[]){1, 1, 1}, &(bt_quad){.texture = textures[number]}, faces);
        bt_material lamp;
        bt_material_desc desc = {&(bt_variant){faces, 6}, 1, .light_level = 15};
        assert_ok(bt_world_add_material(current.world, &desc, &lamp, &error));
        const bti_shape *shape = current.world->catalog.materials[lamp]->choices[0].shape;
        assert_int_equal(shape->quads->flags & (QUAD_CUTOUT | QUAD_TRANSLUCENT), QUAD_CUTOUT);
        hashes[number][0] = bti_hash(&shape->header, sizeof shape->header);
    }
    assert_one_warning("largest mip levels are dropped to keep within the limit of 2 MiB");
    assert_packed();
    for (int i = 0; i < COUNT; i++) {
        const bti_texture_data *data = data_of(textures[i]);
        const bti_mip_chain *color = &data->maps[MAP_COLOR], *normal = &data->maps[MAP_NORMAL];
        assert_true(color->width == (i % 3 ? 64 : 16) && normal->width == 64);
        assert_memory_equal(data->texels[normal->first + normal->frame_texels], ((uint8_t[]){255, i, 255, 128}), 4);
        hashes[i][1] = bti_hash(data->texels, (size_t)data->texel_count * 4);
    }
}

static void the_outcome_does_not_depend_on_the_order(void **unused) {
    (void)unused;
    uint64_t forwards[COUNT][2], shuffled[COUNT][2];
    add_all(1, forwards);
    add_all(7, shuffled);
    assert_memory_equal(forwards, shuffled, sizeof forwards);
}

static void no_more_is_dropped_than_needed(void **unused) {
    (void)unused;
    open_small(NULL, LIMIT);
    bt_texture first = add_striped(1);
    assert_true(data_of(first)->maps[MAP_COLOR].width == SIDE && !current.warning_count);
    add_striped(2);
    assert_int_equal(data_of(first)->maps[MAP_COLOR].width, SIDE / 2);
}

static void what_a_renderer_has_stays_in_place(void **unused) {
    (void)unused;
    open_small(NULL, LIMIT);
    bt_texture shown = add_striped(1);
    gpu_bitmap before[MAP_COUNT], after[MAP_COUNT];
    for (bt_texture i = 0; i <= shown; i++)
        bti_texture_records(data_of(i), 0, before);
    for (int i = 0; i < 6; i++)
        bti_texture_records(data_of(add_striped(2)), 0, after);
    bti_texture_records(data_of(shown), 0, after);
    assert_memory_equal(before, after, sizeof before);
    assert_one_warning("mip levels");
    assert_packed();
}

static void what_cannot_fit_is_an_error_and_never_the_missing_texture(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_cube("stone", RED);
    put_texture("stone", 64, 64 * 50, RED, false);
    put_json("assets/minecraft/textures/block/stone.png.mcmeta", "{'animation':{}}");
    open_small(pack, 1 << 18);
    assert_fails(bt_assets_material(current.assets, "stone", 0, &current.material, &error), BT_ERROR_MEMORY,
                 "limit of 1 MiB even at 64 texels a side");
    assert_packed();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(the_outcome_does_not_depend_on_the_order),
        ASSET_TEST(no_more_is_dropped_than_needed),
        ASSET_TEST(what_a_renderer_has_stays_in_place),
        ASSET_TEST(what_cannot_fit_is_an_error_and_never_the_missing_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
