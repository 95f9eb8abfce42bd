// From a chunk's blocks to a stack for each of its 256 columns, and from those to the levels.
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "base/map.h"
#include "world/blocks.h"
#include "world/far/chunk.h"

// The open faces that a block on the chunk's edge is taken to have, since what lies next door is not known.
#define EDGE_EXPOSURE 0.05f

enum {
    SHEER_GAP = 3, // Blocks of air that one span of leaves may bridge.
};

// The sums of a span of leaves, plants or thin things. Heights count from the first block.
typedef struct sheer_sums {
    int32_t first, last;
    bti_far_face top, side;
    float clear; // Of the view from above.
} sheer_sums;

typedef struct column_scan {
    const bti_far_chunk *chunk;
    int x, z;
    bti_far_span *spans;
    uint32_t count;
    bti_far_span *solid, *water; // That the block above belongs to, or NULL.
    bt_material solid_material;
    bti_far_face film;                        // That lies on the next block, if it has a weight.
    sheer_sums sheer[FAR_KINDS - FAR_LEAVES]; // Those with a side weight are unfinished.
} column_scan;

// The last place is kept for the rock that ends a column of too many spans.
static bti_far_span *push(column_scan *scan, bti_far_span span) {
    if (scan->count >= MAX_STACK - 1u + bti_far_is_solid(span.kind))
        return NULL;
    scan->spans[scan->count] = span;
    return &scan->spans[scan->count++];
}

static void finish_sheer(column_scan *scan, int kind) {
    sheer_sums *sums = &scan->sheer[kind - FAR_LEAVES];
    if (sums->side.weight <= 0)
        return;
    float cover = sums->side.weight / (float)(sums->first - sums->last + 1);
    push(scan, (bti_far_span){sums->last, sums->first + 1, (uint8_t)kind, false,
                              bti_far_face_mean(&sums->top, 1 - sums->clear), bti_far_face_mean(&sums->side, cover)});
    sums->side.weight = 0;
}

static void add_sheer(column_scan *scan, int32_t y, const bti_far_look *look, const bt_biome_colors *biome) {
    sheer_sums *sums = &scan->sheer[look->kind - FAR_LEAVES];
    if (sums->last - y > (look->kind == FAR_LEAVES ? SHEER_GAP : 0) + 1)
        finish_sheer(scan, look->kind);
    if (sums->side.weight <= 0)
        *sums = (sheer_sums){.first = y, .clear = 1};
    bti_far_face top = bti_far_look_face(look, true, biome), side = bti_far_look_face(look, false, biome);
    bti_far_face_add(&sums->top, &top, sums->clear * top.weight + 1e-6f);
    bti_far_face_add(&sums->side, &side, side.weight + 1e-6f);
    sums->clear *= 1 - BT_MIN(top.weight, 1);
    sums->last = y;
}

static void add_open(column_scan *scan, int32_t y, uint8_t flags, const bti_far_look *look,
                     const bt_biome_colors *biome, bool on_solid) {
    if (!(flags & BLOCK_WATER))
        scan->water = NULL;
    else if (scan->water)
        scan->water->bottom = y;
    else
        scan->water = push(
            scan, (bti_far_span){y, y + 1, FAR_WATER, false, bti_far_look_water(look, biome), look->water_texture});
    if (flags & BLOCK_FILM && on_solid)
        scan->film = bti_far_look_face(look, true, biome);
    else if (flags & (BLOCK_SHEER | BLOCK_FILM))
        add_sheer(scan, y, look, biome);
}

static float exposure(const column_scan *scan, int32_t y) {
    const uint16_t *row = &scan->chunk->open[y - scan->chunk->low][scan->z + 1];
    unsigned faces = (row[0] << 1 >> scan->x & 1) + (row[0] >> scan->x >> 1 & 1) + (row[-1] >> scan->x & 1) +
                     (row[1] >> scan->x & 1);
    bool edge = scan->x % 15 == 0 || scan->z % 15 == 0;
    return faces ? (float)faces : edge && y > scan->chunk->ground + SHEER_GAP ? EDGE_EXPOSURE : 0;
}

