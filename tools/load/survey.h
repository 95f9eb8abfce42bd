// A rough map of an input, made from block names alone, through which trial cameras can look cheaply:
// the top of each block column, and which cells of 4 x 4 x 4 blocks are open or hold a light.
#pragma once

#include "load/input.h"

typedef enum sight {
    SIGHT_SKY,
    SIGHT_GROUND,
    SIGHT_WATER,
    SIGHT_FOLIAGE,
    SIGHT_BUILT,
    SIGHT_LIGHT,
    SIGHT_VOID, // Nothing, below the horizon: past the edge of the world.
    SIGHT_CUT,  // The side of the world, from outside.
    SIGHT_COUNT,
} sight;

// What SIGHT_GROUND looks like on a map.
typedef enum ground_tone {
    TONE_ROCK,
    TONE_GRASS,
    TONE_SAND,
    TONE_SNOW,
    TONE_CLAY,
    TONE_NETHER,
    TONE_COUNT,
} ground_tone;

typedef struct survey_column {
    int16_t bottom, top; // The blocks lie from `bottom` up to, but not including, `top`.
    uint8_t surface;     // A sight; SIGHT_SKY if the column has no blocks.
    uint8_t tone;        // A ground_tone.
    bool built;          // Some block near the top was placed by a player or a village.
    bool crafted;        // And it is of a kind that no village has.
} survey_column;

typedef struct survey {
    int32_t low[2], high[2]; // The block columns covered, in X and Z; `high` is past the last.
    int32_t bottom, top;     // Of all the blocks. Equal when there are none.
    struct survey_chunk **chunks;
} survey;

bt_result survey_create(const input *from, const chunk_area *area, survey *out, bt_error *error);
void survey_destroy(survey *self);
// Forgets the chunks outside an area.
void survey_keep(survey *self, const chunk_area *area);

// NULL where there are no blocks.
const survey_column *survey_get_column(const survey *self, int32_t x, int32_t z);
// For how many ticks players have been near a block column.
int64_t survey_inhabited_ticks(const survey *self, int32_t x, int32_t z);
// Whether a block is above the surface, or in a cell that is all air.
bool survey_is_open(const survey *self, int32_t x, int32_t y, int32_t z);
// What a ray meets, and how far away.
sight survey_cast(const survey *self, const double origin[3], const double direction[3], double *distance);
