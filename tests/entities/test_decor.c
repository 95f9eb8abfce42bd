// The places, facings and textures of decoration and block entities, against known answers.
#include <stdlib.h>

#include "entities/stage.h"

#define TEXTURES "assets/minecraft/textures/"

static const int quarters[] = {RED, GREEN, BLUE, WHITE};

// By the game's number: the way that it faces, and the right of someone who looks at it.
static const struct {
    const char *name;
    int front[2], right[2];
} walls[] = {
    {"south", {0, 1}, {1, 0}}, {"west", {-1, 0}, {0, 1}}, {"north", {0, -1}, {-1, 0}}, {"east", {1, 0}, {0, -1}}};

// At what faces that way in the block 8, 8, 8, so far from its middle.
static int look_at_wall(int facing, double right, double up) {
    const int *f = walls[facing].front, *r = walls[facing].right;
    return color_seen(8.5 + 3 * f[0] + right * r[0], 8.5 + up, 8.5 + 3 * f[1] + right * r[1], -f[0], 0, -f[1]);
}

static void check_quarters(int facing, double right, double up, double step, const int expected[4]) {
    for (int i = 0; i < 4; i++)
        assert_int_equal(look_at_wall(facing, right + (i % 2 ? step : -step), up + (i < 2 ? step : -step)),
                         expected[i]);
}

static void test_every_painting_size_and_facing(void **state) {
    (void)state;
    // The blocks that it covers, from its own, to the right and up.
    static const struct {
        const char *name, *old_name;
        int left, right, bottom, top;
    } sizes[] = {{"kebab", "Kebab", 0, 0, 0, 0},        {"pool", "Pool", 0, 1, 0, 0},
                 {"graham", "Graham", 0, 0, 0, 1},      {"skull_and_roses", "SkullAndRoses", 0, 1, 0, 1},
                 {"fighters", "Fighters", -1, 2, 0, 1}, {"donkey_kong", "DonkeyKong", -1, 2, -1, 1},
                 {"pointer", "Pointer", -1, 2, -1, 2},  {"tides", "tides", -1, 1, -1, 1},
                 {"pond", "pond", -1, 1, -1, 2}};
    for (size_t i = 0; i < BT_COUNT(sizes) * 4; i++) {
        const __typeof__(sizes[0]) size = sizes[i / 4];
        const int facing = (int)i % 4, *f = walls[facing].front, *r = walls[facing].right;
        const double right = (size.left + size.right) / 2.0, up = (size.bottom + size.top) / 2.0;
        const double half = (size.right - size.left + 1) / 2.0;
        const double x = 8.5 - f[0] * 0.46875 + r[0] * right, z = 8.5 - f[1] * 0.46875 + r[1] * right;
        put_quarters(in_pack(text_of(TEXTURES "painting/%s.png", size.name)), 4, 4, quarters);
        const char *forms[] = {
            text_of(
                "{'id':'minecraft:painting','Pos':[9,9,9],'variant':'minecraft:%s','facing':%d,'#block_pos':[8,8,8]}",
                size.name, facing),
            text_of("{'id':'painting','Pos':[9,9,9],'Motive':'%s','Facing':%d,'TileX':8,'TileY':8,'TileZ':8}",
                    size.old_name, facing),
            text_of("{'id':'Painting','Pos':[9,9,9],'Motive':'%s','Direction':%d,'TileX':%d,'TileY':8,'TileZ':%d}",
                    size.old_name, facing, 8 - f[0], 8 - f[1]),
            // Its block is that of another world, as in a schematic.
            text_of("{'id':'painting','Pos':[%f,%f,%f],'variant':'%s','facing':%d,'TileX':900,'TileY':8,'TileZ':8}", x,
                    8.5 + up, z, size.name, facing)};
        for (size_t form = 0; form < BT_COUNT(forms); form++) {
            SHOW(forms[form], .version = form == 1 ? TEST_1_12 : form == 2 ? -1 : 0);
            const double dx = abs(r[0]) * half + abs(f[0]) / 32.0, dz = abs(r[1]) * half + abs(f[1]) / 32.0;
            assert_box(0.002, x - dx, 8 + size.bottom, z - dz, x + dx, 9 + size.top, z + dz);
            check_quarters(facing, right, up, 0.25, quarters);
            assert_string_equal(shown.warnings, "");
        }
    }
}

