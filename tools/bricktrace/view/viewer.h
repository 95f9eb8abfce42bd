// The live viewer: what it holds, and the parts that work on it.
#pragma once

#include "scene_file/shot.h"
#include "view/block_edit.h"
#include "view/options.h"
#include "view/spectator.h"
#include "view/swapchain.h"

enum {
    NO_OBJECT = -1
};

typedef struct viewer {
    const viewer_options *options;
    console *user;

    shot subject;
    input source;
    scene world;
    stream *chunks;

    window shown_in;
    vulkan_device gpu;
    swapchain frames;
    overlay text;
    bt_renderer *renderer;

    bt_frame frame;
    int preset;
    spectator motion;
    float wheel; // Turned since the last whole notch.
    block_editor builder;
    int selected; // An object of the shot, or NO_OBJECT.
    bool day_passes, quit;
    bool hide_all, hide_keys, hide_timings;
    // A key counts for a frame even if it was let go again before the frame began.
    bool held[SDL_SCANCODE_COUNT], tapped[SDL_SCANCODE_COUNT];

    bool changed;          // Since the last frame, so that refining must start again.
    bool loading;          // The world on the GPU is not yet all that it will be.
    uint32_t still_frames; // In a row.
    double interval_ms;    // Between frames, smoothed.
    char message[256];
    double message_until_ms;
} viewer;

// viewer.c

// Shows a message in the window for a few seconds.
void viewer_say(viewer *self, const char *format, ...) BT_PRINTF(2, 3);
void viewer_set_preset(viewer *self, int preset);

// controls.c

// Acts on the events so far and on the keys held for `seconds`. Returns whether there was any event.
bool controls_update(viewer *self, double seconds);

// panel.c

// Fills the overlay for a frame of this size, and sets the window's title.
void panel_update(viewer *self, VkExtent2D size);
