// An animation as one looping WebP file. Its frames are kept compressed until it is written.
#pragma once

#include "cli/image_file.h"

enum {
    WEBP_MOST_SIDE = 16383
};

typedef struct webp_animation {
    struct WebPAnimEncoder *encoder;
    double fps;
    int64_t frames;
} webp_animation;

// Set `fps`, and leave the rest zero. Every frame has the size of the first.
bt_result webp_animation_add(webp_animation *self, const layers *frame, bt_error *error);
bt_result webp_animation_write(webp_animation *self, const char *path, bt_error *error);
void webp_animation_destroy(webp_animation *self);
