#include "formats/chunk.h"

#include <bricktrace/world.h>

#include "base/fail.h"
#include "formats/biomes.h"
#include "formats/packed.h"
#include "formats/states.h"

enum {
    FIRST_PADDED_VERSION = 2529, // The snapshot of 1.16 after which no index spans two longs.
    MAX_SECTIONS = 2 * BT_MAX_SECTION_Y,
};

static const bti_tag *either(const bti_tag *first, const bti_tag *second) {
    return first ? first : second;
}

static bool all_below(const uint16_t *indices, uint32_t count) {
    // Written for the vectoriser, with four results so that no step waits for the one before.
    enum {
        QUARTER = BT_SECTION_BLOCKS / 4
    };
    const uint16_t last = (uint16_t)(count - 1);
    uint16_t a = 0, b = 0, c = 0, d = 0;
    for (size_t i = 0; i < QUARTER; i++) {
        a |= indices[i] > last ? UINT16_MAX : 0;
        b |= indices[i + QUARTER] > last ? UINT16_MAX : 0;
        c |= indices[i + 2 * QUARTER] > last ? UINT16_MAX : 0;
        d |= indices[i + 3 * QUARTER] > last ? UINT16_MAX : 0;
    }
    return !(a | b | c | d);
}

static bt_result decode_indices(const bti_tag *data, int32_t version, bti_arena *arena, bt_source_section *section,
                                bt_error *error) {
    uint16_t *blocks = bti_arena_take(arena, BT_SECTION_BLOCKS * sizeof *blocks);
    if (!blocks)
        return bti_out_of_memory(error);
    const uint8_t *longs = bti_tag_array(data, BT_NBT_LONGS);
    uint32_t length = bti_tag_count(data);
    unsigned bits = bti_index_bits(section->state_count, 4);
    // Old versions take the width from the length, so it may be more than the palette needs.
    bool spanning = version < FIRST_PADDED_VERSION && length % 64 == 0 && length / 64 >= bits && length / 64 <= 16;
    if (longs && length == bti_padded_longs(BT_SECTION_BLOCKS, bits))
        bti_unpack_padded(longs, bits, BT_SECTION_BLOCKS, blocks);
    else if (longs && spanning)
        bti_unpack_spanning(longs, length / 64, 0, BT_SECTION_BLOCKS, blocks);
    else
        return bti_fail(error, BT_ERROR_FORMAT, "the block data of section %d does not fit its palette", section->y);
    if (!all_below(blocks, section->state_count))
        return bti_fail(error, BT_ERROR_FORMAT, "a block of section %d is not in its palette", section->y);
    section->blocks = blocks;
    return BT_OK;
}

static bt_result decode_states(const bti_tag *palette, bti_arena *arena, bt_source_section *section, bt_error *error) {
    static const char *const only_air[] = {BT_AIR_STATE};
    uint32_t count = bti_tag_count(palette);
    if (count > BT_MAX_SECTION_STATES)
        return bti_fail(error, BT_ERROR_LIMIT, "a palette is past the limit of %d states", BT_MAX_SECTION_STATES);
    const char **states = bti_arena_take(arena, count * sizeof *states);
    if (!states)
        return bti_out_of_memory(error);
    uint32_t found = 0;
    if (bti_tag_is(palette, BT_NBT_LIST))
        BT_EACH_TAG (entry, palette)
            BT_TRY(bti_state_from_tag(entry, arena, &states[found++], error));
    if (palette && (found != count || palette->type != BT_NBT_LIST))
        return bti_fail(error, BT_ERROR_FORMAT, "the palette of section %d is not a list of states", section->y);
    section->states = count ? states : only_air;
    section->state_count = count ? count : 1;
    return BT_OK;
}

// Biomes only tint, so damaged ones are left out and the blocks still load. False when memory runs out.
static bool decode_biomes(const bti_tag *stored, bti_arena *arena, bt_source_section *section) {
    const bti_tag *palette = bti_tag_get(stored, "palette"), *data = bti_tag_get(stored, "data");
    uint32_t count = bti_tag_is(palette, BT_NBT_LIST) ? bti_tag_count(palette) : 0, found = 0;
    if (count == 0 || count > BT_SECTION_BIOME_CELLS)
        return true;
    const char **names = bti_arena_take(arena, count * sizeof *names);
    uint8_t *cells = count > 1 ? bti_arena_take(arena, BT_SECTION_BIOME_CELLS) : NULL;
    if (!names || (count > 1 && !cells))
        return false;
    BT_EACH_TAG (entry, palette) {
        bti_text name = bti_tag_text(entry);
        if (!bti_is_identifier(name))
            return true;
        names[found] = bti_arena_string(arena, name.chars, name.length);
        if (!names[found++])
            return false;
    }
    if (found != count)
        return true;
    if (cells) {
        unsigned bits = bti_index_bits(count, 1);
        if (!bti_tag_is(data, BT_NBT_LONGS) || bti_tag_count(data) != bti_padded_longs(BT_SECTION_BIOME_CELLS, bits))
            return true;
        uint16_t indices[BT_SECTION_BIOME_CELLS];
        bti_unpack_padded(bti_tag_array(data, BT_NBT_LONGS), bits, BT_SECTION_BIOME_CELLS, indices);
        for (int i = 0; i < BT_SECTION_BIOME_CELLS; i++)
            cells[i] = indices[i] < count ? indices[i] : 0;
    }
    section->biomes = names;
    section->biome_count = count;
    section->biome_cells = cells;
    return true;
}

