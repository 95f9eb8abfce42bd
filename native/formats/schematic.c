#include "formats/schematic.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/fail.h"
#include "formats/biomes.h"
#include "formats/legacy_volume.h"
#include "formats/mcedit.h"
#include "formats/packed.h"
#include "formats/states.h"

enum {
    NOT_IN_PALETTE = 65535,
    RUN = 1024, // Blocks of a row that are decoded at a time.
};

typedef struct schematic_loader {
    bti_volume *volume;
    bt_source_info *info;
    bti_arena scratch;
    bool is_old; // Its states are those of 1.12 or before, so its blocks go to `old` first.
    bti_legacy_volume old;
    // From the file's numbers to the volume's.
    uint16_t palette[NOT_IN_PALETTE];
    uint32_t palette_size;
} schematic_loader;

typedef struct varints {
    const uint8_t *at, *end;
} varints;

static bt_result add_state(schematic_loader *l, const char *state, uint16_t *number, bt_error *error) {
    if (strcmp(state, "minecraft:__reserved__") == 0) // FastAsyncWorldEdit's, for a place that a mask left out.
        state = BT_AIR_STATE;
    return l->is_old ? bti_legacy_from_old_state(state, &l->old.mods, number, error)
                     : bti_names_add(&l->volume->states, state, number, error);
}

static bti_volume *target(schematic_loader *l) {
    return l->is_old ? &l->old.blocks : l->volume;
}

// Tools that do not know the version write 0, -1 or 1.
static bool is_old_version(int32_t data_version) {
    return data_version > 1 && data_version < BT_FIRST_DATA_VERSION;
}

static bt_result finish_blocks(schematic_loader *l, bt_error *error) {
    l->volume->stored_version = l->info->data_version;
    if (l->is_old && !is_old_version(l->info->data_version))
        l->volume->stored_version = 0;
    return l->is_old ? bti_legacy_volume_flatten(&l->old, l->volume, l->info, error) : BT_OK;
}

static bt_result look_up(const schematic_loader *l, uint32_t number, uint16_t *out, bt_error *error) {
    if (number >= l->palette_size || l->palette[number] == NOT_IN_PALETTE)
        return bti_fail(error, BT_ERROR_FORMAT, "its data names an entry that is not in the palette");
    *out = l->palette[number];
    return BT_OK;
}

static bt_result palette_too_large(bt_error *error) {
    return bti_fail(error, BT_ERROR_LIMIT, "a palette is past the limit of %d entries", BT_MAX_SCHEMATIC_STATES);
}

// A list of states, as in a chunk.
static bt_result load_listed_palette(schematic_loader *l, const bti_tag *list, bt_error *error) {
    if (!bti_tag_is(list, BT_NBT_LIST))
        return bti_fail(error, BT_ERROR_FORMAT, "it has no palette");
    if (bti_tag_count(list) > BT_COUNT(l->palette))
        return palette_too_large(error);
    l->palette_size = 0;
    BT_EACH_TAG (entry, list) {
        const char *state;
        bti_arena_reset(&l->scratch);
        BT_TRY(bti_state_from_tag(entry, &l->scratch, &state, error));
        BT_TRY(add_state(l, state, &l->palette[l->palette_size++], error));
    }
    return BT_OK;
}

// Sponge: a compound from texts to numbers, which may have gaps.
static bt_result load_keyed_palette(schematic_loader *l, const bti_tag *compound, bool biomes, bt_error *error) {
    if (!bti_tag_is(compound, BT_NBT_COMPOUND))
        return bti_fail(error, BT_ERROR_FORMAT, "it has no palette");
    l->palette_size = 0;
    BT_EACH_TAG (entry, compound) {
        uint32_t number = bti_tag_int(entry, -1);
        if (number >= BT_COUNT(l->palette))
            return palette_too_large(error);
        while (l->palette_size <= number)
            l->palette[l->palette_size++] = NOT_IN_PALETTE;
        const char *text = NULL;
        bti_arena_reset(&l->scratch);
        if (biomes)
            text = bti_biome_from_name(bti_tag_name(entry), &l->scratch);
        else
            BT_TRY(bti_state_from_text(bti_tag_name(entry), &l->scratch, &text, error));
        if (!text)
            return bti_out_of_memory(error);
        BT_TRY(biomes ? bti_names_add(&l->volume->biomes, text, &l->palette[number], error)
                      : add_state(l, text, &l->palette[number], error));
    }
    return BT_OK;
}

