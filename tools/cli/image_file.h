// Pictures in memory, and as the files that their extension names.
#pragma once

#include "cli/layers.h"

#define IMAGE_EXTENSIONS ".png, .jpg, .webp, .ppm, .exr, .hdr or .pfm"

#define STANDARD_OUTPUT "-"

typedef enum image_pixels {
    IMAGE_NO_PIXELS,
    IMAGE_DISPLAY, // bt_image.rgba
    IMAGE_LINEAR,  // bt_image.linear
} image_pixels;

bt_result image_create(uint32_t width, uint32_t height, image_pixels pixels, bt_image *out, bt_error *error);
void image_destroy(bt_image *image);

// What a file of this name stores; IMAGE_NO_PIXELS if its extension, in any case, is none of ours.
image_pixels image_file_pixels(const char *path);
// The name "-" is a PPM on standard output.
// The image must hold the pixels that the file stores.
bt_result image_file_write(const char *path, const bt_image *image, bt_error *error);

typedef struct image_traits {
    layer_set layers; // That it stores.
    bool has_alpha;
    uint32_t most_side;
    uint64_t most_pixels;
} image_traits;

// Of a name that is one of ours.
image_traits image_file_traits(const char *path);

enum {
    STRIP_ROWS = 16 // A strip's height is a multiple of this, unless it is the last.
};

// A picture that comes in strips of its full width, from the top down.
typedef struct image_source {
    uint32_t width, height;
    bool transparent;
    // A strip has the layers that the file stores, and lasts until the next call.
    bt_result (*next)(void *user, const layers **strip, bt_error *error);
    void *user;
} image_source;

// Writes each strip as it comes, where the format allows. No file is made before the first.
bt_result image_file_stream(const char *path, const image_source *source, bt_error *error);
