// `bricktrace info`: what a world or a schematic holds.
#include <inttypes.h>
#include <stdlib.h>

#include "cli/json.h"
#include "cli/scene_options.h"
#include "info/command.h"

enum {
    TOP_BLOCKS = 10,
    STACK = 64,
    SHULKER_BOX = 27 * STACK,
};

typedef struct info_options {
    const char *source, *dimension;
    integer_list blocks; // X, Y and Z of each.
    bool materials, json;
} info_options;

static const option table[] = {
    {"--dimension", "D", OPTION_TEXT, offsetof(info_options, dimension), DIMENSION_HELP},
    {"--block", "X Y Z", OPTION_INTEGER_LIST, offsetof(info_options, blocks), "Also show the block there. Repeatable",
     -MAX_COORDINATE, MAX_COORDINATE},
    {"--materials", NULL, OPTION_FLAG, offsetof(info_options, materials),
     "List every kind of block with its count, also in stacks and shulker boxes"},
    {"--json", NULL, OPTION_FLAG, offsetof(info_options, json), "Print one JSON object"},
    {0},
};

static json_t *describe_bounds(const int32_t *low, const int32_t *high, int axes, bool known) {
    if (!known)
        return json_null();
    if (axes == 2)
        return json_pack("{s[ii]s[ii]}", "min", low[0], low[1], "max", high[0], high[1]);
    return json_pack("{s[iii]s[iii]}", "min", low[0], low[1], low[2], "max", high[0], high[1], high[2]);
}

static json_t *describe_counts(const bt_block_count *counts, uint32_t kinds) {
    json_t *object = json_object();
    for (uint32_t i = 0; i < kinds; i++)
        json_put(&object, counts[i].name, json_count(counts[i].count));
    return object;
}

static json_t *describe(const bt_source_info *info, const bt_source_summary *summary, bool materials) {
    json_t *top = json_array(), *blocks = json_array();
    for (uint32_t i = 0; i < BT_MIN(summary->name_count, TOP_BLOCKS); i++)
        json_append(&top, json_pack("{sosI}", "name", json_text(summary->names[i].name), "count",
                                    (json_int_t)summary->names[i].count));
    for (uint32_t i = 0; i < summary->probe_count; i++)
        json_append(&blocks, json_text(summary->probes[i]));

    const bt_read_report *report = &summary->report;
    json_t *object = json_object();
    json_put(&object, "format", json_string(info->format));
    json_put(&object, "dimension", info->dimension ? json_text(info->dimension) : json_null());
    json_put(&object, "chunks", json_count(report->full_chunks + report->skipped_chunks));
    json_put(&object, "full_chunks", json_count(report->full_chunks));
    json_put(&object, "skipped_chunks", json_count(report->skipped_chunks));
    json_put(&object, "skipped_reasons",
             json_pack("{sososo}", "unfinished", json_count(report->unfinished_chunks), "damaged",
                       json_count(report->damaged_chunks), "too_old", json_count(report->too_old_chunks)));
    json_put(&object, "skipped_regions", json_count(info->skipped_regions));
    json_put(&object, "full_chunk_bounds",
             describe_bounds(summary->full_chunk_min, summary->full_chunk_max, 2, report->full_chunks));
    json_put(&object, "non_air_blocks", json_count(summary->non_air_blocks));
    json_put(&object, "block_bounds",
             describe_bounds(summary->block_min, summary->block_max, 3, summary->non_air_blocks));
    json_put(&object, "distinct_block_names", json_count(summary->name_count));
    json_put(&object, "top_blocks", top);
    json_put(&object, "blocks", blocks);
    json_put(&object, "entities", describe_counts(summary->entities, summary->entity_kinds));
    json_put(&object, "block_entities", describe_counts(summary->block_entities, summary->block_entity_kinds));
    if (materials)
        json_put(&object, "materials", describe_counts(summary->names, summary->name_count));
    return object;
}

