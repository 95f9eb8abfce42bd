// The readers of entities, and of the files that give them their looks.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include <bricktrace/entities.h>

#include "fuzz/harness.h"

#define BANNER "[{'pattern':'minecraft:cross','color':'red'},{'Pattern':'bo','Color':3}]"
#define PROFILE "{'properties':[{'name':'textures','value':'eyJ0ZXh0dXJlcyI6e319'}]}"

static const char *const entities[] = {
    ("{'id':'armor_stand','Pos':[1,2,3],'Small':1,'Pose':{'Head':[10,20,30]},'Rotation':[45,0],'equipment':{'chest':{'"
     "id':"
     "'leather_chestplate','components':{'dyed_color':255,'trim':{'pattern':'eye','material':'gold'}}},'head':{'id':"
     "'red_banner','components':{'banner_patterns':" BANNER
     "}},'offhand':{'id':'shield','components':{'base_color':'red'}}}}"),
    ("{'id':'text_display','Pos':[1,2,3],'billboard':'center','line_width':40,'background':255,'shadow':1,'text':['é "
     "§lb',"
     "{'translate':'%s %2$s','with':['a','b'],'color':'#102030','italic':1,'extra':['Ж']}],'transformation':{'scale':"
     "[1,2,3],'left_rotation':{'angle':1.5,'axis':[0,1,0]},'right_rotation':[0,0,0,1],'translation':[1,1,1]}}"),
    ("{'id':'chest_minecart','Pos':[1,2,3],'DisplayOffset':3,'DisplayState':{'Name':'oak_stairs','Properties':{'half':'"
     "top'}},"
     "'Passengers':[{'id':'villager','Pos':[1,3,3],'Age':-1,'VillagerData':{'type':'snow','profession':'farmer','level'"
     ":2},"
     "'attributes':[{'id':'scale','base':2.0}],'CustomName':'A','CustomNameVisible':1},{'id':'horse','Variant':770}]}"),
    ("{'id':'glow_item_frame','Pos':[1,2,3],'Facing':1,'ItemRotation':3,'TileX':1,'TileY':2,'TileZ':3,'Item':{'id':'"
     "stick',"
     "'components':{'custom_model_data':{'floats':[2.0],'strings':['a']}}},'Passengers':[{'id':'painting','facing':2,"
     "'variant':{'asset_id':'kebab','width':3,'height':2}},{'id':'slime','Size':2},{'id':'sheep','Color':3},"
     "{'id':'mannequin','profile':" PROFILE "}]}"),
};

static const char *const items[] = {
    ("{'model':{'type':'composite','models':[{'type':'model','model':'item/a','tints':[{'type':'dye','default':-1}]},"
     "{'type':'range_dispatch','property':'custom_model_data','entries':[{'threshold':1,'model':{'type':'select','"
     "cases':"
     "[{'when':['gui','fixed'],'model':{'type':'model','model':'item/a'}}]}}],'fallback':{'on_false':{'model':'item/"
     "a'}}}]}}"),
};

static const char *const item_models[] = {
    ("{'parent':'item/generated','textures':{'layer0':'#a','a':'font/f'},'display':{'fixed':{'rotation':[0,180,0],"
     "'translation':[1,2,3],'scale':[1,1,1]}},'overrides':[{'predicate':{'custom_model_data':1},'model':'item/a'}]}"),
};

static const char *const fonts[] = {
    ("{'providers':[{'type':'space','advances':{' ':4}},{'type':'bitmap','file':'font/f.png','height':9,'ascent':7,"
     "'chars':['ab','éЖ']},{'type':'reference','id':'default','filter':{'uniform':false}}]}"),
};

typedef struct looks {
    bt_world *world;
    bt_assets *assets;
    bt_entities *entities;
    int warnings;
} looks;

static void open_looks(looks *out, const char *pack, const char *save) {
    *out = (looks){0};
    const bt_assets_params params = {"none", &pack, pack != NULL, false, {fuzz_count_warning, NULL, &out->warnings},
                                     save};
    promise_ok(bt_world_create(&(bt_world_params){0}, &out->world, &error));
    promise_ok(bt_assets_open(&params, out->world, &out->assets, &error));
    promise_ok(bt_entities_create(NULL, out->assets, &out->entities, &error));
}

// Returns whether there was no warning.
static bool close_looks(looks *self) {
    bt_assets_report_unknown(self->assets);
    bt_entities_destroy(&self->entities);
    bt_assets_close(&self->assets);
    bt_world_destroy(&self->world);
    return !self->warnings;
}

