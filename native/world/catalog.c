#include "world/catalog.h"

#include <stdlib.h>
#include <string.h>

#include <bricktrace/mesh.h>

#include "base/fail.h"
#include "world/world.h"

enum {
    MAX_DROPPED_LEVELS = 7, // From the largest side to the one that is kept.
    MAX_WEIGHT = 1 << 20
};

_Static_assert(BT_MAX_TEXTURE_SIDE >> MAX_DROPPED_LEVELS == BT_KEPT_TEXTURE_SIDE, "every map can reach the kept side");

// Drops the fewest levels with which all textures fit, from those that no renderer uses yet. The outcome depends on
// which textures there are, not on their order. Those in use stay as they are, so each step leaves half of the room
// behind them for textures yet to come. Call with the lock.
static bt_result make_room(bti_catalog *catalog, const bti_texture_data *added, bt_error *error) {
    bti_texture_data **textures = catalog->textures.items;
    size_t count = catalog->textures.count, first = count;
    while (first && !*textures[first - 1]->in_use)
        first--;
    uint32_t fixed = first < count ? textures[first]->pool_offset : catalog->texel_count;
    uint32_t budget = first ? fixed + (catalog->texel_limit - fixed) / 2 : catalog->texel_budget;
    uint32_t levels = BT_MIN(catalog->dropped_levels + 1, MAX_DROPPED_LEVELS);
    for (;; levels++) {
        budget = levels == MAX_DROPPED_LEVELS ? catalog->texel_limit : budget;
        uint64_t total = (uint64_t)fixed + bti_texture_reduced_size(added, levels);
        for (size_t i = first; i < count; i++)
            total += bti_texture_reduced_size(textures[i], levels);
        if (total <= budget)
            break;
        if (levels == MAX_DROPPED_LEVELS)
            return bti_fail(error, BT_ERROR_LIMIT,
                            "the textures in use pass the limit of %u MiB even at %d texels a side; use a pack with "
                            "fewer or shorter animations",
                            catalog->texel_limit >> 18, BT_KEPT_TEXTURE_SIDE);
    }
    catalog->dropped_levels = levels;
    catalog->texel_budget = budget;
    catalog->texel_count = fixed;
    for (size_t i = first; i < count; i++) {
        bti_texture_reduce(textures[i], levels);
        textures[i]->pool_offset = catalog->texel_count;
        catalog->texel_count += textures[i]->texel_count;
    }
    return BT_OK;
}

// Call with the lock.
static bt_result keep_texture(bti_catalog *catalog, bti_texture_data *texture, bt_texture *out, bt_error *error) {
    if (!BT_RESERVE(catalog->textures, catalog->textures.count + 1))
        return bti_out_of_memory(error);
    if ((uint64_t)catalog->texel_count + bti_texture_reduced_size(texture, catalog->dropped_levels) >
        catalog->texel_budget)
        BT_TRY(make_room(catalog, texture, error));
    bti_texture_reduce(texture, catalog->dropped_levels);
    texture->pool_offset = catalog->texel_count;
    catalog->texel_count += texture->texel_count;
    *out = (bt_texture)catalog->textures.count;
    catalog->textures.items[catalog->textures.count++] = texture;
    return BT_OK;
}

bt_result bt_world_add_texture(bt_world *world, const bt_texture_desc *desc, bt_texture *out, bt_error *error) {
    if (!world || !desc || !out)
        return bti_fail(error, BT_ERROR_ARGUMENT, "adding a texture needs a world, a description and an output");
    bti_catalog *catalog = &world->catalog;
    bti_texture_data *texture;
    BT_TRY(bti_texture_create(desc, &texture, error));
    pthread_mutex_lock(&catalog->lock);
    bool whole = !catalog->dropped_levels;
    uint32_t budget = catalog->texel_budget;
    bt_result result = keep_texture(catalog, texture, out, error);
    bool first_drop = whole && catalog->dropped_levels;
    pthread_mutex_unlock(&catalog->lock);
    if (first_drop)
        bti_warn(&world->listener,
                 "the textures in use pass %u MiB, so their largest mip levels are dropped to keep within the limit of "
                 "%u MiB (a smaller area, or a pack without LabPBR maps, keeps more detail)",
                 budget >> 18, catalog->texel_limit >> 18);
    if (result != BT_OK)
        bti_texture_destroy(&texture);
    return result;
}

