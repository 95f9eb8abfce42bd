#include <bricktrace/assets.h>

#include "assets/biomes.h"
#include "assets/blockstates.h"
#include "assets/launchers.h"
#include "assets/own/color.h"
#include "assets/own/shapes.h"
#include "assets/own/skins.h"
#include "assets/traits.h"
#include "base/fail.h"
#include "base/system.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_STATE_TEXT = 4096
};

struct bt_assets {
    bt_world *world;
    bool untextured;
    bt_packs packs;
    bt_colormaps colormaps;

    pthread_mutex_t lock; // Guards the rest, and reading from the packs.
    bt_textures textures;
    bt_models models;
    bt_blockstates blockstates;
    bt_map materials; // By era and state text.
    bt_map unknown;   // By block name: whether it has been reported.
    double bake_ms;
};

static bt_result open_packs(bt_assets *assets, const bt_assets_params *params, bt_error *error) {
    if (params->untextured)
        return BT_OK;
    BT_TRY(bt_launchers_add_game(&assets->packs, params->minecraft, error));
    for (uint32_t i = 0; i < params->pack_count; i++)
        BT_TRY(bt_packs_add(&assets->packs, params->packs[i], error));
    return bt_colormaps_load(&assets->colormaps, &assets->packs, error);
}

bt_result bt_assets_open(const bt_assets_params *params, bt_world *world, bt_assets **out, bt_error *error) {
    if (!params || !world || !out || (params->pack_count && !params->packs))
        return bt_fail(error, BT_ERROR_ARGUMENT, "bt_assets_open needs parameters, a world and a place for its result");
    double start = bt_now_ms();
    bt_assets *assets = calloc(1, sizeof *assets);
    if (!assets || pthread_mutex_init(&assets->lock, NULL) != 0) {
        free(assets);
        return bt_out_of_memory(error);
    }
    assets->world = world;
    assets->untextured = params->untextured;
    assets->packs.listener = params->listener;
    assets->textures = (bt_textures){.packs = &assets->packs, .world = world};
    assets->models = (bt_models){.packs = &assets->packs, .textures = &assets->textures};
    assets->blockstates.models = &assets->models;

    bt_error why;
    bt_result result = open_packs(assets, params, &why);
    if (result != BT_OK) {
        bt_assets_close(&assets);
        return bt_fail(error, result, "%s", why.message);
    }
    assets->bake_ms = bt_now_ms() - start;
    *out = assets;
    return BT_OK;
}

void bt_assets_close(bt_assets **assets) {
    bt_assets *self = assets ? *assets : NULL;
    if (!self)
        return;
    bt_map_free(&self->unknown);
    bt_map_free(&self->materials);
    bt_blockstates_free(&self->blockstates);
    bt_models_free(&self->models);
    bt_textures_free(&self->textures);
    bt_colormaps_free(&self->colormaps);
    bt_packs_free(&self->packs);
    pthread_mutex_destroy(&self->lock);
    free(self);
    *assets = NULL;
}

static bt_result use_placeholder(bt_assets *assets, const char *name, bt_material *out, bt_error *error) {
    size_t length = strlen(name);
    if (!bt_map_find(&assets->unknown, name, length) && !bt_map_add(&assets->unknown, name, length, sizeof(bool)))
        return bt_out_of_memory(error);
    *out = BT_MATERIAL_PLACEHOLDER;
    return BT_OK;
}

static bt_result use_placeholder_for(bt_assets *assets, const bt_state *state, bt_material *out, bt_error *error) {
    char name[BT_NAME_SIZE];
    snprintf(name, sizeof name, "%s:%s", state->space, state->name);
    return use_placeholder(assets, name, out, error);
}