static varints varints_of(const bti_tag *array) {
    const uint8_t *bytes = bti_tag_array(array, BT_NBT_BYTES);
    return (varints){bytes, bytes ? bytes + bti_tag_count(array) : NULL};
}

static inline bt_result next_entry(const schematic_loader *l, varints *data, uint16_t *out, bt_error *error) {
    uint32_t number = 0;
    for (unsigned shift = 0; data->at != data->end && shift < 32; shift += 7) {
        number |= (uint32_t)(*data->at & 127) << shift;
        if (*data->at++ < 128)
            return look_up(l, number, out, error);
    }
    return bti_fail(error, BT_ERROR_FORMAT, "its data is damaged, or shorter than its size says");
}

// Fills a box row by row, from varints or else from longs.
static bt_result fill_box(schematic_loader *l, const int64_t low[3], const int64_t size[3], varints *bytes,
                          const uint8_t *longs, bt_error *error) {
    unsigned bits = bti_index_bits(l->palette_size, 2);
    uint16_t run[RUN];
    for (int64_t first = 0, volume = size[0] * size[1] * size[2], count; first < volume; first += count) {
        int64_t x = first % size[0], row = first / size[0];
        count = BT_MIN(size[0] - x, RUN);
        if (!bytes)
            bti_unpack_spanning(longs, bits, first, (uint32_t)count, run);
        for (int64_t i = 0; i < count; i++)
            BT_TRY(bytes ? next_entry(l, bytes, &run[i], error) : look_up(l, run[i], &run[i], error));
        BT_TRY(bti_volume_set_row(target(l), (int32_t)(low[0] + x), (int32_t)(low[1] + row / size[2]),
                                  (int32_t)(low[2] + row % size[2]), run, (uint32_t)count, error));
    }
    return BT_OK;
}

// A cell takes the biome of its lowest corner.
static bt_result sample_biomes(const schematic_loader *l, varints data, const int64_t size[3], uint16_t *cells,
                               bt_error *error) {
    for (int64_t row = 0; row < size[1] * size[2]; row++) {
        bool sampled = row / size[2] % 4 == 0 && row % size[2] % 4 == 0;
        for (int64_t x = 0; x < size[0]; x++) {
            uint16_t biome;
            BT_TRY(next_entry(l, &data, &biome, error));
            if (sampled && x % 4 == 0)
                *cells++ = biome;
        }
    }
    return BT_OK;
}

// One for each column in version 2, and for each block in version 3. As in a chunk, damaged ones are left out.
static bt_result load_sponge_biomes(schematic_loader *l, const bti_tag *palette, const bti_tag *data,
                                    const int64_t box[3], bt_error *error) {
    bool flat = bti_tag_count(data) < box[0] * box[1] * box[2];
    const int64_t size[3] = {box[0], flat ? 1 : box[1], box[2]};
    const int64_t cell_size[3] = {(size[0] + 3) / 4, (size[1] + 3) / 4, (size[2] + 3) / 4};
    uint16_t *cells = calloc(cell_size[0] * cell_size[1] * cell_size[2], sizeof *cells);
    bt_result result = cells ? load_keyed_palette(l, palette, true, NULL) : BT_ERROR_MEMORY;
    if (result == BT_OK && sample_biomes(l, varints_of(data), size, cells, NULL) == BT_OK)
        bti_volume_set_biomes(l->volume, cells, cell_size);
    free(cells);
    return result == BT_ERROR_MEMORY ? bti_out_of_memory(error) : BT_OK;
}

// Version 1 was written for 1.12 as well, where only the states tell.
static bool has_old_states(const bti_tag *palette) {
    BT_EACH_TAG (entry, palette) {
        char state[BT_MAX_STATE_LENGTH + 1];
        snprintf(state, sizeof state, "%.*s", (int)entry->name_length, bti_tag_name(entry).chars);
        if (strncmp(state, "minecraft:", strlen("minecraft:")) == 0 &&
            (bti_state_property(state, "variant").chars || bti_state_property(state, "color").chars))
            return true;
    }
    return false;
}

