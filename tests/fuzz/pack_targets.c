// The readers of a resource pack. The input takes the place of one file in a small pack, whose blocks are then baked.
#include <stdio.h>
#include <stdlib.h>

#include <bricktrace/assets.h>

#include "fuzz/harness.h"

#define ASSETS "assets/minecraft/"

static const char *const blockstates[] = {
    "{'variants':{'north=true':{'model':'block/b','z':270,'uvlock':true},'north=false,east=false':"
    "[{'model':'block/a','x':90,'weight':5},{'model':'minecraft:block/b','y':180}]}}",
    "{'multipart':[{'apply':[{'model':'block/a','weight':3,'y':90,'uvlock':true},{'model':'block/b','weight':2}]},"
    "{'when':{'OR':[{'north':'true|false'},{'AND':[{'east':true},{'west':'!true','level':0}]}]},"
    "'apply':[{'model':'block/b','x':180},{'model':'block/a','weight':1}]}]}",
};

static const char *const models[] = {
    "{'textures':{'t':'#u','u':{'sprite':'block/stone'}},'elements':[{'from':[0,1,2],'to':[16,8,9],'light_emission':3,"
    "'rotation':{'origin':[8,8,8],'axis':'y','angle':22.5,'rescale':true},'faces':{'up':{'texture':'#t',"
    "'uv':[0,0,16,16],'rotation':90,'tintindex':0,'cullface':'up'},'west':{'texture':'#u'}}}]}",
    "{'parent':'builtin/entity','textures':{'t':'minecraft:block/stone'},'elements':[{'from':[0,0,0],'to':[16,16,16],"
    "'rotation':{'origin':[0,0,0],'x':45,'y':35,'z':10,'rescale':true},'faces':{'up':{'texture':'t'},"
    "'down':{'texture':'t'},'north':{'texture':'t'},'south':{'texture':'t'},'east':{'texture':'t'},"
    "'west':{'texture':'t'}}}]}",
    "{'parent':'block/cube_all','textures':{'all':'block/stone','other':'block/b'}}",
};

static const char *const children[] = {"{'parent':'block/a','textures':{'t':'block/stone'}}"};

static const char *const animations[] = {
    "{'animation':{'width':2,'height':2,'frametime':2,'frames':[0,{'index':3,'time':4}]}}",
    "{'animation':{'interpolate':true},'texture':{'blur':false}}",
    "{'animation':{'width':1,'frames':[2,1,0]}}",
};

static const char *const descriptions[] = {
    "{'pack':{'pack_format':84,'description':'A'},'overlays':{'entries':[{'directory':'new','formats':[1,200]}]}}",
    ("{'pack':{'min_format':[65,0],'max_format':99},'overlays':{'entries':[{'directory':'new','min_format':[65,1],"
     "'max_format':99},{'directory':'old','formats':{'min_inclusive':4,'max_inclusive':46}}]}}"),
    "{'filter':{'block':[{'namespace':'^minecraft$','path':'models/block/(a|b)\\\\.json'},{'path':'st.*ne_[ns]?'}]}}",
};

enum {
    BLOCKSTATE,
    MODEL,
    ANIMATION,
    DESCRIPTION,
};

static const struct {
    const char *name;
    const char *const *texts; // The pack has the first.
} files[] = {
    [BLOCKSTATE] = {ASSETS "blockstates/oak_fence.json", blockstates},
    [MODEL] = {ASSETS "models/block/a.json", models},
    [ANIMATION] = {ASSETS "textures/block/stone.png.mcmeta", animations},
    [DESCRIPTION] = {"pack.mcmeta", descriptions},
    {ASSETS "models/block/b.json", children},
    {"new/" ASSETS "models/block/b.json", children},
};

