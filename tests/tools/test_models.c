// OBJ and MTL files as exporters write them.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/image_file.h"
#include "tools/shots.h"

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

static const shot *opened;

static const geometry *load(const char *content) {
    opened = open_shot(write_text("models/a.obj", content));
    return &opened->content->actors[0].part->shape;
}

static const palette_entry *material_of(const geometry *shape, size_t triangle) {
    return &opened->content->materials.entries.items[shape->triangles.items[triangle].finish];
}

// Fails if a triangle faces away from +Z.
static double front_area(const geometry *shape) {
    double area = 0, normal[3];
    for (size_t i = 0; i < shape->triangles.count; i++) {
        float corners[3][3];
        for (int k = 0; k < 3; k++)
            memcpy(corners[k], shape->vertices.items[shape->triangles.items[i].vertices[k]].position, sizeof *corners);
        polygon_normal(corners, 3, normal);
        assert_true(normal[2] > 0);
        area += normal[2] / 2;
    }
    return area;
}

static void test_spellings_of_a_square(void **state) {
    (void)state;
    static const char *const files[] = {
        SQUARE "f 1 2 3 4\n",
        SQUARE "f -4 -3 -2 -1",
        "v 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\n\r\nf 1 2 3 4\r\n",
        "v 0 0 0\rv 1 0 0\rv 1 1 0\rv 0 1 0\rf 1 2 3 4\r",
        "\xef\xbb\xbf" SQUARE "f 1 2 \\\r\n 3 4 # comment\n",
        "# from C:\\models\\\n" SQUARE "o a b\ng\n\tf\t1  2 3 4  \nl 1 2\nf 1 2\nf 1 1 2\n",
        SQUARE "vn 0 0 2\nf 1//1 2//1 3//-1 4//1\n",
        SQUARE "vn nan nan nan\nf 1/1/1 2/2/1 3/3/1 4/4/1\n",
    };
    for (size_t i = 0; i < BT_COUNT(files); i++) {
        const geometry *shape = load(files[i]);
        assert_int_equal(shape->triangles.count, 2);
        assert_int_equal(shape->vertices.count, 4);
        assert_near(front_area(shape), 1, 1e-6);
        assert_near(shape->vertices.items[3].normal[2], 1, 1e-6);
        assert_int_equal(shot_message_count(), 0);
    }
}

static void test_concave_faces(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int count = 4; count < 60; count++) {
        char content[4096];
        double x[60], y[60], area = 0;
        int length = 0;
        for (int i = 0; i < count; i++) {
            double radius = 0.2 + bti_random_float(&seed);
            x[i] = radius * cos(i * 2 * M_PI / count);
            y[i] = radius * sin(i * 2 * M_PI / count);
            length += sprintf(content + length, "v %f %f 0\n", x[i], y[i]);
        }
        for (int i = 0; i < count; i++) {
            length += sprintf(content + length, "%s %d", i ? "" : "f", i + 1);
            area += (x[i] * y[(i + 1) % count] - y[i] * x[(i + 1) % count]) / 2;
        }
        assert_near(front_area(load(content)), area, 1e-4);
    }
    // A frame, whose outline goes in to its hole and back.
    assert_near(front_area(load("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n"
                                "f 1 2 3 4 1 5 6 7 8 5")),
                8, 1e-6);
}

static void test_missing_normals(void **state) {
    (void)state;
#define RIDGE(height, smoothing) "v 0 0 0\nv 0 1 0\nv -1 0 " height "\nv 1 0 " height "\n" smoothing "f 1 2 3\nf 1 4 2"
    const geometry *shape = load(RIDGE("-0.2", ""));
    assert_int_equal(shape->vertices.count, 4);
    assert_near(shape->vertices.items[0].normal[2], 1, 1e-6);
    assert_int_equal(load(RIDGE("-0.2", "s off\n"))->vertices.count, 6);
    assert_int_equal(load(RIDGE("-1", ""))->vertices.count, 6);
}

