#include "load/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"

enum {
    BUILT_DEPTH = 3, // Blocks below the top that count as the surface: roofs may lie under snow or leaves.
    CRAFTED = 0x80,  // These two are kept beside a sight.
    TONE_SHIFT = 3,
};

// A bit for each cell, at y * 16 + z * 4 + x.
typedef struct survey_cells {
    uint64_t filled, lit;
} survey_cells;

typedef struct survey_chunk {
    survey_column columns[256];
    int64_t inhabited_ticks;
    int32_t first_section, section_count;
    survey_cells cells[];
} survey_chunk;

// The first rule with a word that the block's name contains decides. '$' stands for the end of the name.
static const struct {
    uint8_t kind;
    const char *words;
} rules[] = {
    {SIGHT_SKY, ":air$ :cave_air$ :void_air$ :barrier$ :light$ :structure_void$"},
    {SIGHT_GROUND, "bedrock mossy_cobblestone$ moss_carpet smooth_basalt"},
    {SIGHT_WATER, ":water$ seagrass :kelp bubble_column ice$"},
    {SIGHT_LIGHT, ":lava$ glowstone shroomlight fire$"},
    {SIGHT_FOLIAGE, "_leaves vine mushroom_block bamboo$"},
    {SIGHT_BUILT | CRAFTED,
     "concrete quartz_b quartz_p quartz_s smooth_quartz shulker beacon redstone_wire redstone_torch redstone_lamp "
     "redstone_block repeater comparator piston hopper observer dispenser dropper note_block powered_rail "
     "detector_rail "
     "sign$ iron_block gold_block diamond_block emerald_block lapis_block netherite_block waxed_ cut_copper "
     "polished_ prismarine sea_lantern nether_brick purpur end_rod crimson_pl warped_pl mangrove_pl cherry_pl "
     "bamboo_pl "
     "enchanting anvil ender_chest scaffolding tinted_glass stained_glass$ jukebox"},
    {SIGHT_BUILT, "planks stairs slab fence door glass brick cobblestone wool torch$ lantern farmland _path wheat "
                  "carrots potatoes beetroots hay_block rail _wall _bed$ stripped_ smooth_ chiseled_ cut_ carpet "
                  "banner glazed_ chest iron_b"},
    {SIGHT_GROUND | TONE_CLAY << TONE_SHIFT, "terracotta red_sand dirt podzol mud"},
    {SIGHT_GROUND | TONE_NETHER << TONE_SHIFT, "nether nylium soul_ magma"},
    {SIGHT_GROUND | TONE_GRASS << TONE_SHIFT, "grass fern moss poppy dandelion tulip daisy flower bush"},
    {SIGHT_GROUND | TONE_SAND << TONE_SHIFT, "sand end_stone"},
    {SIGHT_GROUND | TONE_SNOW << TONE_SHIFT, "snow"},
};

static uint8_t classify(const char *state) {
    char name[128], word[32];
    size_t length = BT_MIN(strcspn(state, "["), sizeof name - 2);
    memcpy(name, state, length);
    memcpy(name + length, "$", 2);
    for (size_t i = 0; i < BT_COUNT(rules); i++) {
        for (const char *words = rules[i].words; *words; words += length + (words[length] == ' ')) {
            length = strcspn(words, " ");
            memcpy(word, words, length);
            word[length] = 0;
            if (strstr(name, word))
                return rules[i].kind;
        }
    }
    return SIGHT_GROUND;
}

static int cell_bit(int x, int y, int z) {
    return (y >> 2 & 3) << 4 | (z >> 2 & 3) << 2 | (x >> 2 & 3);
}

// Sections come from the top down.
static void add_section(survey_chunk *chunk, const bt_source_section *section, const uint8_t *kinds) {
    survey_cells *cells = &chunk->cells[section->y - chunk->first_section];
    if (!section->blocks && kinds[0] == SIGHT_SKY)
        return;
    for (int i = BT_SECTION_BLOCKS - 1; i >= 0; i--) {
        uint8_t rule = kinds[section->blocks ? section->blocks[i] : 0];
        sight kind = rule & ((1 << TONE_SHIFT) - 1);
        if (kind == SIGHT_SKY)
            continue;
        uint64_t bit = (uint64_t)1 << cell_bit(i, i >> 8, i >> 4);
        cells->filled |= bit;
        cells->lit |= kind == SIGHT_LIGHT ? bit : 0;
        survey_column *column = &chunk->columns[i & 255];
        column->bottom = (int16_t)(section->y * 16 + (i >> 8));
        if (column->surface == SIGHT_SKY) {
            column->surface = kind;
            column->tone = (rule & ~CRAFTED) >> TONE_SHIFT;
            column->top = (int16_t)(column->bottom + 1);
        }
        column->built |= kind == SIGHT_BUILT && column->top - column->bottom <= BUILT_DEPTH;
        column->crafted |= rule & CRAFTED && column->top - column->bottom <= BUILT_DEPTH;
    }
}

static survey_chunk **find_slot(const survey *self, int32_t x, int32_t z) {
    if (x < self->low[0] || x >= self->high[0] || z < self->low[1] || z >= self->high[1])
        return NULL;
    size_t width = (size_t)(self->high[0] - self->low[0]) / 16;
    return &self->chunks[(size_t)((z - self->low[1]) >> 4) * width + (size_t)((x - self->low[0]) >> 4)];
}

