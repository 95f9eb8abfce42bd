// The panel beside the picture: its tabs, and the buttons that save and render.
#include <stdio.h>

#include "view/viewer.h"

enum {
    LEAST_PICTURE_WIDTH = 160,
    LEAST_HEIGHT = 200,
    TABS_IN_A_ROW = 4,
};

static const struct {
    const char *name;
    void (*fill)(viewer *self);
} tabs[] = {{"Map", map_tab},   {"Camera", camera_tab}, {"Sky", sky_tab},        {"Look", look_tab},
            {"Crop", crop_tab}, {"Film", film_tab},     {"Picture", picture_tab}};

int sidebar_left(const viewer *self, uint32_t window_width) {
    int left = (int)window_width - gui_width(self->panel.widgets);
    bool fits = left >= LEAST_PICTURE_WIDTH && window_size(&self->shown_in).height >= LEAST_HEIGHT;
    return fits && !self->panel.hidden && !self->hide_all ? left : (int)window_width;
}

static void fill_footer(viewer *self) {
    render_task *task = &self->rendering;
    if (task->running) {
        char text[64];
        double share = render_task_progress(task);
        snprintf(text, sizeof text, "%s %.0f%%",
                 task->stopping  ? "Stopping"
                 : task->tracing ? "Rendering"
                                 : "Loading",
                 100 * share);
        gui_progress(share, text);
    }
    gui_row(2);
    if (gui_button("Save shot (F2)", false))
        viewer_save_shot(self);
    if (!gui_button(task->running ? "Stop" : "Render (F5)", true))
        return;
    if (task->running)
        task->stopping = true;
    else
        viewer_render(self, RENDER_PICTURE);
}

void sidebar_update(viewer *self, VkExtent2D whole) {
    sidebar *panel = &self->panel;
    gui_begin(panel->widgets, (int)whole.height);
    for (int i = 0; i < (int)BT_COUNT(tabs); i++) {
        if (i % TABS_IN_A_ROW == 0)
            gui_row(TABS_IN_A_ROW);
        if (gui_button(tabs[i].name, i == panel->tab))
            panel->tab = i;
    }
    if (gui_button("Keys", !self->hide_keys))
        self->hide_keys = !self->hide_keys;
    gui_separator();
    gui_body(self->rendering.running ? 2 : 1);
    tabs[panel->tab].fill(self);
    gui_footer();
    fill_footer(self);
    gui_end(panel->widgets);
}