static void test_paintings_of_packs(void **state) {
    (void)state;
    put_text(in_pack("data/art/painting_variant/mural.json"), "{'asset_id':'art:wide','width':5,'height':1}");
    put_quarters(in_pack("assets/art/textures/painting/wide.png"), 4, 4, quarters);
    SHOW("{'id':'painting','Pos':[8,8,8],'variant':'art:mural','facing':0,'#block_pos':[8,8,8]}");
    assert_box(0.002, 6, 8, 8, 11, 9, 8.0625);
    check_quarters(0, 0, 0, 0.25, quarters);
    SHOW("{'id':'painting','Pos':[8,8,8],'variant':'art:lost','facing':0}");
    assert_int_equal(shown.frame.instance_count, 1);
    assert_contains(shown.warnings, "stand-in look (a pack or a mod's jar can give theirs): art:lost");
}

#define FRAME "{'id':'item_frame','Pos':[8.5,8.5,8.5],'TileX':8,'TileY':8,'TileZ':8,"

static void test_frames_face_six_ways(void **state) {
    (void)state;
    static const double boxes[6][6] = {
        {8.125, 8.9375, 8.125, 8.875, 9, 8.875}, {8.125, 8, 8.125, 8.875, 8.0625, 8.875},
        {8.125, 8.125, 8.9375, 8.875, 8.875, 9}, {8.125, 8.125, 8, 8.875, 8.875, 8.0625},
        {8.9375, 8.125, 8.125, 9, 8.875, 8.875}, {8, 8.125, 8.125, 8.0625, 8.875, 8.875}};
    static const int six_ways[] = {3, 4, 2, 5};
    for (int facing = 0; facing < 6; facing++) {
        SHOW(text_of(FRAME "'Facing':%d}", facing));
        check_bounds(boxes[facing], 0.002, __FILE__, __LINE__);
    }
    put_quarters(in_pack(TEXTURES "item/apple.png"), 16, 16, quarters);
    for (int facing = 0; facing < 4; facing++) {
        SHOW(text_of(FRAME "'Facing':%d,'Item':{'id':'minecraft:apple'}}", six_ways[facing]));
        check_quarters(facing, 0, 0, 0.1, quarters);
        SHOW(text_of(FRAME "'Facing':%d,'ItemRotation':2,'Item':{'id':260,'Damage':0}}", facing), .version = TEST_1_12);
        check_quarters(facing, 0, 0, 0.1, (int[]){BLUE, RED, WHITE, GREEN});
    }
    SHOW(FRAME "'Facing':1,'Item':{'id':'apple'}}"); // On the floor its top points north.
    assert_int_equal(color_seen(8.4, 10, 8.4, 0, -1, 0), RED);
    SHOW("{'id':'glow_item_frame','Pos':[8.5,8.5,8.03],'Facing':3,'Invisible':1,'Item':{'id':'apple'}}");
    assert_box(0.002, 8.25, 8.25, 7.985, 8.75, 8.75, 8.017);
    assert_int_equal(look_at_wall(0, -0.1, 0.1), RED | GLOWS);
}

