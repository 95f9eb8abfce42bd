// Every box that a ray meets costs a call of the intersection shader, and every brick that it crosses inside costs a
// step. The first is in proportion to the box's area, and the second to its volume. The best way to cut a section in
// two, again and again, is found exactly, since there are only a thousand blocks of bricks to consider.
#include "world/boxes.h"

#include <string.h>

#include "base/array.h"

// Of a cell inside, against a square block of surface. Frame times are level from 0.1 to 0.2.
#define VOLUME_COST 0.15f

enum {
    SPANS = 10, // Runs of one to four bricks along an axis.
    NO_CUT = 0xff,
};

// The first and last brick of each span, shortest first, so that a block's parts come before it.
static const uint8_t span_first[SPANS] = {0, 1, 2, 3, 0, 1, 2, 0, 1, 0};
static const uint8_t span_last[SPANS] = {0, 1, 2, 3, 1, 2, 3, 2, 3, 3};
static const uint8_t span_between[4][4] = {{0, 4, 7, 9}, {0, 1, 5, 8}, {0, 0, 2, 6}, {0, 0, 0, 3}};
static const int strides[3] = {1, SPANS, SPANS *SPANS};

// A block of bricks, by its span on each axis.
typedef struct brick_span {
    uint16_t layers[3]; // For each axis, the layers of cells that its bricks' bounds cover.
    uint16_t halves[2]; // The same block twice if it is best left whole.
    float cost;
} brick_span;

static float cost_as_one(const brick_span *b) {
    float size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = (float)(32 - __builtin_clz(b->layers[axis]) - __builtin_ctz(b->layers[axis]));
    return 2 * (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]) + VOLUME_COST * size[0] * size[1] * size[2];
}

static void solve(brick_span *blocks, int index, const int spans[3]) {
    brick_span *b = &blocks[index];
    b->cost = 1e30f;
    for (int axis = 0; axis < 3; axis++) {
        int first = span_first[spans[axis]], last = span_last[spans[axis]], rest = index - spans[axis] * strides[axis];
        for (int cut = first; cut < last; cut++) {
            int low = rest + span_between[first][cut] * strides[axis];
            int high = rest + span_between[cut + 1][last] * strides[axis];
            float cost = blocks[low].cost + blocks[high].cost;
            if (cost < b->cost)
                *b = (brick_span){.halves = {(uint16_t)low, (uint16_t)high}, .cost = cost};
        }
    }
    for (int axis = 0; axis < 3; axis++)
        b->layers[axis] = blocks[b->halves[0]].layers[axis] | blocks[b->halves[1]].layers[axis];
    if (b->layers[0] && cost_as_one(b) < b->cost) {
        b->cost = cost_as_one(b);
        b->halves[0] = b->halves[1] = (uint16_t)index;
    }
}

static brick_span single(const gpu_brick *brick, int index) {
    brick_span b = {.halves = {(uint16_t)index, (uint16_t)index}};
    for (int axis = 0; brick && axis < 3; axis++)
        b.layers[axis] =
            (uint16_t)((2u << (brick->bounds >> (12 + axis * 4) & 15)) - (1u << (brick->bounds >> axis * 4 & 15)));
    b.cost = brick ? cost_as_one(&b) : 0;
    return b;
}

static void collect(const brick_span *blocks, int index, bti_boxes *out) {
    const brick_span *b = &blocks[index];
    if (!b->layers[0])
        return;
    if (b->halves[0] != index) {
        collect(blocks, b->halves[0], out);
        collect(blocks, b->halves[1], out);
        return;
    }
    uint32_t bounds = 0;
    for (int axis = 0; axis < 3; axis++)
        bounds |= (uint32_t)(__builtin_ctz(b->layers[axis]) | (31 - __builtin_clz(b->layers[axis])) << 12) << axis * 4;
    out->bounds[out->count++] = bounds;
}

void bti_boxes_choose(uint64_t mask, const gpu_brick bricks[64], bti_boxes *out) {
    brick_span blocks[SPANS * SPANS * SPANS];
    for (int index = 0; index < (int)BT_COUNT(blocks); index++) {
        const int spans[3] = {index % SPANS, index / SPANS % SPANS, index / SPANS / SPANS};
        int place = spans[1] * 16 + spans[2] * 4 + spans[0];
        if (spans[0] < 4 && spans[1] < 4 && spans[2] < 4)
            blocks[index] = single(mask >> place & 1 ? &bricks[place] : NULL, index);
        else
            solve(blocks, index, spans);
    }
    out->count = 0;
    collect(blocks, BT_COUNT(blocks) - 1, out);
}

static bool contains(uint32_t outer, uint32_t inner) {
    for (int shift = 0; shift < 12; shift += 4)
        if ((inner >> shift & 15) < (outer >> shift & 15) ||
            (inner >> (shift + 12) & 15) > (outer >> (shift + 12) & 15))
            return false;
    return true;
}

bool bti_boxes_hold(const bti_boxes *boxes, uint64_t mask, const gpu_brick bricks[64]) {
    for (; mask; mask &= mask - 1) {
        uint32_t box = 0;
        while (box < boxes->count && !contains(boxes->bounds[box], bricks[__builtin_ctzll(mask)].bounds))
            box++;
        if (box == boxes->count)
            return false;
    }
    return true;
}
