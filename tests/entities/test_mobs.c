// Mobs, armour stands and skins, and how their meshes are shared.
#include <stdlib.h>

#include "entities/stage.h"

#define ENTITY "assets/minecraft/textures/entity/"
#define HERE "'Pos':[8,8,8]"
// A profile's textures in Base64, and the name that the game's cache gives that skin.
#define PROFILE                                                                                                        \
    "eyJ0ZXh0dXJlcyI6eyJTS0lOIjp7InVybCI6IngvMWE0YWY3MTg0NTVkNGFhYjUyOGU3YT"                                           \
    "YxZjg2ZmEyNWU2YTM2OWQxNzY4ZGNiMTNmN2RmMzE5YTcxM2ViODEwYiJ9fX0="
#define CACHED "29/29d9616a12264dfaf2fc388ad2124a0e0f0b4663"

static int from_south(double x, double y) {
    return color_seen(8 + x, 8 + y, 12, 0, 0, -1);
}

static void test_every_kind_stands_on_the_ground(void **state) {
    (void)state;
    static const struct {
        const char *id;
        double height; // Of the game's model.
        bool has_young;
    } kinds[] = {
        {"player", 1.875},
        {"villager", 1.99, true},
        {"zombie_villager", 2.125, true},
        {"wandering_trader", 1.99},
        {"witch", 2.6},
        {"pillager", 1.99},
        {"vindicator", 1.99},
        {"evoker", 1.99},
        {"iron_golem", 2.69},
        {"snow_golem", 1.9},
        {"cow", 1.56, true},
        {"mooshroom", 2.45, true},
        {"pig", 1, true},
        {"chicken", 0.94, true},
        {"frog", 0.5},
        {"sheep", 1.41, true},
        {"horse", 2.33, true},
        {"donkey", 1.98, true},
        {"mule", 2.09, true},
        {"cat", 0.6, true},
        {"ocelot", 0.75, true},
        {"wolf", 0.97, true},
        {"cod", 0.31},
        {"zombie", 2, true},
        {"husk", 2.125, true},
        {"drowned", 2, true},
        {"skeleton", 2},
        {"stray", 2},
        {"bogged", 2},
        {"wither_skeleton", 2.4},
        {"piglin", 2, true},
        {"zombified_piglin", 2, true},
        {"creeper", 1.625},
        {"spider", 0.81},
        {"enderman", 2.81},
        {"slime", 0.5},
    };
    for (size_t i = 0; i < BT_COUNT(kinds); i++) {
        print_message("%s\n", kinds[i].id);
        SHOW(text_of("{'id':'minecraft:%s'," HERE "}", kinds[i].id));
        assert_string_equal(shown.warnings, "");
        assert_near(shown.low[1], 8, !strcmp(kinds[i].id, "spider") ? 0.2 : 0.04);
        assert_near(shown.high[1], 8 + kinds[i].height, 0.06);
        if (!kinds[i].has_young)
            continue;
        SHOW(text_of("{'id':'%s','Age':-1," HERE "}", kinds[i].id));
        assert_near(shown.low[1], 8, 0.04);
        assert_near(shown.high[1] - 8, 0.6 * kinds[i].height, 0.25 * kinds[i].height);
    }
}

static void test_facings(void **state) {
    (void)state;
    // A cow reaches 15 texels forwards, 10 backwards and 6 to each side.
    static const double boxes[4][6] = {{7.625, 8, 7.375, 8.375, 9.5625, 8.9375},
                                       {7.0625, 8, 7.625, 8.625, 9.5625, 8.375},
                                       {7.625, 8, 7.0625, 8.375, 9.5625, 8.625},
                                       {7.375, 8, 7.625, 8.9375, 9.5625, 8.375}};
    for (int i = 0; i < 4; i++) {
        SHOW(text_of("{'id':'cow'," HERE ",'Rotation':[%d,0]}", i * 90 - 360));
        check_bounds(boxes[i], 0.004, __FILE__, __LINE__);
    }
}

