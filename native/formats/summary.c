// Counts and bounds a source's blocks. Each thread keeps a tally of its own, and they are added up at the end.
#include <stdlib.h>

#include <bricktrace/source.h>
#include <bricktrace/world.h>

#include "base/fail.h"
#include "base/map.h"
#include "formats/states.h"

// Zero is empty.
typedef struct block_bounds {
    bool any;
    int32_t min[3], max[3];
} block_bounds;

typedef enum count_kind {
    COUNT_BLOCKS,
    COUNT_ENTITIES,
    COUNT_BLOCK_ENTITIES,
    COUNT_KINDS,
} count_kind;

typedef struct tally {
    bti_map counts[COUNT_KINDS]; // From a name to a uint64_t.
    block_bounds chunks, blocks;
    bti_arena texts; // The states that its probes found.
} tally;

typedef struct summing {
    bt_source_summary public; // First, so that the two convert.
    bt_summary_params params; // Only while reading.
    const char **probes;
    bt_block_count *lists[COUNT_KINDS];
    tally tallies[BT_MAX_READ_THREADS];
} summing;

static void box_add(block_bounds *b, const block_bounds *other) {
    for (int axis = 0; other->any && axis < 3; axis++) {
        b->min[axis] = b->any ? BT_MIN(b->min[axis], other->min[axis]) : other->min[axis];
        b->max[axis] = b->any ? BT_MAX(b->max[axis], other->max[axis]) : other->max[axis];
    }
    b->any |= other->any;
}

static bool box_holds(const block_bounds *b, const block_bounds *other) {
    bool holds = b->any;
    for (int axis = 0; axis < 3; axis++)
        holds &= b->min[axis] <= other->min[axis] && b->max[axis] >= other->max[axis];
    return holds;
}

static bool is_air(bti_text name) {
    name = bti_without_namespace(name);
    return bti_text_is(name, "air") || bti_text_is(name, "cave_air") || bti_text_is(name, "void_air");
}

static bool add_count(bti_map *counts, bti_text name, uint64_t amount) {
    uint64_t *count = bti_map_find(counts, name.chars, name.length);
    if (!count)
        count = bti_map_add(counts, name.chars, name.length, sizeof *count);
    if (count)
        *count += amount;
    return count;
}

// With a small palette, a pass for each state that compares 16 blocks at a time beats one pass that counts.
static void count_few_states(const bt_source_section *section, uint16_t *counts) {
    typedef uint8_t lanes __attribute__((vector_size(16)));
    union {
        uint8_t bytes[BT_SECTION_BLOCKS];
        lanes rows[BT_SECTION_BLOCKS / 16];
    } narrow;
    const uint16_t *blocks = section->blocks;
    for (size_t i = 0; i < BT_SECTION_BLOCKS; i++)
        narrow.bytes[i] = (uint8_t)blocks[i];
    counts[0] = BT_SECTION_BLOCKS;
    for (uint32_t state = 1; state < section->state_count; state++) {
        const lanes wanted = (lanes){0} + (uint8_t)state;
        lanes a = {0}, b = {0}, c = {0}, d = {0}; // A match compares as -1.
        for (const lanes *row = narrow.rows; row < narrow.rows + BT_COUNT(narrow.rows); row += 4) {
            a -= (lanes)(row[0] == wanted);
            b -= (lanes)(row[1] == wanted);
            c -= (lanes)(row[2] == wanted);
            d -= (lanes)(row[3] == wanted);
        }
        a += b; // At most 128 each.
        c += d;
        uint16_t count = 0;
        for (int lane = 0; lane < 16; lane++)
            count += a[lane] + c[lane];
        counts[state] = count;
        counts[0] -= count;
    }
}

static void count_many_states(const bt_source_section *section, uint16_t *counts) {
    // Neighbours are mostly equal, and with one counter each increment would wait for the last.
    uint16_t lanes[BT_MAX_SECTION_STATES][4];
    memset(lanes, 0, section->state_count * sizeof *lanes);
    for (const uint16_t *at = section->blocks; at < section->blocks + BT_SECTION_BLOCKS; at += 4) {
        lanes[at[0]][0]++;
        lanes[at[1]][1]++;
        lanes[at[2]][2]++;
        lanes[at[3]][3]++;
    }
    for (uint32_t i = 0; i < section->state_count; i++)
        counts[i] = lanes[i][0] + lanes[i][1] + lanes[i][2] + lanes[i][3];
}