static void test_item_definitions(void **state) {
    (void)state;
    put_plain(in_pack(TEXTURES "item/a.png"), 2, 2, WHITE);
    put_plain(in_pack(TEXTURES "item/b.png"), 2, 2, BLUE);
    put_text(in_pack("assets/minecraft/models/item/generated.json"),
             "{'parent':'builtin/generated','display':{'fixed':{'scale':[1,0.5,1]}}}");
    put_text(in_pack("assets/minecraft/models/item/a.json"),
             "{'parent':'item/generated','textures':{'layer0':'item/a'}}");
    put_text(in_pack("assets/minecraft/models/item/b.json"),
             "{'parent':'item/a','textures':{'layer0':'minecraft:item/b'}}");
    put_text(in_pack("assets/minecraft/models/item/bone.json"),
             "{'parent':'item/a','overrides':[{'predicate':{'custom_model_data':7},'model':'item/b'}]}");
    put_text(
        in_pack("assets/minecraft/items/stick.json"),
        "{'model':{'type':'condition','on_true':{},'on_false':{'type':'range_dispatch','property':'custom_model_data',"
        "'entries':[{'threshold':3,'model':{'type':'model','model':'item/b'}}],"
        "'fallback':{'type':'model','model':'item/a','tints':[{'type':'dye','default':65280}]}}}}");
    static const struct {
        const char *item;
        int color;
    } cases[] = {{"'id':'stick'", GREEN},
                 {"'id':'stick','components':{'minecraft:dyed_color':16711680}", RED},
                 {"'id':'stick','components':{'minecraft:custom_model_data':{'floats':[4.0]}}", BLUE},
                 {"'id':'apple','components':{'minecraft:item_model':'minecraft:stick'}", GREEN},
                 {"'id':'bone'", WHITE},
                 {"'id':'bone','tag':{'CustomModelData':7}", BLUE}};
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        SHOW(text_of(FRAME "'Facing':3,'Invisible':1,'Item':{%s}}", cases[i].item));
        assert_int_equal(look_at_wall(0, 0.1, 0.1), cases[i].color);
        assert_near(shown.high[1], 8.625, 0.002);
    }
    SHOW(FRAME "'Facing':3,'Invisible':1,'Item':{'id':'stone'}}");
    assert_box(0.002, 8.375, 8.375, 7.876, 8.625, 8.625, 8.126);
}

static void put_map(const char *path) {
    test_bytes colors = {0}, map = {0};
    for (int i = 0; i < 128 * 128; i++)
        test_append_number(&colors, i % 128 < 64 && i / 128 < 64 ? 4 * 4 + 2 : 8 * 4 + 3, 1);
    nbt_begin(&map, "");
    nbt_begin(&map, "data");
    nbt_bytes(&map, "colors", colors);
    nbt_end(&map);
    nbt_end(&map);
    test_save_bytes(in_save(path), test_compress(map, TEST_GZIP));
}

static void test_maps(void **state) {
    (void)state;
    const int grey = 0x878787;
    put_map("data/map_3.dat");
    put_map("data/minecraft/maps/4.dat");
    put_text(in_save("data/map_5.dat"), "damaged");
    SHOW(FRAME "'Facing':3,'Item':{'id':'filled_map','tag':{'map':3}}}");
    check_quarters(0, 0, 0, 0.49, (int[]){RED, grey, grey, grey});
    SHOW(FRAME "'Facing':1,'Item':{'id':'filled_map','Damage':3}}", .version = TEST_1_12);
    check_quarters(1, 0, 0, 0.49, (int[]){RED, grey, grey, grey});
    SHOW(FRAME "'Facing':3,'ItemRotation':5,'Item':{'id':'filled_map','components':{'minecraft:map_id':4}}}");
    check_quarters(0, 0, 0, 0.49, (int[]){grey, RED, grey, grey});
    SHOW(FRAME "'Facing':3,'Item':{'id':'filled_map','tag':{'map':5}}}," FRAME
               "'Item':{'id':'filled_map','tag':{'map':6}}}");
    assert_contains(shown.warnings, "map_5.dat: skipped");
    assert_contains(shown.warnings, "drawn as items: #6");
}

#define AT_8 "{'id':'any','x':8,'y':8,'z':8,"