static bool quad_is_valid(const bt_quad *quad) {
    bool valid =
        (unsigned)quad->tint <= BT_TINT_WATER && (unsigned)quad->cull <= BT_SIDE_SOUTH && quad->light_level <= 15;
    for (int i = 0; i < 4; i++) {
        for (int axis = 0; axis < 3; axis++)
            valid &= fabsf(quad->position[i][axis]) <= 1024;
        valid &= fabsf(quad->uv[i][0]) <= 1024 && fabsf(quad->uv[i][1]) <= 1024;
    }
    return valid;
}

// The bytes that decide whether two shapes are the same: a header, then the quads without their padding.
typedef struct shape_key {
    uint32_t surface, light_level, shifted;
    float finish[2], emission[3];
    bt_quad quads[];
} shape_key;

static bt_result resolve_textures(bti_catalog *catalog, const bti_shape_desc *desc, const bti_texture_data **textures,
                                  bt_error *error) {
    for (uint32_t i = 0; i < desc->quad_count; i++) {
        const bt_quad *quad = &desc->quads[i];
        if (quad->texture >= catalog->textures.count)
            return bti_fail(error, BT_ERROR_ARGUMENT, "texture %u was not added to this world", quad->texture);
        if (!quad_is_valid(quad))
            return bti_fail(error, BT_ERROR_ARGUMENT, "quad %u has a corner, tint, side or light out of range", i);
        textures[i] = catalog->textures.items[quad->texture];
    }
    return BT_OK;
}

// Takes `*shape`, unless another thread has added its twin meanwhile. Call with the lock.
static bt_result keep_shape(bti_catalog *catalog, const shape_key *key, size_t key_size, bti_shape **shape,
                            const bti_shape **out, bt_error *error) {
    const bti_shape **kept = bti_map_find(&catalog->shape_lookup, key, key_size);
    if (!kept) {
        if (catalog->element_count + (*shape)->header.quad_count >= ENTRY_SHAPE_MASK)
            return bti_fail(error, BT_ERROR_LIMIT, "the block models pass the limit of %u quads", ENTRY_SHAPE_MASK);
        if (BT_RESERVE(catalog->shapes, catalog->shapes.count + 1))
            kept = bti_map_add(&catalog->shape_lookup, key, key_size, sizeof *kept);
        if (!kept)
            return bti_out_of_memory(error);
        (*shape)->index = catalog->element_count;
        catalog->element_count += 1 + (*shape)->header.quad_count;
        if ((*shape)->cull_overhangs)
            catalog->cull_overhangs = true;
        if ((*shape)->header.surface == SURFACE_WATER)
            catalog->has_water = true;
        *kept = catalog->shapes.items[catalog->shapes.count++] = *shape;
        *shape = NULL;
    }
    *out = *kept;
    return BT_OK;
}

bt_result bti_catalog_intern_shape(bti_catalog *catalog, bti_shape_desc desc, const bti_shape **out, bt_error *error) {
    size_t key_size = sizeof(shape_key) + desc.quad_count * sizeof(bt_quad);
    shape_key *key = calloc(1, key_size);
    const bti_texture_data **textures = calloc(desc.quad_count + 1, sizeof *textures);
    bti_shape *shape = NULL;
    bt_result result = BT_OK;
    if (!key || !textures) {
        result = bti_out_of_memory(error);
        goto done;
    }
    *key = (shape_key){desc.surface,
                       desc.light_level,
                       desc.shifted,
                       {desc.finish[0], desc.finish[1]},
                       {desc.emission[0], desc.emission[1], desc.emission[2]}};
    for (uint32_t i = 0; i < desc.quad_count; i++)
        memcpy(&key->quads[i], &desc.quads[i], offsetof(bt_quad, two_sided) + sizeof(bool));
    desc.textures = textures;

    pthread_mutex_lock(&catalog->lock);
    const bti_shape **known = bti_map_find(&catalog->shape_lookup, key, key_size);
    if (known)
        *out = *known;
    else
        result = resolve_textures(catalog, &desc, textures, error);
    pthread_mutex_unlock(&catalog->lock);
    if (known || result != BT_OK)
        goto done;

    // Reading a large texture's alpha takes a while, and a frame may want the lock.
    result = bti_shape_create(&desc, &shape, error);
    if (result == BT_OK) {
        pthread_mutex_lock(&catalog->lock);
        result = keep_shape(catalog, key, key_size, &shape, out, error);
        pthread_mutex_unlock(&catalog->lock);
    }
done:
    bti_shape_destroy(&shape);
    free(textures);
    free(key);
    return result;
}

