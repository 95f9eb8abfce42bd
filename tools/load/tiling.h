// An endless world, made of copies of one rectangle of an input. Every other copy is mirrored, so that land and caves
// go on across the seams. The rectangle itself stays where it was.
#pragma once

#include "load/input.h"

typedef struct tiling tiling;

// Keeps the largest rectangle of finished chunks within 16 of a block column. It holds that column if it can.
bt_result tiling_create(const input *from, const double anchor[2], tiling **out, bt_error *error);
void tiling_destroy(tiling **handle);

// The rectangle's chunks along X and Z.
const int32_t *tiling_size(const tiling *self);
// Never 0. It differs between tilings that give other blocks.
uint64_t tiling_stamp(const tiling *self);
// As bt_source_read, for bounded parameters.
bt_result tiling_read(const tiling *self, const bt_read_params *params, bt_read_report *report, bt_error *error);