// Shrinks a section's box to the blocks whose `solid` is not 0, of which there is at least one.
static void shrink(block_bounds *b, const uint16_t *blocks, const uint16_t *solid) {
    uint32_t used[3] = {0};
    for (unsigned row = 0; row < 256; row++) {
        uint32_t xs = 0;
        for (unsigned x = 0; x < 16; x++)
            xs |= (uint32_t)(solid[blocks[row * 16 + x]] != 0) << x;
        used[0] |= xs;
        used[1] |= (uint32_t)(xs != 0) << row / 16;
        used[2] |= (uint32_t)(xs != 0) << row % 16;
    }
    for (int axis = 0; axis < 3; axis++) {
        b->max[axis] = b->min[axis] + 31 - __builtin_clz(used[axis]);
        b->min[axis] += __builtin_ctz(used[axis]);
    }
}

static bool add_section(tally *t, const bt_source_column *column, const bt_source_section *section) {
    uint16_t counts[BT_MAX_SECTION_STATES];
    memset(counts, 0, section->state_count * sizeof *counts);
    if (!section->blocks)
        counts[0] = BT_SECTION_BLOCKS;
    else if (section->state_count <= 24)
        count_few_states(section, counts);
    else
        count_many_states(section, counts);
    uint32_t solid = 0;
    for (uint32_t i = 0; i < section->state_count; i++) {
        const char *state = section->states[i], *properties = strchr(state, '[');
        bti_text name = {state, properties ? (size_t)(properties - state) : strlen(state)};
        if (is_air(name))
            counts[i] = 0;
        if (counts[i] && !add_count(&t->counts[COUNT_BLOCKS], name, counts[i]))
            return false;
        solid += counts[i];
    }
    const int32_t x = column->x * 16, y = section->y * 16, z = column->z * 16;
    block_bounds extent = {true, {x, y, z}, {x + 15, y + 15, z + 15}};
    if (solid == 0 || box_holds(&t->blocks, &extent))
        return true;
    if (section->blocks && solid < BT_SECTION_BLOCKS)
        shrink(&extent, section->blocks, counts);
    box_add(&t->blocks, &extent);
    return true;
}

static const char *state_at(const bt_source_column *column, const int32_t at[3]) {
    for (uint32_t i = 0; i < column->section_count; i++) {
        const bt_source_section *section = &column->sections[i];
        int index = (at[1] & 15) * 256 + (at[2] & 15) * 16 + (at[0] & 15);
        if (section->y == at[1] >> 4)
            return section->states[section->blocks ? section->blocks[index] : 0];
    }
    return BT_AIR_STATE;
}

static bool count_ids(bti_map *counts, const bt_source_entity *entities, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(entities[i].id, BT_PLAYER_ID) != 0 &&
            !add_count(counts, (bti_text){entities[i].id, strlen(entities[i].id)}, 1))
            return false;
    return true;
}

static bt_result add_column(void *user, const bt_source_column *column, bt_error *error) {
    summing *s = user;
    tally *t = &s->tallies[column->worker];
    box_add(&t->chunks, &(block_bounds){true, {column->x, column->z}, {column->x, column->z}});
    for (uint32_t i = 0; i < column->section_count; i++)
        if (!add_section(t, column, &column->sections[i]))
            return bti_out_of_memory(error);
    if (!count_ids(&t->counts[COUNT_ENTITIES], column->entities, column->entity_count) ||
        !count_ids(&t->counts[COUNT_BLOCK_ENTITIES], column->block_entities, column->block_entity_count))
        return bti_out_of_memory(error);
    for (uint32_t i = 0; i < s->params.probe_count; i++) {
        const int32_t *at = s->params.probes[i];
        if (at[0] >> 4 != column->x || at[2] >> 4 != column->z)
            continue;
        const char *state = state_at(column, at);
        s->probes[i] = bti_arena_string(&t->texts, state, strlen(state));
        if (!s->probes[i])
            return bti_out_of_memory(error);
    }
    return BT_OK;
}