static bt_result load_sponge(schematic_loader *l, const bti_tag *root, const int64_t size[3], bt_error *error) {
    enum {
        VERSION_1_DATA = 1631 // Version 1 names no data version; WorldEdit wrote it for 1.13.2.
    };
    int32_t version = bti_tag_int(bti_tag_get(root, "Version"), 1);
    if (version < 1 || version > 3)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "this is a Sponge schematic of version %d, not 1 to 3", version);
    const bti_tag *container = bti_tag_get(root, "Blocks"),
                  *palette = bti_tag_get(container ? container : root, "Palette");
    const bti_tag *data = container ? bti_tag_get(container, "Data") : bti_tag_get(root, "BlockData");
    const bti_tag *data_version = bti_tag_get(root, "DataVersion");
    l->info->format = "sponge";
    l->info->data_version = bti_tag_int(data_version, version == 1 ? VERSION_1_DATA : 0);
    l->is_old = data_version ? is_old_version(l->info->data_version) : has_old_states(palette);
    const int64_t low[3] = {0};
    BT_TRY(bti_volume_add_box(l->volume, low, size, l->info, error));
    if (version == 3 && !container && !data) // It holds only biomes or entities.
        return finish_blocks(l, error);

    varints numbers = varints_of(data);
    BT_TRY(load_keyed_palette(l, palette, false, error));
    BT_TRY(fill_box(l, low, size, &numbers, NULL, error));
    if (l->is_old) {
        const bti_tag *entities = bti_tag_get(root, version == 1 ? "TileEntities" : "BlockEntities");
        BT_TRY(bti_legacy_volume_add_entities(&l->old, entities, low, error));
    }
    BT_TRY(finish_blocks(l, error));

    const bti_tag *biomes = bti_tag_get(root, "Biomes");
    const bti_tag *biome_data = biomes ? bti_tag_get(biomes, "Data") : bti_tag_get(root, "BiomeData");
    const bti_tag *biome_palette = biomes ? bti_tag_get(biomes, "Palette") : bti_tag_get(root, "BiomePalette");
    return biome_data ? load_sponge_biomes(l, biome_palette, biome_data, size, error) : BT_OK;
}

// The two formats that state a width, a height and a length.
static bt_result load_sponge_or_mcedit(schematic_loader *l, const bti_tag *root, bt_error *error) {
    static const char *const axes[] = {"Width", "Height", "Length"};
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++) {
        const bti_tag *length = bti_tag_get(root, axes[axis]);
        size[axis] = bti_tag_is(length, BT_NBT_SHORT) ? (uint16_t)bti_tag_int(length, 0) : bti_tag_int(length, 0);
    }
    return bti_tag_is(bti_tag_get(root, "Blocks"), BT_NBT_BYTES)
               ? bti_mcedit_decode(root, size, &l->old, l->volume, l->info, error)
               : load_sponge(l, root, size, error);
}

// A region is stored from its lowest corner, whichever way its size points.
static bt_result litematic_box(const bti_tag *region, int64_t low[3], int64_t size[3], bt_error *error) {
    int32_t position[3], stored[3];
    if (!bti_tag_position(bti_tag_get(region, "Position"), position) ||
        !bti_tag_position(bti_tag_get(region, "Size"), stored))
        return bti_fail(error, BT_ERROR_FORMAT, "a region has no position or no size");
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = llabs(stored[axis]);
        low[axis] = position[axis] - (stored[axis] < 0 ? size[axis] - 1 : 0);
    }
    return BT_OK;
}

