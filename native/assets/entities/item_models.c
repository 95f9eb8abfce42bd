// An item's shape: from its definition and its model where a pack has them, else from its texture or its block.
#include "assets/entities/items.h"

#include "assets/builtin/color.h"
#include "assets/entities/own_art.h"
#include "assets/traits.h"

#include <stdio.h>

enum {
    MAX_CHOICE_DEPTH = 32,
    MAX_RIM_SIDE = 64, // A finer sprite's rim follows it at this resolution.
};

typedef struct display {
    float degrees[3], move[3], scale; // A scale of 0 leaves the item as it is.
} display;

typedef display displays[BT_ITEM_CONTEXT_COUNT];

// Where items go when no model says so.
static const displays as_sprite = {
    [BT_ITEM_IN_FRAME] = {{0, 180, 0}, {0}, 1},        [BT_ITEM_ON_GROUND] = {{0}, {0, 2, 0}, 0.5f},
    [BT_ITEM_IN_RIGHT_HAND] = {{0}, {0, 3, 1}, 0.55f}, [BT_ITEM_IN_LEFT_HAND] = {{0}, {0, 3, 1}, 0.55f},
    [BT_ITEM_ON_HEAD] = {{0, 180, 0}, {0, 13, 7}, 1},
};
static const displays as_tool = {
    [BT_ITEM_IN_RIGHT_HAND] = {{0, -90, 55}, {0, 4, 0.5f}, 0.85f},
    [BT_ITEM_IN_LEFT_HAND] = {{0, 90, -55}, {0, 4, 0.5f}, 0.85f},
};
static const displays as_bow = {
    [BT_ITEM_IN_RIGHT_HAND] = {{-80, 260, -40}, {-1, -2, 2.5f}, 0.9f},
    [BT_ITEM_IN_LEFT_HAND] = {{-80, -280, 40}, {-1, -2, 2.5f}, 0.9f},
};
static const displays as_block = {
    [BT_ITEM_IN_FRAME] = {{0}, {0}, 0.5f},
    [BT_ITEM_ON_GROUND] = {{0}, {0, 3, 0}, 0.25f},
    [BT_ITEM_IN_RIGHT_HAND] = {{75, 45, 0}, {0, 2.5f, 0}, 0.375f},
    [BT_ITEM_IN_LEFT_HAND] = {{75, 45, 0}, {0, 2.5f, 0}, 0.375f},
    [BT_ITEM_ON_SHELF] = {{0, 180, 0}, {0}, 1},
    [BT_ITEM_IN_GUI] = {{30, 225, 0}, {0}, 0.625f},
};
static const displays as_head = {
    [BT_ITEM_IN_FRAME] = {{0}, {0, 4, 0}, 1},
    [BT_ITEM_ON_GROUND] = {{0}, {0, 3, 0}, 0.5f},
    [BT_ITEM_IN_RIGHT_HAND] = {{45, 225, 0}, {0, 3, 0}, 0.5f},
    [BT_ITEM_IN_LEFT_HAND] = {{45, 225, 0}, {0, 3, 0}, 0.5f},
    [BT_ITEM_ON_SHELF] = {{0, 180, 0}, {0}, 2},
};
static const displays as_banner = {
    [BT_ITEM_IN_FRAME] = {{0}, {0, -3.3f, 0}, 0.5f},
    [BT_ITEM_IN_RIGHT_HAND] = {{0, 270, 0}, {0, 2, 0.5f}, 0.375f},
    [BT_ITEM_IN_LEFT_HAND] = {{0, 270, 0}, {0, 2, 0.5f}, 0.375f},
    [BT_ITEM_ON_HEAD] = {{0}, {0, 16, 7}, 1.5f},
};
static const displays as_bed = {
    [BT_ITEM_IN_FRAME] = {{270, 180, 0}, {0, -4, -2}, 0.5f},
};
static const displays as_shield = {
    [BT_ITEM_IN_FRAME] = {{0, 180, 0}, {-4.5f, 4.5f, -5}, 0.55f},
    [BT_ITEM_ON_GROUND] = {{0}, {2, 4, 2}, 0.25f},
    [BT_ITEM_IN_RIGHT_HAND] = {{0, 90, 0}, {10, 6, -4}, 1},
    [BT_ITEM_IN_LEFT_HAND] = {{0, 90, 0}, {10, 6, 12}, 1},
    [BT_ITEM_ON_SHELF] = {{0}, {8, 8, 8}, 1},
};

