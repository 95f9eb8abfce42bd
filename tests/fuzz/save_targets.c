// The readers of saves and schematics.
#include <stdlib.h>

#include <bricktrace/world.h>

#include "formats/legacy_names.h"
#include "formats/schematic.h"
#include "formats/server.h"
#include "fuzz/harness.h"

static void check_texts(const char *const *texts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        size_t length = strlen(texts[i]);
        promise(length > 0 && length <= BT_MAX_STATE_LENGTH);
        promise(!strchr(texts[i], '[') == (texts[i][length - 1] != ']'));
        for (size_t c = 0; c < length; c++)
            promise(texts[i][c] > ' ' && texts[i][c] <= '~');
    }
}

// Without coverage counters, since a loop over every block would take most of a fuzzer's time.
#ifdef __clang__
__attribute__((no_sanitize("coverage")))
#endif
static void check_section(const bt_source_section *s) {
    promise(s->y > -BT_MAX_SECTION_Y && s->y < BT_MAX_SECTION_Y);
    promise(s->state_count >= 1 && s->state_count <= BT_MAX_SECTION_STATES);
    promise(!s->blocks == (s->state_count == 1) && !s->biome_cells == (s->biome_count <= 1));
    for (int i = 0; s->blocks && i < BT_SECTION_BLOCKS; i++)
        promise(s->blocks[i] < s->state_count);
    for (int i = 0; s->biome_cells && i < BT_SECTION_BIOME_CELLS; i++)
        promise(s->biome_cells[i] < s->biome_count);
    check_texts(s->states, s->state_count);
    check_texts(s->biomes, s->biome_count);
}

static void check_sections(const bt_source_column *column) {
    for (uint32_t i = 0; i < column->section_count; i++) {
        promise(i == 0 || column->sections[i - 1].y < column->sections[i].y);
        check_section(&column->sections[i]);
    }
}

static bt_result check_column(void *user, const bt_source_column *column, bt_error *error) {
    (void)error;
    const bt_source_info *info = user;
    promise(column->x >= info->chunk_min[0] && column->x <= info->chunk_max[0] && abs(column->x) < BT_MAX_SECTION_XZ);
    promise(column->z >= info->chunk_min[1] && column->z <= info->chunk_max[1] && abs(column->z) < BT_MAX_SECTION_XZ);
    check_sections(column);
    return BT_OK;
}

static bool run_nbt(const uint8_t *bytes, size_t size) {
    bti_nbt nbt = {0};
    bti_arena arena = {0};
    bt_error error = {0};
    bti_chunk chunk;
    bool good = fuzz_succeeded(bti_nbt_parse(&nbt, bytes, size, &error), &error);
    promise(!good || nbt.items[0].span == nbt.count);
    good = good && fuzz_succeeded(bti_chunk_decode(nbt.items, &arena, &chunk, &error), &error);
    if (good) {
        promise(bti_chunk_flatten(&chunk, &(bti_surroundings){0}, &arena, &error) == BT_OK);
        check_sections(&chunk.column);
    }
    bti_arena_free(&arena);
    free(nbt.items);
    return good;
}

static bool run_schematic(const uint8_t *bytes, size_t size) {
    bti_nbt nbt = {0};
    bti_volume grid = {0};
    bt_source_info info = {0};
    bt_error error = {0};
    bool good = fuzz_succeeded(bti_nbt_parse(&nbt, bytes, size, &error), &error) &&
                fuzz_succeeded(bti_schematic_decode(nbt.items, &grid, &info, &error), &error);
    free(nbt.items);
    if (good) {
        bti_reading reading = {.params = &(bt_read_params){.threads = 1, .column = check_column, .user = &info}};
        promise(bti_volume_read(&grid, 0, &reading, &error) == BT_OK && reading.counts[BT_CHUNK_FULL] == info.chunks);
    }
    bti_volume_free(&grid);
    return good;
}

static bool run_save(const char *path, const uint8_t *bytes, size_t size) {
    fuzz_put(path, bytes, size);
    int warnings = 0;
    bt_source *source;
    bt_error error = {0};
    if (!fuzz_succeeded(
            bt_source_open(&(bt_source_params){path, NULL, {fuzz_count_warning, NULL, &warnings}}, &source, &error),
            &error))
        return false;
    bt_source_info info = *bt_source_get_info(source);
    bt_read_report report;
    const bt_read_params read = {.threads = 1, .column = check_column, .user = &info};
    promise(bt_source_read(source, &read, &report, &error) == BT_OK);
    promise((report.full_chunks > 0 || !info.dimension) && report.full_chunks + report.skipped_chunks == info.chunks);
    promise(warnings || !info.skipped_regions);
    promise(warnings || report.skipped_chunks == report.unfinished_chunks);
    bt_source_summary *summary;
    promise(bt_source_summarize(source, &(bt_summary_params){.threads = 1}, &summary, &error) == BT_OK);
    promise(memcmp(&summary->report, &report, sizeof report) == 0);
    bt_source_summary_free(&summary);
    bt_source_close(&source);
    return warnings == 0;
}

static bool run_region(const uint8_t *bytes, size_t size) {
    static const char *path; // Not a region's name, so that its place, too, comes from the bytes.
    path = path ? path : test_path("fuzz/input.mca");
    return run_save(path, bytes, size);
}

static bool run_zip(const uint8_t *bytes, size_t size) {
    static const char *path;
    path = path ? path : test_path("input.zip");
    return run_save(path, bytes, size);
}

static bool run_schematic_file(const uint8_t *bytes, size_t size) {
    static const char *path;
    path = path ? path : test_path("no_extension");
    return run_save(path, bytes, size);
}

static bool run_level(const uint8_t *bytes, size_t size) {
    bti_nbt nbt = {0};
    bti_mod_blocks mods = {0};
    bt_error error = {0};
    bool good = fuzz_succeeded(bti_nbt_parse(&nbt, bytes, size, &error), &error);
    promise(!good || bti_mod_blocks_from_level(&mods, nbt.items));
    for (size_t id = 0; id < BT_COUNT(mods.states); id++)
        check_texts(&mods.states[id], mods.states[id] != NULL);
    bti_arena_free(&mods.strings);
    free(nbt.items);
    return good;
}

static bool run_server_properties(const uint8_t *bytes, size_t size) {
    char name[BT_PATH_SIZE];
    bti_level_name((bti_text){(const char *)bytes, size}, name);
    promise(strlen(name) > 0 && strlen(name) <= BT_MAX(size, strlen("world")));
    return strcmp(name, "world") != 0;
}

const fuzz_target fuzz_save_targets[] = {{"nbt", run_nbt, fuzz_chunk_seed},
                                         {"region", run_region, fuzz_region_seed},
                                         {"zip", run_zip, fuzz_zip_seed},
                                         {"schematic", run_schematic, fuzz_schematic_seed},
                                         {"schematic_file", run_schematic_file, fuzz_schematic_file_seed},
                                         {"level", run_level, fuzz_level_seed},
                                         {"server_properties", run_server_properties, fuzz_server_properties_seed},
                                         {0}};
