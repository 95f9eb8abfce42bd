#include "formats/legacy_chunk.h"

#include <bricktrace/world.h>

#include "base/fail.h"

typedef struct vicinity {
    const bt_legacy_chunk *chunk;
    const bt_surroundings *around;
} vicinity;

static const uint8_t *bytes_of(const bt_tag *section, const char *name, uint32_t count) {
    const bt_tag *array = bt_tag_get(section, name);
    return bt_tag_count(array) == count ? bt_tag_array(array, BT_NBT_BYTES) : NULL;
}

static bool holds(const bt_tag *section, const char *name) {
    return bt_tag_count(bt_tag_get(section, name));
}

static void add_nibbles(const uint8_t *nibbles, unsigned shift, bt_legacy_block *blocks) {
    for (size_t i = 0; nibbles && i < BT_SECTION_BLOCKS / 2; i++) {
        blocks[2 * i] |= (nibbles[i] & 15) << shift;
        blocks[2 * i + 1] |= (nibbles[i] >> 4) << shift;
    }
}

// The mods that lift the limit on ids have their own arrays. Their blocks past it become the last id.
static bt_legacy_block narrowed(uint32_t block) {
    return (bt_legacy_block)BT_MIN(block, UINT16_MAX);
}

static bool decode_blocks(const bt_tag *section, bt_legacy_block *blocks) {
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

    const bt_tag *palette = bt_tag_get(section, "Palette"); // JustEnoughIDs.
    const uint8_t *entries = bt_tag_array(palette, BT_NBT_INTS);
    for (size_t i = 0; entries && i < BT_SECTION_BLOCKS; i++) {
        if (blocks[i] >= bt_tag_count(palette))
            return false;
        blocks[i] = narrowed(bt_big32(entries + 4 * (size_t)blocks[i]));
    }
    return true;
}

bt_result bt_legacy_chunk_decode(const bt_tag *level, bt_arena *arena, bt_legacy_chunk *out, bt_error *error) {
    *out = (bt_legacy_chunk){.block_entities = bt_tag_get(level, "TileEntities")};
    bt_legacy_block *sections[BT_LEGACY_SECTIONS] = {0};
    const bt_tag *list = bt_tag_get(level, "Sections");
    BT_EACH_TAG (stored, list) {
        if (!holds(stored, "Blocks") && !holds(stored, "Blocks16") && !holds(stored, "BlockStates")) // Only light.
            continue;
        int32_t y = bt_tag_int(bt_tag_get(stored, "Y"), -1);
        if (y < 0 || y >= BT_LEGACY_SECTIONS)
            return bt_fail(error, BT_ERROR_FORMAT, "a section has no Y between 0 and %d", BT_LEGACY_SECTIONS - 1);
        if (!sections[y])
            out->sections[y] = sections[y] = bt_arena_take(arena, BT_SECTION_BLOCKS * sizeof(bt_legacy_block));
        if (!sections[y])
            return bt_out_of_memory(error);
        if (!decode_blocks(stored, sections[y]))
            return bt_fail(error, BT_ERROR_FORMAT, "the block data of section %d is not of 4096 blocks", y);
    }
    return BT_OK;
}

bt_legacy_block bt_legacy_chunk_block(const bt_legacy_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    const bt_legacy_block *blocks = y >= 0 && y < BT_LEGACY_SECTIONS * 16 ? chunk->sections[y / 16] : NULL;
    return blocks ? blocks[y % 16 * 256 + z * 16 + x] : 0;
}

static bt_legacy_block block_in_vicinity(void *user, int32_t x, int32_t y, int32_t z) {
    const vicinity *v = user;
    if (x >= 0 && x < 16 && z >= 0 && z < 16)
        return bt_legacy_chunk_block(v->chunk, x, y, z);
    return v->around->block_at ? v->around->block_at(v->around->user, x, y, z) : 0;
}

bool bt_legacy_chunk_flatten(const bt_legacy_chunk *chunk, const bt_surroundings *around, bt_arena *arena,
                             bt_source_section sections[BT_LEGACY_SECTIONS], uint32_t *count) {
    bt_legacy_world world = {block_in_vicinity, &(vicinity){chunk, around}, around->mods};
    bool good = true;
    BT_EACH_TAG (entity, chunk->block_entities) {
        int32_t at[3];
        if (good && bt_tag_position(entity, at))
            good = bt_legacy_add_block_entity(&world, (int32_t[3]){at[0] & 15, at[1], at[2] & 15}, entity);
    }
    *count = 0;
    for (int32_t y = 0; good && y < BT_LEGACY_SECTIONS; y++) {
        if (!chunk->sections[y])
            continue;
        sections[*count] = (bt_source_section){.y = y};
        good = bt_flatten_section(&world, chunk->sections[y], (int32_t[3]){0, y * 16, 0}, arena, &sections[(*count)++]);
    }
    bt_map_free(&world.block_entities);
    return good;
}
