// Opening packs, stacking them, and finding the game.
#include "assets/fixture.h"

#include "base/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static uint32_t stone_color(void) {
    return color_of(bake("stone")->variants->quads);
}

static const char *stone_pack(uint32_t color) {
    const char *pack = new_pack();
    put_cube("stone", color);
    return pack;
}

static void a_pack_is_the_same_in_every_wrapping(void **unused) {
    (void)unused;
    const char *folder = stone_pack(GREEN);
    const char *nested = test_path("Pâck 世界/unzipped");
    const char *forms[] = {zip_folder(folder, "", "flat.zip"), zip_folder(folder, "My Pâck/", "Pâck 世界/TOP.ZIP"),
                           nested, test_path("Pâck 世界")};
    require(rename(folder, nested) == 0);
    for (size_t i = 0; i < BT_COUNT(forms); i++) {
        open_assets("none", forms[i], NULL);
        assert_int_equal(stone_color(), GREEN);
        assert_string_equal(current.warnings, "");
    }
}

static void json_may_have_a_byte_order_mark_and_crlf(void **unused) {
    (void)unused;
    const char *pack = stone_pack(RED);
    put_texture("other", 1, 1, BLUE, false);
    put_json("pack.mcmeta", "\xef\xbb\xbf{'pack':\r\n{'pack_format':84}}\r\n");
    put_block("stone", "\xef\xbb\xbf{\r\n'textures':{'all':'block/other'},\r\n" CUBE_ELEMENTS "}\r\n\x1a");
    open_assets("none", pack, NULL);
    assert_int_equal(stone_color(), BLUE);
    assert_string_equal(current.warnings, "");
}

static void later_packs_are_on_top(void **unused) {
    (void)unused;
    const char *game = stone_pack(RED), *lower = stone_pack(GREEN), *upper = new_pack();
    put_texture("stone", 1, 1, BLUE, false);
    open_assets(game, lower, upper);
    assert_int_equal(stone_color(), BLUE);
    open_assets(game, upper, lower);
    assert_int_equal(stone_color(), GREEN);
}

static void modded_blocks_come_from_their_namespace(void **unused) {
    (void)unused;
    const char *pack = stone_pack(BLUE);
    put_json("assets/somemod/blockstates/gear.json", "{'variants':{'':{'model':'somemod:block/gear'}}}");
    put_json("assets/somemod/models/block/gear.json", "{'parent':'block/stone'}");
    open_assets("none", zip_folder(pack, "", "somemod.jar"), NULL);
    assert_int_equal(color_of(bake("somemod:gear")->variants->quads), BLUE);
}

static void overlays_follow_the_format_of_the_game(void **unused) {
    (void)unused;
    static const struct {
        const char *range;
        bool applies;
    } cases[] = {{"'formats':46", true},
                 {"'formats':45", false},
                 {"'formats':[18,50]", true},
                 {"'formats':{'min_inclusive':47,'max_inclusive':99}", false},
                 {"'formats':{'min_inclusive':40,'max_inclusive':46}", true},
                 {"'min_format':[40,1],'max_format':46", true},
                 {"'min_format':65,'max_format':[99,0]", false}};
    const char *game = stone_pack(RED);
    put_json("version.json", "{'pack_version':{'resource':46,'data':61}}");
    put_texture("other", 1, 1, BLUE, false);
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        const char *pack = stone_pack(GREEN);
        char json[256];
        snprintf(json, sizeof json, "{'overlays':{'entries':[{'directory':'newer',%s}]}}", cases[i].range);
        put_json("pack.mcmeta", json);
        put_json("newer/assets/minecraft/models/block/stone.json",
                 "{'textures':{'all':'block/other'}," CUBE_ELEMENTS "}");
        open_assets(game, i % 2 ? pack : zip_folder(pack, "top/", "overlays.zip"), NULL);
        assert_int_equal(stone_color(), cases[i].applies ? BLUE : GREEN);
    }
}

