// Paintings and item frames.
#include "assets/entities/drawers.h"

#include "assets/entities/own_art.h"

#include <stdio.h>

enum {
    MAX_PAINTING_SIDE = 16,
    MAX_STRAY = 16, // Blocks from an entity's position, past which the game ignores the block that it names.
};

#define WALL_DISTANCE 0.46875f // From the middle of a block to that of what hangs in it.

typedef struct painting_variant {
    bti_word asset;
    int width, height;
} painting_variant;

static const struct {
    const char *names;
    int width, height;
} sizes[] = {
    {"kebab|aztec|alban|aztec2|bomb|plant|wasteland|meditative", 1, 1},
    {"pool|courbet|sea|sunset|creebet", 2, 1},
    {"wanderer|graham|prairie_ride", 1, 2},
    {"match|bust|stage|void|skull_and_roses|wither|earth|wind|water|fire|baroque|humble", 2, 2},
    {"fighters|changing|finding|lowmist|passage", 4, 2},
    {"bouquet|cavebird|cotan|endboss|fern|owlemons|sunflowers|tides|dennis", 3, 3},
    {"backyard|pond", 3, 4},
    {"skeleton|donkey_kong", 4, 3},
    {"pointer|pigscene|burning_skull|unpacked|orb", 4, 4},
};

// South, west, north or east from 0 to 3, under any of its names but the one that item frames have since 1.13.
static float wall_yaw(const bti_drawing *d) {
    const bti_tag *tags = d->entity.tags;
    if (bti_field(tags, "facing|Facing|Direction"))
        return 90 * (float)(bti_field_int(tags, "facing|Facing|Direction", 0) & 3);
    if (bti_tag_get(tags, "Dir"))
        return 90 * (float)((2 - (bti_field_int(tags, "Dir", 0) & 3)) & 3);
    return 90 * roundf(bti_entity_angle(d, 0) / 90);
}

// `to_middle` leads from the middle of its block to its own, along its right, up and front.
static void hang(bti_drawing *d, float yaw, float pitch, vec3 to_middle) {
    const bti_tag *tags = d->entity.tags;
    bti_placement placement = bti_placement_of(d);
    const bti_affine turn = bti_rotate(bti_rotate(BT_IDENTITY, BT_Y, -yaw), BT_X, pitch);
    const vec3 offset = bti_affine_point(&turn, to_middle);
    int32_t block[3] = {bti_field_int(tags, "TileX", INT32_MAX), bti_field_int(tags, "TileY", INT32_MAX),
                        bti_field_int(tags, "TileZ", INT32_MAX)};
    bti_tag_position(bti_tag_get(tags, "block_pos"), block);
    // Before 1.8 the block is the one in the wall.
    const vec3 front = bti_affine_point(&turn, (vec3){{0, 0, bti_field(tags, "facing|Facing") ? 0 : 1}});
    bool named = !d->entity.moved;
    for (int axis = 0; axis < 3; axis++)
        named &= fabs(block[axis] - placement.position[axis]) < MAX_STRAY;
    for (int axis = 0; axis < 3; axis++) {
        double corner = named ? block[axis] + (double)roundf(front.at[axis])
                              : floor(placement.position[axis] - offset.at[axis] + 0.01);
        placement.position[axis] = corner + 0.5 + roundf(offset.at[axis] * 32) / 32;
    }
    placement.yaw = yaw;
    placement.pitch = pitch;
    bti_place(d, placement);
}

static painting_variant find_variant(bti_drawing *d, const bti_word *name) {
    bool added;
    painting_variant *kept = bti_cached(d, &d->cache->paintings, name->text, sizeof *kept, &added);
    if (!added)
        return kept ? *kept : (painting_variant){*name, 1, 1};
    char path[BT_PATH_SIZE];
    json_t *file = NULL;
    bt_error why;
    if (bti_data_path(path, name->text, "painting_variant", "json"))
        bti_drawing_forgive(d, bti_packs_json(&d->cache->assets->packs, path, &(size_t){BT_ALL_LAYERS}, &file, &why),
                            &why);
    const json_t *asset = json_object_get(file, "asset_id");
    kept->asset = bti_word_of((bti_text){json_string_value(asset), json_string_length(asset)}, name->text);
    __typeof__(&sizes[0]) size = BT_FIND_ROW(sizes, name->text);
    const bti_png *image = size || file ? NULL : bti_find_image(d, bti_layer_named("painting/$", name->text).names);
    kept->width = bti_json_int(json_object_get(file, "width"), 1, MAX_PAINTING_SIDE,
                               size    ? size->width
                               : image ? (int)BT_CLAMP(image->width / 16, 1, MAX_PAINTING_SIDE)
                                       : 1);
    kept->height = bti_json_int(json_object_get(file, "height"), 1, MAX_PAINTING_SIDE,
                                size    ? size->height
                                : image ? (int)BT_CLAMP(image->height / 16, 1, MAX_PAINTING_SIDE)
                                        : 1);
    json_decref(file);
    return *kept;
}