static bool make_mesh(looks *with, const uint8_t *bytes, size_t size) {
    json_t *json = json_loadb((const char *)bytes, size, 0, NULL);
    const char *id = json_string_value(json_object_get(json, "id"));
    char *data = calloc(size + 1, 1);
    promise(data);
    memcpy(data, bytes, size);
    float low[3], high[3];
    bt_error error = {0};
    bool good = fuzz_succeeded(
        bt_entities_make_mesh(with->entities, &(bt_entity_desc){id ? id : "cow", data}, NULL, NULL, low, high, &error),
        &error);
    for (int axis = 0; good && axis < 3; axis++)
        promise(low[axis] <= high[axis] && fabsf(low[axis]) < 1e6f && fabsf(high[axis]) < 1e6f);
    free(data);
    json_decref(json);
    return good;
}

static test_bytes entity_seed(int index) {
    return FUZZ_TEXT(entities, index);
}

static bool run_entity(const uint8_t *bytes, size_t size) {
    looks with;
    open_looks(&with, NULL, NULL);
    bool good = make_mesh(&with, bytes, size);
    return close_looks(&with) && good;
}

// The input takes the place of one of these files.
static bool run_pack_file(int replaced, const uint8_t *bytes, size_t size) {
    static const char *const *const texts[] = {items, item_models, fonts};
    static const char *pack, *paths[3];
    if (!pack) {
        pack = test_path("looks/");
        paths[0] = test_path("looks/assets/minecraft/items/stick.json");
        paths[1] = test_path("looks/assets/minecraft/models/item/a.json");
        paths[2] = test_path("looks/assets/minecraft/font/default.json");
        fuzz_put_picture(test_path("looks/assets/minecraft/textures/font/f.png"), 8, 8);
    }
    for (int i = 0; i < 3; i++) {
        test_bytes plain = fuzz_text(texts[i], 1, 0);
        fuzz_put(paths[i], i == replaced ? bytes : plain.items, i == replaced ? size : plain.count);
        free(plain.items);
    }
    looks with;
    open_looks(&with, pack, NULL);
    test_bytes entity = entity_seed(replaced == 2 ? 1 : 3);
    promise(make_mesh(&with, entity.items, entity.count));
    free(entity.items);
    return close_looks(&with);
}

static bool run_item(const uint8_t *bytes, size_t size) {
    return run_pack_file(0, bytes, size);
}

static bool run_item_model(const uint8_t *bytes, size_t size) {
    return run_pack_file(1, bytes, size);
}

static bool run_font(const uint8_t *bytes, size_t size) {
    return run_pack_file(2, bytes, size);
}

static test_bytes item_seed(int index) {
    return FUZZ_TEXT(items, index);
}

static test_bytes item_model_seed(int index) {
    return FUZZ_TEXT(item_models, index);
}

static test_bytes font_seed(int index) {
    return FUZZ_TEXT(fonts, index);
}

static bt_result add_column(void *user, const bt_source_column *column, bt_error *error) {
    for (uint32_t i = 0; i < column->entity_count; i++)
        promise(*column->entities[i].id && fabs(column->entities[i].position[0]) < 1e9);
    return bt_entities_add_column(user, column, error);
}

static bool load_source(const char *path) {
    int warnings = 0;
    bt_source *source;
    bt_error why = {0};
    if (!fuzz_succeeded(
            bt_source_open(&(bt_source_params){path, NULL, {fuzz_count_warning, NULL, &warnings}}, &source, &why),
            &why))
        return false;
    looks with;
    open_looks(&with, NULL, bt_source_get_info(source)->save);
    promise_ok(bt_source_read(
        source, &(bt_read_params){.threads = 1, .column = add_column, .user = with.entities, .entities = true}, NULL,
        &error));
    bt_source_close(&source);
    return close_looks(&with) && !warnings;
}

static bool run_entity_schematic(const uint8_t *bytes, size_t size) {
    static const char *path;
    path = path ? path : test_path("entities.nbt");
    fuzz_put(path, bytes, size);
    return load_source(path);
}

#define BLOCK(x, tags) "{'pos':[" #x ",0,0],'state':" #x ",'nbt':{'id':'a'," tags "}}"

