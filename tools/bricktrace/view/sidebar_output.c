// The panel's tabs that say what is rendered: the film and the picture.
#include <stdio.h>

#include "view/viewer.h"

static void list_keyframes(viewer *self) {
    for (size_t i = 0; i < self->subject.keyframes.count; i++) {
        const shot_keyframe *key = &self->subject.keyframes.items[i];
        char go[48], remove[48];
        snprintf(go, sizeof go, "Go to %g s", key->at);
        snprintf(remove, sizeof remove, "Remove %zu", i + 1);
        gui_row(2);
        if (gui_button(go, key->at == self->flight.playhead)) {
            self->flight.playhead = key->at;
            self->frame.camera = key->camera;
            environment_set_time(&self->frame.environment, key->ticks);
            viewer_cut(self);
        }
        if (gui_button(remove, false))
            film_remove_keyframe(self, i);
    }
}

void film_tab(viewer *self) {
    film *flight = &self->flight;
    gui_row(2);
    if (gui_button("Add keyframe (K)", false))
        film_add_keyframe(self);
    if (gui_button(flight->playing ? "Pause (F6)" : "Play (F6)", flight->playing))
        film_toggle_playing(self);
    gui_slider("Next after", &flight->gap, (gui_range){0.5, 30, "%.1f s", true});
    double moment = flight->playhead;
    if (film_duration(self) > 0 && gui_slider("Moment", &moment, (gui_range){0, film_duration(self), "%.2f s"}))
        film_seek(self, moment);
    bool recorded = self->subject.keyframes.count > 1;
    gui_row(1 + recorded);
    if (recorded && gui_button("Render the film", false))
        viewer_render(self, RENDER_FILM);
    if (gui_button("Render a turntable", false))
        viewer_render(self, RENDER_TURNTABLE);
    gui_separator();
    if (!recorded)
        gui_hint("Fly to each place and add a keyframe. It keeps the camera and the time of day.");
    list_keyframes(self);
}

const char *picture_extension(const viewer *self) {
    static const char *const extensions[] = {"png", "jpg", "exr"};
    return extensions[self->panel.format];
}

static void edit_size(viewer *self) {
    static const int64_t sizes[][2] = {{OPTION_UNSET, OPTION_UNSET},
                                       {1920, 1080},
                                       {3840, 2160},
                                       {2048, 2048},
                                       {4096, 2048},
                                       {3508, 2480},
                                       {2480, 3508},
                                       {9933, 14043}};
    sidebar *panel = &self->panel;
    int64_t *size = self->subject.settings.size;
    int index = BT_COUNT(sizes);
    for (int i = 0; i < (int)BT_COUNT(sizes); i++)
        index = sizes[i][0] == size[0] && sizes[i][1] == size[1] ? i : index;
    bool chosen =
        gui_choice("Size", "the window's shape|Full HD|4K|square|panorama|A4 wide|A4 upright|A0 upright|other", &index);
    for (int axis = 0; axis < 2; axis++) {
        if (chosen)
            size[axis] = index < (int)BT_COUNT(sizes) ? sizes[index][axis] : 1000;
        if (!gui_is_dragging() && !gui_is_typing() && !panel->editing)
            panel->size[axis] = (int32_t)size[axis];
    }
    panel->editing = !chosen && (gui_is_dragging() || gui_is_typing());
    if (size[0] != OPTION_UNSET && gui_integers("Pixels", panel->size, 2, 1, BT_MAX_IMAGE_SIDE)) {
        size[0] = BT_MAX(panel->size[0], 1);
        size[1] = BT_MAX(panel->size[1], 1);
    }
}

void picture_tab(viewer *self) {
    shot_settings *settings = &self->subject.settings;
    int preset = settings->preset == OPTION_UNSET ? BT_PRESET_HIGH : settings->preset;
    if (gui_choice("Quality", PRESET_CHOICES, &preset))
        settings->preset = preset;
    double samples = settings->samples == OPTION_UNSET ? 0 : (double)settings->samples;
    if (gui_slider("Samples", &samples,
                   (gui_range){1, 4096, settings->samples == OPTION_UNSET ? "to suit the device" : "%.0f", true}))
        settings->samples = (int64_t)samples;
    int background = BT_MAX(settings->background, BT_BACKGROUND_SKY);
    if (gui_choice("Background", BACKGROUND_CHOICES, &background))
        settings->background = background;
    gui_choice("Format", "png|jpg|exr", &self->panel.format);
    edit_size(self);
    gui_hint("Render writes shot-1.json and its picture, then shot-2 and so on. The window always shows the sky.");
}
