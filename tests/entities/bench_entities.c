// What entities cost: loads and traces a save's terrain with and without generated ones, in turns, by CPU time.
// Usage: bench_entities REGION_FOLDER MINECRAFT [COUNT [BACKEND [PRESET]]]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <bricktrace/entities.h>

#include "base/map.h"
#include "base/names.h"
#include "base/path.h"
#include "formats/saves.h"

enum {
    ROUNDS = 7,
    WIDTH = 480,
    HEIGHT = 270,
    MAX_COLUMNS = 4096,
};

static const char *const kinds[] = {
    "'id':'cow'",
    "'id':'pig'",
    "'id':'chicken'",
    "'id':'sheep','Color':%d",
    "'id':'horse','Variant':%d",
    "'id':'villager','VillagerData':{'profession':'farmer','level':%d}",
    "'id':'zombie'",
    "'id':'armor_stand','equipment':{'head':{'id':'iron_helmet'},'chest':{'id':'diamond_chestplate'}}",
    "'id':'item_frame','Facing':1,'ItemRotation':%d,'Item':{'id':'diamond_sword'}",
    "'id':'painting','facing':%d,'variant':'match'",
};

typedef struct loaded {
    bt_world *world;
    bt_assets *assets;
    bt_entities *entities;
    bt_renderer *renderer;
    bt_frame frame;
    int32_t columns[MAX_COLUMNS][2];
    _Atomic int column_count;
} loaded;

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static bt_result add_column(void *user, const bt_source_column *column, bt_error *error) {
    loaded *self = user;
    int index = self->column_count++;
    require(index < MAX_COLUMNS);
    self->columns[index][0] = column->x;
    self->columns[index][1] = column->z;
    return bt_entities_add_column(self->entities, column, error);
}

static void unload(loaded *self) {
    bt_entities_destroy(&self->entities);
    bt_assets_close(&self->assets);
    bt_world_destroy(&self->world);
    self->column_count = 0;
}

// Up to the point where a frame could start: the meshes are made, but the sections not yet encoded.
static double load(loaded *self, const char *save, const char *minecraft, bool with_entities) {
    unload(self);
    assert_ok(bt_world_create(&(bt_world_params){0}, &self->world, &error));
    assert_ok(bt_renderer_set_world(self->renderer, self->world, &error));
    const double start = cpu_ms();
    bt_source *source;
    assert_ok(bt_source_open(&(bt_source_params){save}, &source, &error));
    assert_ok(bt_assets_open(&(bt_assets_params){minecraft}, self->world, &self->assets, &error));
    if (with_entities)
        assert_ok(bt_entities_create(NULL, self->assets, &self->entities, &error));
    const bt_read_params read = {.column = add_column, .user = self, .entities = with_entities};
    assert_ok(bt_assets_load_source(self->assets, source, &read, NULL, &error));
    self->frame.instance_count = 0;
    self->frame.instances = NULL;
    assert_ok(bt_entities_place(self->entities, self->renderer, &self->frame, &error));
    bt_source_close(&source);
    return cpu_ms() - start;
}

static int32_t ground_at(bt_world *world, int32_t x, int32_t z) {
    int32_t y = 319;
    while (y > -64 && bt_world_get_block(world, x, y, z) == BT_MATERIAL_AIR)
        y--;
    return y + 1;
}

static test_bytes scatter(const loaded *terrain, const int32_t column[2], int count) {
    uint64_t random = bti_hash(column, 2 * sizeof *column);
    test_bytes out = {0};
    nbt_begin(&out, "");
    nbt_number(&out, "DataVersion", NBT_INT, TEST_26_1);
    nbt_list(&out, "Entities", NBT_COMPOUND, count);
    for (int i = 0; i < count; i++) {
        const int32_t x = column[0] * 16 + (int32_t)(bti_random(&random) % 16),
                      z = column[1] * 16 + (int32_t)(bti_random(&random) % 16);
        char text[512];
        int length =
            snprintf(text, sizeof text, kinds[bti_random(&random) % BT_COUNT(kinds)], (int)(bti_random(&random) % 7));
        snprintf(text + length, sizeof text - length, ",'Pos':[%.1f,%d,%.1f],'Rotation':[%.2f,%.2f]", x + 0.5,
                 ground_at(terrain->world, x, z), z + 0.5, 360 * bti_random_float(&random),
                 30 * bti_random_float(&random) - 15);
        nbt_begin(&out, NULL);
        nbt_members(&out, text);
        nbt_end(&out);
    }
    nbt_end(&out);
    return test_compress(out, TEST_ZLIB);
}