static bt_result add_column(void *user, const bt_source_column *column, bt_error *error) {
    survey_chunk **slot = find_slot(user, column->x * 16, column->z * 16);
    if (!slot || !column->section_count)
        return BT_OK;
    int32_t first = column->sections[0].y, count = column->sections[column->section_count - 1].y - first + 1;
    survey_chunk *chunk = *slot = calloc(1, sizeof *chunk + count * sizeof(survey_cells));
    if (!chunk)
        return bti_out_of_memory(error);
    chunk->inhabited_ticks = column->inhabited_ticks;
    chunk->first_section = first;
    chunk->section_count = count;
    for (uint32_t i = column->section_count; i-- > 0;) {
        const bt_source_section *section = &column->sections[i];
        uint8_t *kinds = calloc(section->state_count, 1);
        if (!kinds)
            return bti_out_of_memory(error);
        for (uint32_t state = 0; state < section->state_count; state++)
            kinds[state] = classify(section->states[state]);
        add_section(chunk, section, kinds);
        free(kinds);
    }
    return BT_OK;
}

static void find_heights(survey *self) {
    int32_t bottom = INT32_MAX, top = INT32_MIN;
    for (int32_t z = self->low[1]; z < self->high[1]; z++) {
        for (int32_t x = self->low[0]; x < self->high[0]; x++) {
            const survey_column *column = survey_get_column(self, x, z);
            bottom = column ? BT_MIN(bottom, column->bottom) : bottom;
            top = column ? BT_MAX(top, column->top) : top;
        }
    }
    self->bottom = bottom < top ? bottom : 0;
    self->top = bottom < top ? top : 0;
}

bt_result survey_create(const input *from, const chunk_area *area, survey *out, bt_error *error) {
    *out = (survey){0};
    int32_t low[2], high[2];
    input_clip(from, area, low, high);
    size_t count = 1;
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = BT_MAX(high[axis] - low[axis] + 1, 1);
        out->low[axis] = low[axis] * 16;
        out->high[axis] = (low[axis] + size) * 16;
        count *= size;
    }
    out->chunks = calloc(count, sizeof(survey_chunk *));
    if (!out->chunks)
        return bti_out_of_memory(error);
    bt_read_report report;
    bt_result result = input_read(from, area, add_column, out, &report, error);
    if (result == BT_OK)
        find_heights(out);
    else
        survey_destroy(out);
    return result;
}

void survey_keep(survey *self, const chunk_area *area) {
    double middle[2] = {floor(area->center[0] / 16), floor(area->center[1] / 16)};
    for (int32_t z = self->low[1]; z < self->high[1]; z += 16) {
        for (int32_t x = self->low[0]; x < self->high[0]; x += 16) {
            survey_chunk **slot = find_slot(self, x, z);
            if (slot && fmax(fabs(x / 16.0 - middle[0]), fabs(z / 16.0 - middle[1])) > area->radius) {
                free(*slot);
                *slot = NULL;
            }
        }
    }
}

void survey_destroy(survey *self) {
    if (self->chunks)
        survey_keep(self, &(chunk_area){.radius = -1});
    free(self->chunks);
    *self = (survey){0};
}

static const survey_chunk *find_chunk(const survey *self, int32_t x, int32_t z) {
    survey_chunk **slot = find_slot(self, x, z);
    return slot ? *slot : NULL;
}

const survey_column *survey_get_column(const survey *self, int32_t x, int32_t z) {
    const survey_chunk *chunk = find_chunk(self, x, z);
    const survey_column *column = chunk ? &chunk->columns[(z & 15) << 4 | (x & 15)] : NULL;
    return column && column->surface != SIGHT_SKY ? column : NULL;
}

int64_t survey_inhabited_ticks(const survey *self, int32_t x, int32_t z) {
    const survey_chunk *chunk = find_chunk(self, x, z);
    return chunk ? chunk->inhabited_ticks : 0;
}

// SIGHT_SKY where it is open.
static sight look_into(const survey_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    const survey_column *column = &chunk->columns[(z & 15) << 4 | (x & 15)];
    if (y >= column->top || y < column->bottom)
        return SIGHT_SKY;
    const survey_cells *cells = &chunk->cells[(y >> 4) - chunk->first_section];
    int bit = cell_bit(x, y, z);
    if (!(cells->filled >> bit & 1))
        return SIGHT_SKY;
    if (column->top - y <= 6)
        return column->built ? SIGHT_BUILT : column->surface;
    return cells->lit >> bit & 1 ? SIGHT_LIGHT : SIGHT_GROUND;
}

bool survey_is_open(const survey *self, int32_t x, int32_t y, int32_t z) {
    const survey_chunk *chunk = find_chunk(self, x, z);
    return !chunk || look_into(chunk, x, y, z) == SIGHT_SKY;
}

sight survey_cast(const survey *self, const double origin[3], const double direction[3], double *distance) {
    bool was_outside = false;
    for (*distance = 0.5; *distance < 1024; *distance += fmax(0.75, *distance * 0.015)) {
        int32_t x = (int32_t)floor(origin[0] + direction[0] * *distance);
        int32_t y = (int32_t)floor(origin[1] + direction[1] * *distance);
        int32_t z = (int32_t)floor(origin[2] + direction[2] * *distance);
        if (direction[1] < 0 ? y < self->bottom : y >= self->top)
            break;
        const survey_chunk *chunk = find_chunk(self, x, z);
        sight seen = chunk ? look_into(chunk, x, y, z) : SIGHT_SKY;
        if (seen != SIGHT_SKY)
            return was_outside ? SIGHT_CUT : seen;
        was_outside = !chunk;
    }
    return direction[1] < 0 ? SIGHT_VOID : SIGHT_SKY;
}
