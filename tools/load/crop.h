// Keeps only the blocks in a box. What is missing is air, so the cut gets faces, and light falls on them.
#pragma once

#include <bricktrace/source.h>

// Zero keeps everything.
typedef struct block_crop {
    bool on;
    int32_t low[3], high[3]; // Inclusive.
} block_crop;

// From any two opposite corners.
block_crop crop_between(const double first[3], const double second[3]);
bool crop_holds_block(const block_crop *self, const int32_t block[3]);
bool crop_holds_point(const block_crop *self, const double point[3]);

// Calls `take` with a copy of the column that is air outside the box.
bt_result crop_column(const block_crop *self, const bt_source_column *column,
                      bt_result (*take)(void *user, const bt_source_column *column, bt_error *error), void *user,
                      bt_error *error);
