// That entities reach the picture of `bricktrace render`, from a source and from a scene file.
#include "formats/saves.h"
#include "tools/program.h"

// A wall at Z 0, with a painting on it, and a creeper two blocks to the right that faces the camera.
static const char *gallery(void) {
    const char *path = test_path("gallery.nbt");
    test_save_bytes(
        path,
        test_compress(
            test_nbt(
                "'DataVersion':4786,'size':[3,2,3],'palette':[{'Name':'stone'}],"
                "'blocks':[{'pos':[0,1,0],'state':0},{'pos':[2,1,0],'state':0}],'entities':["
                "{'pos':[0.5,1.5,1.03],'nbt':{'id':'painting','facing':0}},{'pos':[2.5,0,2],'nbt':{'id':'creeper'}},"
                "{'pos':[1,1,1],'nbt':{'id':'minecraft:bat','HurtTime':0}}]"),
            TEST_GZIP));
    return path;
}

// How far a ray along -Z gets from Z 5.
static double depth(const char *source, const char *x, const char *const more[7]) {
    const char *path = test_path("depth.pfm");
    succeeds(bricktrace("render", source, "-o", path, "--view", "depth", "--size", "1x1", "--backend", "compute",
                        "--pos", x, "1.4", "5", "--facing", "180", "0", more[0], more[1], more[2], more[3], more[4],
                        more[5], more[6]));
    picture image;
    read_picture(path, &image);
    return image.rgb[0][0];
}
#define WITH(...) ((const char *[7]){__VA_ARGS__})

static void test_choices(void **state) {
    (void)state;
    assert_near(depth(gallery(), "0.5", WITH("--entities", "decor")), 3.9375, 0.002);
    assert_near(depth(gallery(), "0.5", WITH("--entities", "none")), 4, 0.002);
    assert_near(depth(gallery(), "2.5", WITH(NULL)), 2.75, 0.002);
    assert_near(depth(gallery(), "2.5", WITH("--entities", "decor")), 4, 0.002);
    assert_near(depth(gallery(), "2.5", WITH("--crop", "0", "0", "0", "2", "1", "1")), 4, 0.002);
    assert_refused(bricktrace("render", gallery(), "-o", test_path("a.png"), "--skin", "Me=lost.png"), 1,
                   "lost.png: no such file");
}

static const char *scene_file(const char *members) {
    test_bytes text = {0};
    for (const char *at = members; *at; at++)
        test_append(&text, *at == '\'' ? "\"" : at, 1);
    test_save_bytes(test_path("scene.json"), text);
    return test_path("scene.json");
}

static void test_scene_files(void **state) {
    (void)state;
    gallery();
    const char *scene =
        scene_file("{'version':1,'world':{'source':'gallery.nbt','entities':'decor'},'objects':[{'type':'mob',"
                   "'mob':'zombie','position':[0.875,0,2],'data':{'Silent':true},'pose':{'right_arm':[-90,0,0]}}]}");
    assert_near(depth(scene, "0.5", WITH(NULL)), 2.375, 0.003);
    assert_near(depth(scene, "2.5", WITH(NULL)), 4, 0.002);
    scene = scene_file("{'version':1,'objects':[{'type':'mob','mob':'cow','pose':{'wing':[0,0,0]}}]}");
    assert_refused(bricktrace("render", scene, "-o", test_path("a.png")), 1,
                   "objects[0].mob: cow: it has no limb \"wing\"");
}

int main(void) {
    require_device();
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_choices), cmocka_unit_test(test_scene_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
