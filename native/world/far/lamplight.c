// Bakes the light of torches and lanterns into what it falls on, by tracing photons through the chunk. Far terrain has
// no lights to sample, so this is what makes a town glow. The chunk's sides are mirrors: light that would leave it
// stays near by, and keeps its power.
#include "world/blocks.h"
#include "world/far/chunk.h"

enum {
    PHOTONS = 512,         // Of a lamp,
    CHUNK_PHOTONS = 16384, // unless the chunk's would then be more than these.
    LEAST_PHOTONS = 16,
    MAX_STEPS = 32,
};

static void reflect_light(bti_far_face *face, bti_rgb power, float area) {
    face->glow += face->color * power / area;
}

// What is lit indoors would come to glow on the roof once a cell is as large as the house.
static bool is_indoors(const bti_far_chunk *chunk, const int32_t at[3]) {
    const bti_far_stack *stack = &chunk->stacks[at[2] * 16 + at[0]];
    for (const bti_far_span *span = stack->spans; span < stack->spans + stack->count && !chunk->floats; span++)
        if (bti_far_is_solid(span->kind))
            return span->bottom > at[1];
    return false;
}

// A photon enters a block across `axis`. Returns false if it ends there.
static bool enter(bti_far_chunk *chunk, const int32_t at[3], int axis, bool falls, bti_rgb power, float chance) {
    const bti_far_stack *stack = &chunk->stacks[at[2] * 16 + at[0]];
    bool passes = true;
    for (bti_far_span *span = stack->spans; span < stack->spans + stack->count; span++) {
        if (at[1] < span->bottom || at[1] >= span->top || span->kind == FAR_WATER)
            continue;
        float height = (float)(span->top - span->bottom);
        if (bti_far_is_solid(span->kind)) {
            if (axis != 1)
                reflect_light(&span->side_face, power, BT_MAX(span->side_face.weight * height, 1));
            else if (falls)
                reflect_light(&span->top_face, power, 1);
            return false;
        }
        // It meets one of the block's six sides.
        reflect_light(&span->side_face, power, 6 * height);
        reflect_light(&span->top_face, power, 6 * height);
        passes &= chance >= span->side_face.weight;
    }
    return passes;
}

static void trace_photon(bti_far_chunk *chunk, const int32_t lamp[3], vec3 direction, bti_rgb power, float chance) {
    int32_t at[3] = {lamp[0], lamp[1], lamp[2]}, steps[3];
    float t_next[3], t_step[3];
    for (int axis = 0; axis < 3; axis++) {
        steps[axis] = direction.at[axis] > 0 ? 1 : -1;
        t_step[axis] = 1 / (fabsf(direction.at[axis]) + 1e-6f);
        t_next[axis] = t_step[axis] / 2;
    }
    for (int step = 0; step < MAX_STEPS; step++) {
        int axis = t_next[0] < t_next[1] ? (t_next[0] < t_next[2] ? 0 : 2) : t_next[1] < t_next[2] ? 1 : 2;
        bti_rgb shown = is_indoors(chunk, at) ? (bti_rgb){0} : power;
        t_next[axis] += t_step[axis];
        at[axis] += steps[axis];
        if (axis != 1 && (at[axis] < 0 || at[axis] > 15)) {
            steps[axis] = -steps[axis];
            at[axis] += steps[axis];
        }
        chance = chance * 7.31f + 0.17f;
        chance -= floorf(chance);
        if (at[1] >= chunk->high || !enter(chunk, at, axis, steps[1] < 0, shown, chance))
            return;
    }
}

// The directions are a Fibonacci spiral.
static void shine(bti_far_chunk *chunk, const int32_t lamp[3], bti_rgb power, int photons) {
    const float golden = 0.618034f;
    power /= (float)photons;
    for (int i = 0; i < photons; i++) {
        float y = 1 - (2 * (float)i + 1) / (float)photons, across = sqrtf(1 - y * y), turns = (float)i * golden;
        float angle = 2 * (float)M_PI * (turns - floorf(turns));
        trace_photon(chunk, lamp, (vec3){{across * cosf(angle), y, across * sinf(angle)}}, power, turns * golden);
    }
}

// Returns how many lamps are in the open. With `photons` 0 it only counts them.
static int visit_lamps(bti_far_chunk *chunk, int photons) {
    int count = 0;
    for (int32_t y = chunk->low; y < chunk->high; y++) {
        const bti_far_section *section = bti_far_section_at(chunk, y);
        const uint8_t *flags = section && section->has_lamps ? &section->flags[bti_block_index(0, y, 0)] : NULL;
        for (int i = 0; flags && i < 256; i++) {
            if (!(flags[i] & BLOCK_LAMP) || !(chunk->open[y - chunk->low][(i >> 4) + 1] >> (i & 15) & 1))
                continue;
            count++;
            const bti_far_look *look = chunk->looks->looks[section->blocks[bti_block_index(i, y, i >> 4)]];
            if (photons)
                shine(chunk, (int32_t[]){i & 15, y, i >> 4}, look->power, photons);
        }
    }
    return count;
}

void bti_far_bake_lamps(bti_far_chunk *chunk) {
    int count = visit_lamps(chunk, 0);
    if (count)
        visit_lamps(chunk, BT_CLAMP(CHUNK_PHOTONS / count, LEAST_PHOTONS, PHOTONS));
}