static void nothing_leads_out_of_a_pack(void **unused) {
    (void)unused;
    const char *outside = stone_pack(BLUE), *pack = stone_pack(RED);
    char json[1024], target[1024], link[1024];
    const char *name = outside + snprintf(target, sizeof target, "%s", test_path("%s", ""));
    snprintf(json, sizeof json, "{'overlays':{'entries':[{'directory':'../%s','formats':[0,999]}]}}", name);
    put_json("pack.mcmeta", json);
    snprintf(json, sizeof json,
             "{'textures':{'all':'../../../../%s/assets/minecraft/textures/block/stone'}," CUBE_ELEMENTS "}", name);
    put_block("dirt", json);
    put_block("sand", "{'textures':{'all':'block/link'}," CUBE_ELEMENTS "}");
    snprintf(target, sizeof target, "%s/assets/minecraft/textures/block/stone.png", outside);
    snprintf(link, sizeof link, "%s/assets/minecraft/textures/block/link.png", pack);
    require(symlink(target, link) == 0);

    open_assets("none", pack, NULL);
    assert_one_warning("does not name a folder inside the pack");
    assert_int_equal(stone_color(), RED);
    assert_true(looks_missing(bake("dirt")->variants->quads));
    assert_one_warning("model block/dirt");
    assert_true(looks_missing(bake("sand")->variants->quads));
    assert_one_warning("leads out of the pack");
}

static void odd_names_reach_nothing(void **unused) {
    (void)unused;
    const char *outside = stone_pack(BLUE), *pack = stone_pack(RED);
    const char *sibling = strrchr(outside, '/') + 1;
    // Each is a start, then the other pack's name or its whole path, then an end.
    const char *const ids[][3] = {
        {"", outside, "/assets/minecraft/textures/block/stone"},
        {"minecraft:", outside, "/assets/minecraft/textures/block/stone"},
        {"C:", outside, "/assets/minecraft/textures/block/stone"},
        {"../../", sibling, "/assets/minecraft:block/stone"},
        {"block/../../../../../", sibling, "/assets/minecraft/textures/block/stone"},
        {"..\\\\..\\\\..\\\\..\\\\", sibling, "\\\\assets\\\\minecraft\\\\textures\\\\block\\\\stone"},
        {"linked:block/stone", "", ""},
    };
    char json[2048], path[1024], link[1024];
    snprintf(path, sizeof path, "%s/assets/minecraft", outside);
    snprintf(link, sizeof link, "%s/assets/linked", pack);
    require(symlink(path, link) == 0);
    for (size_t i = 0; i < BT_COUNT(ids) * 2; i++) {
        const char *const *id = ids[i / 2];
        snprintf(json, sizeof json, "{'textures':{'all':'%s%s%s'}," CUBE_ELEMENTS "}", id[0], id[1], id[2]);
        put_block("dirt", json);
        open_assets("none", i % 2 ? pack : zip_folder(pack, "../", "climbing.zip"), NULL);
        assert_true(looks_missing(bake("dirt")->variants->quads));
        assert_int_equal(current.warning_count, 1);
    }
    snprintf(link, sizeof link, "%s/door", pack);
    require(symlink(outside, link) == 0);
    const char *const overlays[] = {"door", outside, "C:", "..", "a\\\\..\\\\.."};
    for (size_t i = 0; i < BT_COUNT(overlays); i++) {
        snprintf(json, sizeof json, "{'overlays':{'entries':[{'directory':'%s','formats':[0,999]}]}}", overlays[i]);
        put_json("pack.mcmeta", json);
        open_assets("none", pack, NULL);
        assert_int_not_equal(stone_color(), BLUE);
        assert_contains(current.warnings, i ? "does not name a folder inside the pack" : "leads out of the pack");
    }
}

static bt_result try_pack(const char *pack, bt_error *error) {
    return try_open((bt_assets_params){.minecraft = "none", .packs = &pack, .pack_count = 1}, error);
}