static void test_materials(void **state) {
    (void)state;
    uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 255};
    assert_ok(image_file_write(test_path("models/my maps/a b.png"), &(bt_image){2, 1, .rgba = pixels}, &error));
    write_text("models/my set.mtl", "\xef\xbb\xbfnewmtl red paint\r\nKd 1 0 0\r\nKe 2\r\n"
                                    "newmtl map\r\nKd 0 0 0\r\nmap_Kd -s 1 1 1 -clamp on my maps\\a b.png\r\n"
                                    "newmtl pane\r\nd 0.2\r\nNi 1.3\r\nnewmtl steel\r\nPm 1\r\nPr 0.5\r\n");
    const geometry *shape = load(SQUARE "vt 0.25 0.125\nusemtl map\nf 1/1 2/1 3/1\nusemtl red paint\nf 1 2 3\n"
                                        "usemtl pane\nf 1 2 3\nusemtl steel\nf 1 2 3\nmtllib .\\my set.mtl\n");
    assert_int_equal(shot_message_count(), 0);
    require(material_of(shape, 0)->image);
    assert_memory_equal(material_of(shape, 0)->image->rgba, pixels, sizeof pixels);
    assert_int_equal(material_of(shape, 0)->finish.color, 0);
    assert_near(shape->vertices.items[0].uv[1], 0.875, 0);
    assert_int_equal(material_of(shape, 1)->finish.color, 0xffff0000);
    assert_near(material_of(shape, 1)->finish.emission[2], 2, 0);
    assert_int_equal(material_of(shape, 2)->finish.kind, BT_FINISH_GLASS);
    assert_near(material_of(shape, 2)->finish.index, 1.3, 1e-6);
    assert_int_equal(material_of(shape, 3)->finish.kind, BT_FINISH_METAL);
    assert_near(material_of(shape, 3)->finish.roughness, 0.25, 1e-6);

    write_text("models/my maps/far.mtl", "newmtl map\nmap_Kd C:\\Users\\me\\a b.png\n");
    assert_non_null(material_of(load("mtllib my maps/far.mtl\nusemtl map\n" SQUARE "f 1 2 3"), 0)->image);
    assert_int_equal(load("v 0 0 0 0 1 0\nv 1 0 0 0 1 0\nv 0 1 0 0 1 0\nf 1 2 3")->triangles.items->color, 0xff00ff00);
}

// Of two texels side by side, as 0xRRGGBBAA.
static void write_map(const char *name, uint32_t left, uint32_t right) {
    uint8_t tga[18 + 8] = {[2] = 2, [12] = 2, [14] = 1, [16] = 32, [17] = 8};
    for (int i = 0; i < 8; i++)
        tga[18 + i] = (uint8_t)((i < 4 ? left : right) >> (int[]){8, 16, 24, 0}[i % 4]);
    test_write_file(test_path("models/%s", name), tga, sizeof tga);
}

static const geometry *load_material(const char *mtl) {
    write_text("models/m.mtl", mtl);
    return load("mtllib m.mtl\nusemtl m\n" SQUARE "vt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3");
}

static uint32_t texel_of(const palette_entry *material, size_t index) {
    require(material->image);
    const uint8_t *rgba = material->image->rgba + index * 4;
    return (uint32_t)rgba[0] << 24 | rgba[1] << 16 | rgba[2] << 8 | rgba[3];
}

#define BLENDER "# Blender 4.2.0 MTL File: 'a.blend'\n# www.blender.org\n\nnewmtl m\nNs 250\nKs 0.5 0.5 0.5\nNi 1.45\n"