static bt_result bake_plain_cube(bt_assets *assets, const bt_state *state, bt_material *out, bt_error *error) {
    bt_color color;
    bool tinted;
    if (!bt_skin_color(state, &color, &tinted))
        return use_placeholder_for(assets, state, out, error);
    bt_block_tint tint = bt_traits_tint(state);
    bt_biome_colors plains = bt_colormaps_biome(&assets->colormaps, "plains");
    const bt_color tints[] = {tint.color, plains.grass, plains.foliage, plains.dry_foliage, plains.water};
    if (tinted && tints[tint.biome])
        color = bt_multiply(color, tints[tint.biome]);
    return bt_world_add_cube(assets->world, BT_OPAQUE | color, out, error);
}

static bt_quad finish_quad(const bt_face *face, const bt_block_tint *tint) {
    bt_quad quad = face->quad;
    for (int corner = 0; corner < 4; corner++) {
        for (int k = 0; k < 3; k++)
            quad.position[corner][k] /= 16;
        for (int k = 0; k < 2; k++)
            quad.uv[corner][k] /= 16;
    }
    if (face->tint_index >= tint->first_index) {
        quad.tint = tint->biome;
        quad.color = tint->color;
    }
    return quad;
}

static bt_result find_fluid_textures(bt_textures *textures, bt_fluid *fluid, bt_error *error) {
    if (fluid->kind == BT_FLUID_NONE)
        return BT_OK;
    bool lava = fluid->kind == BT_FLUID_LAVA;
    BT_TRY(bt_textures_get(textures, lava ? "block/lava_still" : "block/water_still", BT_FROM_PACKS_OR_PAINTED,
                           &fluid->still, error));
    return bt_textures_get(textures, lava ? "block/lava_flow" : "block/water_flow", BT_FROM_PACKS_OR_PAINTED,
                           &fluid->flowing, error);
}

static bt_result add_material(bt_assets *assets, const bt_state *state, const bt_appearance *appearance,
                              bt_material *out, bt_error *error) {
    bt_material_desc desc = bt_traits_describe(state);
    BT_TRY(find_fluid_textures(&assets->textures, &desc.fluid, error));
    size_t count = appearance->mesh.faces.count;
    if (appearance->mesh.out_of_memory)
        return bt_out_of_memory(error);
    *out = BT_MATERIAL_AIR;
    if (!count)
        return desc.fluid.kind == BT_FLUID_NONE ? BT_OK : bt_world_add_material(assets->world, &desc, out, error);

    bt_quad *quads = malloc(count * sizeof *quads);
    if (!quads)
        return bt_out_of_memory(error);
    bt_block_tint tint = bt_traits_tint(state);
    for (size_t i = 0; i < count; i++)
        quads[i] = finish_quad(&appearance->mesh.faces.items[i], &tint);
    bt_variant variants[BT_MAX_VARIANTS];
    for (size_t i = 0, first = 0; i < appearance->variant_count; first = appearance->variants[i++].end)
        variants[i] = (bt_variant){quads + first, appearance->variants[i].end - first, appearance->variants[i].weight};
    desc.variants = variants;
    desc.variant_count = appearance->variant_count;
    desc.multipart = appearance->multipart;
    bt_result result = bt_world_add_material(assets->world, &desc, out, error);
    free(quads);
    return result;
}

// Leaves `out` without variants for a block that nothing describes.
static bt_result find_appearance(bt_assets *assets, const bt_state *state, bt_appearance *out, bt_error *error) {
    if (bt_traits_invisible(state) || (state->block && bt_state_named(state, "water|lava|bubble_column"))) {
        bt_appearance_end_variant(out, 1);
        return BT_OK;
    }
    BT_TRY(bt_blockstates_bake(&assets->blockstates, state, out, error));
    return bt_state_vanilla(state) ? bt_shapes_complete(&assets->textures, state, out, error) : BT_OK;
}

static bt_result bake(bt_assets *assets, const char *text, int32_t data_version, bt_material *out, bt_error *error) {
    bt_state state;
    if (!bt_state_parse(text, data_version, &state))
        return use_placeholder(assets, text, out, error);
    *out = BT_MATERIAL_AIR;
    if (assets->untextured)
        return bt_traits_invisible(&state) ? BT_OK : bake_plain_cube(assets, &state, out, error);
    bt_appearance appearance = {0};
    bt_result result = find_appearance(assets, &state, &appearance, error);
    if (result == BT_OK)
        result = appearance.variant_count ? add_material(assets, &state, &appearance, out, error)
                                          : use_placeholder_for(assets, &state, out, error);
    bt_mesh_free(&appearance.mesh);
    return result;
}

