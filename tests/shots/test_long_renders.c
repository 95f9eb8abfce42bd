// Tiles, parts and checkpoints give the picture that one plain run does.
#include <signal.h>
#include <string.h>

#include "tools/samples.h"
#include "tools/shots.h"

#define SCENE                                                                                                          \
    sample_schematic(), "--backend", "compute", "--minecraft", "none", "--pos", "1", "3", "1", "--facing", "-45", "30"
#define WIDE SCENE, "--size", "256x16", "--fov", "12", "--spp", "2"

static void tiles_have_no_seams(void **state) {
    (void)state;
    const char *whole = test_path("whole.pfm"), *tiled = test_path("tiled.pfm");
    succeeds(bricktrace("render", WIDE, "-o", whole));
    succeeds(bricktrace("render", WIDE, "-o", tiled, "--tile", "128"));
    assert_same_files(whole, tiled);
    succeeds(bricktrace("render", SCENE, "--size", "24x351", "--spp", "2", "-o", whole));
    succeeds(bricktrace("render", SCENE, "--size", "24x351", "--spp", "2", "-o", tiled, "--tile", "128"));
    assert_same_files(whole, tiled);
    // Exposure and bloom are the overview's, whichever tiles there are.
#define EFFECTS "--effect", "bloom", "--effect", "grade:contrast=1.3", "--effect", "fxaa"
    succeeds(bricktrace("render", WIDE, EFFECTS, "-o", test_path("two.png"), "--tile", "128"));
    succeeds(bricktrace("render", WIDE, EFFECTS, "-o", test_path("three.png"), "--tile", "96"));
    picture two, three;
    read_picture(test_path("two.png"), &two);
    read_picture(test_path("three.png"), &three);
    for (int i = 0; i < 256 * 16; i++)
        assert_near(two.rgb[i][1], three.rgb[i][1], 1);
}

static void parts_join_into_a_single_runs_picture(void **state) {
    (void)state;
    for (int tiled = 0; tiled < 2; tiled++) {
        const char *single = test_path("single%d.png", tiled), *joined = test_path("joined%d.png", tiled);
#define JOB WIDE, "--tile", tiled ? "96" : "1024"
        succeeds(bricktrace("render", JOB, "-o", single));
        succeeds(bricktrace("render", JOB, "-o", joined, "--part", "2/2"));
        assert_refused(bricktrace("render", JOB, "-o", joined, "--join", "2"), 1, "are missing: 1.");
        succeeds(bricktrace("render", JOB, "-o", joined, "--part", "1/2"));
        assert_refused(bricktrace("render", JOB, "-o", joined, "--join", "2", "--stops", "1"), 1, "another scene");
        succeeds(bricktrace("render", JOB, "-o", joined, "--join", "2"));
        assert_same_files(single, joined);
    }
    assert_refused(bricktrace("render", "-o", "a.png", "--part", "3/2"), 2, "K from 1 to N");
}

static int samples_after(const char *text, const char *words) {
    int samples = 0;
    const char *at = strstr(text, words);
    require(at);
    for (at += strlen(words); *at >= '0' && *at <= '9'; at++)
        samples = 10 * samples + *at - '0';
    return samples;
}

static void a_checkpoint_survives_signals(void **state) {
    (void)state;
    const char *path = test_path("long.pfm");
#define LONG SCENE, "--size", "16x16", "--checkpoint", test_path("long.checkpoint"), "-o", path
    launch terminated = {"bricktrace", .terminal = true, .interrupt_at = " left", .signal = SIGTERM};
    const char *said = succeeds(run_with(terminated, "render", LONG, "--spp", "1000000"))->err;
    int reached = samples_after(said, "16x16, ");
    assert_contains(said, "Interrupted");
    assert_in_range(reached, 1, 999999);

    launch killed = terminated;
    killed.signal = SIGKILL;
    assert_int_equal(run_with(killed, "render", LONG, "--spp", "1000000")->status, 128 + SIGKILL);
    int kept = samples_after(succeeds(bricktrace("render", LONG, "--spp", "1"))->err, "Went on from ");
    assert_true(kept >= reached);
    char more[16];
    snprintf(more, sizeof more, "%d", kept + 3);
    assert_int_equal(samples_after(succeeds(bricktrace("render", LONG, "--spp", more))->err, "16x16, "), kept + 3);
    picture resumed, plain;
    read_picture(path, &resumed);
    succeeds(bricktrace("render", SCENE, "--size", "16x16", "--spp", "64", "-o", test_path("plain.pfm")));
    read_picture(test_path("plain.pfm"), &plain);
    assert_near(mean_value(&resumed) / mean_value(&plain), 1, 0.02);

    assert_refused(bricktrace("render", LONG, "--time", "night"), 1, "a checkpoint of another scene");
    assert_refused(bricktrace("render", LONG, "--pack", sample_pack()), 1, "a checkpoint of another scene");
}

static void a_stopped_picture_in_tiles_is_whole(void **state) {
    (void)state;
    launch how = {"bricktrace", .terminal = true, .interrupt_at = "Tracing"};
    const outcome *result =
        run_with(how, "render", WIDE, "--spp", "1000000", "--tile", "64", "-o", test_path("cut.png"));
    assert_contains(succeeds(result)->err, "0 of 4 tiles have their 1000000 samples");
    succeeds(bricktrace("render", WIDE, "--tile", "64", "-o", test_path("all.png")));
    picture cut, all;
    read_picture(test_path("cut.png"), &cut);
    read_picture(test_path("all.png"), &all);
    assert_near(mean_value(&cut), mean_value(&all), 5);
}

int main(void) {
    require_device();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_have_no_seams),
        cmocka_unit_test(parts_join_into_a_single_runs_picture),
        cmocka_unit_test(a_checkpoint_survives_signals),
        cmocka_unit_test(a_stopped_picture_in_tiles_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
