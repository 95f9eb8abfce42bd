// The real program, under a limit on its memory, with inputs that would need far more. Each is named as past a limit.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <zip.h>

#include "formats/saves.h"
#include "tools/shots.h"

// Scene files, models and colour maps are read before a device is looked for.
#define capped(mib, ...) run_with(((launch){"bricktrace", .no_vulkan = true, .memory_mib = (mib)}), __VA_ARGS__)
#define render(mib, ...) capped(mib, "render", "-o", test_path("a.png"), "--minecraft", "none", __VA_ARGS__)

enum {
    TIGHT = 192, // MiB
    ROOMY = 768, // For what shows its size only as it is read.
};

static test_bytes repeated(const char *start, const char *piece, size_t count, const char *end) {
    test_bytes bytes = {0};
    test_append(&bytes, start, strlen(start));
    for (size_t i = 0, length = strlen(piece); i < count; i++)
        test_append(&bytes, piece, length);
    test_append(&bytes, end, strlen(end));
    return bytes;
}

static const char *save(const char *name, test_bytes bytes) {
    const char *path = test_path("%s", name);
    test_save_bytes(path, bytes);
    return path;
}

typedef struct bit_writer {
    test_bytes *out;
    unsigned used; // Bits of the last byte.
} bit_writer;

static void put_code(bit_writer *self, unsigned code, int length) {
    for (; length--; self->used = (self->used + 1) % 8) {
        if (!self->used)
            test_append_number(self->out, 0, 1);
        self->out->items[self->out->count - 1] |= (code >> length & 1) << self->used;
    }
}

// A deflate stream of about that many MiB of zeros, in the fixed codes.
static void append_zeros(test_bytes *out, size_t mib) {
    bit_writer bits = {out};
    put_code(&bits, 6, 3);    // The last block.
    put_code(&bits, 0x30, 8); // A zero.
    for (size_t i = 0; i < (mib << 20) / 258; i++)
        put_code(&bits, 0xc5 << 5, 13); // The last byte, 258 times more.
    put_code(&bits, 0, 7);
}

static test_bytes zlib_bomb(size_t mib) {
    test_bytes bytes = {0};
    test_append(&bytes, "\x78\x01", 2);
    append_zeros(&bytes, mib);
    test_append_number(&bytes, 0, 4);
    return bytes;
}

static test_bytes gzip_bomb(uint32_t stated) {
    test_bytes bytes = {0};
    test_append(&bytes, "\x1f\x8b\x08\0\0\0\0\0\0\0", 10);
    append_zeros(&bytes, 1024);
    test_append_number(&bytes, __builtin_bswap32(stated), 8);
    return bytes;
}

