// Real saves and schematics against the values that an independent reader found in them.
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include <jansson.h>

#include "formats/anvil_chunk.h"
#include "formats/checks.h"
#include "formats/states.h"

enum {
    MAX_PROBES = 64
};

static json_int_t integer(const json_t *object, const char *key) {
    require(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

static const char *text(const json_t *object, const char *key) {
    require(json_is_string(json_object_get(object, key)));
    return json_string_value(json_object_get(object, key));
}

static void check_numbers(const json_t *expected, const int32_t *numbers, size_t count) {
    assert_int_equal(json_array_size(expected), count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(numbers[i], json_integer_value(json_array_get(expected, i)));
}

static void check_bounds(const json_t *expected, const int32_t *min, const int32_t *max, size_t count) {
    check_numbers(json_object_get(expected, "min"), min, count);
    check_numbers(json_object_get(expected, "max"), max, count);
}

static void check_top_blocks(const json_t *top, const bt_source_summary *summary) {
    assert_int_equal(json_array_size(top), BT_MIN(summary->name_count, 10));
    for (size_t i = 0; i < json_array_size(top); i++) {
        const json_t *block = json_array_get(top, i);
        assert_int_equal(summary->names[i].count, integer(block, "count"));
        size_t rank = 0; // Ties may come in any order.
        while (rank < summary->name_count && strcmp(summary->names[rank].name, text(block, "name")) != 0)
            rank++;
        require(rank < summary->name_count);
        assert_int_equal(summary->names[rank].count, integer(block, "count"));
    }
}

static void check_counts(const json_t *expected, const bt_block_count *counts, uint32_t kinds) {
    if (!expected)
        return;
    assert_int_equal(kinds, json_object_size(expected));
    for (uint32_t i = 0; i < kinds; i++)
        assert_int_equal(counts[i].count, integer(expected, counts[i].name));
}

static void check_summary(bt_source *source, const json_t *expected) {
    const json_t *probes = json_object_get(expected, "probes");
    int32_t positions[MAX_PROBES][3];
    bt_summary_params params = {.probes = positions, .probe_count = json_array_size(probes), .entities = true};
    require(params.probe_count > 0 && params.probe_count <= MAX_PROBES);
    for (size_t i = 0; i < params.probe_count; i++)
        for (int axis = 0; axis < 3; axis++)
            positions[i][axis] = (int32_t)integer(json_array_get(probes, i), (const char *[]){"x", "y", "z"}[axis]);
    bt_source_summary *summary;
    assert_ok(bt_source_summarize(source, &params, &summary, &error));

    assert_int_equal(summary->non_air_blocks, integer(expected, "non_air_blocks"));
    assert_int_equal(summary->name_count, integer(expected, "distinct_block_names"));
    check_bounds(json_object_get(expected, "block_bounds"), summary->block_min, summary->block_max, 3);
    check_top_blocks(json_object_get(expected, "top_blocks"), summary);
    check_counts(json_object_get(expected, "entities"), summary->entities, summary->entity_kinds);
    check_counts(json_object_get(expected, "block_entities"), summary->block_entities, summary->block_entity_kinds);
    for (size_t i = 0; i < params.probe_count; i++)
        assert_string_equal(summary->probes[i], text(json_array_get(probes, i), "state"));
    if (bt_source_get_info(source)->dimension) {
        assert_int_equal(bt_source_get_info(source)->chunks, integer(expected, "chunks"));
        assert_int_equal(summary->report.full_chunks, integer(expected, "full_chunks"));
        assert_int_equal(summary->report.unfinished_chunks,
                         integer(expected, "chunks") - integer(expected, "full_chunks"));
        assert_int_equal(summary->report.skipped_chunks, summary->report.unfinished_chunks);
        check_bounds(json_object_get(expected, "full_chunk_bounds"), summary->full_chunk_min, summary->full_chunk_max,
                     2);
    }
    bt_source_summary_free(&summary);
}

static void count_key(json_t *counts, const char *key) {
    json_object_set_new(counts, key, json_integer(json_integer_value(json_object_get(counts, key)) + 1));
}

static void count_number(json_t *counts, int number) {
    char key[16];
    snprintf(key, sizeof key, "%d", number);
    count_key(counts, key);
}

// The public API gives only finished chunks, so the counts over all of them are taken one level down.
static void check_stored_chunks(const bt_source_params *params, const json_t *expected) {
    json_t *versions = json_object(), *compressions = json_object(), *statuses = json_object();
    bti_anvil anvil = {0};
    bti_chunk_buffer buffer = {0};
    if (bti_path_ends_with(params->path, ".zip"))
        assert_ok(bti_zip_open(params->path, &anvil.zip, &error));
    assert_ok(bti_anvil_open(&anvil, params->path, params, &(bt_source_info){0}, &error));
    for (const bti_anvil_region *region = anvil.regions.items; region < anvil.regions.items + anvil.regions.count;
         region++) {
        bti_region file;
        assert_ok(bti_region_open(anvil.zip, region->path, false, &file, &error));
        for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++) {
            if (!file.slots[slot])
                continue;
            int compression;
            bool external;
            bti_chunk chunk;
            assert_ok(
                bti_region_read(&file, file.slots[slot], &buffer.document.packed, &compression, &external, &error));
            assert_ok(bti_anvil_stored_chunk(&anvil, region, &file, slot, &buffer, &chunk, &error));
            const bti_tag *root = buffer.document.tags.items, *level = bti_tag_get(root, "Level");
            bti_text status = bti_without_namespace(bti_tag_text(bti_tag_get(level ? level : root, "Status")));
            count_number(compressions, compression + 128 * external);
            count_number(versions, chunk.column.data_version);
            count_key(statuses, bti_arena_string(&buffer.arena, status.chars, status.length));
        }
        bti_region_close(&file);
    }
    assert_true(json_equal(versions, json_object_get(expected, "data_versions")));
    assert_true(json_equal(compressions, json_object_get(expected, "compression_types")));
    assert_true(json_equal(statuses, json_object_get(expected, "statuses")));
    json_decref(versions);
    json_decref(compressions);
    json_decref(statuses);
    bti_chunk_buffer_free(&buffer);
    bti_anvil_close(&anvil);
}

static void check_schematic_header(const bt_source_info *info, const json_t *expected) {
    assert_string_equal(info->format, text(expected, "format"));
    assert_int_equal(info->data_version, integer(expected, "data_version"));
    const int32_t size[3] = {info->box_max[0] + 1, info->box_max[1] + 1, info->box_max[2] + 1};
    if (json_object_get(expected, "size"))
        check_numbers(json_object_get(expected, "size"), size, 3);
}

static void check_source(const char *path, const char *dimension, const json_t *expected) {
    print_message("%s %s\n", path, dimension ? dimension : "");
    const bt_source_params params = {.path = path, .dimension = dimension};
    bt_source *source;
    assert_ok(bt_source_open(&params, &source, &error));
    check_summary(source, expected);
    if (dimension)
        check_stored_chunks(&params, expected);
    else
        check_schematic_header(bt_source_get_info(source), expected);
    bt_source_close(&source);
}

static void check_world(const char *folder, json_t *expected) {
    char zip[BT_PATH_SIZE];
    assert_ok(bti_path_join(zip, folder, "world.zip", &error));
    const char *dimension;
    json_t *values;
    require(json_object_size(expected) > 0);
    json_object_foreach(expected, dimension, values) {
        check_source(bti_store_has_file(NULL, zip) ? zip : folder, dimension, values);
    }
}

static void check_schematic(const char *path, json_t *expected) {
    check_source(path, NULL, expected);
}

// Calls `check` with each path that matches, less `ending`, and the JSON in it.
static void for_each_expected(const char *folder, const char *ending, void (*check)(const char *, json_t *)) {
    char pattern[BT_PATH_SIZE];
    snprintf(pattern, sizeof pattern, "%s/%s/*%s", test_shared_data(), folder, ending);
    glob_t found;
    require(glob(pattern, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *path = found.gl_pathv[i];
        json_t *expected = json_load_file(path, 0, NULL);
        require(expected);
        path[strlen(path) - strlen(ending)] = 0;
        check(path, expected);
        json_decref(expected);
    }
    globfree(&found);
}

static void worlds_match(void **state) {
    (void)state;
    for_each_expected("worlds", "/expected.json", check_world);
}

static void schematics_match(void **state) {
    (void)state;
    for_each_expected("schematics", ".expected.json", check_schematic);
}

static const char *shared_path(const char *name) {
    static char path[BT_PATH_SIZE];
    assert_ok(bti_path_join(path, test_shared_data(), name, &error));
    return path;
}

TEST(files_from_before_1_13_match) {
    static const struct {
        const char *path;
        uint64_t full_chunks, blocks;
    } files[] = {{"worlds/1.12.2-before-upgrade", 111, 2218056},
                 {"worlds/1.12.2-showroom", 72, 81419},
                 {"schematics/house-mcedit.schematic", 4, 2492}};
    for (size_t i = 0; i < BT_COUNT(files); i++) {
        bt_source *source;
        bt_source_summary *summary;
        assert_ok(bt_source_open(&(bt_source_params){shared_path(files[i].path)}, &source, &error));
        assert_ok(bt_source_summarize(source, NULL, &summary, &error));
        assert_int_equal(summary->report.full_chunks, files[i].full_chunks);
        assert_int_equal(summary->non_air_blocks, files[i].blocks);
        for (uint32_t name = 0; name < summary->name_count; name++)
            assert_memory_equal(summary->names[name].name, "minecraft:", strlen("minecraft:"));
        bt_source_summary_free(&summary);
        bt_source_close(&source);
    }
}

typedef struct comparison {
    const loaded *old;
    uint64_t compared, different;
} comparison;

static bt_result compare_names(void *user, const bt_source_column *column, bt_error *error) {
    (void)error;
    comparison *c = user;
    for (const bt_source_section *s = column->sections; s < column->sections + column->section_count; s++) {
        for (int i = 0; i < 4096; i++, c->compared++) {
            const char *theirs = s->states[s->blocks ? s->blocks[i] : 0];
            const char *ours =
                block_at(c->old, column->x * 16 + i % 16, s->y * 16 + i / 256, column->z * 16 + i / 16 % 16);
            size_t length = strcspn(theirs, "[");
            if ((strcspn(ours, "[") != length || strncmp(ours, theirs, length) != 0) && c->different++ < 10)
                print_message("%s, where the game has %s\n", ours, theirs);
        }
    }
    return BT_OK;
}

TEST(a_save_of_1_12_has_the_names_of_the_games_own_upgrade) {
    comparison c = {load(shared_path("worlds/1.12.2-before-upgrade"), NULL)};
    bt_source *upgraded;
    assert_ok(bt_source_open(&(bt_source_params){shared_path("worlds/1.13-upgraded-from-1.12")}, &upgraded, &error));
    assert_ok(
        bt_source_read(upgraded, &(bt_read_params){.threads = 1, .column = compare_names, .user = &c}, NULL, &error));
    bt_source_close(&upgraded);
    assert_true(c.compared > 1506271);
    assert_int_equal(c.different, 0);
}

int main(void) {
    test_shared_data();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_match),
        cmocka_unit_test(schematics_match),
        cmocka_unit_test(files_from_before_1_13_match),
        cmocka_unit_test(a_save_of_1_12_has_the_names_of_the_games_own_upgrade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
