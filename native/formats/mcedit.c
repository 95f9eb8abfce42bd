#include "formats/mcedit.h"

#include <stdlib.h>

#include "base/fail.h"
#include "formats/biomes.h"

typedef struct arrays {
    const uint8_t *ids, *data; // A byte for each block.
    // Bits 8 to 11 of the ids: two to a byte in "AddBlocks", or one in Schematica's early "Add". Both may end early.
    const bti_tag *nibbles, *bytes;
    bool high_nibble_first;
} arrays;

// WorldEdit orders the nibbles one way, and MCEdit and Schematica the other. Each has tags that give it away.
static bool has_high_nibble_first(const bti_tag *root) {
    static const char *const marks[] = {"SchematicaMapping", "BlockIDs", "Biomes", "TileTicks", "Icon"};
    bool marked = false;
    for (size_t i = 0; i < BT_COUNT(marks); i++)
        marked |= bti_tag_get(root, marks[i]) != NULL;
    return marked && !bti_tag_get(root, "WEOffsetX");
}

static const bti_tag *byte_array(const bti_tag *root, const char *name) {
    const bti_tag *tag = bti_tag_get(root, name);
    return bti_tag_is(tag, BT_NBT_BYTES) ? tag : NULL;
}

static bti_legacy_block block_at(const arrays *a, int64_t index) {
    unsigned high = 0;
    if (a->nibbles && index / 2 < bti_tag_count(a->nibbles))
        high = bti_tag_array(a->nibbles, BT_NBT_BYTES)[index / 2] >> (index % 2 != a->high_nibble_first ? 4 : 0);
    else if (a->bytes && index < bti_tag_count(a->bytes))
        high = bti_tag_array(a->bytes, BT_NBT_BYTES)[index];
    return (bti_legacy_block)((high & 15) << 12 | a->ids[index] << 4 | (a->data ? a->data[index] & 15 : 0));
}

static bt_result load_blocks(const bti_tag *root, const int64_t size[3], bti_volume *numbers, bt_error *error) {
    const bti_tag *ids = byte_array(root, "Blocks"), *data = byte_array(root, "Data");
    const int64_t volume = size[0] * size[1] * size[2];
    if (bti_tag_count(ids) < volume || (data && bti_tag_count(data) < volume))
        return bti_fail(error, BT_ERROR_FORMAT, "its data is shorter than its size says");
    const arrays a = {bti_tag_array(ids, BT_NBT_BYTES), bti_tag_array(data, BT_NBT_BYTES),
                      byte_array(root, "AddBlocks"), byte_array(root, "Add"), has_high_nibble_first(root)};
    bti_legacy_block run[256];
    for (int64_t first = 0, count; first < volume; first += count) {
        int64_t x = first % size[0], row = first / size[0];
        count = BT_MIN(size[0] - x, (int64_t)BT_COUNT(run));
        for (int64_t i = 0; i < count; i++)
            run[i] = block_at(&a, first + i);
        BT_TRY(bti_volume_set_row(numbers, (int32_t)x, (int32_t)(row / size[2]), (int32_t)(row % size[2]), run,
                                  (uint32_t)count, error));
    }
    return BT_OK;
}

// One for each column. A cell takes the biome of its lowest corner.
static bt_result load_biomes(const bti_tag *biomes, const int64_t size[3], bti_volume *volume, bt_error *error) {
    if (bti_tag_count(biomes) != size[0] * size[2])
        return BT_OK;
    const int64_t cell_size[3] = {(size[0] + 3) / 4, 1, (size[2] + 3) / 4};
    uint16_t *cells = calloc(cell_size[0] * cell_size[2], sizeof *cells);
    bt_result result = cells ? BT_OK : bti_out_of_memory(error);
    for (int64_t i = 0; result == BT_OK && i < cell_size[0] * cell_size[2]; i++) {
        uint8_t id = bti_tag_array(biomes, BT_NBT_BYTES)[(i / cell_size[0] * size[0] + i % cell_size[0]) * 4];
        result = bti_names_add(&volume->biomes, bti_biome_from_byte(id), &cells[i], error);
    }
    if (result == BT_OK)
        bti_volume_set_biomes(volume, cells, cell_size);
    free(cells);
    return result;
}

bt_result bti_mcedit_decode(const bti_tag *root, const int64_t size[3], bti_legacy_volume *old, bti_volume *volume,
                            bt_source_info *info, bt_error *error) {
    bti_text materials = bti_tag_text(bti_tag_get(root, "Materials"));
    if (bti_text_is(materials, "Classic") || bti_text_is(materials, "Pocket"))
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "this is a schematic with the block ids of %s. " BT_SUPPORTED_TEXT,
                        bti_text_is(materials, "Pocket") ? "Bedrock Edition" : "Minecraft Classic");
    const int64_t low[3] = {0};
    info->format = "mcedit";
    BT_TRY(bti_volume_add_box(volume, low, size, info, error));
    if (!bti_mod_blocks_from_schematic(&old->mods, root))
        return bti_out_of_memory(error);
    BT_TRY(load_blocks(root, size, &old->blocks, error));
    BT_TRY(bti_legacy_volume_add_entities(old, bti_tag_get(root, "TileEntities"), low, error));
    BT_TRY(bti_legacy_volume_flatten(old, volume, info, error));
    return load_biomes(byte_array(root, "Biomes"), size, volume, error);
}
