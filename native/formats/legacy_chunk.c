#include "formats/legacy_chunk.h"

#include <bricktrace/world.h>

#include "base/fail.h"

typedef struct vicinity {
    const bti_legacy_chunk *chunk;
    const bti_surroundings *around;
} vicinity;

static const uint8_t *bytes_of(const bti_tag *section, const char *name, uint32_t count) {
    const bti_tag *array = bti_tag_get(section, name);
    return bti_tag_count(array) == count ? bti_tag_array(array, BT_NBT_BYTES) : NULL;
}

static bool holds(const bti_tag *section, const char *name) {
    return bti_tag_count(bti_tag_get(section, name));
}

static void add_nibbles(const uint8_t *nibbles, unsigned shift, bti_legacy_block *blocks) {
    for (size_t i = 0; nibbles && i < BT_SECTION_BLOCKS / 2; i++) {
        blocks[2 * i] |= (nibbles[i] & 15) << shift;
        blocks[2 * i + 1] |= (nibbles[i] >> 4) << shift;
    }
}

// The mods that lift the limit on ids have their own arrays. Their blocks past it become the last id.
static bti_legacy_block narrowed(uint32_t block) {
    return (bti_legacy_block)BT_MIN(block, UINT16_MAX);
}

static bool decode_blocks(const bti_tag *section, bti_legacy_block *blocks) {
    const uint8_t *ids = bytes_of(section, "Blocks", BT_SECTION_BLOCKS);
    const uint8_t *wide_ids = bytes_of(section, "Blocks16", 2 * BT_SECTION_BLOCKS); // NotEnoughIDs.
    const uint8_t *data = bytes_of(section, "Data", BT_SECTION_BLOCKS / 2);
    const uint8_t *high_bits = bytes_of(section, "Add", BT_SECTION_BLOCKS / 2);
    if ((!ids && !wide_ids) || (!data && holds(section, "Data")) || (!high_bits && holds(section, "Add")))
        return false;
    for (size_t i = 0; i < BT_SECTION_BLOCKS; i++)
        blocks[i] = wide_ids ? narrowed((uint32_t)wide_ids[2 * i] << 12 | wide_ids[2 * i + 1] << 4) : ids[i] << 4;
    add_nibbles(data, 0, blocks);
    add_nibbles(wide_ids ? NULL : high_bits, 12, blocks);

    const bti_tag *palette = bti_tag_get(section, "Palette"); // JustEnoughIDs.
    const uint8_t *entries = bti_tag_array(palette, BT_NBT_INTS);
    for (size_t i = 0; entries && i < BT_SECTION_BLOCKS; i++) {
        if (blocks[i] >= bti_tag_count(palette))
            return false;
        blocks[i] = narrowed(bti_big32(entries + 4 * (size_t)blocks[i]));
    }
    return true;
}

bt_result bti_legacy_chunk_decode(const bti_tag *level, bti_arena *arena, bti_legacy_chunk *out, bt_error *error) {
    *out = (bti_legacy_chunk){.block_entities = bti_tag_get(level, "TileEntities")};
    bti_legacy_block *sections[BT_LEGACY_SECTIONS] = {0};
    const bti_tag *list = bti_tag_get(level, "Sections");
    BT_EACH_TAG (stored, list) {
        if (!holds(stored, "Blocks") && !holds(stored, "Blocks16") && !holds(stored, "BlockStates")) // Only light.
            continue;
        int32_t y = bti_tag_int(bti_tag_get(stored, "Y"), -1);
        if (y < 0 || y >= BT_LEGACY_SECTIONS)
            return bti_fail(error, BT_ERROR_FORMAT, "a section has no Y between 0 and %d", BT_LEGACY_SECTIONS - 1);
        if (!sections[y])
            out->sections[y] = sections[y] = bti_arena_take(arena, BT_SECTION_BLOCKS * sizeof(bti_legacy_block));
        if (!sections[y])
            return bti_out_of_memory(error);
        if (!decode_blocks(stored, sections[y]))
            return bti_fail(error, BT_ERROR_FORMAT, "the block data of section %d is not of 4096 blocks", y);
    }
    return BT_OK;
}

bti_legacy_block bti_legacy_chunk_block(const bti_legacy_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    const bti_legacy_block *blocks = y >= 0 && y < BT_LEGACY_SECTIONS * 16 ? chunk->sections[y / 16] : NULL;
    return blocks ? blocks[y % 16 * 256 + z * 16 + x] : 0;
}

static bti_legacy_block block_in_vicinity(void *user, int32_t x, int32_t y, int32_t z) {
    const vicinity *v = user;
    if (x >= 0 && x < 16 && z >= 0 && z < 16)
        return bti_legacy_chunk_block(v->chunk, x, y, z);
    return v->around->block_at ? v->around->block_at(v->around->user, x, y, z) : 0;
}

bool bti_legacy_chunk_flatten(const bti_legacy_chunk *chunk, const bti_surroundings *around, bti_arena *arena,
                              bt_source_section sections[BT_LEGACY_SECTIONS], uint32_t *count) {
    bti_legacy_world world = {block_in_vicinity, &(vicinity){chunk, around}, around->mods};
    bool good = true;
    BT_EACH_TAG (entity, chunk->block_entities) {
        int32_t at[3];
        if (good && bti_tag_position(entity, at))
            good = bti_legacy_add_block_entity(&world, (int32_t[3]){at[0] & 15, at[1], at[2] & 15}, entity);
    }
    *count = 0;
    for (int32_t y = 0; good && y < BT_LEGACY_SECTIONS; y++) {
        if (!chunk->sections[y])
            continue;
        sections[*count] = (bt_source_section){.y = y};
        good =
            bti_flatten_section(&world, chunk->sections[y], (int32_t[3]){0, y * 16, 0}, arena, &sections[(*count)++]);
    }
    bti_map_free(&world.block_entities);
    return good;
}