// The readers do not check the checksums.
static test_bytes png(uint32_t width, uint32_t height, test_bytes data) {
    test_bytes bytes = {0};
    test_append(&bytes, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
    test_append_number(&bytes, (uint64_t)width << 32 | height, 8);
    test_append(&bytes, "\x08\0\0\0\0....", 9); // Grey.
    test_append_number(&bytes, data.count, 4);
    test_append(&bytes, "IDAT", 4);
    test_append(&bytes, data.items, data.count);
    test_append(&bytes, "....\0\0\0\0IEND....", 16);
    free(data.items);
    return bytes;
}

// A zip of one entry that inflates to 1 GiB, whatever it states.
static const char *zip_bomb(const char *name, uint32_t stated) {
    test_bytes data = {0}, header = {0}, zip = {0};
    append_zeros(&data, 1024);
    test_append(&header, "\x14\0\0\0\x08\0\0\0\0\0\0\0\0\0", 14); // Deflated.
    test_append_number(&header, __builtin_bswap32((uint32_t)data.count), 4);
    test_append_number(&header, __builtin_bswap32(stated), 4);
    test_append_number(&header, __builtin_bswap32((uint32_t)strlen(name)), 4);
    test_append(&zip, "PK\3\4", 4);
    test_append(&zip, header.items, header.count);
    test_append(&zip, name, strlen(name));
    test_append(&zip, data.items, data.count);
    uint32_t directory = (uint32_t)zip.count;
    test_append(&zip, "PK\1\2\x14\0", 6);
    test_append(&zip, header.items, header.count);
    test_append(&zip, (char[14]){0}, 14);
    test_append(&zip, name, strlen(name));
    uint32_t size = (uint32_t)zip.count - directory;
    test_append(&zip, "PK\5\6\0\0\0\0\1\0\1\0", 12);
    test_append_number(&zip, __builtin_bswap32(size), 4);
    test_append_number(&zip, (uint64_t)__builtin_bswap32(directory) << 16, 6);
    free(data.items);
    free(header.items);
    return save("bomb.zip", zip);
}

static void test_saves(void **state) {
    (void)state;
    test_bytes region = {0};
    test_region_add(&region, 0, 0, TEST_ZLIB, zlib_bomb(100));
    // Every chunk is that one.
    for (int slot = 1; slot < 1024; slot++)
        memcpy(region.items + 4 * slot, region.items, 4);
    assert_refused(capped(TIGHT, "info", save("r.0.0.mca", region)), 1, "more than the limit of 64 MiB");
}

static void test_schematics(void **state) {
    (void)state;
    assert_refused(capped(TIGHT + 128, "info", save("a.schem", gzip_bomb(1 << 30))), 1, "limit of 512 MiB");
    assert_refused(capped(ROOMY, "info", save("a.litematic", gzip_bomb(100))), 1, "limit of 512 MiB");
    test_bytes nested = {0};
    for (int depth = 0; depth < 1000000; depth++)
        nbt_begin(&nested, "");
    assert_refused(capped(TIGHT, "info", save("a.nbt", test_compress(nested, TEST_GZIP))), 1, "limit of 512");
}

static void test_zips(void **state) {
    (void)state;
    test_bytes region = {0};
    test_region_add(&region, 0, 0, TEST_ZLIB, zlib_bomb(1));
    require(BT_RESERVE(region, 257 << 20));
    memset(region.items + region.count, 0, (257 << 20) - region.count);
    zip_t *zip = zip_open(test_path("save.zip"), ZIP_CREATE, NULL);
    require(zip && zip_file_add(zip, "region/r.0.0.mca", zip_source_buffer(zip, region.items, 257 << 20, 1), 0) == 0);
    require(zip_set_file_compression(zip, 0, ZIP_CM_DEFLATE, 1) == 0 && zip_close(zip) == 0);
    assert_refused(capped(TIGHT, "info", test_path("save.zip")), 1, "limit of 256 MiB for a file in a zip");

    const char *image = "assets/minecraft/textures/colormap/grass.png";
    assert_refused(render(TIGHT, "--pack", zip_bomb(image, 1 << 30)), 1, "limit of 64 MiB");
    assert_refused(render(TIGHT, "--pack", zip_bomb(image, 1000)), 1, "its entry in the zip is damaged");
    assert_refused(render(TIGHT, "--pack", zip_bomb("pack.mcmeta", 1 << 30)), 1, "limit of 4 MiB");
}

static void test_packs(void **state) {
    (void)state;
    const char *image = "pack/assets/minecraft/textures/colormap/grass.png";
    save(image, png(100000, 100000, zlib_bomb(1)));
    save("pack/pack.mcmeta", repeated("{\"a\":", "[", 1000000, ""));
    const outcome *result = render(TIGHT, "--pack", test_path("pack"));
    assert_refused(result, 1, "limit of 67108864 texels");
    assert_refused(result, 1, "limit of 2048 levels");
    save(image, png(1, 1, zlib_bomb(1024)));
    assert_refused(render(ROOMY, "--pack", test_path("pack")), 1, "inflates past the limit of 256 MiB");
}

static void test_scene_files(void **state) {
    (void)state;
    assert_refused(render(TIGHT, save("a.json", repeated("", "[", 1000000, ""))), 1, "limit of 2048 levels");
    assert_refused(render(TIGHT, save("a.json", repeated("[", "{},", 4000000, "{}]"))), 1, "limit of 512 MiB");
    test_bytes crowd = repeated("{\"version\":1,\"objects\":[", "{\"type\":\"box\"},", 32768, "{}]}");
    assert_refused(render(TIGHT, save("a.json", crowd)), 1, "0 to 32768 items");
    require(truncate(test_path("a.json"), 1 << 30) == 0);
    assert_refused(render(TIGHT, test_path("a.json")), 1, "limit of 64 MiB");
    assert_refused(render(TIGHT, write_json("a.json", "{'version': 1, 'picture': {'size': [16385, 16384]}}")), 1,
                   "expected at most 268435456 pixels");
    assert_refused(render(TIGHT, "--size", "100000x100000"), 2, "sides from 1 to 65535");

    test_bytes strange = repeated("{\"version\":1", "", 0, "");
    for (int i = 0; i < 100000; i++) {
        char key[32];
        test_append(&strange, key, snprintf(key, sizeof key, ",\"k%d\":0", i));
    }
    test_append(&strange, "}", 1);
    assert_refused(render(TIGHT, save("a.json", strange)), 1, "99968 more unknown keys");
}

static void test_textures(void **state) {
    (void)state;
    const char *file =
        write_json("a.json", "{'version': 1, 'materials': {'a': {'type': 'metal', 'texture': 't.png'}}}");
    save("t.png", png(20000, 20000, zlib_bomb(1)));
    assert_refused(render(TIGHT, file), 1, "past the limit of 8192 a side");
    save("t.png", png(1, 1, zlib_bomb(1024)));
    assert_refused(render(ROOMY, file), 1, "inflates past the limit of 256 MiB");
    require(remove(test_path("t.png")) == 0 && mkfifo(test_path("t.png"), 0600) == 0);
    assert_refused(render(TIGHT, file), 1, "not a regular file");

    for (int i = 0; i < 4; i++)
        test_save_bytes(test_path("%d.png", i), png(8192, 8192, zlib_bomb(0)));
    write_text("a.mtl", "newmtl a\nmap_Kd 0.png\nnewmtl b\nmap_Kd ./0.png\nnewmtl c\nmap_Kd 1.png\n"
                        "newmtl d\nmap_Kd 2.png\nnewmtl e\nmap_Kd 3.png\n");
    const outcome *result = render(TIGHT, write_text("a.obj", "mtllib a.mtl"));
    assert_refused(result, 1, "3.png, the textures are past the limit");
    assert_int_equal(count_occurrences(result->err, "past the limit"), 1);
}

static test_bytes numbered(const char *key, int count) {
    test_bytes bytes = {0};
    char line[64];
    for (int i = 0; i < count; i++)
        test_append(&bytes, line, snprintf(line, sizeof line, "%s %d\n", key, i));
    return bytes;
}

static void test_models(void **state) {
    (void)state;
    require(truncate(write_text("a.obj", ""), 3LL << 30) == 0);
    assert_refused(render(TIGHT, test_path("a.obj")), 1, "limit of 2000 MiB");
    assert_refused(render(TIGHT, save("a.obj", repeated("v 0 0 0\nf", " 1", 5000, ""))), 1, "limit of 4096 corners");
    test_bytes face = repeated("f", " 1", 4096, "\n");
    test_append(&face, "", 1);
    assert_refused(render(ROOMY, save("a.obj", repeated("v 0 0 0\n", (char *)face.items, 2100, ""))), 1,
                   "limit of 8388608 triangles");
    free(face.items);
    assert_refused(render(TIGHT, save("a.obj", numbered("usemtl", 70000))), 1, "limit of 65536 materials");
    save("a.mtl", numbered("newmtl", 140000));
    assert_refused(render(TIGHT, write_text("a.obj", "mtllib a.mtl")), 1, "limit of 131072 materials");
}

static void test_very_many_vertices(void **state) {
    (void)state;
    test_is_slow();
    assert_refused(render(ROOMY, save("a.obj", repeated("", "vt 0\n", (3 << 23) + 1, ""))), 1,
                   "limit of 25165824 \"vt\" lines");
}

static void test_models_in_all(void **state) {
    (void)state;
    test_is_slow();
    test_bytes disc = repeated("vn 0 0 1\n", "", 0, ""), crowd = repeated("{\"version\":1,\"objects\":[", "", 0, "");
    char text[128];
    for (int i = 0; i < 256; i++)
        test_append(&disc, text, snprintf(text, sizeof text, "v %f %f 0\n", cos(i * M_PI / 128), sin(i * M_PI / 128)));
    for (int i = 0; i < 256 * 1000; i++)
        test_append(&disc, text, snprintf(text, sizeof text, "%s %d//1", i % 256 ? "" : "\nf", i % 256 + 1));
    save("disc.obj", disc);
    for (int i = 0; i < 1000; i++) {
        const char *object = "{\"type\":\"model\",\"file\":\"disc.obj\",\"material\":{\"type\":\"metal\",\"fuzz\":";
        test_append(&crowd, text, snprintf(text, sizeof text, "%s0.%03d}}%s", object, i, i < 999 ? "," : "]}"));
    }
    assert_refused(render(ROOMY, save("a.json", crowd)), 1, "limit of 16777216 triangles in all");

    require(truncate(write_text("a.obj", ""), 2000 << 20) == 0);
    const char *two =
        "{'version': 1, 'objects': [{'type': 'model', 'file': 'disc.obj'}, {'type': 'model', 'file': 'a.obj'}]}";
    assert_refused(render(TIGHT, write_json("a.json", two)), 1, "limit of 2000 MiB in all");
}

static void test_very_many_libraries(void **state) {
    (void)state;
    test_bytes model = {0};
    char line[64];
    write_text("b.mtl", "newmtl a\n");
    for (int i = 0; i <= 1024; i++)
        test_append(&model, line, snprintf(line, sizeof line, "mtllib %d/b.mtl\n", i));
    assert_refused(render(TIGHT, save("a.obj", model)), 1, "limit of 1024 MTL files");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_saves),
        cmocka_unit_test(test_schematics),
        cmocka_unit_test(test_zips),
        cmocka_unit_test(test_packs),
        cmocka_unit_test(test_scene_files),
        cmocka_unit_test(test_textures),
        cmocka_unit_test(test_models),
        cmocka_unit_test(test_very_many_libraries),
        cmocka_unit_test(test_very_many_vertices),
        cmocka_unit_test(test_models_in_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