// The game draws these in code, so their models hold no shape.
#define IN_CODE "chest|*_chest|*_bed|*_banner|*_head|*_skull|*shulker_box|decorated_pot|conduit|*_golem_statue"
#define TOOLS "*_sword|*_pickaxe|*_axe|*_shovel|*_hoe|*_spear|*stick|*_rod|bone|mace|trident|bamboo"

// Those whose textures are not simply named after them.
static const struct {
    const char *names, *layers[2];
} sprites[] = {
    {"potion|splash_potion|lingering_potion", {"item/potion_overlay", "item/$"}},
    {"tipped_arrow", {"item/tipped_arrow_head", "item/tipped_arrow_base"}},
    {"leather_*", {"item/$", "item/$_overlay"}},
    {"enchanted_golden_apple", {"item/golden_apple"}},
    {"*compass", {"item/$_16"}},
    {"clock", {"item/clock_00"}},
    {"crossbow", {"item/crossbow_standby"}},
    {"debug_stick", {"item/stick"}},
    {"*", {"item/$"}},
};

static bti_affine transform_of(const float degrees[3], const float move[3], const float scale[3], bool left) {
    const float side = left ? -1 : 1;
    bti_affine at = bti_translate(BT_IDENTITY, side * move[0] / 16, move[1] / 16, move[2] / 16);
    for (bti_axis axis = BT_X; axis <= BT_Z; axis++)
        at = bti_rotate(at, axis, axis == BT_X ? degrees[axis] : side * degrees[axis]);
    return bti_stretch(at, scale[0], scale[1], scale[2]);
}

static void use_displays(bti_item_model *out, const display *from) {
    for (int i = 0; i < BT_ITEM_CONTEXT_COUNT; i++)
        if (from[i].scale)
            out->contexts[i] =
                transform_of(from[i].degrees, from[i].move, (float[]){from[i].scale, from[i].scale, from[i].scale},
                             i == BT_ITEM_IN_LEFT_HAND);
}

static bool is_solid(const bti_png *image, int side, int x, int y) {
    return x >= 0 && y >= 0 &&
           bti_texel(image, (2 * x + 1) * (int)image->width / (2 * side),
                     (2 * y + 1) * (int)image->height / (2 * side)) >>
               24;
}

// One strip for each run of texels that have no neighbour on that side.
static void add_rims(bti_drawing *d, const bti_png *image, bt_side towards, bti_face_list *faces) {
    const int side = (int)BT_MIN(image->width, MAX_RIM_SIDE), upright = towards <= BT_SIDE_EAST;
    const int dx = towards == BT_SIDE_WEST ? -1 : towards == BT_SIDE_EAST,
              dy = towards == BT_SIDE_UP ? -1 : towards == BT_SIDE_DOWN;
    const float texel = 16 / (float)side;
    for (int line = 0; line < side && !d->error.code; line++) {
        for (int along = 0, start = 0; along <= side; along++) {
            const int x = upright ? line : along, y = upright ? along : line;
            if (along < side && is_solid(image, side, x, y) && !is_solid(image, side, x + dx, y + dy))
                continue;
            const float left = (float)(upright ? x : start) * texel, right = (float)(x + upright) * texel;
            const float top = (float)(upright ? start : y) * texel, bottom = (float)(y + !upright) * texel;
            if (along > start)
                bti_face_list_add(faces, &(bti_cuboid){{left, 16 - bottom, 7.5f}, {right, 16 - top, 8.5f}},
                                  &(bti_model_face){.side = towards}, (float[]){left, top, right, bottom}, 0);
            start = along + 1;
        }
    }
}

