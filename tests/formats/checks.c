#include "formats/checks.h"

#include <pthread.h>
#include <stdio.h>

typedef struct kept_section {
    const char *blocks[4096], *biomes[64];
} kept_section;

static loaded last;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static const char *keep_text(const char *text) {
    void *kept = bti_map_find(&last.texts, text, strlen(text));
    kept = kept ? kept : bti_map_add(&last.texts, text, strlen(text), 1);
    require(kept);
    return bti_map_key(kept);
}

static bool keep_section(const bt_source_column *column, const bt_source_section *section) {
    const int32_t key[3] = {column->x, section->y, column->z};
    if (bti_map_find(&last.sections, key, sizeof key) || (section > column->sections && section[-1].y >= section->y))
        return false;
    kept_section *kept = bti_map_add(&last.sections, key, sizeof key, sizeof *kept);
    require(kept);
    for (int i = 0; i < 4096; i++)
        kept->blocks[i] = keep_text(section->states[section->state_count > 1 ? section->blocks[i] : 0]);
    for (int i = 0; section->biome_count && i < 64; i++)
        kept->biomes[i] = keep_text(section->biomes[section->biome_count > 1 ? section->biome_cells[i] : 0]);
    return true;
}

static bt_result keep_column(void *user, const bt_source_column *column, bt_error *error) {
    (void)user;
    bool good = true;
    pthread_mutex_lock(&lock);
    for (uint32_t i = 0; i < column->section_count; i++)
        good &= keep_section(column, &column->sections[i]);
    pthread_mutex_unlock(&lock);
    if (!good)
        *error = (bt_error){BT_ERROR_ARGUMENT, "a section came twice, or out of order"};
    return good ? BT_OK : BT_ERROR_ARGUMENT;
}

static void keep_warning(void *user, const char *message) {
    (void)user;
    pthread_mutex_lock(&lock);
    size_t used = strlen(last.warnings);
    snprintf(last.warnings + used, sizeof last.warnings - used, "%s\n", message);
    last.warning_count++;
    pthread_mutex_unlock(&lock);
}

const loaded *load(const char *path, const char *dimension) {
    bti_map_free(&last.sections);
    bti_map_free(&last.texts);
    last = (loaded){0};
    bt_source *source;
    assert_ok(bt_source_open(&(bt_source_params){path, dimension, {.warning = keep_warning}}, &source, &error));
    assert_ok(bt_source_read(source, &(bt_read_params){.threads = 3, .column = keep_column}, &last.report, &error));
    last.info = *bt_source_get_info(source);
    last.info.dimension = last.info.dimension ? keep_text(last.info.dimension) : NULL;
    last.info.save = last.info.save ? keep_text(last.info.save) : NULL;
    last.info.save_prefix = last.info.save_prefix ? keep_text(last.info.save_prefix) : NULL;
    bt_source_close(&source);
    return &last;
}

bt_result try_open(const char *path, const char *dimension, bt_error *error) {
    bt_source *source = NULL;
    bt_result result = bt_source_open(&(bt_source_params){path, dimension}, &source, error);
    bt_source_close(&source);
    return result;
}

static const kept_section *section_at(const loaded *source, int32_t x, int32_t y, int32_t z) {
    const int32_t key[3] = {x >> 4, y >> 4, z >> 4};
    return bti_map_find(&source->sections, key, sizeof key);
}

const char *block_at(const loaded *source, int32_t x, int32_t y, int32_t z) {
    const kept_section *section = section_at(source, x, y, z);
    return section ? section->blocks[(y & 15) * 256 + (z & 15) * 16 + (x & 15)] : "minecraft:air";
}

const char *biome_at(const loaded *source, int32_t x, int32_t y, int32_t z) {
    const kept_section *section = section_at(source, x, y, z);
    const char *biome = section ? section->biomes[(y >> 2 & 3) * 16 + (z >> 2 & 3) * 4 + (x >> 2 & 3)] : NULL;
    return biome ? biome : "";
}

void assert_column(const loaded *source, const bt_source_column *column) {
    for (const bt_source_section *s = column->sections; s < column->sections + column->section_count; s++) {
        const kept_section *kept = section_at(source, column->x * 16, s->y * 16, column->z * 16);
        require(kept);
        for (int i = 0; i < 4096; i++)
            assert_string_equal(kept->blocks[i], s->states[s->blocks ? s->blocks[i] : 0]);
        for (int i = 0; s->biome_count && i < 64; i++)
            assert_string_equal(kept->biomes[i], s->biomes[s->biome_cells ? s->biome_cells[i] : 0]);
    }
}

bt_source_column stone_column(int32_t x, int32_t z) {
    static const char *const stone[] = {"minecraft:stone"};
    static const bt_source_section section = {.states = stone, .state_count = 1};
    return (bt_source_column){x, z, TEST_1_18, &section, 1};
}

test_bytes stone_region(int32_t count) {
    test_bytes region = {0};
    for (int32_t x = 0; x < count; x++) {
        bt_source_column column = stone_column(x, 0);
        test_region_add_column(&region, &column, TEST_ZLIB);
    }
    return region;
}

const char *const *many_states(uint32_t count) {
    static char texts[8192][48];
    static const char *states[BT_COUNT(texts)];
    require(count <= BT_COUNT(texts));
    for (uint32_t i = 0; i < count; i++) {
        snprintf(texts[i], sizeof texts[i], "mod:block_%u%s", i, i % 3 == 2 ? "[a=1,a2=x,age=7,lit=true]" : "");
        states[i] = texts[i];
    }
    return states;
}

uint16_t *random_indices(uint16_t *out, size_t count, uint32_t limit, uint64_t seed) {
    for (size_t i = 0; i < count; i++)
        out[i] = bti_random(&seed) % limit;
    return out;
}
