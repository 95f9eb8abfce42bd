// Reading the world's cells without a ray. Only those that have something to hit are stored.
#ifndef CELLS_GLSL
#define CELLS_GLSL
#include "lib/hit.glsl"

// Masks of bricks and of cells have one bit for each of 4 x 4 x 4.
uint mask_place(ivec3 at) {
    return uint((at.y & 3) * 16 + (at.z & 3) * 4 + (at.x & 3));
}

// How many bits are set before that one; -1 if it is not set itself.
int mask_rank(uvec2 mask, uint place) {
    uint word = place < 32u ? mask.x : mask.y, bit = 1u << (place & 31u);
    return (word & bit) == 0u ? -1 : bitCount(word & bit - 1u) + (place < 32u ? 0 : bitCount(mask.x));
}

// NO_HIT where nothing is stored. `skip` is then the side, less one, of the empty cube that the cell lies in.
uint cell_word(ivec3 cell, out int skip) {
    uint found = grid_cell(cell >> 4), slot = grid_slot(found);
    Sections sections = Sections(frame.sections);
    int brick = found == 0u ? -1 : mask_rank(sections.at[slot].brick_mask, mask_place(cell >> 2));
    int rank = brick < 0 ? -1 : mask_rank(Bricks(sections.at[slot].bricks).at[brick].mask, mask_place(cell));
    skip = found == 0u ? 15 : brick < 0 ? 3 : 0;
    return rank < 0 ? NO_HIT
                    : Words(sections.at[slot].words).at[Bricks(sections.at[slot].bricks).at[brick].cells + uint(rank)];
}

bool is_opaque_cube(ivec3 cell) {
    int skip;
    return cell_word(cell, skip) >> ENTRY_KIND_SHIFT == KIND_OPAQUE;
}

#endif