static const bti_geometry *extrude(bti_drawing *d, const bti_sheet *sheet, int layer) {
    char key[BT_WORD_SIZE];
    snprintf(key, sizeof key, "sprite %u %d", sheet->texture, layer);
    bool added;
    bti_geometry *geometry = bti_cached(d, &d->cache->geometries, key, sizeof *geometry, &added);
    if (!added)
        return geometry;
    bti_face_list faces = {0};
    const bti_cuboid slab = {{0, 0, 7.5f - 0.02f * (float)layer}, {16, 16, 8.5f + 0.02f * (float)layer}};
    bti_face_list_add(&faces, &slab, &(bti_model_face){.side = BT_SIDE_SOUTH}, (float[]){0, 0, 16, 16}, 0);
    bti_face_list_add(&faces, &slab, &(bti_model_face){.side = BT_SIDE_NORTH}, (float[]){16, 0, 0, 16}, 0);
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_UP; side++)
        add_rims(d, sheet->image, side, &faces);
    for (size_t i = 0; i < faces.faces.count; i++) {
        const bti_mesh_quad quad = bti_mesh_quad_of(&faces.faces.items[i].quad, 1.0f / 16, 1.0f / 16);
        bti_geometry_add(d, geometry, &quad);
    }
    bti_drawing_check(d, !faces.out_of_memory);
    bti_face_list_free(&faces);
    return geometry;
}

static void add_layer(bti_item_model *out, const bti_geometry *geometry, const bti_sheet *sheet) {
    if (out->layer_count == BT_MAX_ITEM_LAYERS)
        return;
    out->layers[out->layer_count].geometry = geometry;
    out->layers[out->layer_count++].sheet = sheet;
}

static void add_sprite(bti_drawing *d, const bti_sheet *sheet, bti_item_model *out) {
    if (sheet)
        add_layer(out, extrude(d, sheet, out->layer_count), sheet);
}

static void add_elements(bti_drawing *d, const char *id, const bti_state *block, bti_item_model *out) {
    char key[2 * BT_NAME_SIZE];
    snprintf(key, sizeof key, "item %.250s %s", id, block ? block->name : "");
    bool added;
    bti_geometry *geometry = bti_cached(d, &d->cache->geometries, key, sizeof *geometry, &added);
    bt_assets *assets = d->cache->assets;
    const bti_model *model;
    bti_face_list faces = {0};
    bt_error why;
    if (added && bti_drawing_forgive(d, bti_models_get(&assets->models, id, &model, &why), &why) &&
        bti_drawing_forgive(d, bti_assets_block_faces(assets, block, model, &faces, &why), &why))
        bti_geometry_add_faces(d, geometry, &faces);
    bti_face_list_free(&faces);
    if (geometry && geometry->count)
        add_layer(out, geometry, NULL);
}

// A model and its ancestors.
typedef struct lineage {
    const json_t *files[BT_MAX_MODEL_DEPTH];
    size_t count;
    bool generated;
} lineage;

static lineage find_lineage(bti_drawing *d, const char *id) {
    lineage chain = {0};
    bt_error why;
    while (id && chain.count < BT_MAX_MODEL_DEPTH) {
        const json_t *file = NULL;
        chain.generated |=
            bti_matches(bti_skip_prefix(id, "minecraft:"), "builtin/generated|item/generated|item/handheld*");
        if (!bti_drawing_forgive(d, bti_models_file(&d->cache->assets->models, id, &file, &why), &why) || !file)
            break;
        chain.files[chain.count++] = file;
        id = json_string_value(json_object_get(file, "parent"));
    }
    return chain;
}

