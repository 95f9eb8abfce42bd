// Saves the shot as a scene file, and renders that.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "view/viewer.h"

enum {
    NAME_SIZE = 64,
    TURNTABLE_SECONDS = 6,
};

// Neither it nor its picture exists, and it is never inside a save that the viewer was started in.
static void name_new_shot(const char *extension, char path[NAME_SIZE], char picture[NAME_SIZE]) {
    const char *folder = access("level.dat", F_OK) == 0 ? "../" : access("../level.dat", F_OK) == 0 ? "../../" : "";
    int number = 0;
    do {
        snprintf(path, NAME_SIZE, "%sshot-%d.json", folder, ++number);
        snprintf(picture, NAME_SIZE, "%sshot-%d.%s", folder, number, extension);
    } while (access(path, F_OK) == 0 || access(picture, F_OK) == 0);
}

// The stream has them all, those that the scene file brought too.
static bt_result gather_edits(viewer *self, bt_error *error) {
    size_t count = stream_get_stats(self->chunks).edits;
    stream_edit *made = calloc(count + 1, sizeof *made);
    bool fits = made && BT_RESERVE(self->subject.edits, count + 1);
    if (fits) {
        stream_list_edits(self->chunks, made);
        self->subject.edits.count = 0;
    }
    for (size_t i = 0; fits && i < count; i++) {
        const int32_t *at = made[i].position;
        const char *state = bt_assets_state(self->world.assets, made[i].material);
        if (state)
            self->subject.edits.items[self->subject.edits.count++] = (block_edit){{at[0], at[1], at[2]}, state};
    }
    free(made);
    return fits ? BT_OK : bti_out_of_memory(error);
}

static void complain(viewer *self, const char *what, const bt_error *error) {
    viewer_say(self, "Not %s: %s", what, error->message);
    console_note(self->user, "warning: the shot was not %s: %s", what, error->message);
}

static void print_path(const char *path) {
    console_write_text(stdout, path);
    putchar('\n');
    fflush(stdout);
}

void viewer_save_shot(viewer *self) {
    char numbered[NAME_SIZE], picture[NAME_SIZE];
    name_new_shot("json", numbered, picture);
    const char *path = self->options->output ? self->options->output : numbered;
    bt_error error = {0};
    if (gather_edits(self, &error) != BT_OK ||
        shot_save(&self->subject, path, &self->frame.camera, self->frame.environment.ticks, &error) != BT_OK) {
        complain(self, "saved", &error);
        return;
    }
    viewer_say(self, "Saved %s", path);
    print_path(path);
}

static bt_result start_render(viewer *self, render_kind kind, bt_error *error) {
    char path[NAME_SIZE], output[NAME_SIZE];
    name_new_shot(kind == RENDER_PICTURE ? picture_extension(self) : "webp", path, output);
    BT_TRY(gather_edits(self, error));
    shot wanted = self->subject;
    shot_settings *settings = &wanted.settings;
    wanted.keyframes.count = kind == RENDER_FILM ? wanted.keyframes.count : 0;
    settings->turntable = kind == RENDER_TURNTABLE ? TURNTABLE_SECONDS : NAN;
    settings->part[0] = OPTION_UNSET;
    // What the window frames.
    if (settings->size[0] == OPTION_UNSET) {
        double scale = fmax(kind == RENDER_PICTURE ? 1280.0 / self->picture_size.width : 1, 1);
        settings->size[0] = (int64_t)round(self->picture_size.width * scale);
        settings->size[1] = (int64_t)round(self->picture_size.height * scale);
    }
    BT_TRY(shot_save(&wanted, path, &self->frame.camera, self->frame.environment.ticks, error));
    int64_t pictures = kind == RENDER_PICTURE ? 1 : shot_count_frames(&wanted);
    return render_task_start(&self->rendering, path, output, pictures, &self->options->device, error);
}

void viewer_render(viewer *self, render_kind kind) {
    bt_error error = {0};
    if (self->rendering.running)
        viewer_say(self, "%s is still being rendered", self->rendering.output);
    else if (start_render(self, kind, &error) != BT_OK)
        complain(self, "rendered", &error);
    else
        viewer_say(self, "Rendering %s", self->rendering.output);
}

bool viewer_collect_render(viewer *self) {
    render_task *task = &self->rendering;
    if (!render_task_collect(task))
        return false;
    if (task->error.code != BT_OK) {
        viewer_say(self, "Not rendered: %s", task->error.message);
        return true;
    }
    viewer_say(self, "Wrote %s%s", task->output, task->stopping ? ", as far as it had come" : "");
    print_path(task->output);
    return true;
}