static void print_counts(const char *title, const bt_block_count *counts, uint32_t kinds, bool in_stacks) {
    if (kinds)
        printf("%s:\n", title);
    for (uint32_t i = 0; i < kinds; i++) {
        printf("  %13" PRIu64, counts[i].count);
        if (in_stacks)
            printf(" = %8" PRIu64 " x %d + %2" PRIu64 "  %9.1f", counts[i].count / STACK, STACK,
                   counts[i].count % STACK, (double)counts[i].count / SHULKER_BOX);
        printf("  %s\n", counts[i].name);
    }
}

static void print_text(const bt_source_info *info, const bt_source_summary *summary, const info_options *options) {
    printf("Format:          %s\n", info->format);
    if (info->dimension) {
        char skipped[200];
        describe_skipped_chunks(&summary->report, skipped, sizeof skipped);
        printf("Dimension:       %s\nFull chunks:     %" PRIu64 "\nSkipped chunks:  %s\n", info->dimension,
               summary->report.full_chunks, skipped);
    }
    if (info->skipped_regions)
        printf("Skipped regions: %" PRIu64 " (unreadable files)\n", info->skipped_regions);
    printf("Non-air blocks:  %" PRIu64 ", of %u kind%s\n", summary->non_air_blocks, summary->name_count,
           summary->name_count == 1 ? "" : "s");
    const int32_t *low = summary->block_min, *high = summary->block_max;
    if (summary->non_air_blocks)
        printf("Block bounds:    %d %d %d to %d %d %d\n", low[0], low[1], low[2], high[0], high[1], high[2]);
    if (options->materials)
        print_counts("Materials, in blocks, stacks and shulker boxes", summary->names, summary->name_count, true);
    else
        print_counts("Commonest blocks", summary->names, BT_MIN(summary->name_count, TOP_BLOCKS), false);
    print_counts("Entities", summary->entities, summary->entity_kinds, false);
    print_counts("Block entities", summary->block_entities, summary->block_entity_kinds, false);
    const int64_t *probes = options->blocks.items;
    for (uint32_t i = 0; i < summary->probe_count; i++, probes += 3)
        printf("Block at %" PRId64 " %" PRId64 " %" PRId64 ": %s\n", probes[0], probes[1], probes[2],
               summary->probes[i]);
}

static bt_result summarize(const info_options *options, console *user, bt_error *error) {
    size_t count = options->blocks.count / 3;
    int32_t (*probes)[3] = calloc(count + 1, sizeof *probes);
    if (!probes)
        return bti_out_of_memory(error);
    for (size_t i = 0; i < count * 3; i++)
        probes[i / 3][i % 3] = (int32_t)options->blocks.items[i];
    bt_summary_params params = {
        .probes = (const int32_t (*)[3])probes, .probe_count = (uint32_t)count, .entities = true};

    bt_source *source = NULL;
    bt_source_summary *summary = NULL;
    bt_result result = bt_source_open(&(bt_source_params){options->source, options->dimension, console_listener(user)},
                                      &source, error);
    if (result == BT_OK)
        result = bt_source_summarize(source, &params, &summary, error);
    console_end_progress(user);
    if (result == BT_OK && options->json)
        result = json_print(describe(bt_source_get_info(source), summary, options->materials), error);
    else if (result == BT_OK)
        print_text(bt_source_get_info(source), summary, options);
    bt_source_summary_free(&summary);
    bt_source_close(&source);
    free(probes);
    return result;
}

int command_info(char **arguments) {
    info_options options = {0};
    command_line line = {
        .program = PROGRAM,
        .command = PROGRAM " info",
        .usage = "SOURCE [OPTIONS]",
        .about = "Counts the chunks, blocks and entities of a world or a schematic, of any size. Needs no "
                 "GPU.\n" SOURCE_HELP,
        .groups = (option_group[]){{"Options", table, &options}, {0}},
        .operand = &options.source,
    };
    int status = options_parse(&line, arguments);
    if (status == OPTIONS_PROCEED && !options.source)
        status = options_refuse(&line, "info needs a SOURCE: a world or a schematic");
    if (status == OPTIONS_PROCEED) {
        console user;
        bt_error error = {0};
        console_init(&user, PROGRAM);
        status = console_finish(&user, summarize(&options, &user, &error), &error);
    }
    free(options.blocks.items);
    return status;
}