static void test_variants_in_each_spelling(void **state) {
    (void)state;
    static const struct {
        const char *texture, *tags;
        int32_t version;
    } cases[] = {
        {"cow/cow_warm", "'id':'cow','variant':'minecraft:warm'"},
        {"pig/cold_pig", "'id':'pig','variant':'cold'"},
        {"chicken", "'id':'Chicken'", -1},
        {"cow/cow_cold_baby", "'id':'cow','variant':'cold','Age':-5"},
        {"cat/cat_calico", "'id':'cat','variant':'minecraft:calico'"},
        {"cat/white", "'id':'cat','CatType':8", TEST_1_15},
        {"cat/siamese", "'id':'Ozelot','CatType':3", -1},
        {"horse/horse_black", "'id':'horse','Variant':260"},
        {"horse/mule", "'id':'EntityHorse','Type':2", -1},
        {"wolf/wolf_woods_tame", "'id':'wolf','variant':'woods','#Owner':[1,2,3,4],'CollarColor':3"},
        {"skeleton/wither_skeleton", "'id':'Skeleton','SkeletonType':1", -1},
        {"iron_golem", "'id':'minecraft:villager_golem'", TEST_1_12},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        put_plain(in_pack(text_of(ENTITY "%s.png", cases[i].texture)), 64, 64, 0x102030 + (int)i);
        SHOW(text_of("{%s," HERE "}", cases[i].tags), .version = cases[i].version);
        assert_int_equal(color_seen(8.01, 12, 8.01, 0, -1, 0), 0x102030 + i);
    }
    put_plain(in_pack(ENTITY "villager/villager.png"), 64, 64, WHITE);
    put_plain(in_pack(ENTITY "villager/type/desert.png"), 64, 64, GREEN);
    put_plain(in_pack(ENTITY "villager/profession/weaponsmith.png"), 64, 64, BLUE);
    SHOW("{'id':'villager'," HERE ",'VillagerData':{'type':'minecraft:desert','profession':'minecraft:none'}}");
    assert_int_equal(from_south(0, 1), GREEN);
    SHOW("{'id':'villager'," HERE ",'Profession':3,'Career':2}", .version = TEST_1_12);
    assert_int_equal(from_south(0, 1), BLUE);
    put_plain(in_pack(ENTITY "sheep/sheep.png"), 64, 32, GREEN);
    put_plain(in_pack(ENTITY "sheep/sheep_fur.png"), 64, 32, WHITE);
    SHOW("{'id':'sheep'," HERE ",'Color':14}");
    assert_int_equal(color_seen(8, 12, 8, 0, -1, 0), 0x84221c);
    SHOW("{'id':'sheep'," HERE ",'Color':14,'Sheared':1}");
    assert_int_equal(color_seen(8, 12, 8, 0, -1, 0), GREEN);
}

static void test_armor_stands(void **state) {
    (void)state;
    SHOW("{'id':'armor_stand'," HERE ",'Rotation':[45,0]}"); // Its plate does not turn.
    assert_box(0.004, 7.625, 8, 7.625, 8.375, 9.875, 8.375);
    SHOW("{'id':'armor_stand'," HERE ",'ShowArms':1,'Pose':{'RightArm':[-90,0,0],'LeftArm':[0,0,-90]}}");
    assert_near(shown.high[2], 8.625, 0.004);
    assert_near(shown.high[0], 8.9375, 0.004);
    assert_int_not_equal(color_seen(7.625, 12, 8.55, 0, -1, 0), NOTHING);
    put_plain(in_pack(ENTITY "equipment/humanoid/gold.png"), 64, 32, RED);
    put_plain(in_pack("assets/minecraft/textures/models/armor/leather_layer_2.png"), 64, 32, WHITE);
    put_plain(in_pack("assets/minecraft/textures/item/stick.png"), 16, 16, GREEN);
    static const struct {
        const char *tags;
        int32_t version;
    } forms[] = {
        {"'equipment':{'head':{'id':'golden_helmet'},'legs':{'id':'leather_leggings','components':{'minecraft:dyed_"
         "color':255}},'mainhand':{'id':'stick'}}"},
        {"'ArmorItems':[{},{'id':'leather_leggings','tag':{'display':{'color':255}}},{},{'id':'golden_helmet'}],'"
         "HandItems':[{'id':'stick'},{}]",
         TEST_1_16},
        {"'Equipment':[{'id':280,'Damage':0},{},{'id':300,'Damage':0,'tag':{'display':{'color':255}}},{},{'id':314,'"
         "Damage':9}]",
         -1},
    };
    for (size_t i = 0; i < BT_COUNT(forms); i++) {
        SHOW(text_of("{'id':'ArmorStand'," HERE ",'Invisible':1,%s}", forms[i].tags), .version = forms[i].version);
        assert_int_equal(from_south(0, 1.7), RED);
        assert_int_equal(from_south(0.1, 0.4), BLUE);
        assert_int_equal(color_seen(4, 8.95, 8.6, 1, 0, 0), GREEN);
        assert_true(shown.low[0] < 7.6 && shown.high[0] < 8.35); // In its right hand.
    }
}

