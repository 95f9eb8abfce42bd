// Turns a tile's stacks into sections (shared/far.h). As with blocks, only what a ray can reach is kept.
//
// What lies beyond another level or region, or beyond the world's own columns, is not known. Towards those, ground
// shows all the way down, so that no crack opens whatever stands there, and no light gets into a cave. Water has no
// side there.
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "world/far/palette.h"
#include "world/far/region.h"

#define NO_CELL UINT32_MAX

enum {
    FACE_UP = 3,
    LEAST_SHIFT = 3, // Colours this many bits apart always share a place in the palette.
    ROCK_DEPTH = 16, // Blocks into buried ground from which all looks the same, which spares the palette.
};

typedef struct far_column {
    const bti_packed_span *spans;
    uint32_t count;
    bool known;
    int32_t ground; // It is solid from its floor up to here.
} far_column;

typedef struct piece {
    const bti_packed_span *span;
    uint32_t word;
    int32_t y;      // Its cell's.
    uint32_t place; // z * 16 + x
    uint32_t next;  // In its cell.
} piece;

typedef struct tiler {
    const bti_tile_job *job;
    const bti_far_tile *tile;
    int level;
    far_column columns[18][18];       // By z + 1 and x + 1.
    BT_ARRAY(bti_packed_span) merged; // Of the last level.
    BT_ARRAY(piece) pieces;
    bool failed; // Memory ran out.
    uint32_t heads[BT_SECTION_BLOCKS];
    bti_far_palette palette;
} tiler;

static uint32_t kind_of(const bti_packed_span *span) {
    return span->kind & SPAN_KIND;
}

static far_column make_column(const bti_packed_span *spans, uint32_t count) {
    far_column column = {spans, count, true, INT32_MIN};
    for (const bti_packed_span *span = spans + count; span-- > spans;)
        if (bti_far_is_solid(kind_of(span)) &&
            (column.ground == INT32_MIN ? !(span->kind & SPAN_FLOATS) : span->bottom == column.ground))
            column.ground = span->top;
    return column;
}

// Its coordinates count from the region's corner.
static far_column find_column(const tiler *t, int level, int x, int z) {
    int side = 16 >> level, chunk = z / side * BT_REGION_CHUNKS + x / side;
    if (x < 0 || z < 0 || BT_MAX(x, z) >= side * BT_REGION_CHUNKS || t->job->plan->levels[chunk] != t->level)
        return (far_column){.ground = INT32_MIN};
    const bti_far_patch *patch = t->job->data->patches[level - 1][chunk];
    if (!patch)
        return (far_column){.known = true, .ground = INT32_MIN};
    const uint16_t *start = &patch->starts[z % side * side + x % side];
    return make_column(patch->spans + start[0], (uint32_t)(start[1] - start[0]));
}

// Where a chunk is missing, another of the four stands in.
static uint32_t merge_chunks(const tiler *t, int x, int z, bti_packed_span *out) {
    bti_far_span spans[5][MAX_STACK];
    bti_far_stack children[4], any = {spans[0]};
    for (int i = 0; i < 4; i++) {
        far_column column = find_column(t, CHUNK_LEVELS, 2 * x + (i & 1), 2 * z + (i >> 1));
        for (uint32_t j = 0; j < column.count; j++)
            spans[i][j] = bti_far_unpack(&column.spans[j]);
        children[i] = (bti_far_stack){column.spans ? spans[i] : NULL, column.count};
        any = column.spans ? children[i] : any;
    }
    for (int i = 0; i < 4; i++)
        children[i] = children[i].spans ? children[i] : any;
    uint32_t count = bti_far_merge(children, 16, spans[4]);
    for (uint32_t i = 0; i < count; i++)
        out[i] = bti_far_pack(&spans[4][i]);
    return count;
}

static bool find_columns(tiler *t) {
    bool merges = t->level > CHUNK_LEVELS;
    if (merges && !BT_RESERVE(t->merged, (size_t)256 * MAX_STACK))
        return false;
    for (int i = 0; i < 18 * 18; i++) {
        int x = i % 18 - 1, z = i / 18 - 1;
        far_column *column = &t->columns[z + 1][x + 1];
        if (!merges) {
            *column = find_column(t, t->level, (t->tile->x * 16 >> t->level) + x, (t->tile->z * 16 >> t->level) + z);
        } else if ((unsigned)x < 16 && (unsigned)z < 16) {
            bti_packed_span *spans = t->merged.items + t->merged.count;
            *column = make_column(spans, merge_chunks(t, x, z, spans));
            t->merged.count += column->count;
        } else {
            *column = (far_column){.ground = INT32_MIN};
        }
    }
    return true;
}

// Whether solids, or with `or_water` solids and water, fill a column between two heights.
static bool fills(const far_column *column, int32_t bottom, int32_t top, bool or_water) {
    bottom = BT_MAX(bottom, column->ground);
    for (uint32_t i = 0; bottom < top && i < column->count; i++) {
        const bti_packed_span *span = &column->spans[i];
        if (kind_of(span) < FAR_WATER + or_water && span->bottom <= bottom && span->top > bottom) {
            bottom = span->top;
            i = UINT32_MAX; // The next may be anywhere in the stack.
        }
    }
    return bottom >= top;
}

