// Spans in 16 bytes.
#include <pthread.h>
#include <stdlib.h>

#include "world/far/spans.h"
#include "world/texture.h"

_Static_assert(sizeof(bti_packed_span) == 16, "the cache's format");

enum {
    SRGB_STEPS = 1 << 13
};

static uint8_t srgb_table[SRGB_STEPS + 1];

static void fill_srgb_table(void) {
    for (int i = 0; i <= SRGB_STEPS; i++) {
        float value = (float)i / SRGB_STEPS;
        srgb_table[i] =
            (uint8_t)lrintf(255 * (value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f));
    }
}

uint8_t bti_far_to_srgb(float linear) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_srgb_table);
    return srgb_table[(int)(BT_CLAMP(linear, 0, 1) * (2 * SRGB_STEPS) + 1) / 2];
}

static uint8_t pack_weight(float weight) {
    return (uint8_t)((int)(sqrtf(BT_MIN(weight, 1)) * 510 + 1) / 2);
}

static float unpack_weight(uint8_t packed) {
    return (float)(packed * packed) / (255 * 255);
}

bti_packed_span bti_far_pack(const bti_far_span *span) {
    const bti_far_face *top = &span->top_face, *side = &span->side_face;
    bool solid = bti_far_is_solid(span->kind);
    bti_packed_span packed = {.bottom = (int16_t)span->bottom,
                              .top = (int16_t)span->top,
                              .kind = (uint8_t)(span->kind | (span->floats ? SPAN_FLOATS : 0)),
                              .top_weight = pack_weight(top->weight),
                              .side_weight = pack_weight(solid ? side->weight / 4 : side->weight)};
    // One factor serves both faces, and keeps the light that they give together.
    float side_area = side->weight * (float)(span->top - span->bottom);
    for (int i = 0; i < 3; i++) {
        packed.top_color[i] = bti_far_to_srgb(top->color[i]);
        packed.side_color[i] = bti_far_to_srgb(side->color[i]);
        float glow = top->glow[i] * top->weight + side->glow[i] * side_area;
        float color = top->color[i] * top->weight + side->color[i] * side_area;
        if (glow > 0 && color > 0)
            packed.glow[i] = (uint8_t)BT_CLAMP(roundf(log2f(glow / color) * FAR_GLOW_STEPS + FAR_GLOW_ONE), 0, 255);
    }
    return packed;
}

bti_far_span bti_far_unpack(const bti_packed_span *packed) {
    bti_far_span span = {packed->bottom, packed->top, packed->kind & SPAN_KIND, packed->kind & SPAN_FLOATS};
    span.top_face.weight = unpack_weight(packed->top_weight);
    span.side_face.weight = unpack_weight(packed->side_weight) * (bti_far_is_solid(span.kind) ? 4.f : 1.f);
    for (int i = 0; i < 3; i++) {
        float factor = packed->glow[i] ? exp2f(((float)packed->glow[i] - FAR_GLOW_ONE) / FAR_GLOW_STEPS) : 0;
        span.top_face.color[i] = bti_srgb_to_linear(packed->top_color[i]);
        span.side_face.color[i] = bti_srgb_to_linear(packed->side_color[i]);
        span.top_face.glow[i] = span.top_face.color[i] * factor;
        span.side_face.glow[i] = span.side_face.color[i] * factor;
    }
    return span;
}

bti_far_patch *bti_far_patch_create(const bti_far_stack *stacks, int level) {
    size_t count = 0;
    for (int i = 0; i < bti_patch_columns(level); i++)
        count += stacks[i].count;
    bti_far_patch *patch = malloc(sizeof *patch + count * sizeof *patch->spans);
    if (!patch)
        return NULL;
    uint16_t next = patch->starts[0] = 0;
    for (int i = 0; i < bti_patch_columns(level); i++) {
        for (uint32_t j = 0; j < stacks[i].count; j++)
            patch->spans[next++] = bti_far_pack(&stacks[i].spans[j]);
        patch->starts[i + 1] = next;
    }
    return patch;
}
