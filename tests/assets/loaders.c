// The model loaders of Forge and NeoForge.
#include "assets/fixture.h"

#include "base/array.h"

#include <stdio.h>

#define SQUARE "v 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
#define OBJ_MODEL "'loader':'forge:obj','model':'mod:models/a.obj'"
#define SLAB "'elements':[{'from':[0,0,0],'to':[16,8,4],'faces':" CUBE_FACES("{'texture':'#all'}") "}]"

static const char *pack;

static void start(const char *obj, const char *mtl) {
    pack = new_pack();
    put_cube("dirt", GREEN);
    put_texture("red", 1, 1, RED, false);
    put_json("assets/mod/models/a.obj", obj);
    put_json("assets/mod/models/a.mtl", mtl);
}

static const bt_material_desc *bake_model(const char *json) {
    put_block("stone", json);
    open_assets("none", pack, NULL);
    return bake("stone");
}

static void an_obj_has_its_textures_colours_and_light(void **unused) {
    (void)unused;
    start("\xef\xbb\xbfmtllib a.mtl \r\n" SQUARE
          "vt 0 0.25\r\nvt 1 .5\r\nusemtl one a\r\nf 1/1/1 2/2/1 \\\r\n 3/1/1 4/-1/1\r\n"
          "usemtl two\nf -1//1 -2//1 -3//1 # a triangle",
          "newmtl one a\nmap_Kd #0\nnewmtl two\nKd 1 0 0.2\nKa 1 1 1\nmap_Kd -s 1 1 minecraft:block/dirt");
    const bt_variant *mesh = bake_model("{" OBJ_MODEL ",'flip_v':true,'textures':{'0':'block/red'}}")->variants;
    assert_int_equal(mesh->quad_count, 2);
    const bt_quad *square = &mesh->quads[0], *triangle = &mesh->quads[1];
    assert_true(color_of(square) == RED && square->cull == BT_SIDE_SOUTH && !square->light_level);
    assert_memory_equal(square->uv, ((float[]){0, 0.75f, 1, 0.5f, 0, 0.75f, 1, 0.5f}), sizeof square->uv);
    assert_true(color_of(triangle) == GREEN && triangle->color == 0xffff0033 && triangle->light_level == 15);
    assert_int_equal(triangle->cull, BT_SIDE_NONE); // It looks inwards.
    assert_memory_equal(triangle->position[2], triangle->position[3], sizeof triangle->position[2]);
    assert_string_equal(current.warnings, "");

    put_json("assets/mod/b.mtl", "newmtl one a\nKa 1\nmap_Kd block/dirt");
    square = bake_model("{" OBJ_MODEL ",'mtl_override':'mod:b.mtl','automatic_culling':false,'emissive_ambient':false}")
                 ->variants->quads;
    assert_true(color_of(square) == GREEN && !square->cull && !square->light_level && square->uv[0][1] == 0.25f);
}

static void an_obj_is_inherited_turned_and_partly_hidden(void **unused) {
    (void)unused;
    start(SQUARE "v 0.5 1.5 1\no shown\nf 1 2 3 5 4\no hidden\nf 3 2 1", "");
    put_model("base", "{'loader':{'id':'neoforge:obj'},'model':'mod:models/a.obj'}");
    put_model("stone", "{'parent':'block/base','visibility':{'hidden':false},'textures':{'particle':'block/red'}}");
    put_blockstate("stone", "{'variants':{'':{'model':'block/stone','y':90,'uvlock':true}}}");
    open_assets("none", pack, NULL);
    const bt_material_desc *desc = bake("stone");
    assert_int_equal(desc->variants->quad_count, 2);
    assert_bounds(desc, 0, 0, 0, 0, 24, 16);
    assert_true(color_of(desc->variants->quads) == RED && desc->variants->quads->uv[2][0] == 1);
}

static void a_faulty_obj_says_where(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {SQUARE "f 1 2 5", "a.obj, line 5: a face names a corner"},
        {"v 0,5 0 0", "line 1: it needs decimals with a point"},
        {"v 0 nan 0", "line 1: it needs three numbers"},
        {"mtllib absent.mtl", "mod:models/absent.mtl is missing"},
        {"mtllib ../../../pack.mcmeta", "is missing"},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        start(cases[i][0], "");
        assert_true(looks_missing(bake_model("{" OBJ_MODEL "}")->variants->quads));
        assert_one_warning(cases[i][1]);
    }
}

static void a_composite_joins_its_visible_children(void **unused) {
    (void)unused;
    start(SQUARE "f 1 2 3 4", "");
    const bt_variant *all =
        bake_model("{'loader':'neoforge:composite','textures':{'all':'block/red'},'visibility':{'d':false},"
                   "'children':{'a':{" SLAB "},'b':'block/dirt','c':{'loader':'forge:composite',"
                   "'children':{'o':{" OBJ_MODEL "}}},'d':{'parent':'block/dirt'}}}")
            ->variants;
    assert_int_equal(all->quad_count, 13);
    assert_true(color_of(&all->quads[0]) == RED && color_of(&all->quads[6]) == GREEN);
    assert_string_equal(current.warnings, "");
    assert_true(
        looks_missing(bake_model("{'loader':'forge:composite','children':{'me':'block/stone'}}")->variants->quads));
    assert_one_warning("8 inside one another");
}

static void a_root_transform_moves_the_model(void **unused) {
    (void)unused;
    static const struct {
        const char *transform;
        float box[6];
    } cases[] = {
        {"{'translation':[0,0.5,0]}", {0, 8, 0, 16, 16, 4}},
        {"{'scale':0.5}", {8, 8, 8, 16, 12, 10}},
        {"{'scale':[1,2,1],'origin':'corner'}", {0, 0, 0, 16, 16, 4}},
        {"{'rotation':{'y':90},'origin':'center'}", {0, 0, 0, 4, 8, 16}},
        {"{'rotation':[0,0.7071068,0,0.7071068],'origin':[0.5,0.5,0.5]}", {0, 0, 0, 4, 8, 16}},
        {"{'rotation':[90,90,0],'origin':'center'}", {0, 0, 0, 4, 16, 8}},
        {"{'rotation':[{'x':90},{'y':90}],'origin':'center'}", {0, 0, 0, 4, 16, 8}},
        {"{'matrix':[[1,0,0,0],[0,1,0,0],[0,0,2,0.25]]}", {0, 0, 4, 16, 8, 12}},
    };
    start("", "");
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        char json[1024];
        snprintf(json, sizeof json, "{'textures':{'all':'block/red'},'transform':%s," SLAB "}", cases[i].transform);
        const float *box = cases[i].box;
        assert_bounds(bake_model(json), box[0], box[1], box[2], box[3], box[4], box[5]);
    }
}

static void another_loader_shows_its_elements_and_is_named(void **unused) {
    (void)unused;
    start("", "");
    assert_int_equal(color_of(bake_model("{'loader':'fusion:model','parent':'block/dirt'}")->variants->quads), GREEN);
    bt_assets_report_unknown(current.assets);
    assert_one_warning("fusion:model");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(an_obj_has_its_textures_colours_and_light),
        ASSET_TEST(an_obj_is_inherited_turned_and_partly_hidden),
        ASSET_TEST(a_faulty_obj_says_where),
        ASSET_TEST(a_composite_joins_its_visible_children),
        ASSET_TEST(a_root_transform_moves_the_model),
        ASSET_TEST(another_loader_shows_its_elements_and_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
