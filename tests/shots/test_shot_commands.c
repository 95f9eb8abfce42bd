// `bricktrace render` for builders: formats with alpha and layers, turntables, saved edits, and warnings.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): glibc's switch for memmem
#include <stdlib.h>
#include <string.h>

#include <openexr.h>
#include <stb_image.h>

#include "tools/samples.h"
#include "tools/shots.h"

#define QUICK "--backend", "compute", "--preset", "low", "--minecraft", "none", "--spp", "2"
// Of the sample schematic, a pixel for each block, with two more on each side.
#define PLAN "--pos", "4", "10", "4", "--camera", "map", "--extent", "12", "--size", "12x12"

static void a_png_has_straight_alpha(void **state) {
    (void)state;
    const char *path = test_path("plan.png");
    succeeds(bricktrace("render", sample_schematic(), QUICK, PLAN, "--background", "transparent", "--crop", "1", "0",
                        "0", "99", "0", "99", "-o", path));
    int width, height, channels;
    uint8_t (*pixels)[4] = (uint8_t (*)[4])stbi_load(path, &width, &height, &channels, 0);
    require(pixels && channels == 4 && width == 12);
    for (int i = 0; i < 12 * 12; i++) {
        bool slab = i % 12 >= 3 && i % 12 < 10 && i / 12 >= 2 && i / 12 < 10;
        assert_int_equal(pixels[i][3], slab ? 255 : 0);
        assert_true(!slab || pixels[i][2] > 120); // The red block is cut off.
    }
    stbi_image_free(pixels);
    assert_refused(bricktrace("render", "--background", "transparent", "-o", test_path("a.jpg")), 1, "needs a .png");
}

static void read_channel(const char *path, const char *name, float out[12 * 12]) {
    exr_context_t file;
    exr_chunk_info_t chunk;
    exr_decode_pipeline_t decoder = {0};
    require(!exr_start_read(&file, path, NULL) && !exr_read_scanline_chunk_info(file, 0, 0, &chunk) &&
            !exr_decoding_initialize(file, 0, &chunk, &decoder));
    static float unused[12 * 12];
    int found = 0;
    for (int i = 0; i < decoder.channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder.channels[i];
        found += !strcmp(channel->channel_name, name);
        channel->decode_to_ptr = (uint8_t *)(strcmp(channel->channel_name, name) ? unused : out);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = 12 * sizeof(float);
    }
    require(found && !exr_decoding_choose_default_routines(file, 0, &decoder) && !exr_decoding_run(file, 0, &decoder));
    exr_decoding_destroy(file, &decoder);
    exr_finish(&file);
}

static void an_exr_has_every_layer(void **state) {
    (void)state;
    const char *path = test_path("plan.exr");
    succeeds(bricktrace("render", sample_schematic(), QUICK, PLAN, "--background", "transparent", "--sky", "2", "2",
                        "2", "--untextured", "-o", path));
    enum {
        OUTSIDE = 0,
        WHITE = 3 * 12 + 3,
        RED = 6 * 12 + 6
    };
    float values[12 * 12] = {0}, albedo[12 * 12] = {0};
    read_channel(path, "depth.Z", values);
    assert_true(values[OUTSIDE] == 0 && values[WHITE] == 9 && values[RED] == 8);
    read_channel(path, "A", values);
    assert_true(values[OUTSIDE] == 0 && values[WHITE] == 1);
    read_channel(path, "normal.Y", values);
    assert_near(values[WHITE], 1, 1e-3);
    read_channel(path, "albedo.G", albedo);
    read_channel(path, "G", values);
    assert_true(albedo[WHITE] > 5 * albedo[RED] && values[OUTSIDE] == 0);
    assert_near(values[WHITE], 2 * albedo[WHITE], 0.02);
}

static void a_turntable_is_one_looping_webp(void **state) {
    (void)state;
    const char *path = test_path("turn.webp"), *joined = test_path("joined.webp");
#define TURN sample_schematic(), QUICK, "--size", "32x24", "--turntable", "1", "--fps", "5"
    succeeds(bricktrace("render", TURN, "-o", path));
    static char bytes[1 << 16], other[1 << 16];
    size_t size = read_file(path, bytes, sizeof bytes);
    const char *header = memmem(bytes, size, "ANIM", 4);
    require(header && !memcmp(bytes + 8, "WEBP", 4));
    assert_true(header[12] == 0 && header[13] == 0); // Loops: without end.
    int frames = 0;
    for (const char *at = bytes; (at = memmem(at + 4, size - (at + 4 - bytes), "ANMF", 4)); frames++)
        assert_int_equal((uint8_t)at[20], 200); // Milliseconds.
    assert_int_equal(frames, 5);

    succeeds(bricktrace("render", TURN, "-o", joined, "--part", "1/2"));
    succeeds(bricktrace("render", TURN, "-o", joined, "--part", "2/2"));
    succeeds(bricktrace("render", TURN, "-o", joined, "--join", "2"));
    assert_int_equal(read_file(joined, other, sizeof other), size);
    assert_memory_equal(bytes, other, size);
    succeeds(bricktrace("render", TURN, "-o", test_path("frames/##.png"), "--part", "2/2"));
    assert_int_equal(count_files(test_path("frames")), 3);
    assert_refused(bricktrace("render", TURN, "-o", test_path("a.png")), 1, "FILE.webp");
}

static void a_scenes_edits_are_rendered(void **state) {
    (void)state;
    char json[1024];
    snprintf(json, sizeof json,
             "{'version': 1, 'world': {'source': '%s', 'edits': [{'position': [4, 1, 4], 'block': 'air'},"
             "{'position': [-1, 5, 0], 'block': 'stone'}]}}",
             sample_schematic());
    picture image;
    succeeds(
        bricktrace("render", write_json("edits.json", json), QUICK, PLAN, "--view", "depth", "-o", test_path("a.pfm")));
    read_picture(test_path("a.pfm"), &image);
    assert_near(pixel(&image, 6, 6)[0], 9, 0);
    assert_near(pixel(&image, 1, 2)[0], 4, 0);
}

static void surprises_are_warned_of(void **state) {
    (void)state;
#define WARNINGS(...)                                                                                                  \
    succeeds(bricktrace("render", sample_save(), QUICK, "--size", "8x8", "--view", "depth", "--radius", "1", "-o",     \
                        test_path("a.pfm"), "--pos", __VA_ARGS__))                                                     \
        ->err
    assert_null(strstr(WARNINGS("0", "9", "0", "--look-at", "5", "3", "5"), "warning"));
    assert_contains(WARNINGS("0", "1", "0", "--facing", "0", "0"), "inside a solid block at 0 1 0");
    assert_contains(WARNINGS("0", "9", "0", "--facing", "0", "-80"), "has no blocks in it");
    assert_contains(WARNINGS("0", "9", "0", "--look-at", "40", "3", "0"), "outside what is loaded. Raise --radius");
    assert_contains(WARNINGS("0", "9", "0", "--look-at", "0", "3", "900"),
                    "finished chunks span x -48 to 1615 and z -48 to 63");
}

int main(void) {
    require_device();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_has_straight_alpha),        cmocka_unit_test(an_exr_has_every_layer),
        cmocka_unit_test(a_turntable_is_one_looping_webp), cmocka_unit_test(a_scenes_edits_are_rendered),
        cmocka_unit_test(surprises_are_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
