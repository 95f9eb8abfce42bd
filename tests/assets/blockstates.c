// Variants, weights, multipart conditions, turns and uvlock.
#include "assets/fixture.h"

#include "base/array.h"

#include <stdio.h>

// A game whose models "red", "green" and "blue" are one top face each, on the north-west quarter.
static const char *new_game(void) {
    static const char *const names[] = {"red", "green", "blue"};
    const char *game = new_pack();
    put_model("quarter",
              "{'elements':[{'from':[0,0,0],'to':[8,16,8],'faces':{'up':{'texture':'#t','cullface':'north'}}}]}");
    for (int i = 0; i < 3; i++) {
        char json[128];
        snprintf(json, sizeof json, "{'parent':'block/quarter','textures':{'t':'block/%s'}}", names[i]);
        put_model(names[i], json);
        put_texture(names[i], 1, 1, RED >> 8 * i, false);
    }
    return game;
}

// Such as "2rg 1b": each variant's weight, and the colour of each of its quads.
static const char *summary(const char *state) {
    static char text[256];
    const bt_material_desc *desc = bake(state);
    int length = 0;
    text[0] = 0;
    for (uint32_t v = 0; v < desc->variant_count; v++) {
        length += snprintf(text + length, sizeof text - length, "%s%u", v ? " " : "", desc->variants[v].weight);
        for (uint32_t i = 0; i < desc->variants[v].quad_count; i++) {
            uint32_t color = color_of(&desc->variants[v].quads[i]);
            length += snprintf(text + length, sizeof text - length, "%c",
                               color == RED     ? 'r'
                               : color == GREEN ? 'g'
                               : color == BLUE  ? 'b'
                                                : '?');
        }
    }
    return text;
}

static void variants_are_chosen_by_properties(void **unused) {
    (void)unused;
    const char *game = new_game();
    put_blockstate("furnace", "{'variants':{'lit=true,facing=east':{'model':'block/red'},'lit=false':"
                              "[{'model':'block/green','weight':3},{'model':'minecraft:block/blue'}]}}");
    put_blockstate("gadget", "{'variants':{'on=true':{'model':'block/red'},'on=false':{'model':'block/green'}}}");
    open_assets(game, NULL, NULL);
    assert_string_equal(summary("furnace[facing=east,lit=true]"), "1r");
    assert_string_equal(summary("furnace"), "3g 1b");
    assert_false(bake("furnace[facing=west]")->multipart);
    assert_string_equal(summary("gadget"), "1g");
    assert_int_equal(current.warning_count, 0);
    assert_string_equal(summary("furnace[facing=west,lit=true]"), "1??????");
    bake("furnace[facing=south,lit=true]");
    assert_one_warning("blockstate minecraft:furnace: no variant fits [facing=west,lit=true]");
}

static void multipart_conditions_combine(void **unused) {
    (void)unused;
    const char *game = new_game();
    put_blockstate("gadget",
                   "{'multipart':[{'when':{'a':'1|2','b':true},'apply':{'model':'block/red'}},"
                   "{'when':{'OR':[{'a':3},{'AND':[{'a':'!1|2'},{'b':'false'}]}]},'apply':{'model':'block/green'}},"
                   "{'apply':{'model':'block/blue'}}]}");
    open_assets(game, NULL, NULL);
    assert_string_equal(summary("gadget[a=2,b=true]"), "1rb");
    assert_string_equal(summary("gadget[a=2,b=false]"), "1b");
    assert_string_equal(summary("gadget[a=3,b=true]"), "1gb");
    assert_string_equal(summary("gadget[a=4,b=false]"), "1gb");
    assert_string_equal(summary("gadget[a=4,b=true]"), "1b");
    assert_true(bake("gadget")->multipart);
}

static void weighted_parts_share_one_roll(void **unused) {
    (void)unused;
    const char *game = new_game();
    put_blockstate("halves", "{'multipart':[{'apply':[{'model':'block/red'},{'model':'block/green'}]},"
                             "{'apply':[{'model':'block/blue','weight':3},{'model':'block/red'}]}]}");
    put_blockstate("thirds", "{'multipart':[{'apply':[{'model':'block/red','weight':2},{'model':'block/green'}]},"
                             "{'apply':[{'model':'block/blue','weight':4},{'model':'block/red','weight':2}]}]}");
    put_blockstate("rare", "{'variants':{'':[{'model':'block/red','weight':99999},{'model':'block/green'}]}}");
    open_assets(game, NULL, NULL);
    assert_string_equal(summary("halves"), "2rb 1gb 1gr");
    assert_string_equal(summary("thirds"), "2rb 1gb 1rb 1rr 1gr");
    assert_string_equal(summary("rare"), "99999r 1g");
}