static void test_metal_and_glass(void **state) {
    (void)state;
    static const struct {
        const char *mtl;
        bt_finish_kind kind;
        bt_color color;
        double roughness;
    } cases[] = {
        {BLENDER "Ka 1 1 1\nKd 0.4 0.02 0.02\nd 1\nillum 3", BT_FINISH_METAL, 0xffaa2727, 0.25},
        {BLENDER "Ka 1 1 1\nKd 0 0 0\nillum 3", BT_FINISH_METAL, 0xff000000, 0.25},
        {BLENDER "Ka 0.1 0.1 0.1\nKd 1 0 0\nillum 3", BT_FINISH_DIFFUSE, 0xffff0000, 0},
        {BLENDER "Ka 1 1 1\nKd 1 0 0\nillum 2", BT_FINISH_DIFFUSE, 0xffff0000, 0},
        {BLENDER "Kd 0 1 0\nd 1\nillum 2\nPr 0.2\nPm 0\nTf 1 1 1", BT_FINISH_GLASS, 0xff00ff00, 0.04},
        {"newmtl m\nKd 0.4 0.02 0.02\nKs 0.5 0.5 0.5\nillum 3", BT_FINISH_METAL, 0xffaa2727, 0},
        {"newmtl m\nKd 0.4 0.02 0.02\nKs 1 1 1\nillum 3", BT_FINISH_METAL, 0xffaa2727, 0},
        {"newmtl m\nKd 0.01 0.01 0.01\nKs 1 1 1\nillum 5", BT_FINISH_METAL, 0xffffffff, 0},
        {"newmtl m\nKd 0.1 0.1 0\nKs 1 1 0\nillum 3", BT_FINISH_METAL, 0xffffff00, 0},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        const bt_finish_desc *finish = &material_of(load_material(cases[i].mtl), 0)->finish;
        assert_int_equal(finish->kind, cases[i].kind);
        assert_int_equal(finish->color, cases[i].color);
        assert_near(finish->roughness, cases[i].roughness, 1e-6);
    }
}

static void test_opacity_maps(void **state) {
    (void)state;
    write_map("color.tga", 0x102030ff, 0x405060ff);
    write_map("alpha.tga", 0xffffff00, 0x000000ff);
    write_map("grey.tga", 0x000000ff, 0xffffffff);
    write_map("red.tga", 0x00ffffff, 0xff0000ff);
    static const struct {
        const char *mtl;
        uint32_t left, right;
    } cases[] = {
        {"newmtl m\nmap_Kd color.tga\nmap_d alpha.tga", 0x10203000, 0x405060ff},
        {"newmtl m\nd 0\nmap_Kd color.tga\nmap_d grey.tga", 0x10203000, 0x405060ff},
        {"newmtl m\nmap_Kd color.tga\nmap_d -imfchan r red.tga", 0x10203000, 0x405060ff},
        {"newmtl m\nmap_Kd color.tga\nmap_d -o 0.5 0 0 grey.tga", 0x102030ff, 0x40506000},
        {"newmtl m\nmap_Kd color.tga\nmap_d color.tga", 0x102030ff, 0x405060ff},
        {"newmtl m\nmap_Kd alpha.tga\nmap_d alpha.tga", 0xffffff00, 0x000000ff},
        {"newmtl m\nd 0.2\nmap_Kd color.tga", 0x10203033, 0x40506033},
        {"newmtl m\nKd 1 0 0\nd 0.2\nmap_d grey.tga", 0xffffff00, 0xffffff33},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        const palette_entry *material = material_of(load_material(cases[i].mtl), 0);
        assert_int_equal(material->finish.kind, BT_FINISH_DIFFUSE);
        assert_int_equal(texel_of(material, 0), cases[i].left);
        assert_int_equal(texel_of(material, 1), cases[i].right);
        assert_int_equal(shot_message_count(), 0);
    }
}

static void test_emission_maps(void **state) {
    (void)state;
    write_map("color.tga", 0x102030ff, 0x404040ff);
    write_map("glow.tga", 0x020202ff, 0xff8040ff);
    const geometry *shape = load_material("newmtl m\nKe 0 0 0\nmap_Kd color.tga\nmap_Ke glow.tga");
    require(shape->triangles.count == 2);
    const palette_entry *plain = material_of(shape, 0), *glow = material_of(shape, 1);
    assert_true(texel_of(plain, 0) == 0x102030ff && texel_of(plain, 1) == 0 && plain->finish.emission[0] == 0);
    assert_true(texel_of(glow, 0) == 0 && texel_of(glow, 1) == 0xff8040ff && glow->finish.emission[0] == 1);
    assert_int_equal(glow->finish.color, 0xff407ffb); // Which makes that texel grey again.

    shape = load_material("newmtl m\nKe 3 2 1\nmap_Kd glow.tga\nmap_Ke glow.tga");
    assert_true(shape->triangles.count == 1 && material_of(shape, 0)->finish.emission[0] == 3);
    load_material("newmtl m\nmap_Ke gone.png\nmap_Bump -bm 1 a.png\nmap_Ns a.png\nnewmtl n\nmap_Ns b.png");
    assert_true(shot_said("has no map_Ke") && shot_said("not drawn: map_Bump, map_Ns, so"));
    assert_int_equal(shot_message_count(), 2);
}

