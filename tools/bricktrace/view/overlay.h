// Text and marks to copy over a frame, as opaque patches that never overlap.
// These are grey, so the same pixels suit RGBA and BGRA images.
#pragma once

#include "view/window.h"

enum {
    OVERLAY_MAX_PATCHES = 64,
    OVERLAY_MAX_PIXELS = 1 << 22,
    OVERLAY_MAX_COLUMNS = 100,
};

typedef struct overlay {
    const sdl_functions *sdl;
    SDL_Surface *line;
    SDL_Renderer *painter;
    VkExtent2D size;
    int scale, line_height; // The latter in pixels of the frame.
    uint32_t *pixels;
    size_t pixel_count;
    VkBufferImageCopy patches[OVERLAY_MAX_PATCHES]; // Of `pixels`.
    uint32_t patch_count;
} overlay;

// Destroy the overlay even if this fails.
bt_result overlay_create(const sdl_functions *sdl, overlay *out, bt_error *error);
void overlay_destroy(overlay *self);

// Starts an empty one for a frame of this size.
void overlay_begin(overlay *self, VkExtent2D size);
// What is added is cut off at the frame's edges, and left out if it would cover something earlier.
void overlay_text(overlay *self, int x, int y, const char *text);
void overlay_crosshair(overlay *self);
// Pixels in the image's own format, beside the frame that it was begun for.
void overlay_panel(overlay *self, int x, VkExtent2D size, const uint32_t *pixels);
