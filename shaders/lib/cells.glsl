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

bool is_opaque_cube(ivec3 cell) {
    uint found = grid_cell(cell >> 4);
    if (found == 0u)
        return false;
    Sections sections = Sections(frame.sections);
    uint slot = grid_slot(found);
    int brick = mask_rank(sections.at[slot].brick_mask, mask_place(cell >> 2));
    if (brick < 0)
        return false;
    Bricks bricks = Bricks(sections.at[slot].bricks);
    int rank = mask_rank(bricks.at[brick].mask, mask_place(cell));
    return rank >= 0 &&
           Words(sections.at[slot].words).at[bricks.at[brick].cells + uint(rank)] >> ENTRY_KIND_SHIFT == KIND_OPAQUE;
}

// The height of the top of a column's highest cell; very low if it has none.
float column_top(ivec2 column) {
    Sections sections = Sections(frame.sections);
    for (int y = (frame.grid_low.y + frame.grid_size.y) * 16 - 1; y >= frame.grid_low.y * 16; y--) {
        ivec3 cell = ivec3(column.x, y, column.y);
        uint found = grid_cell(cell >> 4), slot = grid_slot(found);
        int brick = found == 0u ? -1 : mask_rank(sections.at[slot].brick_mask, mask_place(cell >> 2));
        if (brick < 0)
            y &= found == 0u ? ~15 : ~3;
        else if (mask_rank(Bricks(sections.at[slot].bricks).at[brick].mask, mask_place(cell)) >= 0)
            return float(y + 1);
    }
    return -1e9;
}

#endif
