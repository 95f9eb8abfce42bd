// Model files: parents, variables, elements, and what happens to faulty ones.
#include "assets/fixture.h"

#include "base/array.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const bt_material_desc *bake_element(const char *element) {
    char json[1024];
    const char *game = new_pack();
    snprintf(json, sizeof json, "{'textures':{'t':'block/red'},'elements':[{%s}]}", element);
    put_block("oak_leaves", json);
    put_texture("red", 1, 1, RED, false);
    open_assets(game, NULL, NULL);
    const bt_material_desc *desc = bake("oak_leaves");
    assert_string_equal(current.warnings, "");
    require(desc->variant_count == 1);
    return desc;
}

static void assert_first_uv(const bt_quad *quad, float u, float v) {
    assert_near(quad->uv[0][0] * 16, u, 1e-4);
    assert_near(quad->uv[0][1] * 16, v, 1e-4);
}

static void children_override_their_parents(void **unused) {
    (void)unused;
    const char *game = new_pack();
    put_model("base", "{'textures':{'all':'#chosen','chosen':'block/red'}," CUBE_ELEMENTS "}");
    put_model("middle", "{'parent':'minecraft:block/base'}");
    put_block("a", "{'parent':'block/middle'}");
    put_block("b", "{'parent':'block/middle','textures':{'chosen':{'sprite':'block/blue','force_translucent':true}}}");
    put_block("c", "{'parent':'block/middle','elements':[{'from':[0,0,0],'to':[16,2,16],"
                   "'shade_direction_override':'up','faces':{'up':{'texture':'all'}}}]}");
    put_texture("red", 1, 1, RED, false);
    put_texture("blue", 1, 1, BLUE, false);
    open_assets(game, NULL, NULL);
    assert_int_equal(color_of(bake("a")->variants->quads), RED);
    assert_int_equal(color_of(bake("b")->variants->quads), BLUE);
    assert_bounds(bake("c"), 0, 2, 0, 16, 2, 16);
    assert_string_equal(current.warnings, "");
}

static void uvs_default_to_the_position_and_can_turn(void **unused) {
    (void)unused;
    const bt_quad *quads =
        bake_element("'from':[1,2,3],'to':[5,7,9],'faces':" CUBE_FACES("{'texture':'#t'}"))->variants->quads;
    static const float expected[6][2] = {{3, 9}, {7, 9}, {1, 7}, {1, 3}, {11, 9}, {1, 9}};
    for (int i = 0; i < 6; i++)
        assert_first_uv(&quads[i], expected[i][0], expected[i][1]);
    // Turned clockwise, the texture's bottom left comes to the face's top left.
    quads =
        bake_element("'from':[0,0,0],'to':[16,16,16],'faces':{'south':{'texture':'#t','uv':[2,4,6,8],'rotation':90}}")
            ->variants->quads;
    assert_first_uv(quads, 2, 8);
}

static void faces_carry_tint_cull_and_light(void **unused) {
    (void)unused;
    const bt_variant *variant = bake_element("'from':[0,0,0],'to':[16,0,16],'light_emission':9,'faces':{"
                                             "'down':{'texture':'#t','cullface':'down'},'up':{'texture':'#t','"
                                             "tintindex':0},'west':{'texture':'#unseen'}}")
                                    ->variants;
    assert_int_equal(variant->quad_count, 2);
    assert_true(variant->quads[0].cull == BT_SIDE_DOWN && variant->quads[0].tint == BT_TINT_NONE);
    assert_true(variant->quads[1].cull == BT_SIDE_NONE && variant->quads[1].tint == BT_TINT_FOLIAGE);
    assert_int_equal(variant->quads[1].light_level, 9);
}

#define PLANE "'from':[8,0,8],'to':[16,16,8],'faces':{'south':{'texture':'#t'}},'rotation':{'origin':[8,8,8],"

static void elements_rotate(void **unused) {
    (void)unused;
    float diagonal = 8 / sqrtf(2);
    assert_bounds(bake_element(PLANE "'axis':'y','angle':45}"), 8, 0, 8 - diagonal, 8 + diagonal, 16, 8);
    assert_bounds(bake_element(PLANE "'axis':'y','angle':45,'rescale':true}"), 8, 0, 0, 16, 16, 8);
    assert_bounds(bake_element(PLANE "'axis':'y','angle':-120}"), 4, 0, 8, 8, 16, 8 + 4 * sqrtf(3));
    assert_bounds(bake_element(PLANE "'x':90,'y':90,'z':0}"), 0, 8, 0, 16, 8, 8);
}