static void test_banners(void **state) {
    (void)state;
    const int red = 0xb02e26, blue = 0x3c44aa;
    put_plain(in_pack(TEXTURES "entity/banner_base.png"), 64, 64, WHITE);
    put_plain(in_pack(TEXTURES "entity/banner/base.png"), 64, 64, WHITE);
    put_quarters(in_pack(TEXTURES "entity/banner/square_top_left.png"), 64, 64,
                 (int[]){WHITE, NOTHING, NOTHING, NOTHING});
    for (int facing = 0; facing < 4; facing++) {
        SHOW(NULL, AT_8 "'patterns':[{'pattern':'minecraft:square_top_left','color':'red'}]}",
             {{8, 8, 8, text_of("minecraft:blue_wall_banner[facing=%s]", walls[facing].name)}});
        assert_int_equal(look_at_wall(facing, 0, 0.3), red);
        assert_int_equal(look_at_wall(facing, 0, -1.2), blue);
        assert_near(shown.high[1], 8.854, 0.005);
        SHOW(NULL, AT_8 "'Patterns':[{'Pattern':'tl','Color':14}]}",
             {{8, 8, 8, text_of("minecraft:blue_banner[rotation=%d]", facing * 4)}}, TEST_1_16);
        assert_int_equal(look_at_wall(facing, 0, 1.3), red);
        assert_int_equal(look_at_wall(facing, 0, -0.2), blue);
    }
    // It goes when its block does.
    assert_ok(bt_world_set_block(shown.world, 8, 8, 8, BT_MATERIAL_AIR, &error));
    place_again();
    assert_int_equal(shown.frame.instance_count, 0);
}

static void test_our_own_patterns_differ(void **state) {
    (void)state;
    SHOW(NULL, AT_8 "'patterns':[{'pattern':'stripe_left','color':'red'}]}",
         {{8, 8, 8, "minecraft:blue_banner[rotation=0]"}});
    assert_true(look_at_wall(0, -0.3, 0.5) >> 16 > 128 && look_at_wall(0, 0.3, 0.5) >> 16 < 128);
    assert_true(look_at_wall(2, 0.3, 0.5) >> 16 > 128 && look_at_wall(2, -0.3, 0.5) >> 16 < 128);
}

static void test_pots(void **state) {
    (void)state;
    static const char *const sherds[] = {"angler", "blade", "burn", "heart"};
    for (int i = 0; i < 4; i++)
        put_plain(in_pack(text_of(TEXTURES "entity/decorated_pot/%s_pottery_pattern.png", sherds[i])), 16, 16,
                  quarters[i]);
    for (int i = 0; i < 8; i++) {
        const int facing = i % 4; // That of the player who placed it, so its front looks the other way.
        SHOW(NULL,
             i < 4 ? AT_8 "'sherds':['angler_pottery_sherd','blade_pottery_sherd','burn_pottery_sherd','minecraft:"
                          "heart_pottery_sherd']}"
                   : AT_8 "'sherds':{'front':'heart_pottery_sherd','back':{'id':'angler_pottery_sherd'},'left':'blade_"
                          "pottery_sherd','right':'burn_pottery_sherd'}}",
             {{8, 8, 8, text_of("minecraft:decorated_pot[facing=%s]", walls[facing].name)}});
        for (int side = 0; side < 4; side++)
            assert_int_equal(look_at_wall((facing + side) % 4, 0, 0), ((int[]){RED, BLUE, WHITE, GREEN})[side]);
    }
}