// Of a part of a span that lies in one cell. `covers` are its two fields of that name.
static void add_piece(tiler *t, uint32_t place, const bti_packed_span *span, int32_t bottom, int32_t top,
                      uint32_t covers) {
    uint32_t last = (1u << t->level) - 1;
    uint32_t fields = ((uint32_t)bottom & last) | ((uint32_t)(top - 1) & last) << PIECE_TOP_SHIFT |
                      kind_of(span) << PIECE_KIND_SHIFT | covers | (bti_packed_span_glows(span) ? HIT_FAR_GLOWS : 0);
    t->failed |= !BT_PUSH(t->pieces, (piece){span, fields, bottom >> t->level, place});
}

static int32_t cell_floor(const tiler *t, int32_t y) {
    return y & -(1 << t->level);
}

static void add_solid(tiler *t, uint32_t place, const far_column *const beside[4], const bti_packed_span *span) {
    static const bti_packed_span rock = {.top_color = {125, 125, 125}, .side_color = {125, 125, 125}};
    bool floats = span->kind & SPAN_FLOATS, unknown = false;
    int32_t buried = INT32_MAX;
    for (int i = 0; i < 4; i++) {
        buried = BT_MIN(buried, beside[i]->ground);
        unknown |= !beside[i]->known;
    }
    for (int32_t top = span->top, bottom; top > span->bottom; top = bottom) {
        bottom = BT_MAX(cell_floor(t, top - 1), span->bottom);
        bool shows = (top == span->top && span->top_weight) || (bottom == span->bottom && floats);
        if (!shows && top <= buried && !floats)
            break;
        for (int i = 0; i < 4 && !shows; i++)
            shows = !fills(beside[i], bottom, top, false);
        bool deep = unknown && !span->side_weight && span->top - top >= ROCK_DEPTH;
        if (shows)
            add_piece(t, place, deep ? &rock : span, bottom, top, 0);
    }
}

static void add_water(tiler *t, uint32_t place, const far_column *column, const far_column *const beside[4],
                      const bti_packed_span *span) {
    for (int32_t top = span->top, bottom; top > span->bottom; top = bottom) {
        bottom = BT_MAX(cell_floor(t, top - 1), span->bottom);
        uint32_t faces = (uint32_t)(top == span->top && !fills(column, top, top + 1, true)) << FACE_UP;
        for (int i = 0; i < 4; i++)
            faces |= (uint32_t)(beside[i]->known && !fills(beside[i], bottom, top, true)) << (i < 2 ? i : i + 2);
        if (faces)
            add_piece(t, place, span, bottom, top,
                      (span->side_weight * 15u + 127) / 255 << PIECE_TOP_COVER_SHIFT | faces << PIECE_SIDE_COVER_SHIFT);
    }
}

// Its pieces share the span's cover from above between them.
static void add_sheer(tiler *t, uint32_t place, const far_column *column, const bti_packed_span *span) {
    float clear = 1 - (float)(span->top_weight * span->top_weight) / (255 * 255);
    for (int32_t top = span->top, bottom; top > BT_MAX(span->bottom, column->ground); top = bottom) {
        bottom = BT_MAX(cell_floor(t, top - 1), span->bottom);
        float cover = 1 - powf(clear, (float)(top - bottom) / (float)(span->top - span->bottom));
        add_piece(t, place, span, bottom, top,
                  (uint32_t)lrintf(sqrtf(cover) * 15) << PIECE_TOP_COVER_SHIFT | (span->side_weight * 63u + 127) / 255
                                                                                     << PIECE_SIDE_COVER_SHIFT);
    }
}

static void add_column(tiler *t, int x, int z) {
    const far_column *column = &t->columns[z + 1][x + 1];
    const far_column *const beside[4] = {column - 1, column + 1, &t->columns[z][x + 1], &t->columns[z + 2][x + 1]};
    uint32_t place = (uint32_t)(z * 16 + x);
    for (uint32_t i = 0; i < column->count; i++) {
        const bti_packed_span *span = &column->spans[i];
        if (bti_far_is_solid(kind_of(span)))
            add_solid(t, place, beside, span);
        else if (kind_of(span) == FAR_WATER)
            add_water(t, place, column, beside, span);
        else
            add_sheer(t, place, column, span);
    }
}

// Room for a list must be reserved.
static uint32_t cell_word(const tiler *t, uint32_t head, bti_encoded *out) {
    const piece *first = &t->pieces.items[head];
    if (first->next == NO_CELL && !(first->word & CELL_LIST))
        return first->word;
    size_t start = out->words.count;
    for (; head != NO_CELL; head = t->pieces.items[head].next)
        out->words.items[out->words.count++] = t->pieces.items[head].word;
    return CELL_LIST | (uint32_t)(out->words.count - start) << LIST_COUNT_SHIFT | (uint32_t)start;
}