// A bad file inside a pack never stops a bake.
static bool bake(const char *const *packs, uint32_t count) {
    static const char *const states[] = {"oak_fence", "oak_fence[north=true,east=true]"};
    int warnings = 0;
    const bt_assets_params params = {"none", packs, count, .listener = {fuzz_count_warning, NULL, &warnings}};
    bt_world *world;
    bt_assets *assets = NULL;
    bt_material material;
    bt_error why = {0};
    promise_ok(bt_world_create(&(bt_world_params){0}, &world, &error));
    bool opened = fuzz_succeeded(bt_assets_open(&params, world, &assets, &why), &why);
    for (size_t i = 0; opened && i < BT_COUNT(states); i++)
        promise_ok(bt_assets_material(assets, states[i], 0, &material, &error));
    bt_assets_close(&assets);
    bt_world_destroy(&world);
    return opened && !warnings;
}

static const char *write_pack(const char *name) {
    for (size_t i = 0; i < BT_COUNT(files); i++)
        test_save_bytes(test_path("%s/%s", name, files[i].name), fuzz_text(files[i].texts, 1, 0));
    fuzz_put_picture(test_path("%s/" ASSETS "textures/block/stone.png", name), 4, 12);
    fuzz_put_picture(test_path("%s/" ASSETS "textures/block/stone_n.png", name), 3, 5);
    return test_path("%s", name);
}

static bool run_file(int file, const uint8_t *bytes, size_t size) {
    static const char *below, *packs[BT_COUNT(files)], *paths[BT_COUNT(files)];
    if (!packs[file]) {
        char name[32];
        snprintf(name, sizeof name, "pack%d", file);
        packs[file] = write_pack(name);
        paths[file] = test_path("%s/%s", name, files[file].name);
        below = below ? below : write_pack("below");
    }
    fuzz_put(paths[file], bytes, size);
    return bake((const char *[]){below, packs[file]}, 2);
}

static bool run_blockstate(const uint8_t *bytes, size_t size) {
    return run_file(BLOCKSTATE, bytes, size);
}

static bool run_model(const uint8_t *bytes, size_t size) {
    return run_file(MODEL, bytes, size);
}

static bool run_animation(const uint8_t *bytes, size_t size) {
    return run_file(ANIMATION, bytes, size);
}

static bool run_description(const uint8_t *bytes, size_t size) {
    return run_file(DESCRIPTION, bytes, size);
}

static bool run_zip(const uint8_t *bytes, size_t size) {
    static const char *path;
    path = path ? path : test_path("pack.zip");
    fuzz_put(path, bytes, size);
    return bake(&path, 1);
}

static test_bytes blockstate_seed(int index) {
    return FUZZ_TEXT(blockstates, index);
}

static test_bytes model_seed(int index) {
    return FUZZ_TEXT(models, index);
}

static test_bytes animation_seed(int index) {
    return FUZZ_TEXT(animations, index);
}

static test_bytes description_seed(int index) {
    return FUZZ_TEXT(descriptions, index);
}

static test_bytes zip_seed(int index) {
    static const char *const tops[] = {"", "Pâck/"};
    if (index >= (int)BT_COUNT(tops))
        return (test_bytes){0};
    const char *zip = test_path("seed.zip"), *picture = test_path("seed.png");
    char name[256];
    for (size_t i = 0; i < BT_COUNT(files); i++) {
        snprintf(name, sizeof name, "%s%s", tops[index], files[i].name);
        test_zip_add(zip, name, fuzz_text(files[i].texts, 1, 0));
    }
    snprintf(name, sizeof name, "%s" ASSETS "textures/block/stone.png", tops[index]);
    fuzz_put_picture(picture, 4, 12);
    test_zip_add(zip, name, fuzz_take_file(picture));
    return fuzz_take_file(zip);
}

const fuzz_target fuzz_pack_targets[] = {{"blockstate", run_blockstate, blockstate_seed, fuzz_mutate_json},
                                         {"model", run_model, model_seed, fuzz_mutate_json},
                                         {"animation", run_animation, animation_seed, fuzz_mutate_json},
                                         {"pack_mcmeta", run_description, description_seed, fuzz_mutate_json},
                                         {"pack_zip", run_zip, zip_seed},
                                         {0}};