static void test_items_on_blocks(void **state) {
    (void)state;
    put_plain(in_pack(TEXTURES "item/beef.png"), 16, 16, RED);
    for (int facing = 0; facing < 4; facing++) {
        SHOW(NULL, AT_8 "'Items':[{'Slot':0,'id':'beef'}]}",
             {{8, 8, 8, text_of("minecraft:oak_shelf[facing=%s]", walls[facing].name)}});
        assert_int_equal(look_at_wall(facing, -0.3125, 0), RED);
        assert_int_equal(look_at_wall(facing, 0.3125, 0), NOTHING);
    }
    SHOW(NULL, AT_8 "'Items':[{'Slot':0,'id':'beef'}]}", {{8, 8, 8, "minecraft:campfire[facing=south,lit=false]"}});
    assert_box(0.002, 8, 8.4375, 8, 8.375, 8.461, 8.375);
    SHOW(NULL, AT_8 "'Items':[]}", {{8, 8, 8, "minecraft:campfire[facing=south,lit=true]"}});
    assert_true(shown.frame.instance_count > 4 && shown.high[1] > 15);
    const uint32_t puffs = shown.frame.instance_count;
    SHOW(.blocks = {{8, 8, 8, "minecraft:campfire[facing=south,lit=true]"}});
    assert_int_equal(shown.frame.instance_count, puffs);
    SHOW(NULL, AT_8 "'Items':[]}",
         {{8, 8, 8, "minecraft:campfire[facing=south,lit=true]"}, {8, 12, 8, "minecraft:stone"}});
    assert_true(shown.frame.instance_count > 0 && shown.high[1] < 12.4);
    SHOW(NULL, AT_8 "'Page':0}", {{8, 8, 8, "minecraft:lectern[facing=south,has_book=true]"}});
    assert_true(shown.high[0] - shown.low[0] > 0.8 && shown.high[2] - shown.low[2] < 0.7);
    // Its pages slope down towards the reader.
    assert_int_not_equal(color_seen(8.7, 9.2, 8.75, 0, 0, -1), NOTHING);
    assert_int_equal(color_seen(8.7, 9.2, 8.75, 0, 0, 1), NOTHING);
    SHOW(NULL, AT_8 "'Page':0}", {{8, 8, 8, "minecraft:lectern[facing=south,has_book=false]"}});
    assert_int_equal(shown.frame.instance_count, 0);
}

static void test_beacons(void **state) {
    (void)state;
    SHOW(NULL, AT_8 "'Levels':1}",
         {{8, 8, 8, "minecraft:beacon"},
          {8, 10, 8, "minecraft:red_stained_glass"},
          {8, 12, 8, "minecraft:blue_stained_glass_pane"}});
    assert_int_equal(look_at_wall(0, 0, 1), 0xf9fffe | GLOWS);
    assert_int_equal(look_at_wall(1, 0, 3), 0xb02e26 | GLOWS);
    assert_int_equal(look_at_wall(2, 0, 500), 0x763968 | GLOWS);
    // Tools leave block entities out, and then the blocks must tell.
    const stage_block beacon = {0, 8, 0, "minecraft:beacon"}, iron[] = {{0, 7, 0, "minecraft:iron_block"},
                                                                        {1, 7, 0, "minecraft:gold_block"},
                                                                        {0, 7, 1, "minecraft:iron_block"},
                                                                        {1, 7, 1, "minecraft:iron_block"}};
    SHOW(.blocks = {beacon, iron[0], iron[1], iron[2], iron[3]});
    assert_int_equal(shown.frame.instance_count, 1);
    SHOW(.blocks = {beacon, iron[0], iron[1], iron[2]});
    assert_int_equal(shown.frame.instance_count, 0);
    SHOW(NULL, AT_8 "'Levels':0}", {{8, 8, 8, "minecraft:beacon"}});
    assert_int_equal(shown.frame.instance_count, 0);
    SHOW(NULL, AT_8 "'Levels':4}",
         {{8, 8, 8, "minecraft:beacon"}, {8, 10, 8, "minecraft:red_stained_glass"}, {8, 14, 8, "minecraft:stone"}});
    assert_int_equal(shown.frame.instance_count, 0);
}

#define DISPLAY "{'id':'block_display','Pos':[8,8,8],"