// A span is a run of one material that shows, or of anything that does not.
static void add_solid(column_scan *scan, int32_t y, const bti_far_section *section, int index,
                      const bt_biome_colors *biome) {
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
    const bti_far_look *look = scan->chunk->looks->looks[material];
    bti_far_span span = {y, y + 1, hollow ? FAR_MATTE : look->kind};
    span.top_face = span.side_face = bti_far_look_face(look, false, biome);
    if (!above) {
        bti_far_face bare = bti_far_look_face(look, true, biome), sum = {0};
        bti_far_face_add(&sum, &scan->film, scan->film.weight);
        bti_far_face_add(&sum, &bare, 1 - BT_MIN(scan->film.weight, 1));
        span.top_face = bti_far_face_mean(&sum, 1);
    }
    span.top_face.weight = above ? 0.f : 1.f;
    span.side_face.weight = faces;
    scan->solid = push(scan, span);
    scan->solid_material = material;
    scan->water = NULL;
    scan->film.weight = 0;
}

static bool is_open(const column_scan *scan, int32_t y) {
    return scan->chunk->open[y - scan->chunk->low][scan->z + 1] >> scan->x & 1;
}

static uint32_t scan_column(const bti_far_chunk *chunk, int x, int z, bti_far_span *spans) {
    column_scan scan = {chunk, x, z, spans};
    for (int32_t y = chunk->tops[z * 16 + x] - 1; y >= chunk->low && scan.count < MAX_STACK; y--) {
        const bti_far_section *section = bti_far_section_at(chunk, y);
        int index = bti_block_index(x, y, z);
        const bt_biome_colors *biome = section ? &section->biomes[(y >> 2 & 3) * 16 + (z >> 2) * 4 + (x >> 2)] : NULL;
        if (section && !is_open(&scan, y)) {
            add_solid(&scan, y, section, index, biome);
            continue;
        }
        if (scan.solid)
            scan.solid->floats = true;
        scan.solid = NULL;
        if (section && section->flags[index] != BLOCK_KNOWN)
            add_open(&scan, y, section->flags[index], chunk->looks->looks[section->blocks[index]], biome,
                     y > chunk->low && !is_open(&scan, y - 1));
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
static void halve(bti_far_stack *stacks, int level, const bt_far_column *column, bti_far_span *room) {
    int side = 16 >> level;
    uint64_t seed = bti_hash((int32_t[]){column->x, column->z, level}, 3 * sizeof(int32_t));
    for (int i = 0; i < side * side; i++) {
        int first = i / side * 4 * side + i % side * 2;
        const bti_far_stack children[4] = {stacks[first], stacks[first + 1], stacks[first + 2 * side],
                                           stacks[first + 2 * side + 1]};
        stacks[i] = (bti_far_stack){room, bti_far_merge(children, 1 << (level - 1), bti_random(&seed), room)};
        room += stacks[i].count;
    }
}

static bt_result reduce(bti_far_chunk *chunk, const bt_far_column *column, int finest, bti_far_patch *out[CHUNK_LEVELS],
                        bt_error *error) {
    // Each level is merged from one part into the other. Only what is used is ever touched.
    bti_far_span *room = malloc(sizeof *room * (256 + 64) * MAX_STACK), *next = room;
    if (!room)
        return bti_out_of_memory(error);
    for (int i = 0; i < 256; i++) {
        chunk->stacks[i] = (bti_far_stack){next, scan_column(chunk, i & 15, i >> 4, next)};
        next += chunk->stacks[i].count;
    }
    bti_far_bake_lamps(chunk);
    bool stored = true;
    for (int level = 1; level <= CHUNK_LEVELS && stored; level++) {
        halve(chunk->stacks, level, column, level & 1 ? room + (size_t)256 * MAX_STACK : room);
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
        result = reduce(&chunk, column, finest, out, error);
    bti_far_chunk_free(&chunk);
    for (int i = 0; i < CHUNK_LEVELS && result != BT_OK; i++) {
        free(out[i]);
        out[i] = NULL;
    }
    return result;
}