// Evenly over the surface of all chunks.
static void write_entities(const loaded *terrain, int count) {
    bti_map regions = {0};
    for (int i = 0, total = terrain->column_count; i < total; i++) {
        const int32_t *at = terrain->columns[i], key[2] = {at[0] >> 5, at[1] >> 5};
        test_bytes *region = bti_map_find(&regions, key, sizeof key);
        require(region || (region = bti_map_add(&regions, key, sizeof key, sizeof *region)));
        test_region_add(region, at[0], at[1], TEST_ZLIB, scatter(terrain, at, count / total + (i < count % total)));
    }
    size_t cursor = 0;
    for (const test_bytes *region; (region = bti_map_next(&regions, &cursor));) {
        int32_t key[2];
        memcpy(key, bti_map_key(region), sizeof key);
        test_save_bytes(test_path("save/entities/r.%d.%d.mca", key[0], key[1]), *region);
    }
    bti_map_free(&regions);
}

static double trace(loaded *self, uint32_t samples) {
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    const double start = cpu_ms();
    assert_ok(bt_entities_place(self->entities, self->renderer, &self->frame, &error));
    assert_ok(bt_renderer_render(self->renderer, &self->frame, &(bt_image){WIDTH, HEIGHT, samples, rgba}, &error));
    return cpu_ms() - start;
}

static int compare(const void *first, const void *second) {
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void report(const char *what, double times[2][ROUNDS]) {
    for (int with = 0; with < 2; with++)
        qsort(times[with], ROUNDS, sizeof **times, compare);
    const double without = times[0][ROUNDS / 2], with = times[1][ROUNDS / 2];
    printf("%-28s %8.1f ms without, %8.1f ms with: %.2f\n", what, without, with, with / without);
}

int main(int count, char **arguments) {
    char region[BT_PATH_SIZE];
    if (count < 3 || !bti_path_absolute(arguments[1], region)) {
        fputs("usage: bench_entities REGION_FOLDER MINECRAFT [COUNT [compute|rt|query [low|medium|high]]]\n", stderr);
        return 2;
    }
    const char *backend = count > 4 ? arguments[4] : "compute", *preset = count > 5 ? arguments[5] : "high";
    require(symlink(region, test_path("save/region")) == 0);
    bt_device *device;
    const bt_device_params params = {.backend = !strcmp(backend, "rt")      ? BT_BACKEND_RT
                                                : !strcmp(backend, "query") ? BT_BACKEND_QUERY
                                                                            : BT_BACKEND_COMPUTE};
    assert_ok(bt_device_create(&params, &device, &error));
    static loaded both[2];
    for (int with = 0; with < 2; with++)
        assert_ok(bt_renderer_create(device, &(bt_renderer_params){.meshes = with}, &both[with].renderer, &error));
    load(&both[0], test_path("save"), arguments[2], false);
    write_entities(&both[0], count > 3 ? (int)strtol(arguments[3], NULL, 10) : 10000);

    double times[2][ROUNDS];
    for (int i = 0; i < 2 * ROUNDS; i++)
        times[i % 2][i / 2] = load(&both[i % 2], test_path("save"), arguments[2], i % 2);
    const bt_entities_stats stats = bt_entities_get_stats(both[1].entities);
    printf("%d chunks; %u instances of %u meshes\n", both[1].column_count, stats.instances, stats.meshes);
    report("Loading", times);

    const struct {
        const char *name;
        double height, pitch;
    } views[] = {{"A frame from the ground", 1.62, 5}, {"A frame from the air", 40, 30}};
    for (size_t view = 0; view < BT_COUNT(views); view++) {
        for (int with = 0; with < 2; with++) {
            both[with].frame = (bt_frame){
                .camera = {{0.5, ground_at(both[0].world, 0, 0) + views[view].height, 0.5}, 45, views[view].pitch},
                .environment.ticks = 3000,
                .quality = bt_preset_quality(BT_MAX(bti_find_choice("low|medium|high", preset, strlen(preset)), 0))};
            trace(&both[with], 1);
            trace(&both[with], 0);
        }
        for (int i = 0; i < 2 * ROUNDS; i++)
            times[i % 2][i / 2] = trace(&both[i % 2], 0);
        report(views[view].name, times);
    }
    for (int with = 0; with < 2; with++) {
        bt_renderer_destroy(&both[with].renderer);
        unload(&both[with]);
    }
    bt_device_destroy(&device);
    return 0;
}
