// Pictures in memory, and as the files that their extension names.
#pragma once

#include <bricktrace/renderer.h>

#define IMAGE_EXTENSIONS ".png, .jpg, .ppm, .hdr or .pfm"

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