static bt_result check_material(const bt_material_desc *desc, bt_error *error) {
    if (desc->variant_count > BT_MAX_VARIANTS)
        return bti_fail(error, BT_ERROR_LIMIT, "%u variants pass the limit of %d", desc->variant_count,
                        BT_MAX_VARIANTS);
    if ((desc->variant_count && !desc->variants) || (unsigned)desc->surface > BT_SURFACE_STARFIELD ||
        desc->light_level > 15 || (unsigned)desc->fluid.kind > BT_FLUID_LAVA || desc->fluid.level > 15 ||
        !(desc->offset_horizontal >= 0 && desc->offset_horizontal <= 0.5f) ||
        !(desc->offset_vertical >= 0 && desc->offset_vertical <= 0.5f))
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "a material's variants are missing, or its surface, light, fluid or offsets are out of range");
    for (uint32_t i = 0; i < desc->variant_count; i++) {
        const bt_variant *variant = &desc->variants[i];
        if (variant->quad_count > BT_MAX_QUADS)
            return bti_fail(error, BT_ERROR_LIMIT, "%u quads pass the limit of %d", variant->quad_count, BT_MAX_QUADS);
        if (variant->quad_count && !variant->quads)
            return bti_fail(error, BT_ERROR_ARGUMENT, "variant %u has a quad count but no quads", i);
    }
    return BT_OK;
}

static bt_result intern_fluid(bti_catalog *catalog, const bt_material_desc *desc, const bti_shape **out,
                              bt_error *error) {
    const bt_fluid *fluid = &desc->fluid;
    bool lava = fluid->kind == BT_FLUID_LAVA;
    bt_quad faces[6];
    bt_box_quads((float[]){0, 0, 0}, (float[]){1, 1, 1},
                 &(bt_quad){.texture = fluid->still, .color = fluid->color, .tint = fluid->tint}, faces);
    faces[1].texture = fluid->flowing;
    bti_shape_desc shape = {.quads = faces,
                            .quad_count = 2,
                            .surface = lava ? SURFACE_LAVA : SURFACE_WATER,
                            .light_level = lava ? (desc->light_level ? desc->light_level : 15) : 0};
    return bti_catalog_intern_shape(catalog, shape, out, error);
}

static uint8_t reach_of(const bti_shape *shape, const bt_material_desc *desc) {
    uint8_t reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        float down = axis == 1 ? desc->offset_vertical : desc->offset_horizontal, up = axis == 1 ? 0 : down;
        reach |= (shape->bounds.low.at[axis] - down < 0) << axis * 2;
        reach |= (shape->bounds.high.at[axis] + up > 1) << (axis * 2 + 1);
    }
    return reach;
}

static bt_result describe_material(bti_catalog *catalog, const bt_material_desc *desc, bti_material_data *data,
                                   uint8_t *traits, bt_error *error) {
    *traits = desc->variant_count ? TRAIT_COVERS | TRAIT_OPAQUE : 0;
    for (uint32_t i = 0; i < desc->variant_count; i++) {
        bti_choice *choice = &data->choices[data->choice_count++];
        bti_shape_desc shape = {.quads = desc->variants[i].quads,
                                .quad_count = desc->variants[i].quad_count,
                                .surface = desc->surface == BT_SURFACE_STARFIELD ? SURFACE_STARFIELD : desc->surface,
                                .light_level = desc->light_level,
                                .shifted = desc->offset_horizontal > 0 || desc->offset_vertical > 0};
        BT_TRY(bti_catalog_intern_shape(catalog, shape, &choice->shape, error));
        choice->weight = BT_CLAMP(desc->variants[i].weight, 1, MAX_WEIGHT);
        data->total_weight += choice->weight;
        data->reach |= reach_of(choice->shape, desc);
        data->solid |= choice->shape->kind != KIND_QUADS;
        *traits &= choice->shape->covers | (choice->shape->kind == KIND_OPAQUE ? TRAIT_OPAQUE : 0);
    }
    *traits |= data->reach ? TRAIT_OVERHANGS : 0;
    data->offset_horizontal = desc->offset_horizontal;
    data->offset_vertical = desc->offset_vertical;
    data->cull_group = desc->cull_group;
    data->cull_sides = desc->cull_sides & 63 ? desc->cull_sides & 63 : 63;
    data->multipart = desc->multipart && desc->variant_count > 1;
    data->solid |= desc->solid;
    data->glows = desc->light_level || desc->fluid.kind == BT_FLUID_LAVA;
    if (!desc->fluid.kind || (*traits & TRAIT_OPAQUE))
        return BT_OK;
    data->fluid_kind = (uint8_t)desc->fluid.kind;
    data->fluid_level = desc->fluid.level;
    return intern_fluid(catalog, desc, &data->fluid, error);
}

