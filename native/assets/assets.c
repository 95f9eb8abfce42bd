#include "assets/assets.h"

#include "assets/builtin/color.h"
#include "assets/builtin/shapes.h"
#include "assets/builtin/skins.h"
#include "assets/launchers.h"
#include "assets/mods.h"
#include "assets/save_packs.h"
#include "assets/traits.h"
#include "base/fail.h"
#include "base/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_STATE_TEXT = 4096
};

static bt_result open_packs(bt_assets *assets, const bt_assets_params *params, bt_error *error) {
    BT_TRY(bti_launchers_add_game(&assets->packs, params->minecraft, error));
    for (uint32_t i = 0; i < params->pack_count; i++)
        BT_TRY(bti_mods_add(&assets->packs, params->packs[i], error));
    if (params->save)
        BT_TRY(bti_save_packs_add(&assets->packs, params->save, params->save_prefix, error));
    BT_TRY(bti_optifine_read(&assets->packs, assets->textures.emissive_suffix, error));
    bti_omission_report report = bti_omissions_report(&assets->packs.omissions, BT_OPTIFINE_FEATURE);
    if (*report.text)
        bti_warn(&params->listener, "%s", report.text);
    return BT_OK;
}

bt_result bt_assets_open(const bt_assets_params *params, bt_world *world, bt_assets **out, bt_error *error) {
    if (!params || !world || !out || (params->pack_count && !params->packs))
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "bt_assets_open needs parameters, a world and a place for its result");
    double start = bti_now_ms();
    bt_assets *assets = calloc(1, sizeof *assets);
    if (!assets || pthread_mutex_init(&assets->lock, NULL) != 0) {
        free(assets);
        return bti_out_of_memory(error);
    }
    assets->world = world;
    assets->untextured = params->untextured;
    snprintf(assets->save, sizeof assets->save, "%s", params->save ? params->save : "");
    snprintf(assets->save_prefix, sizeof assets->save_prefix, "%s", params->save_prefix ? params->save_prefix : "");
    assets->packs.listener = params->listener;
    assets->textures = (bti_textures){.packs = &assets->packs, .world = world, .atlases.packs = &assets->packs};
    assets->models = (bti_models){.packs = &assets->packs, .textures = &assets->textures};
    assets->blockstates.models = &assets->models;

    bt_error why;
    bt_result result = params->untextured ? BT_OK : open_packs(assets, params, &why);
    if (result == BT_OK)
        result = bti_biomes_open(&assets->biomes, &assets->packs, &why);
    if (result != BT_OK) {
        bt_assets_close(&assets);
        return bti_fail(error, result, "%s", why.message);
    }
    assets->bake_ms = bti_now_ms() - start;
    *out = assets;
    return BT_OK;
}

void bt_assets_close(bt_assets **assets) {
    bt_assets *self = assets ? *assets : NULL;
    if (!self)
        return;
    bti_map_free(&self->states);
    bti_map_free(&self->materials);
    bti_blockstates_free(&self->blockstates);
    bti_models_free(&self->models);
    bti_textures_free(&self->textures);
    bti_biomes_free(&self->biomes);
    bti_packs_free(&self->packs);
    pthread_mutex_destroy(&self->lock);
    free(self);
    *assets = NULL;
}

static bt_result list_block(bt_assets *assets, bti_omission kind, const bti_state *state, bt_error *error) {
    char name[BT_NAME_SIZE];
    snprintf(name, sizeof name, "%s:%s", state->space, state->name);
    return bti_omissions_add(&assets->packs.omissions, kind, name, error);
}

static bt_result use_placeholder_for(bt_assets *assets, const bti_state *state, bt_material *out, bt_error *error) {
    *out = BT_MATERIAL_PLACEHOLDER;
    return list_block(assets, BT_UNKNOWN_BLOCK, state, error);
}

static bt_result bake_plain_cube(bt_assets *assets, const bti_state *state, bt_material *out, bt_error *error) {
    bt_color color;
    bool tinted;
    if (!bti_skin_color(state, &color, &tinted))
        return use_placeholder_for(assets, state, out, error);
    bti_block_tint tint = bti_traits_tint(state);
    bti_biome_look look;
    BT_TRY(bti_biomes_get(&assets->biomes, "plains", &look, error));
    bt_biome_colors plains = look.colors;
    const bt_color tints[] = {tint.color, plains.grass, plains.foliage, plains.dry_foliage, plains.water};
    if (tinted && tints[tint.biome])
        color = bti_multiply(color, tints[tint.biome]);
    return bt_world_add_cube(assets->world, BT_OPAQUE | color, out, error);
}