static bt_result bake_and_keep(bt_assets *assets, const char *key, int32_t data_version, bt_material *out,
                               bt_error *error) {
    double start = bt_now_ms();
    bt_error why; // The baker reads its own messages, and the caller's `error` may be NULL.
    bt_material material;
    bt_result result = bake(assets, key + 1, data_version, &material, &why);
    assets->bake_ms += bt_now_ms() - start;
    if (result != BT_OK)
        return bt_fail(error, result, "%s: %s", key + 1, why.message);
    bt_material *kept = bt_map_add(&assets->materials, key, strlen(key), sizeof *kept);
    if (!kept)
        return bt_out_of_memory(error);
    *out = *kept = material;
    return BT_OK;
}

bt_result bt_assets_material(bt_assets *assets, const char *state, int32_t data_version, bt_material *out,
                             bt_error *error) {
    if (!assets || !state || !out)
        return bt_fail(error, BT_ERROR_ARGUMENT, "bt_assets_material needs assets, a state and a place for its result");
    // Longer text is cut short, and then does not parse.
    char key[MAX_STATE_TEXT];
    size_t length = BT_MIN(strlen(state), sizeof key - 2);
    key[0] = (char)('0' + bt_state_era(data_version));
    memcpy(key + 1, state, length);
    key[length + 1] = 0;

    pthread_mutex_lock(&assets->lock);
    const bt_material *known = bt_map_find(&assets->materials, key, length + 1);
    if (known)
        *out = *known;
    bt_result result = known ? BT_OK : bake_and_keep(assets, key, data_version, out, error);
    pthread_mutex_unlock(&assets->lock);
    return result;
}

bt_biome_colors bt_assets_biome(bt_assets *assets, const char *biome) {
    return bt_colormaps_biome(&assets->colormaps, biome ? biome : "plains");
}

// The first name in the alphabet that has not been reported, which it then counts as. NULL if there is none.
static const char *take_unknown(const bt_map *unknown) {
    bool *first = NULL;
    size_t cursor = 0;
    for (bool *reported; (reported = bt_map_next(unknown, &cursor));)
        if (!*reported && (!first || strcmp(bt_map_key(reported), bt_map_key(first)) < 0))
            first = reported;
    if (!first)
        return NULL;
    *first = true;
    return bt_map_key(first);
}

void bt_assets_report_unknown(bt_assets *assets) {
    enum {
        NAME_LIMIT = 96
    };
    char list[800] = "";
    size_t length = 0, listed = 0, more = 0, cursor = 0;
    pthread_mutex_lock(&assets->lock);
    for (const char *name; length + NAME_LIMIT + 3 < sizeof list && (name = take_unknown(&assets->unknown));)
        length += snprintf(list + length, sizeof list - length, "%s%.*s", listed++ ? ", " : "", NAME_LIMIT, name);
    for (bool *reported; (reported = bt_map_next(&assets->unknown, &cursor)); *reported = true)
        more += !*reported;
    pthread_mutex_unlock(&assets->lock);

    char rest[48] = "";
    if (more)
        snprintf(rest, sizeof rest, " and %zu more", more);
    if (listed)
        bt_warn(&assets->packs.listener,
                "unknown blocks are drawn as a placeholder (a mod's jar can be given as a pack): %s%s", list, rest);
}

void bt_assets_get_info(bt_assets *assets, bt_assets_info *out) {
    pthread_mutex_lock(&assets->lock);
    *out = (bt_assets_info){
        .game = assets->packs.has_game ? assets->packs.layers.items[0].label : NULL,
        .states = (uint32_t)assets->materials.count,
        .bake_ms = assets->bake_ms,
    };
    pthread_mutex_unlock(&assets->lock);
}
