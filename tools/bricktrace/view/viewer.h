// The live viewer: what it holds, and the parts that work on it.
#pragma once

#include "scene_file/shot.h"
#include "view/block_edit.h"
#include "view/options.h"
#include "view/render_task.h"
#include "view/spectator.h"
#include "view/swapchain.h"
#include "view/world_map.h"

enum {
    NO_OBJECT = -1
};

// What the panel keeps from one frame to the next.
typedef struct sidebar {
    gui *widgets;
    bool hidden;
    int tab;
    world_map map;
    int32_t map_radius;
    int32_t place[3], size[2]; // Being dragged or typed, as is the crop.
    block_crop crop;
    bool editing; // They were in the last pass.
    int format;
} sidebar;

typedef struct film {
    double gap; // Seconds from the last keyframe to the next that is added.
    double playhead;
    bool playing;
} film;

typedef enum render_kind {
    RENDER_PICTURE,
    RENDER_FILM,
    RENDER_TURNTABLE,
} render_kind;

typedef struct viewer {
    const viewer_options *options;
    console *user;

    shot subject;
    input source;
    scene world;
    stream *chunks;
    chunk_area area;
    double parallel_distance; // From an orthographic camera to what it shows, around which chunks are loaded.
    block_crop wanted_crop;   // The chunks are loaded anew when it differs from the source's.
    bt_environment plain;     // Before the look is applied.
    bool shared_memory;
    int32_t climate_chunk[2];

    window shown_in;
    vulkan_device gpu;
    swapchain frames;
    overlay text;
    bt_renderer *renderer;
    VkExtent2D picture_size; // It lies in the window's top left corner.
    sidebar panel;
    film flight;
    render_task rendering;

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

// After a change of the shot's look, rain or settings.
void viewer_apply_look(viewer *self);
// For a camera that has jumped.
void viewer_cut(viewer *self);
// Sets the time of day, which then decides where the sun is.
void viewer_set_time(viewer *self, double ticks);

// controls.c

// Acts on the events so far and on the keys held for `seconds`. Returns whether there was any event.
bool controls_update(viewer *self, double seconds);

// hud.c

// Fills the overlay for the picture, and sets the window's title.
void hud_update(viewer *self);

// sidebar.c

// Where it begins in a window of this width: at the right edge, if it is hidden or there is no room.
int sidebar_left(const viewer *self, uint32_t window_width);
// Lays out its widgets, and acts on what the user did with them.
void sidebar_update(viewer *self, VkExtent2D whole);

// sidebar_view.c and sidebar_output.c: its tabs.

void map_tab(viewer *self);
void camera_tab(viewer *self);
void sky_tab(viewer *self);
void look_tab(viewer *self);
void crop_tab(viewer *self);
void film_tab(viewer *self);
void picture_tab(viewer *self);
// The extension of the pictures that it renders, such as "png".
const char *picture_extension(const viewer *self);

// film.c

void film_add_keyframe(viewer *self);
void film_remove_keyframe(viewer *self, size_t index);
// Of the recorded flight, or else of the scene's animation. 0 if there is neither.
double film_duration(const viewer *self);
// Shows that moment.
void film_seek(viewer *self, double seconds);
void film_toggle_playing(viewer *self);
void film_advance(viewer *self, double seconds);

// saving.c

void viewer_save_shot(viewer *self);
// Saves a new numbered shot, and starts to render it to a file of the same name.
void viewer_render(viewer *self, render_kind kind);
// Tells of a render that has ended. Returns whether one has.
bool viewer_collect_render(viewer *self);
