// From a chunk's blocks to a stack for each of its 256 columns, and from those to the levels.
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "world/blocks.h"
#include "world/far/chunk.h"

// The open faces that a block on the chunk's edge is taken to have, since what lies next door is not known.
#define EDGE_EXPOSURE 0.05f

enum {
    SHEER_GAP = 3, // Blocks of air that one span of leaves may bridge.
    RECENT_LOOKS = 61,
};

// The sums of a span of leaves, plants or thin things. `first` is its highest block.
typedef struct sheer_sums {
    int32_t first, last;
    bti_far_face top, side;
    float clear; // Of the view from above.
} sheer_sums;

typedef struct column_scan {
    const bti_far_chunk *chunk;
    int x, z;
    bti_tinted_look *recent; // By material, modulo RECENT_LOOKS.
    bti_far_span *spans;
    uint32_t count;
    bti_far_span *solid, *water; // That the block above belongs to, or NULL.
    bt_material solid_material;
    bti_far_face film;                        // That lies on the next block, if it has a weight.
    sheer_sums sheer[FAR_KINDS - FAR_LEAVES]; // Those with a side weight are unfinished.
} column_scan;

// The last place is kept for the rock that ends a column of too many spans.
static bti_far_span *push(column_scan *scan, const bti_far_span *span) {
    if (scan->count >= MAX_STACK - 1)
        return NULL;
    scan->spans[scan->count] = *span;
    return &scan->spans[scan->count++];
}

static void finish_sheer(column_scan *scan, int kind) {
    sheer_sums *sums = &scan->sheer[kind - FAR_LEAVES];
    if (sums->side.weight <= 0)
        return;
    float cover = sums->side.weight / (float)(sums->first - sums->last + 1);
    push(scan, &(bti_far_span){sums->last, sums->first + 1, (uint8_t)kind, false,
                               bti_far_face_mean(&sums->top, 1 - sums->clear), bti_far_face_mean(&sums->side, cover)});
    sums->side.weight = 0;
}

static const bti_tinted_look *look_at(const column_scan *scan, const bti_far_section *section, int index) {
    bt_material material = section->blocks[index];
    const bt_biome_colors *biome = &section->biomes[(index >> 10) * 16 + (index >> 6 & 3) * 4 + (index >> 2 & 3)];
    bti_tinted_look *look = &scan->recent[material % RECENT_LOOKS];
    if (!look->biome || look->material != material || memcmp(look->biome, biome, sizeof *biome) != 0)
        bti_far_look_tint(scan->chunk->looks, material, biome, look);
    return look;
}

static void add_sheer(column_scan *scan, int32_t y, const bti_tinted_look *look) {
    sheer_sums *sums = &scan->sheer[look->kind - FAR_LEAVES];
    if (sums->side.weight > 0 && sums->last - y > (look->kind == FAR_LEAVES ? SHEER_GAP : 0) + 1)
        finish_sheer(scan, look->kind);
    if (sums->side.weight <= 0)
        *sums = (sheer_sums){.first = y, .clear = 1};
    bti_far_face_add(&sums->top, &look->top, sums->clear * look->top.weight + 1e-6f);
    bti_far_face_add(&sums->side, &look->side, look->side.weight + 1e-6f);
    sums->clear *= 1 - BT_MIN(look->top.weight, 1);
    sums->last = y;
}

static bool is_open(const column_scan *scan, int32_t y) {
    return scan->chunk->open[y - scan->chunk->low][scan->z + 1] >> scan->x & 1;
}

static void add_open(column_scan *scan, int32_t y, const bti_far_section *section, int index) {
    uint8_t flags = section->flags[index];
    if (!(flags & BLOCK_WATER)) {
        scan->water = NULL;
    } else if (scan->water) {
        scan->water->bottom = y;
    } else {
        const bti_tinted_look *look = look_at(scan, section, index);
        scan->water = push(scan, &(bti_far_span){y, y + 1, FAR_WATER, false, look->water, look->water_texture});
    }
    if (flags & BLOCK_FILM && y > scan->chunk->low && !is_open(scan, y - 1))
        scan->film = look_at(scan, section, index)->top;
    else if (flags & (BLOCK_SHEER | BLOCK_FILM))
        add_sheer(scan, y, look_at(scan, section, index));
}

static bool is_on_edge(const column_scan *scan) {
    return scan->x == 0 || scan->x == 15 || scan->z == 0 || scan->z == 15;
}

static float exposure(const column_scan *scan, int32_t y) {
    const uint16_t *row = &scan->chunk->open[y - scan->chunk->low][scan->z + 1];
    unsigned faces = (row[0] << 1 >> scan->x & 1) + (row[0] >> scan->x >> 1 & 1) + (row[-1] >> scan->x & 1) +
                     (row[1] >> scan->x & 1);
    return faces ? (float)faces : is_on_edge(scan) && y > scan->chunk->ground + SHEER_GAP ? EDGE_EXPOSURE : 0;
}