static const json_t *inherited(const lineage *chain, const char *group, const char *key) {
    for (size_t i = 0; i < chain->count; i++) {
        const json_t *value = json_object_get(chain->files[i], group);
        if (key ? json_object_get(value, key) : value)
            return key ? json_object_get(value, key) : value;
    }
    return NULL;
}

static void read_displays(const lineage *chain, bti_item_model *out) {
    static const char *const keys[] = {"rotation", "translation", "scale"};
    static const double limits[] = {3600, 80, 4};
    for (int i = BT_ITEM_IN_FRAME; i < BT_ITEM_CONTEXT_COUNT; i++) {
        const json_t *given = inherited(chain, "display", bti_nth_word(BT_ITEM_CONTEXTS, i).text);
        if (!given && i == BT_ITEM_IN_LEFT_HAND)
            given = inherited(chain, "display", "thirdperson_righthand");
        float values[3][3];
        for (int k = 0; k < 9; k++) {
            double value = k >= 6;
            bti_json_number(json_array_get(json_object_get(given, keys[k / 3]), k % 3), &value);
            values[k / 3][k % 3] = (float)BT_CLAMP(value, -limits[k / 3], limits[k / 3]);
        }
        if (given)
            out->contexts[i] = transform_of(values[0], values[1], values[2], i == BT_ITEM_IN_LEFT_HAND);
    }
}

static void add_model(bti_drawing *d, const char *id, const bti_state *block, bti_item_model *out) {
    const lineage chain = find_lineage(d, id);
    const int before = out->layer_count;
    if (chain.generated && !inherited(&chain, "elements", NULL)) {
        for (char key[] = "layer0"; key[5] < '0' + BT_MAX_ITEM_LAYERS; key[5]++) {
            const char *texture = json_string_value(inherited(&chain, "textures", key));
            for (int depth = 0; texture && *texture == '#' && depth < BT_MAX_MODEL_DEPTH; depth++)
                texture = json_string_value(inherited(&chain, "textures", texture + 1));
            add_sprite(d, texture ? bti_find_sheet(d, bti_skip_prefix(texture, "minecraft:")) : NULL, out);
        }
    } else if (inherited(&chain, "elements", NULL) || inherited(&chain, "loader", NULL)) {
        add_elements(d, id, block, out);
    }
    if (before || !out->layer_count)
        return;
    if (!inherited(&chain, "display", NULL)) // Its parent is the game's, which is not there.
        use_displays(out, chain.generated ? as_sprite : as_block);
    read_displays(&chain, out);
}

// What the item's custom model data selects.
typedef struct selection {
    double number;
    bti_word text;
} selection;

static bool has_value(const json_t *object, const char *key, const char *value) {
    const char *given = json_string_value(json_object_get(object, key));
    return given && !strcmp(bti_skip_prefix(given, "minecraft:"), value);
}

// Of a definition's choices, that for an item at rest.
static const json_t *choose(const json_t *node, const selection *by) {
    const json_t *entries = json_object_get(node, "entries"), *cases = json_object_get(node, "cases");
    const json_t *chosen = json_object_get(node, json_object_get(node, "on_false") ? "on_false" : "fallback");
    const bool custom = has_value(node, "property", "custom_model_data");
    double best = -INFINITY;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        double threshold = json_number_value(json_object_get(entry, "threshold"));
        if (threshold <= (custom ? by->number : 0) && threshold >= best) {
            best = threshold;
            chosen = json_object_get(entry, "model");
        }
    }
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *entry = json_array_get(cases, i), *when = json_object_get(entry, "when");
        bool fits = !chosen || (custom && has_value(entry, "when", by->text.text));
        for (size_t k = 0; k < json_array_size(when); k++) {
            const char *value = json_string_value(json_array_get(when, k));
            fits |= value && !strcmp(value, custom ? by->text.text : "fixed");
        }
        chosen = fits ? json_object_get(entry, "model") : chosen;
    }
    return chosen;
}

