// Scene files, OBJ and MTL as people type them, and as Windows programs save them.
#include <string.h>

#include "cli/image_file.h"
#include "tools/shots.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n"

static const palette_entry *first_material(const shot *subject) {
    const geometry *shape = &subject->content->actors[0].part->shape;
    return &subject->content->materials.entries.items[shape->triangles.items[0].finish];
}

static void test_slips_in_json_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'version': 1,\r\n}", "line 2, column 1: not valid JSON: remove the comma"},
        {"{'version': 1, 'lights': [{}, ]}", "remove the comma"},
        {"{'version': 1 // first\n}", "no comments"},
        {"", "the file is empty"},
        {"{'version': 1, 'world': {'source': ''}}", "a string of 1 to 4095 bytes"},
        {"/* mine */ {'version': 1}", "no comments"},
        {"{“version”: 1}", "straight double quotes"},
        {"{'version': 1, 'description': 'caf\xe9'}", "save it as UTF-8"},
        {"{'version': 1, 'world': {'source': 'C:\\Users\\me'}}", "use / in a path"},
        {"{'version': 1, 'world': {'source': 'saves\\new'}}", "world: a path holds a control character"},
        {"{'version': 1, 'objects': [{'type': 'model', 'file': 'props\\table.obj'}]}", "use / between folders"},
        {"{'version': 1, 'camera': {'position': [1,5, 2, 3]}}", "not a list of 4"},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++)
        assert_fails(try_open(write_json("slip.json", cases[i][0]), &error), BT_ERROR_FORMAT, cases[i][1]);
    assert_fails(try_open(write_text("slip.json", "{'version': 1}"), &error), BT_ERROR_FORMAT,
                 "straight double quotes");
}

static void test_blank_description(void **state) {
    (void)state;
    assert_ok(try_open(write_json("a.json", "{'version': 1, 'description': ''}"), &error));
}

static void test_names_of_files(void **state) {
    (void)state;
    assert_int_equal(open_shot(write_text("caf\xe9.obj", TRIANGLE))->object_count, 1);
    assert_int_equal(open_shot(write_text("my props/A.OBJ", TRIANGLE))->object_count, 1);
    const char *file = "{'version': 1, 'objects': [{'type': 'model', 'file': '\\'my props\\\\A.OBJ\\''}]}";
    assert_int_equal(open_shot(write_json("SHOT.JSON", file))->object_count, 1);
}

static void test_names_from_exporters(void **state) {
    (void)state;
    assert_ok(image_file_write(test_path("maps/old wood.png"), &(bt_image){1, 1, .rgba = (uint8_t[4]){0}}, &error));
    write_text("other.mtl", "newmtl b\n");
    static const char *const cases[][2] = {
        {"mtllib \"other.mtl\" \"my set.mtl\"\n" TRIANGLE, "newmtl a\nmap_Kd \"maps\\old wood.png\"\n"},
        {"mtllib other.mtl\tMY SET.MTL\n" TRIANGLE, "newmtl a\nmap_Kd -bm 0,5 -s 1,5 1,5 1 maps/Old Wood.PNG\n"},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        write_text("my set.mtl", cases[i][1]);
        assert_non_null(first_material(open_shot(write_text("a.obj", cases[i][0])))->image);
        assert_int_equal(shot_message_count(), 0);
    }
    write_text("my set.mtl", "newmtl a\nmap_Kd ch\xeane.png\n");
    open_shot(test_path("a.obj"));
    assert_true(shot_said("whose name is not written in UTF-8"));
}

static void test_numbers_from_exporters(void **state) {
    (void)state;
    write_text("a.mtl", "newmtl a\nKd 1,0 0,000 1 # pink\nd 0,5\nNi 1,25\n");
    const shot *subject =
        open_shot(write_text("a.obj", "mtllib a.mtl\nmtllib a.mtl\nvn -1.#IND00 1.#QNAN0 0\n"
                                      "v 0 0 0\nv 1,5 0 0\nv 0 2,5e-1 0\nusemtl a\nf 1//1 2 3\n\x1a"));
    assert_true(subject->objects[0].high[0] == 1.5 && subject->objects[0].high[1] == 0.25);
    const bt_finish_desc *finish = &first_material(subject)->finish;
    assert_true(finish->kind == BT_FINISH_GLASS && finish->color == 0xffff00ff && finish->index == 1.25);
    assert_int_equal(subject->content->materials.entries.count, 2); // The plain one, and "a" once.
    assert_int_equal(shot_message_count(), 0);
}

static void test_nothing_is_dropped_in_silence(void **state) {
    (void)state;
    const char *model = write_text("a.obj", "mtllib a.mtl\n" TRIANGLE);
    write_text("a.mtl", "newmtl a\nKd 0;5 1 1\nKe nan\n");
    assert_int_equal(first_material(open_shot(model))->finish.color, 0xffe7e7e7);
    assert_true(shot_said("a.mtl: line 2: expected a number, not \"0;5\"") && shot_message_count() == 1);
    write_text("a.mtl", "{\\rtf1 newmtl a}");
    open_shot(model);
    assert_true(shot_said("defines no material"));
    open_shot(write_text("a.obj", "v\xc2\xa0"
                                  "5 5 5\n" TRIANGLE));
    assert_true(shot_said("line 1: ") && shot_said("is no OBJ statement"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_slips_in_json_are_named),       cmocka_unit_test(test_names_of_files),
        cmocka_unit_test(test_names_from_exporters),          cmocka_unit_test(test_numbers_from_exporters),
        cmocka_unit_test(test_nothing_is_dropped_in_silence), cmocka_unit_test(test_blank_description),
    };
    return cmocka_run_group_tests(tests, NULL, close_shot);
}