static void a_faulty_model_looks_missing_and_is_named_once(void **unused) {
    (void)unused;
    static const struct {
        const char *json, *cause;
    } cases[] = {
        {"{'parent':'block/oak_log'}", "parents loop"},
        {"{'parent':''}", "parent is empty"},
        {"{'parent':'block/absent'}", "parent block/absent is missing"},
        {"{'parent':'block/../../../../secret'}", "not a valid model name"},
        {"{'textures':{'all':'#a','a':'#all'}," CUBE_ELEMENTS "}", "#all loops"},
        {"{'textures':{'all':''}," CUBE_ELEMENTS "}", "#all is empty"},
        {"{" CUBE_ELEMENTS "}", "#all is missing"},
        {"{'textures':{'all':'block/absent'}," CUBE_ELEMENTS "}", "texture block/absent is missing"},
        {"{'elements':[{'from':[0,0],'to':[1,1,1]}]}", "three numbers"},
        {"{'elements':[,]}", "not valid JSON"},
        {"", "not valid JSON"},
        {"[]", "not a JSON object"},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        const char *game = new_pack();
        put_block("oak_log", cases[i].json);
        open_assets(game, NULL, NULL);
        bake("oak_log[axis=x]");
        const bt_material_desc *desc = bake("oak_log[axis=z]");
        assert_bounds(desc, 0, 0, 0, 16, 16, 16);
        assert_true(looks_missing(desc->variants->quads));
        assert_contains(current.warnings, cases[i].cause);
        assert_one_warning("model block/oak_log");
    }
}

static void limits_are_named(void **unused) {
    (void)unused;
    static char json[(4 << 20) + 2];
    const char *game = new_pack();
    memset(json, ' ', sizeof json - 1);
    put_block("large", json);
    memset(json, '[', 100000);
    json[100000] = 0;
    put_block("nested", json);
    for (int i = 0; i < 70; i++) {
        char name[16];
        snprintf(name, sizeof name, "deep%d", i);
        snprintf(json, sizeof json, "{'parent':'block/deep%d'}", i + 1);
        put_block(name, json);
    }
    // Each is within the limit of a file. Commas in a string count too, and are quicker to parse than values.
    for (int i = 0; i < 3; i++) {
        char name[16];
        snprintf(name, sizeof name, "wide%d", i);
        int length = snprintf(json, sizeof json, "{'parent':'block/wide%d','a':'", i + 1);
        memset(json + length, ',', 4000000);
        memcpy(json + length + 4000000, "'}", 3);
        put_block(name, json);
    }
    open_assets(game, NULL, NULL);
    bake("wide0");
    assert_one_warning("with those read before, its values are past the limit of 512 MiB");
    bake("large");
    assert_one_warning("limit of 4 MiB");
    bake("nested");
    assert_one_warning("limit of 2048 levels");
    bake("deep0");
    assert_one_warning("limit of 64");
}

static void blocks_drawn_in_code_use_entity_textures_until_they_get_a_model(void **unused) {
    (void)unused;
    const char *game = new_pack();
    put_block("chest", "{'textures':{'particle':'block/oak_planks'}}");
    put_texture("entity/chest/normal", 64, 64, BLUE, false);
    put_block("skeleton_wall_skull", "{}");
    put_cube("red_bed", GREEN);
    open_assets(game, NULL, NULL);
    const bt_material_desc *chest = bake("chest[facing=east]");
    assert_bounds(chest, 1, 0, 1, 16, 14, 15);
    assert_int_equal(color_of(chest->variants->quads), BLUE);
    assert_bounds(bake("skeleton_wall_skull[facing=south]"), 4, 4, 0, 12, 12, 8);
    assert_int_equal(bake("red_bed")->variants->quad_count, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(children_override_their_parents),
        ASSET_TEST(uvs_default_to_the_position_and_can_turn),
        ASSET_TEST(faces_carry_tint_cull_and_light),
        ASSET_TEST(elements_rotate),
        ASSET_TEST(a_faulty_model_looks_missing_and_is_named_once),
        ASSET_TEST(limits_are_named),
        ASSET_TEST(blocks_drawn_in_code_use_entity_textures_until_they_get_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