// Before 1.18 a chunk has one array of numbers: 16 x 16 columns up to 1.14, then layers of 4 x 4 cells from the bottom
// of the world up. That bottom is not stored; only a data pack moves it below 0, and then blocks show where it is.
static bool decode_numbered_biomes(const bti_tag *stored, int32_t version, int32_t lowest, bti_arena *arena,
                                   bt_source_section *section) {
    enum {
        FIRST_3D_VERSION = 2203
    };
    const uint8_t *ints = bti_tag_array(stored, BT_NBT_INTS), *bytes = bti_tag_array(stored, BT_NBT_BYTES);
    int32_t count = (int32_t)bti_tag_count(stored);
    if ((!ints && !bytes) || count == 0 || count % 16)
        return true;
    bool flat = count == 256 && version < FIRST_3D_VERSION;
    const char *cells[BT_SECTION_BIOME_CELLS];
    for (int cell = 0; cell < BT_SECTION_BIOME_CELLS; cell++) {
        int32_t layer = BT_MIN((section->y - BT_MIN(lowest, 0)) * 4 + cell / 16, count / 16 - 1);
        int32_t index = flat ? (cell / 4 % 4 * 4 + 2) * 16 + cell % 4 * 4 + 2 : layer * 16 + cell % 16;
        cells[cell] =
            ints ? bti_biome_from_id((int32_t)bti_big32(ints + 4 * index)) : bti_biome_from_byte(bytes[index]);
    }
    return bti_section_set_biomes(section, cells, arena);
}

// Leaves `section` without states if it holds only light.
static bt_result decode_section(const bti_tag *stored, int32_t version, bti_arena *arena, bt_source_section *section,
                                bt_error *error) {
    const bti_tag *block_states = bti_tag_get(stored, "block_states"), *biomes = bti_tag_get(stored, "biomes");
    const bti_tag *palette = block_states ? bti_tag_get(block_states, "palette") : bti_tag_get(stored, "Palette");
    const bti_tag *data = block_states ? bti_tag_get(block_states, "data") : bti_tag_get(stored, "BlockStates");
    *section = (bt_source_section){.y = bti_tag_int(bti_tag_get(stored, "Y"), INT32_MAX)};
    if (!palette && !biomes && !data)
        return BT_OK;
    if (section->y <= -BT_MAX_SECTION_Y || section->y >= BT_MAX_SECTION_Y)
        return bti_fail(error, BT_ERROR_FORMAT, "a section has no Y between -%d and %d", BT_MAX_SECTION_Y,
                        BT_MAX_SECTION_Y);
    if (bti_tag_count(data) && !bti_tag_count(palette))
        return bti_fail(error, BT_ERROR_FORMAT, "section %d has block data but no palette", section->y);
    BT_TRY(decode_states(palette, arena, section, error));
    if (section->state_count > 1)
        BT_TRY(decode_indices(data, version, arena, section, error));
    return decode_biomes(biomes, arena, section) ? BT_OK : bti_out_of_memory(error);
}

// Keeps the sections sorted. Of two at one height the later one stays, as in the game.
static void insert_section(bt_source_section *sections, uint32_t *count, const bt_source_section *section) {
    uint32_t at = *count;
    while (at && sections[at - 1].y >= section->y)
        at--;
    if (at == *count || sections[at].y != section->y)
        memmove(&sections[at + 1], &sections[at], ((*count)++ - at) * sizeof *sections);
    sections[at] = *section;
}

static bt_result decode_sections(const bti_tag *list, const bti_tag *numbered_biomes, bti_arena *arena,
                                 bt_source_column *column, bt_error *error) {
    if (list && list->type != BT_NBT_LIST)
        return bti_fail(error, BT_ERROR_FORMAT, "its sections are not a list");
    if (bti_tag_count(list) > MAX_SECTIONS)
        return bti_fail(error, BT_ERROR_LIMIT, "it is past the limit of %d sections", MAX_SECTIONS);
    bt_source_section *sections = bti_arena_take(arena, bti_tag_count(list) * sizeof *sections), section;
    if (!sections)
        return bti_out_of_memory(error);
    uint32_t count = 0;
    BT_EACH_TAG (stored, list) {
        BT_TRY(decode_section(stored, column->data_version, arena, &section, error));
        if (section.states)
            insert_section(sections, &count, &section);
    }
    for (uint32_t i = 0; numbered_biomes && i < count; i++)
        if (!decode_numbered_biomes(numbered_biomes, column->data_version, sections[0].y, arena, &sections[i]))
            return bti_out_of_memory(error);
    column->sections = sections;
    column->section_count = count;
    return BT_OK;
}

