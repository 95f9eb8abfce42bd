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
    "{'variants':{'normal':{'model':'a'}}}",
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

static const char *const loaders[] = {
    ("{'loader':'forge:composite','textures':{'t':'block/stone','particle':'#t'},'visibility':{'c':false},'children':{"
     "'a':{'loader':'neoforge:obj','model':'models/m.obj','flip_v':true,'visibility':{'g':false}},'b':'block/b',"
     "'c':{},'d':{'parent':'block/cube_all','textures':{'all':'x/stone'}},'e':{'parent':'block/cube_column',"
     "'textures':{'end':'block/part','side':'block/stone_red'}}}}"),
    ("{'loader':{'id':'forge:obj'},'model':'models/m.obj','mtl_override':'minecraft:models/m.mtl','textures':"
     "{'t':'block/stone'},'transform':{'origin':'center','translation':[0,1,0],'scale':[1,2,1],'rotation':[{'x':90},"
     "{'y':45}],'right_rotation':[0,0,1,1]}}"),
    ("{'loader':'forge:separate_transforms','base':{'parent':'block/a'},'transform':{'matrix':[[1,0,0,0],[0,1,0,0.5],"
     "[0,0,1,0]]}}"),
};

static const char *const meshes[] = {
    "mtllib m.mtl\no o\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0.5 1.5 1\nv 0 1 1\nvt 0 0\nvt 1 0.5\nusemtl a\n"
    "f 1/1/1 2/2/1 3/1/1 4/2/1 5/1/1\ng g\nf -1 -2 \\\n -3\ng h\nusemtl b\nf 1//1 2//1 3//1 # end\n",
};

static const char *const libraries[] = {
    "newmtl a\nKd 1 0.5 0\nKa 0.2\nmap_Kd -s 1 1 #t\nnewmtl b\nforge_TintIndex 0\nmap_Kd minecraft:block/stone\n",
};

static const char *const atlases[] = {
    "{'sources':[{'type':'directory','source':'block','prefix':'x/'},{'type':'filter','pattern':{'path':'^y/.*'}},"
    "{'type':'minecraft:single','resource':'block/stone_n','sprite':'block/stone'},{'type':'unstitch','resource':"
    "'block/stone','divisor_x':2,'divisor_y':3,'regions':[{'sprite':'block/part','x':1,'y':1,'width':1,'height':2}]},"
    "{'type':'paletted_permutations','textures':['block/stone'],'palette_key':'block/stone','separator':'_',"
    "'permutations':{'red':'block/stone'}}]}",
};

static const char *const biomes[] = {
    ("{'temperature':0.5,'downfall':0.25,'effects':{'grass_color':255,'water_color':'#102030',"
     "'foliage_color':[0,0.5,1],'grass_color_modifier':'dark_forest'}}"),
    "{'temperature':-1,'downfall':2,'effects':{'dry_foliage_color':-1,'grass_color_modifier':'swamp'}}",
};

static const char *const properties[] = {"# Glow\r\nsuffix.emissive = _n\r\n"};

static const char *const mod_blockstates[] = {"{'variants':{'':{'model':'block/c','y':90,'uvlock':true}}}"};

enum {
    BLOCKSTATE,
    MODEL,
    ANIMATION,
    DESCRIPTION,
    LOADER,
    MESH,
    LIBRARY,
    ATLAS,
    BIOME,
    PROPERTIES,
};

static const struct {
    const char *name;
    const char *const *texts; // The pack has the first.
} files[] = {
    [BLOCKSTATE] = {ASSETS "blockstates/oak_fence.json", blockstates},
    [MODEL] = {ASSETS "models/block/a.json", models},
    [ANIMATION] = {ASSETS "textures/block/stone.png.mcmeta", animations},
    [DESCRIPTION] = {"pack.mcmeta", descriptions},
    [LOADER] = {ASSETS "models/block/c.json", loaders},
    [MESH] = {ASSETS "models/m.obj", meshes},
    [LIBRARY] = {ASSETS "models/m.mtl", libraries},
    [ATLAS] = {ASSETS "atlases/blocks.json", atlases},
    [BIOME] = {"data/mod/worldgen/biome/moor.json", biomes},
    [PROPERTIES] = {ASSETS "optifine/emissive.properties", properties},
    {"assets/mod/blockstates/gear.json", mod_blockstates},
    {ASSETS "models/block/b.json", children},
    {"new/" ASSETS "models/block/b.json", children},
};

