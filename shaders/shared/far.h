// Far terrain as the GPU reads it.
//
// A section of level L has cells of 2 to the L blocks, in bricks like any other. Its words start with an entry for each
// FAR_* kind, and then its palette. A cell's word is one piece, or points to a list of them. A piece is a box that
// fills the cell sideways, between two heights.
#ifndef BT_SHARED_FAR_H
#define BT_SHARED_FAR_H

#include "shared/types.h"

#define FAR_LEVELS 5u
#define FAR_DISTANCE 24576.0f
#define SECTION_LEVEL_SHIFT 24 // In gpu_section.bounds.
#define HIT_LEVEL_SHIFT 29     // In gpu_hit.cell_y_quad. The hit's cell is one of that level.
#define HIT_FAR_GLOWS 0x2000u  // In a piece, which is a hit's `extra`.

// Solids, water, and then the kinds that cover only a share of their faces.
#define FAR_MATTE 0u
#define FAR_POLISHED 1u
#define FAR_METAL 2u
#define FAR_WATER 3u
#define FAR_LEAVES 4u
#define FAR_PLANTS 5u
#define FAR_THIN 6u // Trunks, fences, glass: what is neither solid nor foliage.
#define FAR_KINDS 7u

// A piece starts with its first and its last layer of blocks, counted from the cell's floor, in 5 bits each.
#define PIECE_TOP_SHIFT 5
#define PIECE_KIND_SHIFT 10
#define PIECE_TOP_COVER_SHIFT 14  // Square roots of the covered share, in 4 bits and in 6. Water has its texture's
#define PIECE_SIDE_COVER_SHIFT 18 // alpha, and the faces that show.
#define PIECE_COLORS_SHIFT 24     // Its place in the palette. From 128 on it looks like a list, so it must be in one.

// The palette has three colours in each place: of the top, of the sides, and the glow. Water has its tint, and then its
// texture's colour.
#define PALETTE_WORDS 3u

// A glow is a factor on the colour: none for 0, and otherwise 2 to the power of (byte - GLOW_ONE) / GLOW_STEPS.
#define FAR_GLOW_ONE 160.0f
#define FAR_GLOW_STEPS 12.0f
#define FAR_WATER_DROP (1.0f / 9) // Of a calm surface, below the top of its block.

GPU_STRUCT(gpu_far_level) {
    ivec4 low,
        size;  // Of its grid, in its own sections from the one that holds the origin. low.w: its highest cell + 1.
    vec4 hole; // Blocks, from x and z to x and z: neither this level nor a later one has a section there.
    gpu_address grid;
};
GPU_SIZE(gpu_far_level, 64)

GPU_STRUCT(gpu_far) {
    gpu_far_level levels[FAR_LEVELS]; // From level 1 on.
    ivec4 origin;                     // In blocks, within its section of the last level.
    uint last_level;                  // That has a section; 0 if none has.
    float top;                        // Blocks. Nothing is higher.
};
GPU_SIZE(gpu_far, 352)

#endif
