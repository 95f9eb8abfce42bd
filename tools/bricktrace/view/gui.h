// Dear ImGui for C: one panel, painted into pixels by SDL's software renderer. There is one at a time.
// Widgets return whether the user changed their value, or pressed them.
#pragma once

#include "view/window.h"

BT_BEGIN_DECLS

enum {
    GUI_WIDTH = 300,      // Before scaling.
    GUI_IMAGE_SIDE = 256, // Pixels of the one image that it can show.
};

typedef struct gui gui;

// `format` is that of the pixels. Returns NULL when memory runs out.
gui *gui_create(const sdl_functions *sdl, SDL_Window *handle, SDL_PixelFormat format);
void gui_destroy(gui **handle);
// In pixels.
int gui_width(const gui *self);

// Takes an event that is meant for it. `left` is where the panel begins in the window.
void gui_take_event(gui *self, const SDL_Event *event, int left);
// Whether a widget is being dragged; and whether text is being typed.
bool gui_is_dragging(void);
bool gui_is_typing(void);

// In this order, with the widgets between them. The body scrolls, and leaves `footer_lines` free.
void gui_begin(gui *self, int height);
void gui_body(int footer_lines);
void gui_footer(void);
void gui_end(gui *self);
// What the last of those made, in rows without gaps; or NULL if it cannot be painted. It lasts until the next call.
const uint32_t *gui_paint(gui *self);

// The text is shown as it is, and wrapped.
void gui_text(const char *text);
void gui_hint(const char *text);
void gui_separator(void);
// Shares the line among the next `count` buttons.
void gui_row(int count);
bool gui_button(const char *label, bool highlighted);
bool gui_checkbox(const char *label, bool *value);
// `choices` are written "a|b|c".
bool gui_choice(const char *label, const char *choices, int *index);

typedef struct gui_range {
    double low, high;
    const char *format; // As for printf.
    bool logarithmic;
} gui_range;

bool gui_slider(const char *label, double *value, gui_range range);
// Whole numbers side by side, to drag or type. True once the user has let go of one.
bool gui_integers(const char *label, int32_t *values, int count, int32_t low, int32_t high);
void gui_progress(double share, const char *text);

// GUI_IMAGE_SIDE rows of RGBA bytes.
void gui_set_image(gui *self, const uint8_t *rgba);
// Shows it, at most as large as there is room for above `lines_below`. Places on it run from 0 to 1.
bool gui_image(gui *self, int lines_below, double clicked[2]);
// These draw on the image that was just shown. A colour is 0xRRGGBB.
void gui_mark_dot(const double place[2], uint32_t color);
void gui_mark_line(const double from[2], const double to[2], uint32_t color);

BT_END_DECLS