// The back and the edges, on which the texture repeats for each block.
static const bti_geometry *canvas_back(bti_drawing *d, int width, int height) {
    char key[BT_WORD_SIZE];
    snprintf(key, sizeof key, "canvas %d %d", width, height);
    bool added;
    bti_geometry *geometry = bti_cached(d, &d->cache->geometries, key, sizeof *geometry, &added);
    if (!added)
        return geometry;
    const bti_sheet *sheet = bti_find_sheet(d, "painting/back|block/oak_planks");
    const float x = 8 * (float)width, y = 8 * (float)height;
    bti_face_list faces = {0};
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_NORTH; side++)
        bti_face_list_add(&faces, &(bti_cuboid){{0, 0, 0}, {2 * x, 2 * y, 0.98f}}, &(bti_model_face){.side = side},
                          NULL, 0);
    bti_face_list_place(&faces, 0, 1, -x, -y, -0.48f);
    for (size_t i = 0; i < faces.faces.count; i++) {
        bti_mesh_quad quad = bti_mesh_quad_of(&faces.faces.items[i].quad, 1.0f / 16, 1.0f / 16);
        quad.finish = sheet ? sheet->finish : 0;
        bti_geometry_add(d, geometry, &quad);
    }
    bti_drawing_check(d, !faces.out_of_memory);
    bti_face_list_free(&faces);
    return geometry;
}

void bti_draw_painting(bti_drawing *d) {
    const bti_tag *stored = bti_field(d->entity.tags, "variant|Motive");
    const bti_word name = bti_word_of(bti_tag_text(stored), "kebab");
    painting_variant variant = find_variant(d, &name);
    if (bti_tag_is(stored, BT_NBT_COMPOUND)) {
        const int32_t width = bti_field_int(stored, "width", 1), height = bti_field_int(stored, "height", 1);
        variant = (painting_variant){bti_field_word(stored, "asset_id", "kebab"), BT_CLAMP(width, 1, MAX_PAINTING_SIDE),
                                     BT_CLAMP(height, 1, MAX_PAINTING_SIDE)};
    }
    const bti_sheet *sheet = bti_find_sheet(d, bti_layer_named("painting/$", variant.asset.text).names);
    if (!sheet && (d->cache->assets->packs.has_game || !BT_FIND_ROW(sizes, variant.asset.text)))
        bti_drawing_omit(d, BT_UNKNOWN_ART, variant.asset.text);
    const float width = (float)variant.width, height = (float)variant.height;
    bti_draw_piece(d, bti_unit_square(d),
                   sheet ? sheet : bti_own_painting(d, variant.asset.text, variant.width, variant.height), 0,
                   bti_stretch(bti_translate(BT_IDENTITY, -width / 2, -height / 2, 1.0f / 32), width, height, 1));
    bti_draw_piece(d, canvas_back(d, variant.width, variant.height), NULL, 0, BT_IDENTITY);
    hang(d, wall_yaw(d), 0, (vec3){{variant.width % 2 ? 0 : 0.5f, variant.height % 2 ? 0 : 0.5f, -WALL_DISTANCE}});
}