// A bad file inside a pack never stops a bake.
static bool bake(const char *const *packs, uint32_t count, const char *save) {
    static const char *const states[] = {"oak_fence", "oak_fence[north=true,east=true]", "mod:gear"};
    int warnings = 0;
    const bt_assets_params params = {"none", packs, count, .listener = {fuzz_count_warning, NULL, &warnings}, save};
    bt_world *world;
    bt_assets *assets = NULL;
    bt_material material;
    bt_error why = {0};
    promise_ok(bt_world_create(&(bt_world_params){0}, &world, &error));
    bool opened = fuzz_succeeded(bt_assets_open(&params, world, &assets, &why), &why);
    for (size_t i = 0; opened && i < BT_COUNT(states); i++)
        promise_ok(bt_assets_material(assets, states[i], 0, &material, &error));
    bt_biome_colors cells[BT_SECTION_BIOME_CELLS];
    if (opened) {
        promise(bt_assets_section_biomes(assets, (const char *[]){"mod:moor"}, NULL, -3, 5, cells) && cells->grass);
        bt_assets_report_unknown(assets);
    }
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
    return bake((const char *[]){below, packs[file]}, 2, NULL);
}

// Defines run_NAME and NAME_seed.
#define FILE_TARGET(name, file, texts)                                                                                 \
    static bool run_##name(const uint8_t *bytes, size_t size) {                                                        \
        return run_file(file, bytes, size);                                                                            \
    }                                                                                                                  \
    static test_bytes name##_seed(int index) {                                                                         \
        return FUZZ_TEXT(texts, index);                                                                                \
    }

FILE_TARGET(blockstate, BLOCKSTATE, blockstates)
FILE_TARGET(model, MODEL, models)
FILE_TARGET(animation, ANIMATION, animations)
FILE_TARGET(description, DESCRIPTION, descriptions)
FILE_TARGET(loader, LOADER, loaders)
FILE_TARGET(mesh, MESH, meshes)
FILE_TARGET(library, LIBRARY, libraries)
FILE_TARGET(atlas, ATLAS, atlases)
FILE_TARGET(biome, BIOME, biomes)
FILE_TARGET(properties, PROPERTIES, properties)

static bool run_zip(const uint8_t *bytes, size_t size) {
    static const char *path;
    path = path ? path : test_path("pack.zip");
    fuzz_put(path, bytes, size);
    return bake(&path, 1, NULL);
}

static bool run_save(const uint8_t *bytes, size_t size) {
    static const char *path;
    path = path ? path : test_path("save_packs.zip");
    fuzz_put(path, bytes, size);
    return bake(NULL, 0, path);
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

static test_bytes jar_seed(int index) {
    if (index)
        return (test_bytes){0};
    const char *jar = test_path("seed.jar");
    test_zip_add(jar, "fabric.mod.json", FUZZ_TEXT(children, 0));
    test_zip_add(jar, "META-INF/jars/inner.jar", zip_seed(0));
    return fuzz_take_file(jar);
}

static test_bytes save_seed(int index) {
    if (index)
        return (test_bytes){0};
    const char *save = test_path("seed_save.zip");
    test_zip_add(save, "level.dat", test_level(TEST_26_1, 0, 0));
    test_zip_add(save, "resources.zip", zip_seed(0));
    test_zip_add(save, "datapacks/a.zip", zip_seed(1));
    test_zip_add(save, "datapacks/b/data/mod/worldgen/biome/moor.json", FUZZ_TEXT(biomes, 1));
    return fuzz_take_file(save);
}

const fuzz_target fuzz_pack_targets[] = {{"blockstate", run_blockstate, blockstate_seed, fuzz_mutate_json},
                                         {"model", run_model, model_seed, fuzz_mutate_json},
                                         {"animation", run_animation, animation_seed, fuzz_mutate_json},
                                         {"pack_mcmeta", run_description, description_seed, fuzz_mutate_json},
                                         {"pack_zip", run_zip, zip_seed},
                                         {"mod_jar", run_zip, jar_seed},
                                         {"save_packs", run_save, save_seed},
                                         {"model_loader", run_loader, loader_seed, fuzz_mutate_json},
                                         {"model_obj", run_mesh, mesh_seed, fuzz_mutate_lines},
                                         {"model_mtl", run_library, library_seed, fuzz_mutate_lines},
                                         {"atlas", run_atlas, atlas_seed, fuzz_mutate_json},
                                         {"biome", run_biome, biome_seed, fuzz_mutate_json},
                                         {"emissive", run_properties, properties_seed, fuzz_mutate_lines},
                                         {0}};