static test_bytes entity_schematic_seed(int index) {
    static const char *const schematics[] = {
        ("'DataVersion':3465,'size':[8,8,8],'palette':[{'Name':'oak_sign'},{'Name':'red_banner'},{'Name':'"
         "decorated_pot'},"
         "{'Name':'campfire'},{'Name':'oak_shelf'},{'Name':'beacon'}],'blocks':[" BLOCK(
             0,
             "'front_text':{'has_glowing_text':1,'color':'red','messages':['{`text`:`a`,`extra`:[`b`]}','`c`"
             "']}") "," BLOCK(1,
                              "'patterns':" BANNER) "," BLOCK(2,
                                                              "'sherds':['brick','heart_pottery_sherd'"
                                                              "]") "," BLOCK(3,
                                                                             "'Items':[{'Slot':1,'id':"
                                                                             "'beef'}]") "," BLOCK(4,
                                                                                                   "'I"
                                                                                                   "te"
                                                                                                   "ms"
                                                                                                   "':"
                                                                                                   "[{"
                                                                                                   "'S"
                                                                                                   "lo"
                                                                                                   "t'"
                                                                                                   ":1"
                                                                                                   ",'"
                                                                                                   "id"
                                                                                                   "':"
                                                                                                   "'s"
                                                                                                   "to"
                                                                                                   "ne"
                                                                                                   "'}"
                                                                                                   "]") "," BLOCK(5,
                                                                                                                  "'Lev"
                                                                                                                  "els'"
                                                                                                                  ":1") "],'entities':[{'pos':[1,2,3],'nbt':{'id':'painting','variant':'pool','facing':1}}]"),
        ("'Version':3,'Width':2,'Height':2,'Length':2,'#Offset':[5,5,5],'Entities':[{'Id':'Skeleton','Pos':[1,"
         "1,1],'Data':{"
         "'SkeletonType':1,'Equipment':[{'id':267,'Damage':0},{'id':'wool','Damage':3}],'Riding':{'id':'Boat'}}"
         "}]"),
    };
    return index < (int)BT_COUNT(schematics) ? test_nbt(schematics[index]) : (test_bytes){0};
}

static test_bytes packed_copy(const uint8_t *bytes, size_t size) {
    test_bytes copy = {0};
    test_append(&copy, bytes, size);
    return test_compress(copy, TEST_GZIP);
}

// The input is at once a chunk of entities, a level.dat, a player and a map.
static bool run_entity_save(const uint8_t *bytes, size_t size) {
    static const char *save, *chunks, *files[3];
    if (!save) {
        save = test_path("home");
        chunks = test_path("home/entities/r.0.0.mca");
        files[0] = test_path("home/level.dat");
        files[1] = test_path("home/playerdata/00000000-0000-0000-0000-000000000000.dat");
        files[2] = test_path("home/data/map_0.dat");
        const bt_source_section section = {0, (const char *[]){"minecraft:stone"}, 1};
        test_bytes terrain = {0};
        test_region_add_column(&terrain, &(bt_source_column){0, 0, TEST_1_18, &section, 1}, TEST_ZLIB);
        test_save_bytes(test_path("home/region/r.0.0.mca"), terrain);
    }
    test_bytes region = {0};
    test_region_add(&region, 0, 0, TEST_GZIP, packed_copy(bytes, size));
    test_save_bytes(chunks, region);
    for (size_t i = 0; i < BT_COUNT(files); i++)
        test_save_bytes(files[i], packed_copy(bytes, size));
    return load_source(save);
}

static test_bytes entity_save_seed(int index) {
    if (index > 1)
        return (test_bytes){0};
    test_bytes out = test_nbt("'DataVersion':4786,'#Position':[0,0],'Pos':[1,2,3],'Inventory':[{'Slot':0,'id':'bow'}],"
                              "'Data':{'Player':{'Pos':[1,2,3],'Rotation':[1,2],'Dimension':0}}");
    out.count--;
    nbt_list(&out, "Entities", NBT_COMPOUND, index ? 1 : BT_COUNT(entities));
    if (index) {
        nbt_members(&out, "'id':'item_frame','Pos':[1,2,3],'Item':{'id':'filled_map','tag':{'map':0}}");
        nbt_end(&out);
        nbt_begin(&out, "data");
        nbt_bytes(&out, "colors", (test_bytes){calloc(128, 128), 128 * 128});
        nbt_end(&out);
    }
    for (size_t i = 0; !index && i < BT_COUNT(entities); i++) {
        char *members = strdup(entities[i] + 1);
        promise(members);
        members[strlen(members) - 1] = 0;
        nbt_members(&out, members);
        nbt_end(&out);
        free(members);
    }
    nbt_end(&out);
    return out;
}

const fuzz_target fuzz_entity_targets[] = {{"entity", run_entity, entity_seed, fuzz_mutate_json},
                                           {"entity_schematic", run_entity_schematic, entity_schematic_seed},
                                           {"entity_save", run_entity_save, entity_save_seed},
                                           {"item", run_item, item_seed, fuzz_mutate_json},
                                           {"item_model", run_item_model, item_model_seed, fuzz_mutate_json},
                                           {"font", run_font, font_seed, fuzz_mutate_json},
                                           {0}};