// A span is a run of one material that shows, or of anything that does not.
static void add_solid(column_scan *scan, int32_t y, const bti_far_section *section, int index) {
    bti_far_span *above = scan->solid;
    bt_material material = section->blocks[index];
    bool hollow = !(section->flags[index] & BLOCK_SOLID);
    float faces = exposure(scan, y);
    bool same = above && (faces > 0 ? material == scan->solid_material && above->side_face.weight > 0
                                    : above->side_face.weight <= 0 && above->top_face.weight <= 0);
    if (above && (same || hollow || scan->count == MAX_STACK)) {
        above->bottom = y;
        above->side_face.weight += (faces - above->side_face.weight) / (float)(above->top - y);
        return;
    }
    const bti_tinted_look *look = look_at(scan, section, index);
    bti_far_span *span = scan->solid = &scan->spans[scan->count++];
    *span =
        (bti_far_span){y, y + 1, hollow ? FAR_MATTE : look->kind, false, above ? look->side : look->top, look->side};
    if (scan->film.weight > 0) {
        bti_far_face sum = {0};
        bti_far_face_add(&sum, &scan->film, scan->film.weight);
        bti_far_face_add(&sum, &look->top, 1 - BT_MIN(scan->film.weight, 1));
        span->top_face = bti_far_face_mean(&sum, 1);
    }
    span->top_face.weight = above ? 0.f : 1.f;
    span->side_face.weight = faces;
    scan->solid_material = material;
    scan->water = NULL;
    scan->film.weight = 0;
}

static uint32_t scan_column(const bti_far_chunk *chunk, int x, int z, bti_tinted_look *recent, bti_far_span *spans) {
    column_scan scan; // Clearing its sums would take as long as the scan.
    memset(&scan, 0, offsetof(column_scan, film));
    scan.chunk = chunk;
    scan.x = x;
    scan.z = z;
    scan.recent = recent;
    scan.spans = spans;
    scan.film.weight = scan.sheer[0].side.weight = scan.sheer[1].side.weight = scan.sheer[2].side.weight = 0;
    // Two blocks below all that shows, the span that is buried has begun.
    int32_t depth = is_on_edge(&scan) ? BT_MIN(chunk->depths[z * 16 + x], chunk->ground) : chunk->depths[z * 16 + x];
    for (int32_t y = chunk->tops[z * 16 + x] - 1; y >= BT_MAX(chunk->low, depth - 2) && scan.count < MAX_STACK; y--) {
        const bti_far_section *section = bti_far_section_at(chunk, y);
        int index = bti_block_index(x, y, z);
        if (section && !is_open(&scan, y)) {
            add_solid(&scan, y, section, index);
            continue;
        }
        if (scan.solid)
            scan.solid->floats = true;
        scan.solid = NULL;
        if (section && section->flags[index] != BLOCK_KNOWN)
            add_open(&scan, y, section, index);
        else
            scan.water = NULL;
    }
    if (scan.solid) {
        scan.solid->side_face.weight *=
            (float)(scan.solid->top - scan.solid->bottom) / (float)(scan.solid->top - chunk->floor);
        scan.solid->bottom = chunk->floor;
        scan.solid->floats = chunk->floats;
    }
    for (int kind = FAR_LEAVES; kind < (int)FAR_KINDS; kind++)
        finish_sheer(&scan, kind);
    return scan.count;
}

// Merges the stacks in place, into the first quarter of them. Their spans go to `room`.
static void halve(bti_far_stack *stacks, int level, bti_far_span *room) {
    int side = 16 >> level;
    for (int i = 0; i < side * side; i++) {
        int first = i / side * 4 * side + i % side * 2;
        const bti_far_stack children[4] = {stacks[first], stacks[first + 1], stacks[first + 2 * side],
                                           stacks[first + 2 * side + 1]};
        stacks[i] = (bti_far_stack){room, bti_far_merge(children, 1 << (level - 1), room)};
        room += stacks[i].count;
    }
}

static bt_result reduce(bti_far_chunk *chunk, int finest, bti_far_patch *out[CHUNK_LEVELS], bt_error *error) {
    // Each level is merged from one part into the other. Only what is used is ever touched.
    bti_far_span *room = malloc(sizeof *room * (256 + 64) * MAX_STACK), *next = room;
    if (!room)
        return bti_out_of_memory(error);
    bti_tinted_look recent[RECENT_LOOKS] = {0};
    for (int i = 0; i < 256; i++) {
        chunk->stacks[i] = (bti_far_stack){next, scan_column(chunk, i & 15, i >> 4, recent, next)};
        next += chunk->stacks[i].count;
    }
    bti_far_bake_lamps(chunk);
    bool stored = true;
    for (int level = 1; level <= CHUNK_LEVELS && stored; level++) {
        halve(chunk->stacks, level, level & 1 ? room + (size_t)256 * MAX_STACK : room);
        if (level >= finest)
            stored = (out[level - 1] = bti_far_patch_create(chunk->stacks, level)) != NULL;
    }
    free(room);
    return stored ? BT_OK : bti_out_of_memory(error);
}

bt_result bti_far_reduce(bti_far_looks *looks, const bt_far_column *column, bool keep_caves, int finest,
                         bti_far_patch *out[CHUNK_LEVELS], bt_error *error) {
    for (int i = 0; i < CHUNK_LEVELS; i++)
        out[i] = NULL;
    bti_far_chunk chunk;
    bt_result result = bti_far_chunk_read(&chunk, looks, column, keep_caves, error);
    if (result == BT_OK)
        result = reduce(&chunk, finest, out, error);
    bti_far_chunk_free(&chunk);
    for (int i = 0; i < CHUNK_LEVELS && result != BT_OK; i++) {
        free(out[i]);
        out[i] = NULL;
    }
    return result;
}