// The last steps of generation add only light, mobs and heightmaps, and an upgrade sets chunks back to one of them.
static bool has_all_blocks(const bti_tag *status) {
    static const char *const steps[] = {"full",      "spawn",     "heightmaps",  "postprocessed",
                                        "fullchunk", "finalized", "mobs_spawned"};
    for (size_t i = 0; i < BT_COUNT(steps); i++)
        if (bti_text_is(bti_without_namespace(bti_tag_text(status)), steps[i]))
            return true;
    return false;
}

static bool is_finished(const bti_tag *level) {
    if (!bti_tag_get(level, "Status"))
        return bti_tag_int(bti_tag_get(level, "TerrainPopulated"), 0);
    // A chunk from before 1.18 starts over, with its blocks, until the game has added the terrain below Y 0.
    return has_all_blocks(bti_tag_get(level, "Status")) ||
           has_all_blocks(bti_tag_get(bti_tag_get(level, "below_zero_retrogen"), "target_status"));
}

bt_result bti_chunk_decode(const bti_tag *root, bti_arena *arena, bti_chunk *chunk, bt_error *error) {
    // Before 1.18 everything was inside "Level".
    const bti_tag *level = bti_tag_get(root, "Status") ? root : either(bti_tag_get(root, "Level"), root);
    const bti_tag *sections = either(bti_tag_get(level, "sections"), bti_tag_get(level, "Sections"));
    const bti_tag *x = bti_tag_get(level, "xPos"), *z = bti_tag_get(level, "zPos"),
                  *biomes = bti_tag_get(level, "Biomes");
    *chunk =
        (bti_chunk){.column = {bti_tag_int(x, 0), bti_tag_int(z, 0), bti_tag_int(bti_tag_get(root, "DataVersion"), 0)},
                    .placed = x && z};
    chunk->stored_version = chunk->column.data_version;
    chunk->level = level;
    double inhabited = bt_tag_number(bti_tag_get(level, "InhabitedTime"), 0);
    chunk->column.inhabited_ticks = inhabited > 0 && inhabited < 0x1p62 ? (int64_t)inhabited : 0;
    if (!sections && bti_tag_get(level, "Blocks")) { // As in a McRegion file.
        chunk->kind = BT_CHUNK_TOO_OLD;
        return BT_OK;
    }
    bool has_status = bti_tag_is(bti_tag_get(level, "Status"), BT_NBT_STRING);
    if (!has_status && !sections)
        return bti_fail(error, BT_ERROR_FORMAT, "it holds no terrain");
    chunk->kind = is_finished(level) ? BT_CHUNK_FULL : BT_CHUNK_UNFINISHED;
    if (chunk->kind != BT_CHUNK_FULL)
        return BT_OK;
    if (has_status || chunk->column.data_version >= BT_FIRST_DATA_VERSION)
        return decode_sections(sections, biomes, arena, &chunk->column, error);
    chunk->numbered = true;
    chunk->numbered_biomes = biomes;
    chunk->column.data_version = BT_FLATTENED_DATA_VERSION;
    return bti_legacy_chunk_decode(level, arena, &chunk->legacy, error);
}

void bti_chunk_decode_entities(const bti_tag *root, bti_chunk *chunk) {
    const bti_tag *position = bti_tag_get(root, "Position");
    const uint8_t *ints = bti_tag_count(position) == 2 ? bti_tag_array(position, BT_NBT_INTS) : NULL;
    *chunk =
        (bti_chunk){.placed = ints, .stored_version = bti_tag_int(bti_tag_get(root, "DataVersion"), 0), .level = root};
    if (ints)
        chunk->column = (bt_source_column){(int32_t)bti_big32(ints), (int32_t)bti_big32(ints + 4)};
}

bt_result bti_chunk_flatten(bti_chunk *chunk, const bti_surroundings *around, bti_arena *arena, bt_error *error) {
    if (!chunk->numbered)
        return BT_OK;
    bt_source_section *sections = bti_arena_take(arena, BT_LEGACY_SECTIONS * sizeof *sections);
    bool good =
        sections && bti_legacy_chunk_flatten(&chunk->legacy, around, arena, sections, &chunk->column.section_count);
    for (uint32_t i = 0; good && i < chunk->column.section_count; i++)
        good = decode_numbered_biomes(chunk->numbered_biomes, BT_FLATTENED_DATA_VERSION, 0, arena, &sections[i]);
    chunk->column.sections = sections;
    return good ? BT_OK : bti_out_of_memory(error);
}

bti_legacy_block bti_chunk_legacy_block(const bti_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    if (chunk->numbered)
        return bti_legacy_chunk_block(&chunk->legacy, x, y, z);
    for (uint32_t i = 0; i < chunk->column.section_count; i++) {
        const bt_source_section *section = &chunk->column.sections[i];
        if (section->y == y >> 4)
            return bti_legacy_from_state(
                section->states[section->blocks ? section->blocks[(y & 15) * 256 + z * 16 + x] : 0]);
    }
    return 0;
}
