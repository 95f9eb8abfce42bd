// Damaged packs and failing allocations: the baker warns or returns an error, and neither crashes nor leaks.
#include "assets/fixture.h"

#include "base/array.h"
#include "base/map.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long allocations_left = -1; // The one after these fails. Negative: none does.

static bool may_allocate(void) {
    if (allocations_left < 0 || allocations_left-- > 0)
        return true;
    errno = ENOMEM;
    return false;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for --wrap
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size), *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return may_allocate() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    return may_allocate() ? __real_realloc(block, size) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

static const struct {
    const char *path, *json;
} files[] = {
    {"pack.mcmeta", "{'pack':{'pack_format':84},'overlays':{'entries':[{'directory':'new','formats':[1,200]}]}}"},
    {"assets/minecraft/blockstates/oak_fence.json",
     "{'multipart':[{'apply':[{'model':'block/a','weight':3,'y':90,'uvlock':true},{'model':'block/b','weight':2}]},"
     "{'when':{'OR':[{'north':'true|false'},{'AND':[{'east':true}]}]},'apply':[{'model':'block/b','x':180},"
     "{'model':'block/a','weight':1}]}]}"},
    {"assets/minecraft/blockstates/oak_log.json",
     "{'variants':{'axis=y':{'model':'block/b','z':270},'axis=x':[{'model':'block/a'}]}}"},
    {"assets/minecraft/models/block/a.json",
     "{'parent':'block/cross','textures':{'t':'#u','u':{'sprite':'block/stone'}},'elements':[{'from':[0,1,2],"
     "'to':[16,8,9],'light_emission':3,'rotation':{'origin':[8,8,8],'axis':'y','angle':22.5,'rescale':true},"
     "'faces':{'up':{'texture':'#t','uv':[0,0,16,16],'rotation':90,'tintindex':0,'cullface':'up'},"
     "'west':{'texture':'#u'}}}]}"},
    {"assets/minecraft/models/block/b.json", "{'parent':'block/a','textures':{'t':'block/dirt'}}"},
    {"assets/somemod/blockstates/wheel.json", "{'variants':{'':{'model':'somemod:wheel'}}}"},
    {"assets/somemod/models/wheel.json", "{'loader':'forge:composite','children':{'a':{'loader':'forge:obj',"
                                         "'model':'somemod:a.obj'},'b':{'loader':'somemod:code'}}}"},
    {"assets/somemod/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nusemtl a\nf 1 2 3"},
    {"assets/somemod/a.mtl", "newmtl a\nmap_Kd block/stone_red"},
    {"assets/minecraft/atlases/blocks.json",
     "{'sources':[{'type':'paletted_permutations','textures':['block/stone'],'palette_key':'block/stone',"
     "'permutations':{'red':'block/stone_n'}}]}"},
    {"assets/minecraft/textures/block/stone.png.mcmeta",
     "{'animation':{'width':2,'height':2,'frametime':2,'frames':[0,{'index':3,'time':4}]}}"},
};

static const char *write_pack(void) {
    const char *pack = new_pack();
    for (size_t i = 0; i < BT_COUNT(files); i++)
        put_json(files[i].path, files[i].json);
    put_texture("stone", 4, 4, 0, true);
    put_texture("stone_n", 4, 4, 0, true);
    return pack;
}

static const char *const states[] = {
    "oak_fence[waterlogged=true]", "oak_log", "somemod:wheel", "chest", "grass_block", "somemod:gear"};

static void every_allocation_may_fail(void **unused) {
    (void)unused;
    const char *pack = write_pack();
    current.unrecorded = true;
    long attempt = 0;
    for (bool none_failed = false; !none_failed; attempt++) {
        bt_world *world;
        assert_ok(bt_world_create(&(bt_world_params){0}, &world, &error));
        bt_assets *assets = NULL;
        bt_material material;
        allocations_left = attempt;
        bt_assets_params params = {.minecraft = "none", .packs = &pack, .pack_count = 1};
        bt_result result = bt_assets_open(&params, world, &assets, NULL);
        for (size_t i = 0; i < BT_COUNT(states) && result == BT_OK; i++)
            result = bt_assets_material(assets, states[i], 0, &material, NULL);
        none_failed = allocations_left >= 0;
        allocations_left = -1;
        assert_int_equal(result, none_failed ? BT_OK : BT_ERROR_MEMORY);
        // What failed once can be asked for again.
        for (size_t i = 0; i < BT_COUNT(states) && assets; i++)
            assert_ok(bt_assets_material(assets, states[i], 0, &material, &error));
        bt_assets_close(&assets);
        bt_world_destroy(&world);
    }
    assert_true(attempt > 50);
}

// Puts another value in the place of one number or string, so that most results are still JSON.
static void mutate(const char *json, uint64_t *seed, char out[1024]) {
    static const char *const values[] = {"-1",        "0",    "1e300", "-1e300", "2147483648", "1e-40", "45",
                                         "-90",       "4096", "''",    "'#t'",   "'#'",        "':'",   "'block/a'",
                                         "'block/b'", "'!'",  "'*'",   "'axis'", "'=,=,'",     "'OR'",  "null",
                                         "true",      "[]",   "{}",    "[[]]"};
    size_t length = strlen(json), start = bti_random(seed) % length;
    while (start > 0 && !strchr(":,[{", json[start - 1]))
        start--;
    size_t end = start + strcspn(json + start, ":,[]{}");
    snprintf(out, 1024, "%.*s%s%s", (int)start, json, values[bti_random(seed) % BT_COUNT(values)], json + end);
}

static void damaged_files_never_stop_a_bake(void **unused) {
    (void)unused;
    const char *pack = write_pack();
    uint64_t seed = 1;
    int warned = 0, rounds = 400;
    for (int round = 0; round < rounds; round++) {
        size_t victim = bti_random(&seed) % BT_COUNT(files);
        char json[1024];
        mutate(files[victim].json, &seed, json);
        put_json(files[victim].path, json);
        open_assets("none", pack, NULL);
        for (size_t i = 0; i < 3; i++) {
            const bt_material_desc *desc = bake(states[i]);
            for (uint32_t k = 0; desc->variant_count && k < desc->variants->quad_count * 12; k++)
                require(isfinite(desc->variants->quads[k / 12].position[k / 3 % 4][k % 3]));
        }
        warned += current.warning_count > 0;
        put_json(files[victim].path, files[victim].json);
    }
    assert_in_range(warned, rounds / 10, rounds - rounds / 10);
}

static void a_model_that_reaches_far_still_bakes(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_block("stone", "{'textures':{'all':'block/dirt'},'elements':[{'from':[-1e9,-1e9,-1e9],'to':[1e9,1e9,1e9],"
                       "'rotation':{'origin':[1e9,1e9,1e9],'x':45,'y':35,'rescale':true},"
                       "'faces':" CUBE_FACES("{'texture':'#all'}") "}]}");
    open_assets("none", pack, NULL);
    assert_int_equal(bake("stone")->variants->quad_count, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {ASSET_TEST(every_allocation_may_fail),
                                       ASSET_TEST(damaged_files_never_stop_a_bake),
                                       ASSET_TEST(a_model_that_reaches_far_still_bakes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
