// Entities from saves and schematics of each layout, whole and damaged.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/saves.h"
#include "tools/program.h"

#define COW "{'id':'minecraft:cow','Pos':[1.5,2,3.5],'Passengers':[{'id':'minecraft:zombie'}]}"
#define SIGN "{'id':'minecraft:sign','x':4,'y':5,'z':6}"
#define BOTH "minecraft:cow 1.5 2 3.5;[minecraft:sign 4 5 6]"

static char found[1024], warnings[2048];

static void note_warning(void *user, const char *message) {
    (void)user;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

static bt_result list_column(void *user, const bt_source_column *column, bt_error *error) {
    (void)user, (void)error;
    for (uint32_t i = 0; i < column->entity_count + column->block_entity_count; i++) {
        bool block = i >= column->entity_count;
        const bt_source_entity *e = block ? &column->block_entities[i - column->entity_count] : &column->entities[i];
        snprintf(found + strlen(found), sizeof found - strlen(found), block ? "[%s %g %g %g]" : "%s %g %g %g;", e->id,
                 e->position[0], e->position[1], e->position[2]);
    }
    return BT_OK;
}

static const char *list(const char *path, bool entities) {
    *found = *warnings = 0;
    bt_source *source;
    assert_ok(bt_source_open(&(bt_source_params){path, NULL, {note_warning}}, &source, &error));
    bt_read_report report;
    assert_ok(bt_source_read(source, &(bt_read_params){.threads = 1, .column = list_column, .entities = entities},
                             &report, &error));
    assert_int_equal(report.damaged_chunks, 0);
    bt_source_close(&source);
    return found;
}

static test_bytes region_of(test_bytes chunk) {
    test_bytes region = {0};
    test_region_add(&region, 0, 0, TEST_ZLIB, test_compress(chunk, TEST_ZLIB));
    return region;
}

static test_bytes terrain(int32_t version, const char *members) {
    const bt_source_section section = {0, (const char *[]){"minecraft:stone"}, 1};
    return region_of(
        test_chunk(&(bt_source_column){0, 0, version, &section, 1}, &(test_chunk_options){.members = members}));
}

static test_bytes apart(void) {
    return test_nbt("'DataVersion':4786,'#Position':[0,0],'Entities':[" COW "]");
}

static void test_layouts(void **state) {
    (void)state;
    test_save_bytes(test_path("old/region/r.0.0.mca"),
                    terrain(TEST_1_16, "'Entities':[" COW "],'TileEntities':[" SIGN "]"));
    assert_string_equal(list(test_path("old"), true), BOTH);
    assert_string_equal(list(test_path("old"), false), "");
    test_save_bytes(test_path("new/dimensions/minecraft/overworld/region/r.0.0.mca"),
                    terrain(TEST_26_3, "'block_entities':[" SIGN "]"));
    test_save_bytes(test_path("new/dimensions/minecraft/overworld/entities/r.0.0.mca"), region_of(apart()));
    assert_string_equal(list(test_path("new"), true), BOTH);
    assert_string_equal(list(test_path("new/dimensions/minecraft/overworld/region"), true), BOTH);
    assert_string_equal(list(test_path("new/dimensions/minecraft/overworld/region/r.0.0.mca"), true), BOTH);
    test_bytes external = {0};
    test_region_add(&external, 0, 0, TEST_EXTERNAL | TEST_LZ4, (test_bytes){0});
    test_zip_add(test_path("save.zip"), "Home/region/r.0.0.mca", terrain(TEST_1_18, "'block_entities':[" SIGN "]"));
    test_zip_add(test_path("save.zip"), "Home/entities/r.0.0.mca", external);
    test_zip_add(test_path("save.zip"), "Home/entities/c.0.0.mcc", test_compress(apart(), TEST_LZ4));
    assert_string_equal(list(test_path("save.zip"), true), BOTH);
    assert_string_equal(warnings, "");

    json_t *report = parse_report(succeeds(bricktrace("info", test_path("save.zip"), "--json", "--materials")));
    assert_int_equal(json_object_size(member(report, "entities")), 1);
    assert_near(number(report, "entities.minecraft:cow"), 1, 0);
    assert_near(number(report, "block_entities.minecraft:sign"), 1, 0);
    assert_near(number(report, "materials.minecraft:stone"), 4096, 0);
    assert_contains(succeeds(bricktrace("info", test_path("save.zip"), "--materials"))->out,
                    "64 x 64 +  0        2.4  minecraft:stone");
}

static void test_damage_costs_one_entity(void **state) {
    (void)state;
    test_bytes chunk = {0};
    nbt_begin(&chunk, "");
    nbt_list(&chunk, "Entities", NBT_COMPOUND, 4);
    for (int i = 0; i < 100000; i++) {
        nbt_begin(&chunk, NULL);
        nbt_members(&chunk, i % 1000 ? "" : "'id':'pig','Pos':[1,2,3],'Tags':['a'],'#UUID':[1]");
        nbt_list(&chunk, "Passengers", NBT_COMPOUND, i < 99999);
    }
    for (int i = 0; i < 100000; i++)
        nbt_end(&chunk);
    static const char *const others[] = {"'id':'pig','Pos':[1e300,0,0]", "'Pos':[1,2,3]", "'id':'cow','Pos':[1,2,3]"};
    for (size_t i = 0; i < BT_COUNT(others); i++) {
        nbt_begin(&chunk, NULL);
        nbt_members(&chunk, others[i]);
        nbt_end(&chunk);
    }
    nbt_end(&chunk);
    test_save_bytes(test_path("bad/region/r.0.0.mca"),
                    terrain(TEST_26_1, "'block_entities':[{'id':'chest'}," SIGN "]"));
    test_save_bytes(test_path("bad/entities/r.0.0.mca"), region_of(chunk));
    assert_string_equal(list(test_path("bad"), true), "cow 1 2 3;[minecraft:sign 4 5 6]");
    assert_contains(warnings, "entities/r.0.0.mca: skipped 3 damaged entities: one is past the limits of NBT");
    assert_contains(warnings, "region/r.0.0.mca: skipped 1 damaged entity: chest has no valid position");

    test_bytes cut = apart();
    cut.count /= 2;
    test_save_bytes(test_path("bad/entities/r.0.0.mca"), region_of(cut));
    assert_string_equal(list(test_path("bad"), true), "[minecraft:sign 4 5 6]");
    assert_contains(warnings, "skipped the entities of 1 damaged chunk, chunk 0, 0: the NBT data ends early");
    list(test_path("bad"), false);
    assert_string_equal(warnings, "");
}

// Puts more members into the innermost of the compounds that end the file.
static const char *schematic(test_bytes nbt, int depth, const char *members) {
    nbt.count -= depth;
    nbt_members(&nbt, members);
    while (depth--)
        nbt_end(&nbt);
    test_save_bytes(test_path("build.schem"), test_compress(nbt, TEST_GZIP));
    return list(test_path("build.schem"), true);
}

static void test_schematics(void **state) {
    (void)state;
    static const uint16_t blocks[8 * 8 * 8];
    test_volume volume = {{8, 8, 8}, {100, 60, -40}, (const char *[]){"minecraft:stone"}, 1, blocks};
    const char *signs = "'BlockEntities':[{'Id':'minecraft:sign','#Pos':[4,5,6]}]";
    char members[512];
    for (int in_world = 0; in_world < 2; in_world++) {
        snprintf(members, sizeof members, "%s,'Entities':[{'Id':'minecraft:cow','Pos':%s}]", signs,
                 in_world ? "[101.5,62,-36.5]" : "[1.5,2,3.5]");
        assert_string_equal(schematic(test_sponge(&volume, 2, TEST_1_18), 1, members), BOTH);
    }
    assert_string_equal(schematic(test_sponge(&volume, 3, TEST_26_1), 2,
                                  "'Entities':[{'Id':'minecraft:cow','Pos':[-20.5,2,3.5],'Data':{'Pos':[9,9,9]}}]"),
                        "minecraft:cow -20.5 2 3.5;");
    assert_string_equal(schematic(test_nbt(""), 1,
                                  "'Version':3,'Width':8,'Height':8,'Length':8,'Entities':[{'Id':'a','Pos':[40,2,3]}]"),
                        "a 40 2 3;");

    // Its region reaches from 93, 60, -40 to 100, 67, -33.
    volume.size[0] = -8;
    assert_string_equal(schematic(test_litematic(&volume, 1, TEST_1_18), 3,
                                  "'Entities':[" COW "],'TileEntities':[{'x':4,'y':5,'z':6}]"),
                        "minecraft:cow 101.5 62 -36.5;[minecraft:stone 97 65 -34]");
    assert_string_equal(schematic(test_nbt(""), 1,
                                  "'size':[8,8,8],'palette':[{'Name':'oak_sign'}],'blocks':[{'pos':[4,5,6],'state':0,'"
                                  "nbt':{'id':'minecraft:sign'}}],"
                                  "'entities':[{'pos':[1.5,2,3.5],'nbt':{'id':'minecraft:cow','Pos':[70,70,70]}}]"),
                        BOTH);
    const test_legacy_block stone = {0, 0, 0, 1};
    assert_string_equal(
        schematic(test_mcedit((int32_t[]){8, 8, 8}, &stone, 1, NULL), 1,
                  "'WEOriginX':50,'WEOriginY':60,'WEOriginZ':0,'Entities':[{'id':'Cow','Pos':[51.5,62,3.5]}]"),
        "Cow 1.5 2 3.5;");
    assert_string_equal(warnings, "");
}

static void put_dat(const char *path, const char *members) {
    test_save_bytes(test_path("home/%s", path), test_compress(test_nbt(members), TEST_GZIP));
}

static bt_source_player owner(const char *dimension) {
    bt_source *source;
    bt_source_player player;
    assert_ok(bt_source_open(&(bt_source_params){test_path("home")}, &source, &error));
    assert_ok(bt_source_get_player(source, &player, &error));
    assert_string_equal(player.dimension, dimension);
    bt_source_close(&source);
    return player;
}

static void test_players(void **state) {
    (void)state;
    test_save_bytes(test_path("home/region/r.0.0.mca"), terrain(TEST_1_18, ""));
    put_dat("level.dat", "'Data':{'Player':{'Pos':[1,2,3],'Rotation':[450,-10],'#UUID':[1,2,3,4],'Dimension':0}}");
    put_dat("playerdata/00000001-0000-0002-0000-000300000004.dat", "'Pos':[9,9,9]");
    put_dat("playerdata/00000001-0000-0002-0000-000300000005.dat", "'Pos':[4,5,6],'Dimension':'minecraft:overworld'");
    put_dat("playerdata/00000001-0000-0002-0000-000300000006.dat", "'Pos':[7,8,9],'Dimension':'minecraft:the_end'");
    test_write_file(test_path("home/playerdata/00000001-0000-0002-0000-000300000007.dat"), "no", 2);
    assert_string_equal(list(test_path("home"), true), "minecraft:player 1 2 3;minecraft:player 4 5 6;");
    assert_contains(warnings, "skipped 1 damaged entity: 00000001-0000-0002-0000-000300000007.dat");
    const bt_source_player player = owner("minecraft:overworld");
    assert_true(player.eye[1] == 2 + 1.62 && player.yaw == 90 && player.pitch == -10);
    assert_int_equal(
        json_object_size(member(parse_report(succeeds(bricktrace("info", test_path("home"), "--json"))), "entities")),
        0);

    put_dat("level.dat", "'Data':{'#singleplayer_uuid':[1,2,3,6]}");
    put_dat("players/data/00000001-0000-0002-0000-000300000006.dat", "'Pos':[7,8,9],'Dimension':'minecraft:the_end'");
    put_dat("players/data/00000001-0000-0002-0000-000300000005.dat", "'Pos':[4,5,6]");
    assert_string_equal(list(test_path("home"), true), "minecraft:player 4 5 6;");
    assert_near(owner("minecraft:the_end").eye[0], 7, 0);
}

static bt_result check_tags(void *user, const bt_source_column *column, bt_error *error) {
    (void)error;
    require(column->entity_count == 1);
    const bt_tag *tags = column->entities->tags, *rider = bt_tag_next(bt_tag_get(tags, "Passengers"), NULL);
    size_t length;
    assert_memory_equal(bt_tag_string(bt_tag_get(rider, "id"), &length), "minecraft:zombie", 16);
    assert_int_equal(length, 16);
    assert_memory_equal(bt_tag_name(bt_tag_next(tags, NULL), &length), "id", 2);
    assert_null(bt_tag_string(bt_tag_get(bt_tag_get(tags, "none"), "id"), &length));
    assert_int_equal(bt_tag_length(bt_tag_get(tags, "Pos")), 3);
    assert_near(bt_tag_element(bt_tag_get(tags, "Pos"), 2, 0), 3.5, 0);
    assert_near(bt_tag_element(bt_tag_get(tags, "Pos"), 3, -1), -1, 0);
    assert_near(bt_tag_number(bt_tag_get(tags, "id"), -1), -1, 0);
    assert_int_equal(column->entities->data_version, TEST_26_1);
    *(int64_t *)user = column->inhabited_ticks;
    return BT_OK;
}

static void test_tags_and_stamps(void **state) {
    (void)state;
    test_save_bytes(test_path("tags/region/r.0.0.mca"), terrain(TEST_1_18, "'InhabitedTime':77"));
    test_save_bytes(test_path("tags/entities/r.0.0.mca"), region_of(apart()));
    bt_source *source;
    int64_t inhabited = 0;
    assert_ok(bt_source_open(&(bt_source_params){test_path("tags")}, &source, &error));
    assert_ok(bt_source_read(
        source, &(bt_read_params){.threads = 1, .column = check_tags, .user = &inhabited, .entities = true}, NULL,
        &error));
    assert_int_equal(inhabited, 77);
    assert_fails(bt_source_get_player(source, &(bt_source_player){0}, &error), BT_ERROR_FORMAT, "no player");
    const uint64_t stamp = bt_source_region_stamp(source, 0, 0);
    assert_true(stamp && stamp == bt_source_region_stamp(source, 0, 0) && !bt_source_region_stamp(source, 1, 0));
    test_bytes grown = terrain(TEST_1_18, "");
    test_region_add(&grown, 1, 0, TEST_ZLIB, test_compress(apart(), TEST_ZLIB));
    test_save_bytes(test_path("tags/region/r.0.0.mca"), grown);
    assert_true(stamp != bt_source_region_stamp(source, 0, 0));
    bt_source_close(&source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_layouts),         cmocka_unit_test(test_damage_costs_one_entity),
        cmocka_unit_test(test_schematics),      cmocka_unit_test(test_players),
        cmocka_unit_test(test_tags_and_stamps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