// Returns false if the section's colours do not fit the palette at this precision.
static bool place_colors(tiler *t, int32_t section_y, unsigned shift) {
    bti_far_palette_start(&t->palette, shift);
    for (piece *one = t->pieces.items; one < t->pieces.items + t->pieces.count; one++) {
        if (one->y >> 4 != section_y)
            continue;
        int place = bti_far_palette_add(&t->palette, one->span);
        if (place < 0)
            return false;
        one->word = (one->word & ((1u << PIECE_COLORS_SHIFT) - 1)) | (uint32_t)place << PIECE_COLORS_SHIFT;
    }
    return true;
}

static bool write_section(tiler *t, bti_encoded *out) {
    uint64_t masks[64] = {0};
    size_t count = 0;
    // A list keeps the order of its stack, so that leaves hide the trunk whose cell they share.
    for (uint32_t i = (uint32_t)t->pieces.count; i-- > 0;) {
        piece *one = &t->pieces.items[i];
        if (one->y >> 4 != out->position[1])
            continue;
        uint32_t x = one->place & 15, y = one->y & 15, z = one->place >> 4;
        uint32_t brick = (y >> 2) * 16 + (z >> 2) * 4 + (x >> 2), bit = (y & 3) * 16 + (z & 3) * 4 + (x & 3);
        one->next = masks[brick] >> bit & 1 ? t->heads[brick * 64 + bit] : NO_CELL;
        t->heads[brick * 64 + bit] = i;
        masks[brick] |= (uint64_t)1 << bit;
        count++;
    }
    if (!count)
        return true;
    for (unsigned shift = LEAST_SHIFT; !place_colors(t, out->position[1], shift);)
        shift++;
    size_t first_cell = FAR_KINDS + (size_t)t->palette.count * PALETTE_WORDS;
    out->bricks = calloc(64, sizeof *out->bricks);
    if (!out->bricks || !BT_RESERVE(out->words, first_cell + 2 * count))
        return false;
    memcpy(out->words.items, t->job->entries, FAR_KINDS * sizeof(uint32_t));
    bti_far_palette_write(&t->palette, out->words.items + FAR_KINDS);
    out->words.count = first_cell;
    for (int index = 0; index < 64; index++) {
        uint64_t mask = masks[index];
        for (uint32_t word = mask ? bti_encoded_add_brick(out, index, mask) : 0; mask; mask &= mask - 1)
            out->words.items[word++] = cell_word(t, t->heads[index * 64 + __builtin_ctzll(mask)], out);
    }
    // Tens of thousands may wait for the first frame.
    uint32_t *fitted = realloc(out->words.items, out->words.count * sizeof *fitted);
    out->words.items = fitted ? fitted : out->words.items;
    out->words.capacity = out->words.count;
    out->builds_blas = true;
    if (t->job->wants_boxes)
        bti_boxes_choose(out->brick_mask, out->bricks, &out->boxes);
    return true;
}

bt_result bti_far_encode_removal(const int32_t region[2], const bti_far_tile *tile, int32_t y, bti_encoded ***end,
                                 bt_error *error) {
    const int32_t position[3] = {(region[0] * BT_REGION_CHUNKS + tile->x) >> tile->level, y,
                                 (region[1] * BT_REGION_CHUNKS + tile->z) >> tile->level};
    if (!(**end = bti_encoded_create(position, tile->level)))
        return bti_out_of_memory(error);
    *end = &(**end)->next;
    return BT_OK;
}

static bt_result encode(tiler *t, bti_far_tile *tile, bti_encoded ***end, bt_error *error) {
    t->failed = !find_columns(t);
    for (int i = 0; i < 256 && !t->failed; i++)
        add_column(t, i & 15, i >> 4);
    if (t->failed)
        return bti_out_of_memory(error);
    int32_t low = INT16_MAX, high = INT16_MIN;
    for (size_t i = 0; i < t->pieces.count; i++) {
        low = BT_MIN(low, t->pieces.items[i].y >> 4);
        high = BT_MAX(high, (t->pieces.items[i].y >> 4) + 1);
    }
    tile->low = (int16_t)low;
    tile->high = (int16_t)high;
    for (int32_t y = low; y < high; y++) {
        bti_encoded **section = *end;
        BT_TRY(bti_far_encode_removal(t->job->region, tile, y, end, error));
        if (!write_section(t, *section))
            return bti_out_of_memory(error);
    }
    return BT_OK;
}

bt_result bti_far_encode_tile(const bti_tile_job *job, bti_far_tile *tile, bti_encoded ***end, bt_error *error) {
    tiler *t = malloc(sizeof *t);
    if (!t)
        return bti_out_of_memory(error);
    memset(t, 0, offsetof(tiler, heads));
    t->job = job;
    t->tile = tile;
    t->level = tile->level;
    bt_result result = encode(t, tile, end, error);
    free(t->merged.items);
    free(t->pieces.items);
    free(t);
    return result;
}