static int compare_counts(const void *first, const void *second) {
    const bt_block_count *a = first, *b = second;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : strcmp(a->name, b->name);
}

// Adds up one kind of count, and lists it in order. False when memory runs out.
static bool list_counts(summing *s, count_kind kind, const bt_block_count **out, uint32_t *length) {
    bti_map *total = &s->tallies[0].counts[kind];
    const uint64_t *count;
    for (const tally *t = s->tallies + 1; t < s->tallies + BT_MAX_READ_THREADS; t++)
        for (size_t cursor = 0; (count = bti_map_next(&t->counts[kind], &cursor));)
            if (!add_count(total, (bti_text){bti_map_key(count), strlen(bti_map_key(count))}, *count))
                return false;
    bt_block_count *list = s->lists[kind] = calloc(total->count + 1, sizeof *list);
    if (!list)
        return false;
    for (size_t cursor = 0; (count = bti_map_next(total, &cursor));)
        list[(*length)++] = (bt_block_count){bti_map_key(count), *count};
    qsort(list, *length, sizeof *list, compare_counts);
    *out = list;
    return true;
}

static bt_result add_up(summing *s, bt_error *error) {
    tally *total = &s->tallies[0];
    for (tally *t = total + 1; t < total + BT_MAX_READ_THREADS; t++) {
        box_add(&total->chunks, &t->chunks);
        box_add(&total->blocks, &t->blocks);
    }
    bt_source_summary *out = &s->public;
    if (!list_counts(s, COUNT_BLOCKS, &out->names, &out->name_count) ||
        !list_counts(s, COUNT_ENTITIES, &out->entities, &out->entity_kinds) ||
        !list_counts(s, COUNT_BLOCK_ENTITIES, &out->block_entities, &out->block_entity_kinds))
        return bti_out_of_memory(error);
    for (uint32_t i = 0; i < out->name_count; i++)
        out->non_air_blocks += out->names[i].count;
    memcpy(out->full_chunk_min, total->chunks.min, sizeof out->full_chunk_min);
    memcpy(out->full_chunk_max, total->chunks.max, sizeof out->full_chunk_max);
    memcpy(out->block_min, total->blocks.min, sizeof out->block_min);
    memcpy(out->block_max, total->blocks.max, sizeof out->block_max);
    out->probes = s->probes;
    out->probe_count = s->params.probe_count;
    return BT_OK;
}

static bt_result fill_summary(summing *s, bt_source *source, bt_error *error) {
    s->probes = calloc((size_t)s->params.probe_count + 1, sizeof *s->probes);
    if (!s->probes)
        return bti_out_of_memory(error);
    for (uint32_t i = 0; i < s->params.probe_count; i++)
        s->probes[i] = BT_AIR_STATE;
    const bt_read_params read = {
        .threads = s->params.threads, .column = add_column, .user = s, .entities = s->params.entities};
    BT_TRY(bt_source_read(source, &read, &s->public.report, error));
    return add_up(s, error);
}

bt_result bt_source_summarize(bt_source *source, const bt_summary_params *params, bt_source_summary **out,
                              bt_error *error) {
    if (!out || (params && params->probe_count && !params->probes))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a summary needs somewhere to go, and the probes that it counts");
    summing *s = calloc(1, sizeof *s);
    *out = (bt_source_summary *)s;
    if (!s)
        return bti_out_of_memory(error);
    if (params)
        s->params = *params;
    bt_result result = fill_summary(s, source, error);
    if (result != BT_OK)
        bt_source_summary_free(out);
    return result;
}

void bt_source_summary_free(bt_source_summary **summary) {
    if (!summary || !*summary)
        return;
    summing *s = (summing *)*summary;
    for (size_t i = 0; i < BT_COUNT(s->tallies); i++) {
        for (count_kind kind = 0; kind < COUNT_KINDS; kind++)
            bti_map_free(&s->tallies[i].counts[kind]);
        bti_arena_free(&s->tallies[i].texts);
    }
    for (count_kind kind = 0; kind < COUNT_KINDS; kind++)
        free(s->lists[kind]);
    free(s->probes);
    free(s);
    *summary = NULL;
}