static void test_texture_scale_and_offset(void **state) {
    (void)state;
    write_map("2 tone.tga", 0x000000ff, 0xffffffff);
    const geometry *shape = load_material("newmtl m\nmap_Kd -o 0.25 -0.5 0 -s 2 3 1 2 tone.tga");
    assert_near(shape->vertices.items[2].uv[0], 2.25, 0);
    assert_near(shape->vertices.items[2].uv[1], 1 - 2.5, 0);

    // Only one of the maps repeats.
    write_map("color.tga", 0x102030ff, 0x405060ff);
    shape = load_material("newmtl m\nmap_Kd color.tga\nmap_d -s 2 \"2 tone.tga\"");
    assert_near(shape->vertices.items[2].uv[0], 1, 0);
    const uint32_t expected[] = {0x10203000, 0x102030ff, 0x40506000, 0x405060ff};
    for (size_t i = 0; i < BT_COUNT(expected); i++)
        assert_int_equal(texel_of(material_of(shape, 0), i), expected[i]);
}

static void test_missing_files_are_warnings(void **state) {
    (void)state;
    assert_int_equal(load("mtllib gone.mtl\nusemtl a\n" SQUARE "f 1 2 3 4")->triangles.count, 2);
    assert_true(shot_said("gone.mtl"));
    assert_int_equal(shot_message_count(), 1);
    write_text("models/b.mtl", "newmtl a\nKd 0 1 0\nmap_Kd gone.png\n");
    const geometry *shape = load("mtllib b.mtl\n" SQUARE "usemtl a\nf 1 2 3\nusemtl other\nf 1 3 4");
    assert_int_equal(material_of(shape, 0)->finish.color, 0xff00ff00);
    assert_true(shot_said("gone.png") && shot_said("\"other\""));
}

static void test_mistakes(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {SQUARE "f 1 2 5", "bad.obj: line 5: there is no vertex 5"},
        {SQUARE "f 1 2 -5", "no vertex -5"},
        {SQUARE "f 0 1 2", "no vertex 0"},
        {SQUARE "vn 0 0 1\nf 1//2 2//1 3//1", "no normal 2"},
        {SQUARE "f 1 2 x", "expected a corner"},
        {"\r\nv 1 2", "line 2: expected three numbers"},
        {"v 1,5,2 3", "not \"1,5,2\""},
        {SQUARE, "has no faces"},
        {"", "has no faces"},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++)
        assert_fails(try_open(write_text("bad.obj", cases[i][0]), &error), BT_ERROR_FORMAT, cases[i][1]);
    assert_fails(try_open(write_text("bad.obj", "v nan 0 0"), &error), BT_ERROR_LIMIT, "expected a coordinate");
    assert_fails(try_open(write_text("bad.obj", "v 0 5e6 0"), &error), BT_ERROR_LIMIT, "line 1: expected a coordinate");
    test_write_file(test_path("wide.obj"), "\xff\xfev\0 \0", 6);
    assert_fails(try_open(test_path("wide.obj"), &error), BT_ERROR_FORMAT, "save it as UTF-8");
}

static void test_huge_model_is_scaled(void **state) {
    (void)state;
    load("v 0 0 0\nv 25000 0 0\nv 0 1 0\nf 1 2 3");
    assert_near(opened->objects[0].pose.scale[0], 1e-4, 1e-12);
    assert_true(shot_said("scaled by 0.0001"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_spellings_of_a_square),
        cmocka_unit_test(test_concave_faces),
        cmocka_unit_test(test_missing_normals),
        cmocka_unit_test(test_materials),
        cmocka_unit_test(test_metal_and_glass),
        cmocka_unit_test(test_opacity_maps),
        cmocka_unit_test(test_emission_maps),
        cmocka_unit_test(test_texture_scale_and_offset),
        cmocka_unit_test(test_missing_files_are_warnings),
        cmocka_unit_test(test_mistakes),
        cmocka_unit_test(test_huge_model_is_scaled),
    };
    return cmocka_run_group_tests(tests, NULL, close_shot);
}