static void what_is_no_pack_is_refused(void **unused) {
    (void)unused;
    assert_fails(try_pack(test_path("absent.zip"), &error), BT_ERROR_IO, "absent.zip");
    test_write_file(test_path("text.zip"), "This is no zip, though it is named like one.", 44);
    assert_fails(try_pack(test_path("text.zip"), &error), BT_ERROR_FORMAT, "Not a zip");
    test_write_file(test_path("bedrock/manifest.json"), "{}", 2);
    assert_fails(try_pack(test_path("bedrock"), &error), BT_ERROR_FORMAT, "not a Java Edition resource pack");
    test_path("several/a/assets/");
    test_path("several/b/assets/");
    assert_fails(try_pack(test_path("several"), &error), BT_ERROR_FORMAT, "several packs");
    assert_int_equal(try_pack(test_path("absent.zip"), NULL), BT_ERROR_IO);

    assert_fails(try_open((bt_assets_params){.minecraft = test_path("bedrock")}, &error), BT_ERROR_FORMAT,
                 "no Minecraft in");
    const char *old = new_pack();
    put_texture("blocks/stone", 1, 1, RED, false);
    assert_fails(try_open((bt_assets_params){.minecraft = old}, &error), BT_ERROR_UNSUPPORTED, "before Minecraft 1.13");
}

static void the_newest_working_version_is_chosen(void **unused) {
    (void)unused;
    zip_folder(stone_pack(RED), "", "launcher/versions/1.21.11/1.21.11.jar");
    zip_folder(stone_pack(RED), "", "launcher/versions/25w41a/25w41a.jar");
    zip_folder(stone_pack(RED), "", "launcher/versions/26.1-pre-1/26.1-pre-1.jar");
    zip_folder(stone_pack(BLUE), "", "launcher/versions/1.21.4/1.21.4.jar");
    zip_folder(stone_pack(GREEN), "", "launcher/versions/26.1/26.1.jar");
    test_write_file(test_path("launcher/versions/26.3-fabric/26.3-fabric.jar"), "", 0);
    test_path("launcher/assets/objects/");
    open_assets(test_path("launcher"), NULL, NULL);
    assert_int_equal(stone_color(), GREEN);
    open_assets(test_path("launcher/versions/1.21.4/"), NULL, NULL);
    assert_int_equal(stone_color(), BLUE);
}

static void the_installed_game_is_found(void **unused) {
    (void)unused;
    static const struct {
        const char *variable, *jar;
    } cases[] = {
        {"HOME", ".minecraft/versions/26.1/26.1.jar"},
        {"HOME", "Library/Application Support/minecraft/versions/26.1/26.1.jar"},
        {"HOME", ".var/app/org.prismlauncher.PrismLauncher/data/PrismLauncher/libraries/com/mojang/minecraft/26.1/"
                 "minecraft-26.1-client.jar"},
        {"XDG_DATA_HOME", "ModrinthApp/meta/versions/26.1-0.18.4/26.1-0.18.4.jar"},
        {"APPDATA", ".minecraft/versions/26.1/26.1.jar"},
        {"USERPROFILE", "curseforge/minecraft/Install/versions/26.1/26.1.jar"},
    };
    bt_assets_info info;
    for (size_t i = 0; i < BT_COUNT(cases); i++)
        unsetenv(cases[i].variable);
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        char name[512];
        snprintf(name, sizeof name, "home%zu/%s", i, cases[i].jar);
        const char *jar = zip_folder(stone_pack(RED), "", name);
        setenv(cases[i].variable, test_path("home%zu", i), 1);
        open_assets(NULL, NULL, NULL);
        bt_assets_get_info(current.assets, &info);
        require(info.game);
        assert_string_equal(info.game, jar);
        unsetenv(cases[i].variable);
    }
    open_assets(NULL, NULL, NULL);
    bt_assets_get_info(current.assets, &info);
    assert_null(info.game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(a_pack_is_the_same_in_every_wrapping),
        ASSET_TEST(json_may_have_a_byte_order_mark_and_crlf),
        ASSET_TEST(later_packs_are_on_top),
        ASSET_TEST(modded_blocks_come_from_their_namespace),
        ASSET_TEST(overlays_follow_the_format_of_the_game),
        ASSET_TEST(nothing_leads_out_of_a_pack),
        ASSET_TEST(odd_names_reach_nothing),
        ASSET_TEST(what_is_no_pack_is_refused),
        ASSET_TEST(the_newest_working_version_is_chosen),
        ASSET_TEST(the_installed_game_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