static void test_displays(void **state) {
    (void)state;
    SHOW(DISPLAY "'block_state':{'Name':'minecraft:stone'},'transformation':{'translation':[1,0,0],'scale':[2,3,4],'"
                 "left_rotation':[0,0.70710678,0,0.70710678]}}");
    assert_box(0.001, 9, 8, 6, 13, 11, 8);
    SHOW(DISPLAY "'block_state':{'id':'oak_slab','properties':{'type':'top'}},'Rotation':[90,0]}",
         .version = TEST_26_3);
    assert_box(0.001, 7, 8.5, 8, 8, 9, 9);
    SHOW(DISPLAY "'block_state':'stone','transformation':[2,0,0,1, 0,1,0,0, 0,0,0,0, 0,0,0,1]}");
    assert_box(0.001, 9, 8, 8, 11, 9, 8);
    assert_near(shown.frame.instances[0].pose.matrix[2][2], 1, 0); // A flat pose would be refused.
    SHOW(DISPLAY "'block_state':'stone','billboard':'vertical'}", .camera.yaw = 90);
    assert_box(0.001, 8, 8, 7, 9, 9, 8);
    put_quarters(in_pack(TEXTURES "item/apple.png"), 16, 16, quarters);
    SHOW("{'id':'item_display','Pos':[8.5,8.5,8.5],'item':{'id':'apple'}}");
    check_quarters(2, 0, 0, 0.45, quarters);
}

static void test_vehicles(void **state) {
    (void)state;
    SHOW("{'id':'minecart','Pos':[8.5,8.0625,8.5],'Rotation':[0,0]}", NULL,
         {{8, 8, 8, "minecraft:rail[shape=north_south]"}});
    assert_box(0.002, 8, 8.125, 7.875, 9, 8.75, 9.125);
    SHOW("{'id':'MinecartRideable','Pos':[8.5,8.0625,8.5],'Rotation':[0,0]}", .version = -1);
    assert_box(0.002, 7.875, 8.125, 8, 9.125, 8.75, 9);
    static const char *const slopes[] = {"south", "west", "north", "east"};
    for (int i = 0; i < 4; i++) {
        SHOW("{'id':'minecart','Pos':[8.5,8.5,8.5],'Rotation':[10,0]}", NULL,
             {{8, 8, 8, text_of("minecraft:rail[shape=ascending_%s]", slopes[i])}});
        const int *f = walls[i].front, *r = walls[i].right;
        assert_int_not_equal(
            color_seen(8.5 + 0.25 * f[0] + 3 * r[0], 9.35, 8.5 + 0.25 * f[1] + 3 * r[1], -r[0], 0, -r[1]), NOTHING);
        assert_int_equal(color_seen(8.5 - 0.25 * f[0] + 3 * r[0], 9.35, 8.5 - 0.25 * f[1] + 3 * r[1], -r[0], 0, -r[1]),
                         NOTHING);
    }
    put_plain(in_pack(TEXTURES "entity/chest_boat/cherry.png"), 128, 128, RED);
    static const char *const boats[] = {"'id':'cherry_chest_boat'", "'id':'chest_boat','Type':'cherry'"};
    for (int i = 0; i < 8; i++) { // The chest is at the back.
        SHOW(text_of("{%s,'Pos':[8.5,8,8.5],'Rotation':[%d,0]}", boats[i / 4], i * 90));
        assert_int_equal(look_at_wall((i + 1) % 4, -0.6, 0.35), RED);
        assert_int_equal(look_at_wall((i + 1) % 4, 0.8, 0.35), NOTHING);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_every_painting_size_and_facing),
        STAGE_TEST(test_paintings_of_packs),
        STAGE_TEST(test_frames_face_six_ways),
        STAGE_TEST(test_item_definitions),
        STAGE_TEST(test_maps),
        STAGE_TEST(test_banners),
        STAGE_TEST(test_our_own_patterns_differ),
        STAGE_TEST(test_pots),
        STAGE_TEST(test_items_on_blocks),
        STAGE_TEST(test_beacons),
        STAGE_TEST(test_displays),
        STAGE_TEST(test_vehicles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