static bt_quad finish_quad(const bti_model_face *face, const bti_block_tint *tint, bool colored) {
    bt_quad quad = face->quad;
    for (int corner = 0; corner < 4; corner++) {
        for (int k = 0; k < 3; k++)
            quad.position[corner][k] /= 16;
        for (int k = 0; k < 2; k++)
            quad.uv[corner][k] /= 16;
    }
    if (face->tint_index >= tint->first_index && !(tint->guessed && colored)) {
        quad.tint = tint->biome;
        quad.color = tint->color ? tint->color : quad.color;
    }
    return quad;
}

static bool joins_block_corners(const bt_quad *quad) {
    for (int i = 0; i < 12; i++)
        if (quad->position[i / 3][i % 3] != 0 && quad->position[i / 3][i % 3] != 1)
            return false;
    return true;
}

// Writes one variant's quads, each with its glowing overlay while there is room, and returns how many there are.
static uint32_t finish_variant(const bti_textures *textures, const bti_model_face *faces, size_t count,
                               const bti_block_tint *tint, bt_quad *out) {
    uint32_t written = 0;
    for (size_t i = 0; i < count; i++) {
        bti_texture_facts facts = bti_textures_facts(textures, faces[i].quad.texture);
        bt_quad quad = out[written++] = finish_quad(&faces[i], tint, facts.colored);
        if (!facts.emissive || written + count - i > BT_MAX_QUADS)
            continue;
        quad.texture = facts.emissive;
        quad.light_level = 15;
        out[written++] = quad;
    }
    // A full cube blends the quads on a face into one, which loses their glow. One with a two-sided quad is no such
    // cube.
    for (uint32_t i = 0; written > 6 && i < written; i++)
        out[i].two_sided |= out[i].light_level && joins_block_corners(&out[i]);
    return written;
}

static bt_result find_fluid_textures(bti_textures *textures, bt_fluid *fluid, bt_error *error) {
    if (fluid->kind == BT_FLUID_NONE)
        return BT_OK;
    bool lava = fluid->kind == BT_FLUID_LAVA;
    BT_TRY(bti_textures_get(textures, lava ? "block/lava_still" : "block/water_still", BT_FROM_PACKS_OR_PAINTED,
                            &fluid->still, error));
    return bti_textures_get(textures, lava ? "block/lava_flow" : "block/water_flow", BT_FROM_PACKS_OR_PAINTED,
                            &fluid->flowing, error);
}

static bt_result add_material(bt_assets *assets, const bti_state *state, const bti_appearance *appearance,
                              bt_material *out, bt_error *error) {
    bt_material_desc desc = bti_traits_describe(state);
    BT_TRY(find_fluid_textures(&assets->textures, &desc.fluid, error));
    size_t count = appearance->mesh.faces.count;
    if (appearance->mesh.out_of_memory)
        return bti_out_of_memory(error);
    *out = BT_MATERIAL_AIR;
    if (!count)
        return desc.fluid.kind == BT_FLUID_NONE && !desc.light_level
                   ? BT_OK
                   : bt_world_add_material(assets->world, &desc, out, error);

    bt_quad *quads = malloc(2 * count * sizeof *quads);
    if (!quads)
        return bti_out_of_memory(error);
    bti_block_tint tint = bti_traits_tint(state);
    bt_variant variants[BT_MAX_VARIANTS];
    for (size_t i = 0, first = 0; i < appearance->variant_count; first = appearance->variants[i++].end) {
        variants[i] = (bt_variant){.quads = quads + 2 * first, .weight = appearance->variants[i].weight};
        variants[i].quad_count = finish_variant(&assets->textures, appearance->mesh.faces.items + first,
                                                appearance->variants[i].end - first, &tint, quads + 2 * first);
    }
    // Glass also fills the holes of its textures, so an overlay on it would glow all over.
    for (size_t i = 0; i < count && desc.surface >= BT_SURFACE_GLASS; i++)
        if (bti_textures_facts(&assets->textures, appearance->mesh.faces.items[i].quad.texture).emissive)
            desc.surface = BT_SURFACE_POLISHED;
    desc.variants = variants;
    desc.variant_count = appearance->variant_count;
    desc.multipart = appearance->multipart;
    bt_result result = bt_world_add_material(assets->world, &desc, out, error);
    free(quads);
    return result;
}

