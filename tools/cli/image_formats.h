// What the writers of the formats share.
#pragma once

#include <stdio.h>

#include "cli/image_file.h"

// A picture on its way into a file.
typedef struct image_stream {
    const image_source *source;
    const layers *strip;
    FILE *file;
    bt_error *error; // Never NULL.
} image_stream;

// Moves on to the strip that holds a row. Rows are asked for in order.
bt_result image_stream_reach(image_stream *self, uint32_t row);
// That row of a layer.
void *image_stream_row(const image_stream *self, layer which, uint32_t row);
// For a library that needs the whole picture. Destroy `out` even if it fails.
bt_result image_stream_gather(image_stream *self, layer which, layers *out);

// None of them needs to check the file for errors.
bt_result png_file_write(image_stream *stream);
bt_result exr_file_write(image_stream *stream);
bt_result webp_file_write(image_stream *stream);