static bt_result keep_material(bt_world *world, const bti_material_data *data, size_t size, uint8_t traits,
                               bt_material *out, bt_error *error) {
    bti_catalog *catalog = &world->catalog;
    pthread_mutex_lock(&catalog->lock);
    // The value's size keeps the key, which is the material itself, aligned.
    uint64_t *id = bti_map_find(&catalog->material_lookup, data, size);
    bool full = !id && catalog->material_count == BT_MATERIAL_CAPACITY, warn = full && !catalog->warned_full;
    catalog->warned_full |= full;
    if (!id && !full && (id = bti_map_add(&catalog->material_lookup, data, size, sizeof *id)) != NULL) {
        *id = catalog->material_count;
        catalog->materials[*id] = bti_map_key(id);
        catalog->traits[*id] = traits;
        catalog->material_count++;
    }
    pthread_mutex_unlock(&catalog->lock);
    if (warn)
        bti_warn(&world->listener, "more than 65,535 kinds of block; further ones are drawn as a placeholder");
    if (!id && !full)
        return bti_out_of_memory(error);
    *out = id ? (bt_material)*id : BT_MATERIAL_PLACEHOLDER;
    return BT_OK;
}

bt_result bt_world_add_material(bt_world *world, const bt_material_desc *desc, bt_material *out, bt_error *error) {
    if (!world || !desc || !out)
        return bti_fail(error, BT_ERROR_ARGUMENT, "adding a material needs a world, a description and an output");
    BT_TRY(check_material(desc, error));
    // A light without a body needs a shape all the same, to stand in its section's list of lights.
    static const bt_variant no_quads = {0};
    bt_material_desc bodiless = *desc;
    bodiless.variants = &no_quads;
    bodiless.variant_count = 1;
    if (!desc->variant_count && desc->light_level && desc->fluid.kind != BT_FLUID_LAVA)
        desc = &bodiless;
    size_t size = sizeof(bti_material_data) + desc->variant_count * sizeof(bti_choice);
    bti_material_data *data = calloc(1, size);
    if (!data)
        return bti_out_of_memory(error);
    uint8_t traits;
    bt_result result = describe_material(&world->catalog, desc, data, &traits, error);
    if (result == BT_OK)
        result = keep_material(world, data, size, traits, out, error);
    free(data);
    return result;
}

static bt_result add_cube(bt_world *world, const bt_quad *look, bt_material *out, bt_error *error) {
    bt_quad faces[6];
    bt_box_quads((float[]){0, 0, 0}, (float[]){1, 1, 1}, look, faces);
    bt_material_desc desc = {.variants = &(bt_variant){faces, 6}, .variant_count = 1};
    return bt_world_add_material(world, &desc, out, error);
}

bt_result bt_world_add_cube(bt_world *world, bt_color color, bt_material *out, bt_error *error) {
    return add_cube(world, &(bt_quad){.color = color}, out, error);
}

bt_result bti_catalog_init(bt_world *world, bt_error *error) {
    static const uint8_t white[] = {255, 255, 255, 255};
    static const uint8_t checks[] = {248, 0, 248, 255, 0, 0, 0, 255, 0, 0, 0, 255, 248, 0, 248, 255};
    bt_texture texture;
    bt_material material;
    world->catalog.texel_limit = BT_MAX_WORLD_TEXELS;
    world->catalog.texel_budget = BT_MAX_WORLD_TEXELS / 4 * 3;
    BT_TRY(bt_world_add_texture(world, &(bt_texture_desc){.color = {white, 1, 1}}, &texture, error));
    BT_TRY(bt_world_add_texture(world, &(bt_texture_desc){.color = {checks, 2, 2}}, &texture, error));
    BT_TRY(bt_world_add_material(world, &(bt_material_desc){0}, &material, error));
    BT_TRY(bt_world_add_finish(world, &(bt_finish_desc){0}, &(bt_finish){0}, error));
    return add_cube(world, &(bt_quad){.texture = texture}, &material, error);
}

void bti_catalog_free(bti_catalog *catalog) {
    for (size_t i = 0; i < catalog->textures.count; i++)
        bti_texture_destroy(&catalog->textures.items[i]);
    for (size_t i = 0; i < catalog->shapes.count; i++)
        bti_shape_destroy(&catalog->shapes.items[i]);
    free(catalog->textures.items);
    free(catalog->shapes.items);
    free(catalog->finishes.items);
    bti_map_free(&catalog->finish_lookup);
    bti_map_free(&catalog->shape_lookup);
    bti_map_free(&catalog->material_lookup);
}