static void test_riders(void **state) {
    (void)state;
    SHOW("{'id':'oak_boat'," HERE ",'Passengers':[{'id':'creeper','Pos':[8,9,8]}]}");
    assert_near(shown.high[1], 10.625, 0.01);
    SHOW("{'id':'oak_boat'," HERE ",'Passengers':[{'id':'creeper','Pos':[8,9,8]}]}", .looks.decor_only = true);
    assert_int_equal(shown.frame.instance_count, 1);
    SHOW("{'id':'Creeper','Pos':[8,9,8],'Riding':{'id':'Pig'," HERE "}}", .version = -1);
    assert_box(0.4, 7.6, 8, 7.4, 8.4, 10.6, 8.9);
    const char *tower = "{'id':'pig'}";
    for (int i = 0; i < 70; i++)
        tower = text_of("{'id':'pig'," HERE ",'Passengers':[%s]}", tower);
    SHOW(text_of("%s,{'id':'cow'," HERE "}", tower));
    assert_int_equal(shown.frame.instance_count, 1);
    assert_contains(shown.warnings, "1 pig (past the limit of 64 riders");
}

static void test_unknown_kinds_are_counted(void **state) {
    (void)state;
    const char *entities =
        "{'id':'minecraft:bat'," HERE ",'HurtTime':0},{'id':'mod:tram'," HERE "},{'id':'marker'," HERE "},"
        "{'id':'minecraft:bat'," HERE ",'HurtTime':0},{'id':'cow'," HERE "},{'id':'end_crystal'," HERE "}";
    SHOW(entities);
    assert_string_equal(shown.warnings,
                        "entities that BrickTrace has no model for are left out: 2 minecraft:bat, 1 mod:tram\n");
    assert_int_equal(shown.frame.instance_count, 2);
    SHOW(entities, .looks.decor_only = true);
    assert_string_equal(shown.warnings, "entities that BrickTrace has no model for are left out: 1 mod:tram\n");
    assert_int_equal(shown.frame.instance_count, 1);
}

static void test_meshes_are_shared_and_the_nearest_kept(void **state) {
    (void)state;
    enum {
        COUNT = BT_MAX_INSTANCES + 100
    };
    test_bytes crowd = {0};
    for (int i = 0; i < COUNT; i++) {
        const char *one = text_of("%s{'id':'%s','Pos':[0,%d,0],'Rotation':[%d,0]}", i ? "," : "",
                                  i % 2 ? "cod" : "slime", i, i % 360);
        test_append(&crowd, one, strlen(one) + (i + 1 == COUNT));
    }
    SHOW((const char *)crowd.items);
    free(crowd.items);
    assert_int_equal(bt_entities_get_stats(shown.entities).instances, COUNT);
    assert_int_equal(shown.live_meshes, 2);
    assert_int_equal(shown.frame.instance_count, BT_MAX_INSTANCES);
    assert_near(shown.high[1], BT_MAX_INSTANCES, 1);
    assert_contains(shown.warnings, "past the limit of 32768");
    const bt_instance_desc own = shown.frame.instances[0];
    bt_entities_remove_column(shown.entities, 0, 0);
    shown.frame.instances = &own;
    shown.frame.instance_count = 1;
    place_again();
    place_again();
    assert_int_equal(shown.frame.instance_count, 1);
    assert_int_equal(shown.live_meshes, 0);
}

static void show_head(const char *tags, const char *state, const char *skin) {
    SHOW(NULL, text_of("{'id':'skull','x':8,'y':8,'z':8,%s}", tags), {{8, 8, 8, state}},
         .looks = {.skins = &skin, .skin_count = skin != NULL});
}