static bt_result load_litematic(schematic_loader *l, const bti_tag *root, const bti_tag *regions, bt_error *error) {
    l->info->format = "litematic";
    l->info->data_version = bti_tag_int(bti_tag_get(root, "MinecraftDataVersion"), 0);
    l->is_old = l->info->data_version ? is_old_version(l->info->data_version)
                                      : bti_tag_int(bti_tag_get(root, "Version"), 0) < 5;
    int64_t low[3], size[3];
    BT_EACH_TAG (region, regions) {
        BT_TRY(litematic_box(region, low, size, error));
        BT_TRY(bti_volume_add_box(l->volume, low, size, l->info, error));
    }
    BT_EACH_TAG (region, regions) {
        BT_TRY(litematic_box(region, low, size, error));
        BT_TRY(load_listed_palette(l, bti_tag_get(region, "BlockStatePalette"), error));
        const bti_tag *data = bti_tag_get(region, "BlockStates");
        int64_t bits = size[0] * size[1] * size[2] * bti_index_bits(l->palette_size, 2);
        if (!bti_tag_is(data, BT_NBT_LONGS) || bti_tag_count(data) < (bits + 63) / 64)
            return bti_fail(error, BT_ERROR_FORMAT, "the data of a region is shorter than its size says");
        BT_TRY(fill_box(l, low, size, NULL, bti_tag_array(data, BT_NBT_LONGS), error));
        if (l->is_old)
            BT_TRY(bti_legacy_volume_add_entities(&l->old, bti_tag_get(region, "TileEntities"), low, error));
    }
    return finish_blocks(l, error);
}

static bt_result load_structure(schematic_loader *l, const bti_tag *root, const bti_tag *blocks, bt_error *error) {
    l->info->format = "structure";
    l->info->data_version = bti_tag_int(bti_tag_get(root, "DataVersion"), 0);
    // Before 1.11 it had only a version of its own.
    l->is_old = l->info->data_version ? is_old_version(l->info->data_version) : bti_tag_get(root, "version") != NULL;
    int32_t size[3], at[3];
    if (!bti_tag_position(bti_tag_get(root, "size"), size))
        return bti_fail(error, BT_ERROR_FORMAT, "it has no size");
    BT_TRY(bti_volume_add_box(l->volume, (int64_t[3]){0}, (int64_t[3]){size[0], size[1], size[2]}, l->info, error));
    // Shipwrecks and the like have several palettes, of which the game picks one at random.
    const bti_tag *first_palette = bti_tag_next(bti_tag_get(root, "palettes"), NULL);
    BT_TRY(load_listed_palette(l, first_palette ? first_palette : bti_tag_get(root, "palette"), error));
    BT_EACH_TAG (block, blocks) {
        if (!bti_tag_position(bti_tag_get(block, "pos"), at) || (at[0] | at[1] | at[2]) < 0 || at[0] >= size[0] ||
            at[1] >= size[1] || at[2] >= size[2])
            return bti_fail(error, BT_ERROR_FORMAT, "a block has no position inside the structure's size");
        uint16_t state;
        BT_TRY(look_up(l, bti_tag_int(bti_tag_get(block, "state"), -1), &state, error));
        BT_TRY(bti_volume_set_row(target(l), at[0], at[1], at[2], &state, 1, error));
        const bti_tag *entity = l->is_old ? bti_tag_get(block, "nbt") : NULL;
        if (entity && !bti_legacy_add_block_entity(&l->old.world, at, entity))
            return bti_out_of_memory(error);
    }
    return finish_blocks(l, error);
}

static bt_result load_any(schematic_loader *l, const bti_tag *root, bt_error *error) {
    const bti_tag *wrapped = bti_tag_get(root, "Schematic"); // Sponge 3.
    root = wrapped ? wrapped : root;
    const bti_tag *regions = bti_tag_get(root, "Regions"), *blocks = bti_tag_get(root, "blocks");
    if (bti_tag_get(root, "Width"))
        return load_sponge_or_mcedit(l, root, error);
    if (bti_tag_is(regions, BT_NBT_COMPOUND))
        return load_litematic(l, root, regions, error);
    if (bti_tag_is(blocks, BT_NBT_LIST))
        return load_structure(l, root, blocks, error);
    return bti_fail(error, BT_ERROR_FORMAT,
                    "this is NBT, but not a Sponge schematic, an MCEdit schematic, a litematic or a structure");
}

bt_result bti_schematic_decode(const bti_tag *root, bti_volume *volume, bt_source_info *info, bt_error *error) {
    BT_TRY(bti_volume_start(volume, error));
    schematic_loader *l = calloc(1, sizeof *l);
    if (!l)
        return bti_out_of_memory(error);
    l->volume = volume;
    l->info = info;
    bt_result result = load_any(l, root, error);
    bti_arena_free(&l->scratch);
    bti_legacy_volume_free(&l->old);
    free(l);
    if (result == BT_OK)
        bti_volume_finish(volume, info);
    return result;
}
