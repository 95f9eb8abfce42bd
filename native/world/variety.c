// The game's position hash, so that variants and plant offsets are the ones that a player sees without us.
#include "world/encode.h"

static uint64_t position_seed(int32_t x, int32_t y, int32_t z) {
    uint64_t mixed = (uint64_t)(int32_t)((uint32_t)x * 3129871u) ^ (uint64_t)z * 116129781u ^ (uint64_t)y;
    return (uint64_t)((int64_t)(mixed * mixed * 42317861u + mixed * 11u) >> 16);
}

// The generator that java.util.Random specifies.
#define MULTIPLIER 0x5deece66du

static uint32_t next_bits(uint64_t *state, int bits) {
    *state = (*state * MULTIPLIER + 11) & 0xffffffffffffu;
    return (uint32_t)(*state >> (48 - bits));
}

static uint32_t next_below(uint64_t *state, uint32_t bound) {
    uint32_t value = next_bits(state, 31);
    if (!(bound & (bound - 1)))
        return (uint32_t)((uint64_t)bound * value >> 31);
    while (value - value % bound + (bound - 1) > INT32_MAX)
        value = next_bits(state, 31);
    return value % bound;
}

const bti_shape *bti_choose_shape(const bti_material_data *material, const int32_t block[3]) {
    if (material->choice_count <= 1)
        return material->choice_count ? material->choices[0].shape : NULL;
    uint64_t state = position_seed(block[0], block[1], block[2]) ^ MULTIPLIER;
    if (material->multipart) {
        uint64_t high = next_bits(&state, 32), low = (uint64_t)(int32_t)next_bits(&state, 32);
        state = ((high << 32) + low) ^ MULTIPLIER;
    }
    const bti_choice *choice = material->choices;
    for (uint32_t left = next_below(&state, material->total_weight); left >= choice->weight; choice++)
        left -= choice->weight;
    return choice->shape;
}

void bti_choose_offset(const bti_material_data *material, const int32_t block[3], int shift[3]) {
    uint64_t seed = position_seed(block[0], 0, block[2]);
    float sideways = material->offset_horizontal;
    for (int axis = 0; axis < 3; axis++) {
        float fraction = (float)(seed >> axis * 4 & 15) / 15;
        float offset = axis == 1 ? (fraction - 1) * material->offset_vertical
                                 : BT_CLAMP((fraction - 0.5f) * 0.5f, -sideways, sideways);
        // Kept under half a block, so that rounding a shift gives back the block that owns the shape.
        shift[axis] = (int)fmaxf(roundf(offset * SHIFT_UNITS), 1 - SHIFT_UNITS / 2);
    }
}