static void test_heads(void **state) {
    (void)state;
    const char *standing = "minecraft:player_head[rotation=8]";
    show_head("'profile':{'name':'Nobody'}", standing, NULL);
    assert_int_equal(shown.frame.instance_count, 0);
    assert_contains(shown.warnings, "wear a default one: Nobody");
    put_quarters(in_save("../../assets/skins/" CACHED), 64, 64, (int[]){RED, NOTHING, RED, NOTHING});
    show_head("'profile':{'properties':[{'name':'textures','value':'" PROFILE "'}]}", standing, NULL);
    assert_int_equal(from_south(0.5, 0.25), RED);
    assert_box(0.003, 8.25, 8, 8.25, 8.75, 8.5, 8.75);
    show_head("'SkullOwner':{'Properties':{'textures':[{'Value':'" PROFILE "'}]}}",
              "minecraft:player_wall_head[facing=east]", NULL);
    assert_box(0.003, 8, 8.25, 8.25, 8.5, 8.75, 8.75);
    put_plain(test_path("skins/Kai.png"), 64, 32, BLUE);
    show_head("'profile':'Kai'", standing, test_path("skins"));
    assert_int_equal(from_south(0.5, 0.25), BLUE);
    assert_near(shown.high[1], 8.5, 0.003); // An old skin's solid hat is none.
    show_head("'Owner':{'Id':'00000001-0000-0002-0000-000300000004'}", standing,
              text_of("00000001-0000-0002-0000-000300000004=%s", test_path("skins/Kai.png")));
    assert_int_equal(from_south(0.5, 0.25), BLUE);
}

static void test_players(void **state) {
    (void)state;
    test_save_bytes(in_save("level.dat"),
                    test_compress(test_nbt("'Data':{'Player':{" HERE ",'#UUID':[0,0,0,3]}}"), TEST_GZIP));
    put_plain(in_pack(ENTITY "player/slim/kai.png"), 64, 64, GREEN);
    SHOW(NULL);
    assert_int_equal(from_south(0, 1), GREEN);
    assert_false(shown.frame.instances[0].host_drawn);
    const char *skin = test_path("me.png");
    put_plain(skin, 64, 64, RED);
    SHOW(.looks = {.skins = &skin, .skin_count = 1}, .camera.position = {8, 9.62, 8});
    assert_int_equal(from_south(0, 1), RED);
    assert_true(shown.frame.instances[0].host_drawn);
    bt_entities *other;
    put_plain(skin, 60, 64, RED);
    assert_fails(bt_entities_create(&(bt_entities_params){false, &skin, 1}, shown.assets, &other, &error),
                 BT_ERROR_FORMAT, "me.png: it is 60 x 64");
}

static void test_a_mob_of_no_save(void **state) {
    (void)state;
    SHOW(NULL);
    float low[3], high[3];
    const bt_entity_desc waving = {"player", "{\"Pose\": {\"right_arm\": [0, 0, 90]}}"};
    assert_ok(bt_entities_make_mesh(shown.entities, &waving, NULL, NULL, low, high, &error));
    assert_near(low[0], -0.9375 * 15 / 16, 0.004);
    assert_fails(
        bt_entities_make_mesh(shown.entities, &(bt_entity_desc){"cow", waving.data}, NULL, NULL, low, high, &error),
        BT_ERROR_ARGUMENT, "no limb \"right_arm\", but these: head, body");
    assert_fails(bt_entities_make_mesh(shown.entities, &(bt_entity_desc){"unicorn"}, NULL, NULL, low, high, &error),
                 BT_ERROR_UNSUPPORTED, "unicorn: there is no model");
    assert_fails(bt_entities_make_mesh(shown.entities, &(bt_entity_desc){"player", NULL, "lost.png"}, NULL, NULL, low,
                                       high, &error),
                 BT_ERROR_IO, "lost.png: no such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_every_kind_stands_on_the_ground),
        STAGE_TEST(test_facings),
        STAGE_TEST(test_variants_in_each_spelling),
        STAGE_TEST(test_armor_stands),
        STAGE_TEST(test_riders),
        STAGE_TEST(test_unknown_kinds_are_counted),
        STAGE_TEST(test_meshes_are_shared_and_the_nearest_kept),
        STAGE_TEST(test_heads),
        STAGE_TEST(test_players),
        STAGE_TEST(test_a_mob_of_no_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