static void add_definition(bti_drawing *d, const json_t *node, const selection *by, const bti_state *block, int depth,
                           bti_item_model *out) {
    if (!node || depth > MAX_CHOICE_DEPTH)
        return;
    const json_t *parts = json_object_get(node, "models"), *tints = json_object_get(node, "tints");
    const char *id = json_string_value(json_object_get(node, "model"));
    const int first = out->layer_count;
    if (id)
        add_model(d, id, block, out);
    for (int i = first; i < out->layer_count && out->layers[i].sheet; i++) {
        const json_t *tint = json_array_get(tints, i - first), *fallback = json_object_get(tint, "default");
        double value;
        if (bti_json_number(fallback ? fallback : json_object_get(tint, "value"), &value))
            out->layers[i].color = BT_OPAQUE | (bt_color)(int64_t)BT_CLAMP(value, INT32_MIN, UINT32_MAX);
        out->layers[i].dyed = fallback;
    }
    for (size_t i = 0; i < json_array_size(parts); i++)
        add_definition(d, json_array_get(parts, i), by, block, depth + 1, out);
    add_definition(d, choose(node, by), by, block, depth + 1, out);
}

static void from_packs(bti_drawing *d, const char *name, const selection *by, const bti_state *block,
                       bti_item_model *out) {
    char path[BT_PATH_SIZE];
    json_t *definition = NULL;
    bt_error why;
    if (!bti_resource_path(path, name, "items", "json"))
        return;
    bti_drawing_forgive(d, bti_packs_json(&d->cache->assets->packs, path, &(size_t){BT_ALL_LAYERS}, &definition, &why),
                        &why);
    add_definition(d, json_object_get(definition, "model"), by, block, 0, out);
    json_decref(definition);
    if (out->layer_count)
        return;
    // Before 1.21.4 the model lists its own overrides, and the last that fits counts.
    const bti_layer own = bti_layer_named("item/$", name);
    const lineage chain = find_lineage(d, own.names);
    const json_t *overrides = json_object_get(chain.files[0], "overrides");
    const char *id = own.names;
    for (size_t i = 0; i < json_array_size(overrides); i++) {
        const json_t *override = json_array_get(overrides, i), *predicate = json_object_get(override, "predicate");
        const json_t *number = json_object_get(predicate, "custom_model_data");
        if (number && json_object_size(predicate) == 1 && json_number_value(number) <= by->number)
            id = json_string_value(json_object_get(override, "model"));
    }
    add_model(d, id, block, out);
}

// Plants, panes, torches and the like are shown flat.
static const bti_sheet *find_block_sprite(bti_drawing *d, const bti_state *block) {
    char name[BT_NAME_SIZE];
    snprintf(name, sizeof name, "%s", bti_skip_prefix(block->name, "waxed_"));
    bool flat = bti_cut_suffix(name, "_pane") ||
                bti_matches(name, "ladder|cobweb|*_bars|*coral|*coral_fan|*amethyst_bud|*_cluster") ||
                (block->block && !block->block->solid &&
                 !bti_matches(name, "*snow|end_rod|chorus_*|*azalea|scaffolding|*_dripleaf|heavy_core"));
    return flat ? bti_find_sheet(d, bti_layer_named("block/$|block/$_front|block/$_top", name).names) : NULL;
}

static void from_block(bti_drawing *d, const bti_state *block, const char *name, bti_item_model *out) {
    const bti_sheet *sprite = find_block_sprite(d, block);
    add_sprite(d, sprite, out);
    static const char *const models[] = {"block/$_inventory", "block/$", "block/$_bottom"};
    for (size_t i = 0; i < BT_COUNT(models) && !out->layer_count && !bti_matches(name, "*enchanting_table"); i++)
        add_model(d, bti_layer_named(models[i], name).names, block, out);
    if (out->layer_count) {
        use_displays(out, sprite ? as_sprite : (displays){0});
        return;
    }
    char state[BT_NAME_SIZE];
    bool turned = bti_matches(name, "*_banner");
    snprintf(state, sizeof state, "%s%s", name, turned ? "[rotation=8]" : "");
    add_layer(out, bti_block_geometry(d, state), NULL);
    use_displays(out, as_block);
    if (bti_matches(name, "*_bed")) {
        snprintf(state, sizeof state, "%s[part=head]", name);
        add_layer(out, bti_block_geometry(d, state), NULL);
        out->layers[1].shift = -1;
        use_displays(out, as_bed);
        return;
    }
    use_displays(out, turned ? as_banner : bti_matches(name, "*_head|*_skull") ? as_head : as_block);
}