static void models_turn_clockwise(void **unused) {
    (void)unused;
    const char *game = new_game();
    put_blockstate("gadget", "{'variants':{'n=1':{'model':'block/red','y':90},'n=2':{'model':'block/red','x':90},"
                             "'n=3':{'model':'block/red','x':90,'y':-270},'n=4':{'model':'block/"
                             "red','z':90},'n=5':{'model':'block/red','y':45}}}");
    open_assets(game, NULL, NULL);
    const bt_material_desc *desc = bake("gadget[n=1]");
    assert_bounds(desc, 8, 16, 0, 16, 16, 8);
    assert_int_equal(desc->variants->quads->cull, BT_SIDE_EAST);
    desc = bake("gadget[n=2]");
    assert_bounds(desc, 0, 0, 0, 8, 8, 0);
    assert_int_equal(desc->variants->quads->cull, BT_SIDE_DOWN);
    assert_bounds(bake("gadget[n=3]"), 16, 0, 0, 16, 8, 8);
    assert_bounds(bake("gadget[n=4]"), 16, 8, 0, 16, 16, 8);
    bake("gadget[n=5]");
    assert_one_warning("45 is not a multiple of 90");
}

static void uvlock_keeps_textures_aligned_with_the_world(void **unused) {
    (void)unused;
    const char *game = new_game();
    put_model("cube", "{'textures':{'all':'block/red'}," CUBE_ELEMENTS "}");
    put_blockstate("gadget", "{'variants':{'n=0':{'model':'block/cube'},'n=1':{'model':'block/cube','x':90,'y':90,"
                             "'uvlock':true},'n=2':{'model':'block/cube','x':180,'y':270,'uvlock':true}}}");
    open_assets(game, NULL, NULL);
    bt_quad upright[6];
    bt_box_quads((float[]){0, 0, 0}, (float[]){1, 1, 1}, &(bt_quad){0}, upright);
    static const char *const states[] = {"gadget[n=0]", "gadget[n=1]", "gadget[n=2]"};
    for (size_t i = 0; i < BT_COUNT(states); i++) {
        const bt_quad *quads = bake(states[i])->variants->quads;
        int matching = 0;
        // A face matches if, from some corner on, its corners and UVs are those of an upright cube's face.
        for (int pair = 0; pair < 6 * 6 * 4; pair++) {
            const bt_quad *a = &quads[pair / 24], *b = &upright[pair / 4 % 6];
            bool same = true;
            for (int k = 0; k < 12; k++)
                same &= a->position[k / 3][k % 3] == b->position[(k / 3 + pair) % 4][k % 3] &&
                        a->uv[k / 3][k % 2] == b->uv[(k / 3 + pair) % 4][k % 2];
            matching += same;
        }
        assert_int_equal(matching, 6);
    }
}

static void lower_packs_fill_in(void **unused) {
    (void)unused;
    const char *game = new_game();
    put_blockstate("oak_log", "{'variants':{'':{'model':'block/red'}}}");
    put_blockstate("stone", "{'variants':{'':{'model':'block/red'}}}");
    const char *pack = new_pack();
    put_blockstate("oak_log", "{'variants':{'axis=x':{'model':'block/green'}}}");
    put_blockstate("stone", "{'variants':\n{oops");
    open_assets(game, pack, NULL);
    assert_string_equal(summary("oak_log[axis=x]"), "1g");
    assert_string_equal(summary("oak_log[axis=z]"), "1r");
    assert_string_equal(summary("stone"), "1r");
    assert_contains(current.warnings, "line 2");
    assert_one_warning("blockstates/stone.json");
}

static void deep_conditions_are_refused(void **unused) {
    (void)unused;
    const char *game = new_game();
    char json[1024];
    int length = snprintf(json, sizeof json, "{'multipart':[{'apply':{'model':'block/red'},'when':");
    for (int i = 0; i < 80; i++)
        length += snprintf(json + length, sizeof json - length, i < 40 ? "{'OR':[" : "]}");
    snprintf(json + length, sizeof json - length, "}]}");
    put_blockstate("gadget", json);
    open_assets(game, NULL, NULL);
    assert_true(looks_missing(bake("gadget")->variants->quads));
    assert_one_warning("limit of 32");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(variants_are_chosen_by_properties),
        ASSET_TEST(multipart_conditions_combine),
        ASSET_TEST(weighted_parts_share_one_roll),
        ASSET_TEST(models_turn_clockwise),
        ASSET_TEST(uvlock_keeps_textures_aligned_with_the_world),
        ASSET_TEST(lower_packs_fill_in),
        ASSET_TEST(deep_conditions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
