// Writes a save of one chunk, loads its entities, and keeps the triangles that a renderer would get.
// JSON is as for nbt_members.
#pragma once

#include <stdio.h>
#include <string.h>

#include <bricktrace/entities.h>

#include "formats/saves.h"

enum {
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff,
    WHITE = 0xffffff,
    NOTHING = -1,
};

typedef struct stage_block {
    int x, y, z; // From 0 to 15.
    const char *state;
} stage_block;

typedef struct stage_params {
    const char *entities, *block_entities; // The elements of their lists.
    stage_block blocks[5];
    int32_t version;       // Default: 26.1. Before 1.13 there are no blocks; -1 is before 1.9.
    const char *minecraft; // Default: none.
    bt_entities_params looks;
    bt_camera camera;
} stage_params;

typedef struct stage {
    bt_world *world;
    bt_assets *assets;
    bt_entities *entities;
    bt_frame frame;
    int live_meshes;
    char warnings[4096];
    double low[3], high[3]; // Of all triangles.
} stage;

extern stage shown;

// Both are in the test's own folder. Each test has an empty pack and an empty save.
const char *in_pack(const char *path);
const char *in_save(const char *path);
void put_text(const char *path, const char *json);
// Its quarters have these colours, from the top left to the bottom right; NOTHING is clear.
void put_quarters(const char *path, int width, int height, const int colors[4]);
void put_plain(const char *path, int width, int height, int color);

void show(stage_params params);
#define SHOW(...) show((stage_params){__VA_ARGS__})
// Lists the instances again, as for the next frame.
void place_again(void);
// Also a cmocka teardown.
int clear_stage(void **unused);

// The colour that a ray meets first, as 0xRRGGBB, or NOTHING. With GLOWS added if that gives off light.
enum {
    GLOWS = 1 << 24
};
int color_seen(double x, double y, double z, double dx, double dy, double dz);

void check_bounds(const double expected[6], double tolerance, const char *file, int line);
#define assert_box(tolerance, ...) check_bounds((double[]){__VA_ARGS__}, tolerance, __FILE__, __LINE__)

// It lasts for the next few calls.
const char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define STAGE_TEST(function) cmocka_unit_test_teardown(function, clear_stage)