static void add_own_frame(bti_drawing *d, bool glows, float inset, bti_face_list *faces) {
    const float far = 16 - inset;
    const bti_cuboid boxes[] = {{{inset + 1, inset + 1, inset ? 15.5f : 15}, {far - 1, far - 1, 16}},
                                {{inset, inset, 15}, {far, inset + 1, 16}},
                                {{inset, far - 1, 15}, {far, far, 16}},
                                {{inset, inset + 1, 15}, {inset + 1, far - 1, 16}},
                                {{far - 1, inset + 1, 15}, {far, far - 1, 16}}};
    for (size_t i = 0; i < BT_COUNT(boxes) * 6; i++) {
        const bti_sheet *sheet = bti_find_sheet(d, i >= 6  ? "block/birch_planks"
                                                   : glows ? "block/cyan_terracotta"
                                                           : "block/brown_wool");
        bti_model_face look = {
            .quad.texture = sheet ? sheet->texture : 0, .side = BT_SIDE_WEST + i % 6, .tint_index = -1};
        bti_face_list_add(faces, &boxes[i / 6], &look, NULL, 0);
    }
}

// As a block model, against the south side.
static const bti_geometry *frame_geometry(bti_drawing *d, bool glows, bool for_map) {
    char id[BT_WORD_SIZE];
    snprintf(id, sizeof id, "block/%sitem_frame%s", glows ? "glow_" : "", for_map ? "_map" : "");
    bool added;
    bti_geometry *geometry = bti_cached(d, &d->cache->geometries, id, sizeof *geometry, &added);
    if (!added)
        return geometry;
    bt_assets *assets = d->cache->assets;
    bti_model own = {0};
    const bti_model *model = &own;
    const json_t *file = NULL;
    bti_face_list faces = {0};
    bt_error why;
    if (bti_drawing_forgive(d, bti_models_file(&assets->models, id, &file, &why), &why) && file)
        bti_drawing_forgive(d, bti_models_get(&assets->models, id, &model, &why), &why);
    if (!model || !model->mesh.faces.count) {
        add_own_frame(d, glows, for_map ? 0 : 2, &own.mesh);
        model = &own;
    }
    if (bti_drawing_forgive(d, bti_assets_block_faces(assets, NULL, model, &faces, &why), &why))
        bti_geometry_add_faces(d, geometry, &faces);
    bti_face_list_free(&faces);
    bti_face_list_free(&own.mesh);
    return geometry;
}

static const bti_sheet *find_map(bti_drawing *d, const bti_item *item) {
    if (strcmp(item->name.text, "filled_map") != 0)
        return NULL;
    const double number =
        bt_tag_number(bti_item_component(item, "map_id", "map"), bti_field_int(item->stack, "Damage", 0));
    return number >= 0 && number <= INT32_MAX ? bti_map_sheet(d, (int32_t)number) : NULL;
}

void bti_draw_item_frame(bti_drawing *d) {
    static const float yaws[] = {0, 0, 180, 0, 90, 270};
    const bti_tag *tags = d->entity.tags;
    const bool glows = bti_matches(d->kind, "glow_*"), invisible = bti_field_flag(tags, "Invisible");
    const bti_item item = bti_item_of(d, bti_tag_get(tags, "Item"));
    const bti_sheet *map = find_map(d, &item);
    const bti_affine middle = bti_rotate(bti_translate(BT_IDENTITY, 0, 0, WALL_DISTANCE + 0.001f), BT_Y, 180);
    if (!invisible)
        bti_draw_piece(d, frame_geometry(d, glows, map), NULL, 0, bti_translate(middle, -0.5f, -0.5f, -0.5f));
    const size_t first = d->pieces.count;
    const float turns = (float)(bti_field_int(tags, "ItemRotation", 0) & 7);
    const bti_affine at = bti_translate(middle, 0, 0, invisible ? 0.5f : 0.4375f);
    if (map)
        bti_draw_piece(
            d, bti_unit_square(d), map, 0,
            bti_translate(bti_rotate(bti_rotate(at, BT_Z, 90 * turns), BT_Y, 180), -0.5f, -0.5f, 1.0f / 128));
    else // Before 1.8 there were four turns.
        bti_draw_item(d, &item, BT_ITEM_IN_FRAME,
                      bti_scale(bti_rotate(at, BT_Z, turns * (bti_field(tags, "Facing|facing") ? 45 : 90)), 0.5f));
    if (glows)
        bti_light_up(d, first);
    const int32_t facing = bti_field_int(tags, "Facing|facing", -1);
    const bool six_ways = d->entity.data_version >= BT_VERSION_FLATTENING && facing >= 0 && facing < 6;
    hang(d, six_ways ? yaws[facing] : wall_yaw(d), six_ways && facing < 2 ? (facing ? -90 : 90) : 0,
         (vec3){{0, 0, -WALL_DISTANCE}});
}