// Leaves `out` without variants for a block that nothing describes.
static bt_result find_appearance(bt_assets *assets, const bti_state *state, bti_appearance *out, bt_error *error) {
    if (bti_traits_invisible(state) || (state->block && bti_state_named(state, "water|lava|bubble_column"))) {
        bti_appearance_end_variant(out, 1);
        return BT_OK;
    }
    BT_TRY(bti_blockstates_bake(&assets->blockstates, state, out, error));
    if (bti_state_vanilla(state))
        BT_TRY(bti_shapes_complete(&assets->textures, state, out, error));
    bool needs_game = out->needs_game && !out->variant_count;
    bool in_code = out->variant_count && !out->mesh.faces.count && (out->needs_code || !bti_traits_may_be_empty(state));
    if (!needs_game && !in_code)
        return BT_OK;
    BT_TRY(list_block(assets, in_code ? BT_BLOCK_IN_CODE : BT_BLOCK_NEEDS_GAME, state, error));
    return bti_shapes_stand_in(&assets->textures, state, out, error);
}

bt_result bti_assets_block_faces(bt_assets *assets, const bti_state *state, const bti_model *model, bti_face_list *out,
                                 bt_error *error) {
    if (model) {
        bti_face_list_append(out, &model->mesh);
    } else {
        bti_appearance appearance = {0};
        bt_result result = find_appearance(assets, state, &appearance, error);
        *out = appearance.mesh;
        BT_TRY(result);
        out->faces.count = appearance.variants[0].end;
        if (!appearance.variant_count) {
            out->faces.count = 0;
            BT_TRY(list_block(assets, BT_UNKNOWN_BLOCK, state, error));
            BT_TRY(bti_models_add_missing(&assets->models, out, error));
        }
    }
    bti_block_tint tint = state ? bti_traits_tint(state) : (bti_block_tint){0};
    bti_biome_look plains;
    BT_TRY(bti_biomes_get(&assets->biomes, "plains", &plains, error));
    const bt_color tints[] = {0, plains.colors.grass, plains.colors.foliage, plains.colors.dry_foliage,
                              plains.colors.water};
    for (size_t i = 0; i < out->faces.count; i++) {
        bti_model_face *face = &out->faces.items[i];
        face->quad = finish_quad(face, &tint, bti_textures_facts(&assets->textures, face->quad.texture).colored);
        face->quad.color = face->quad.tint ? tints[face->quad.tint] : face->quad.color;
    }
    return out->out_of_memory ? bti_out_of_memory(error) : BT_OK;
}

static bt_result bake(bt_assets *assets, const char *text, int32_t data_version, bt_material *out, bt_error *error) {
    bti_state state;
    *out = BT_MATERIAL_PLACEHOLDER;
    if (!bti_state_parse(text, data_version, &state))
        return bti_omissions_add(&assets->packs.omissions, BT_UNKNOWN_BLOCK, text, error);
    *out = BT_MATERIAL_AIR;
    if (assets->untextured)
        return bti_traits_invisible(&state) ? BT_OK : bake_plain_cube(assets, &state, out, error);
    bti_appearance appearance = {0};
    bt_result result = find_appearance(assets, &state, &appearance, error);
    if (result == BT_OK)
        result = appearance.variant_count ? add_material(assets, &state, &appearance, out, error)
                                          : use_placeholder_for(assets, &state, out, error);
    bti_face_list_free(&appearance.mesh);
    return result;
}

static bt_result bake_and_keep(bt_assets *assets, const char *key, int32_t data_version, bt_material *out,
                               bt_error *error) {
    double start = bti_now_ms();
    bt_error why; // The baker reads its own messages, and the caller's `error` may be NULL.
    bt_material material;
    bt_result result = bake(assets, key + 1, data_version, &material, &why);
    assets->bake_ms += bti_now_ms() - start;
    if (result != BT_OK)
        return bti_fail(error, result, "%s: %s", key + 1, why.message);
    bt_material *kept = bti_map_add(&assets->materials, key, strlen(key), sizeof *kept);
    if (!kept)
        return bti_out_of_memory(error);
    if (!bti_map_find(&assets->states, &material, sizeof material)) {
        const char **state = bti_map_add(&assets->states, &material, sizeof material, sizeof *state);
        if (!state) {
            bti_map_remove(&assets->materials, kept);
            return bti_out_of_memory(error);
        }
        *state = (const char *)bti_map_key(kept) + 1;
    }
    *out = *kept = material;
    return BT_OK;
}