static void from_texture(bti_drawing *d, const char *name, bti_item_model *out) {
    const char *const *layers = BT_FIND_ROW(sprites, name)->layers;
    for (int i = 0; i < 2 && layers[i]; i++)
        add_sprite(d, bti_find_sheet(d, bti_layer_named(layers[i], bti_skip_prefix(name, "waxed_")).names), out);
}

// The tints that are in the game's code, or that only a definition gives.
static void tint_first_layer(const char *name, const bti_state *block, bti_item_model *out) {
    if (!out->layers[0].sheet || out->layers[0].color)
        return;
    bool leather = bti_matches(name, "leather_*"), potion = bti_matches(name, "*potion|tipped_arrow");
    bool green =
        block && bti_matches(name, "*grass|*fern|vine|lily_pad|bush") && !bti_matches(name, "*seagrass|*dry_grass");
    out->layers[0].color = leather ? 0xffa06540 : potion ? 0xff385dc6 : green ? 0xff7cbd6b : 0;
    out->layers[0].dyed = leather || potion;
}

static void make_model(bti_drawing *d, const char *name, const selection *by, bti_item_model *out) {
    for (int i = 0; i < BT_ITEM_CONTEXT_COUNT; i++)
        out->contexts[i] = BT_IDENTITY;
    bti_state state;
    const bti_state *block = bti_state_parse(name, 0, &state) && bti_state_vanilla(&state) && state.kin ? &state : NULL;
    from_packs(d, name, by, block, out);
    if (!out->layer_count && !strcmp(name, "shield")) {
        use_displays(out, as_shield);
        return;
    }
    const bool modelled = out->layer_count;
    if (!modelled && !(block && bti_matches(name, IN_CODE)))
        from_texture(d, name, out);
    if (!out->layer_count && block && !bti_traits_invisible(block)) {
        from_block(d, block, name, out);
    } else if (!modelled) {
        if (!out->layer_count && (d->cache->assets->packs.has_game || strchr(name, ':')))
            bti_drawing_omit(d, BT_UNKNOWN_ART, name);
        if (!out->layer_count) {
            add_sprite(d, bti_own_item(d, name), out);
            out->layers[0].color = 0xffffffff;
        }
        use_displays(out, as_sprite);
        use_displays(out, bti_matches(name, TOOLS) ? as_tool : bti_matches(name, "bow") ? as_bow : as_sprite);
    }
    tint_first_layer(name, block, out);
}

const bti_item_model *bti_item_model_get(bti_drawing *d, const bti_item *item) {
    const bti_tag *custom = bti_item_component(item, "custom_model_data", "CustomModelData");
    const bti_word name = bti_word_of(bti_tag_text(bti_item_component(item, "item_model", "")), item->name.text);
    const selection by = {bt_tag_number(custom, bti_element_float(bti_tag_get(custom, "floats"), 0, 0)),
                          bti_word_of(bti_tag_text(bti_element(bti_tag_get(custom, "strings"), 0)), "")};
    char key[BT_NAME_SIZE];
    snprintf(key, sizeof key, "%s %.9g %s", name.text, by.number, by.text.text);
    bool added;
    bti_item_model *model = bti_cached(d, &d->cache->items, custom ? key : name.text, sizeof *model, &added);
    if (added)
        make_model(d, name.text, &by, model);
    return model;
}
