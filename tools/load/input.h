// Where a scene's blocks come from: a save, a schematic, or the demo world.
#pragma once

#include <bricktrace/renderer.h>
#include <bricktrace/source.h>

#include "load/crop.h"

typedef struct input {
    const char *name; // For messages.
    bt_source_info info;
    bt_source *source; // One of these two is set.
    struct demo_world *demo;
    struct tiling *tiles; // If set, it is read in their place.
    block_crop crop;      // Every read is cut to it. Change it only while nothing reads.
} input;

// The square of chunks around a block column.
typedef struct chunk_area {
    double center[2]; // X and Z, in blocks.
    int32_t radius;   // In chunks; negative for no limit.
    bool entities;    // Are read too.
} chunk_area;

// Chunks by X and Z, inclusive. It is empty if `low` is past `high`.
typedef struct chunk_box {
    int32_t low[2], high[2];
    uint32_t threads; // That read it. Default: one for each core.
    bool entities;    // Are read too.
} chunk_box;

// Without a path, generates the demo world. The path must outlive the input.
bt_result input_open(const bt_source_params *params, input *out, bt_error *error);
void input_close(input *self);

// Makes it endless, as in tiling.h. Areas must then have a radius.
bt_result input_tile(input *self, const double anchor[2], bt_error *error);

bool input_is_schematic(const input *self);
bt_sky input_sky(const input *self);

// The stored chunks of an area, inclusive. Where there are none, `low` is past `high`.
void input_clip(const input *self, const chunk_area *area, int32_t low[2], int32_t high[2]);

// Differs between inputs that give other blocks from the same files. 0 if it gives them as they are.
uint64_t input_stamp(const input *self);

// As bt_source_read.
bt_result input_read_box(const input *self, const chunk_box *box,
                         bt_result (*column)(void *user, const bt_source_column *column, bt_error *error), void *user,
                         bt_read_report *report, bt_error *error);
enum {
    CHUNK_HINT_SIZE = 128
};
// A sentence on where its finished chunks are, whatever the crop.
bt_result input_describe_chunks(const input *self, char out[CHUNK_HINT_SIZE], bt_error *error);

// As input_read_box, but a world with no finished chunk in the area is an error.
bt_result input_read(const input *self, const chunk_area *area,
                     bt_result (*column)(void *user, const bt_source_column *column, bt_error *error), void *user,
                     bt_read_report *report, bt_error *error);