bt_result bt_assets_material(bt_assets *assets, const char *state, int32_t data_version, bt_material *out,
                             bt_error *error) {
    if (!assets || !state || !out)
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "bt_assets_material needs assets, a state and a place for its result");
    // Longer text is cut short, and then does not parse.
    char key[MAX_STATE_TEXT];
    size_t length = BT_MIN(strlen(state), sizeof key - 2);
    key[0] = (char)('0' + bti_state_era(data_version));
    memcpy(key + 1, state, length);
    key[length + 1] = 0;

    pthread_mutex_lock(&assets->lock);
    const bt_material *known = bti_map_find(&assets->materials, key, length + 1);
    if (known)
        *out = *known;
    bt_result result = known ? BT_OK : bake_and_keep(assets, key, data_version, out, error);
    pthread_mutex_unlock(&assets->lock);
    return result;
}

const char *bt_assets_state(bt_assets *assets, bt_material material) {
    if (material == BT_MATERIAL_AIR)
        return "minecraft:air";
    pthread_mutex_lock(&assets->lock);
    const char *const *state = bti_map_find(&assets->states, &material, sizeof material);
    pthread_mutex_unlock(&assets->lock);
    return state ? *state : NULL;
}

bt_world *bti_assets_world(const bt_assets *assets) {
    return assets->world;
}

static bti_biome_look find_biome(bt_assets *assets, const char *name) {
    bti_biome_look look;
    bt_error unused; // Without memory it is looked up again next time.
    pthread_mutex_lock(&assets->lock);
    bti_biomes_get(&assets->biomes, name ? name : "plains", &look, &unused);
    pthread_mutex_unlock(&assets->lock);
    return look;
}

bt_biome_colors bt_assets_biome(bt_assets *assets, const char *biome) {
    return find_biome(assets, biome).colors;
}

bt_biome_climate bt_assets_climate(bt_assets *assets, const char *biome) {
    return find_biome(assets, biome).climate;
}

uint32_t bt_assets_section_biomes(bt_assets *assets, const char *const *biomes, const uint8_t *cells, int32_t x,
                                  int32_t z, bt_biome_colors out[BT_SECTION_BIOME_CELLS]) {
    bti_biome_look looks[UINT8_MAX + 1];
    bool known[UINT8_MAX + 1] = {0};
    for (int i = 0; i < BT_SECTION_BIOME_CELLS; i++) {
        uint8_t index = cells ? cells[i] : 0;
        if (!known[index])
            looks[index] = find_biome(assets, biomes[index]);
        known[index] = true;
        out[i] = looks[index].colors;
        if (!cells && !looks[index].swampy)
            return 1;
        if (looks[index].swampy) // Between the cell's two middle blocks.
            out[i].grass = BT_OPAQUE | bti_swamp_grass(&assets->biomes.noise, x * 16.0 + (i & 3) * 4 + 1.5,
                                                       z * 16.0 + (i >> 2 & 3) * 4 + 1.5);
    }
    return BT_SECTION_BIOME_CELLS;
}

void bt_assets_report_unknown(bt_assets *assets) {
    for (bti_omission kind = 0; kind < BT_OMISSION_KINDS; kind++) {
        pthread_mutex_lock(&assets->lock);
        bti_omission_report report = bti_omissions_report(&assets->packs.omissions, kind);
        pthread_mutex_unlock(&assets->lock);
        if (*report.text && (kind != BT_UNKNOWN_BIOME || !assets->untextured))
            bti_warn(&assets->packs.listener, "%s", report.text);
    }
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

uint64_t bt_assets_stamp(bt_assets *assets) {
    uint64_t stamp = assets->untextured;
    pthread_mutex_lock(&assets->lock);
    for (size_t i = 0; i < assets->packs.layers.count; i++)
        stamp = bti_random(&stamp) ^ bti_layer_stamp(&assets->packs.layers.items[i]);
    pthread_mutex_unlock(&assets->lock);
    return stamp;
}
