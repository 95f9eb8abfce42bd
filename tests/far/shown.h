// Stands in for a renderer: keeps the sections that a world gives it, and reads far terrain back out of them.
#pragma once

#include "base/map.h"
#include "far/land.h"

typedef struct shown {
    bt_world *world;
    bti_map sections;
} shown;

typedef struct shown_piece {
    int level, kind;
    int32_t bottom, top; // Blocks.
    uint32_t top_color, side_color, faces;
    double glow, top_cover; // Of green; a share.
} shown_piece;

typedef struct shown_column {
    shown_piece pieces[64]; // Highest cell first.
    int count;
    unsigned levels; // A bit for each that has something there, 0 among them.
} shown_column;

void shown_attach(shown *out, bt_world *world);
void shown_detach(shown *self);
// Prepares and takes up to `budget` sections, as a frame does. Returns how many it took.
uint32_t shown_take(shown *self, uint32_t budget);
void shown_take_all(shown *self);

shown_column shown_at(const shown *self, int32_t x, int32_t z);
// The highest piece of a kind, which must be there.
shown_piece shown_top(const shown *self, int32_t x, int32_t z, int kind);
// The same for all that it has, whatever their order.
uint64_t shown_hash(const shown *self);
