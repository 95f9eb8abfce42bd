// What is written over the picture, and in the window's title.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "load/camera.h"
#include "view/viewer.h"

typedef struct pen {
    overlay *text;
    int y, step; // Of the next line; and 1 to go down, or -1 up.
} pen;

static void write_line(pen *self, const char *format, ...) BT_PRINTF(2, 3);
static void write_line(pen *self, const char *format, ...) {
    char line[OVERLAY_MAX_COLUMNS + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    overlay_text(self->text, 0, self->y, line);
    self->y += self->step * self->text->line_height;
}

static const char *activity(const viewer *self) {
    return self->loading ? "loading" : self->still_frames ? "still" : "moving";
}

static const char *short_state(viewer *self, bt_material material) {
    const char *state = bt_assets_state(self->world.assets, material);
    return state ? bti_skip_prefix(state, "minecraft:") : "unknown";
}

static void write_timings(viewer *self, pen *out, const stream_stats *chunks) {
    bt_renderer_stats stats;
    bt_renderer_get_stats(self->renderer, &stats);
    const bt_camera *camera = &self->frame.camera;
    write_line(out, "%.1f fps  GPU %.1f ms (trace %.1f)  upload %.1f ms",
               self->interval_ms ? 1000 / self->interval_ms : 0, stats.frame_ms, stats.trace_ms, stats.update_cpu_ms);
    write_line(out, "%ux%u %s %s  %.0f MB  %s, %u frames", self->text.size.width, self->text.size.height,
               bt_backend_name(self->gpu.handles.backend), bt_preset_name(self->preset), stats.reserved_bytes * 1e-6,
               activity(self), self->still_frames);
    write_line(out, "%.1f %.1f %.1f  facing %.1f %.1f  fov %g  time %.0f", camera->position[0], camera->position[1],
               camera->position[2], camera->yaw, camera->pitch, camera->fov, self->frame.environment.ticks);
    if (!self->subject.has_world)
        return;
    write_line(out, "%u chunks, %u to come  %u sections  %u edited", chunks->loaded, chunks->waiting, stats.sections,
               chunks->edits);
    aim target = block_editor_aim(&self->builder, camera);
    if (target.material)
        write_line(out, "%d %d %d %s", target.block[0], target.block[1], target.block[2],
                   short_state(self, target.material));
}

// From the bottom up.
static void write_keys(const viewer *self, pen *out) {
    write_line(out, "H keys  F3 timings  F1 all text  F11 full  F10 quit");
    write_line(out, "K keyframe  F6 play  F5 render  F4 panel");
    write_line(out, "[ ] time  T run time  - = zoom  P preset  F2 save");
    if (self->selected != NO_OBJECT) {
        write_line(out, ", . Home End Ins Del turn  Ctrl more  Alt less");
        write_line(out, "Tab next model  Arrows PgUp PgDn move it");
    } else if (self->subject.object_count) {
        write_line(out, "Tab select a model");
    }
    if (self->subject.has_world)
        write_line(out, "Left break  Right place  Middle pick  1-9 block");
    write_line(out, "Click to look  Esc free the mouse  Wheel speed");
    write_line(out, "WASD fly  Space up  Shift down  Ctrl sprint");
}

static void write_held_things(viewer *self, pen *out) {
    if (self->subject.has_world)
        write_line(out, "Block %d: %s", self->builder.slot + 1,
                   short_state(self, self->builder.slots[self->builder.slot]));
    if (self->selected == NO_OBJECT)
        return;
    const shot_object *object = &self->subject.objects[self->selected];
    const double *at = object->pose.position, *turn = object->pose.rotation;
    write_line(out, "%s at %.2f %.2f %.2f turned %g %g %g", object->name, at[0], at[1], at[2], turn[0], turn[1],
               turn[2]);
}

// Pins its name to the middle of the selected object.
static void label_selection(viewer *self, VkExtent2D size) {
    const shot_object *object = &self->subject.objects[self->selected];
    const bt_pose *pose = &self->frame.instances[self->selected].pose;
    double middle[3], place[2];
    for (int row = 0; row < 3; row++) {
        middle[row] = pose->position[row];
        for (int axis = 0; axis < 3 && !object->endless; axis++)
            middle[row] += pose->matrix[row][axis] * (object->low[axis] + object->high[axis]) / 2;
    }
    if (!camera_project(&self->frame.camera, (double)size.width / size.height, middle, place) || fabs(place[0]) > 1 ||
        fabs(place[1]) > 1)
        return;
    char label[SHOT_NAME_SIZE + 2];
    snprintf(label, sizeof label, "< %s", object->name);
    overlay_text(&self->text, (int)((1 + place[0]) / 2 * size.width),
                 (int)((1 - place[1]) / 2 * size.height) - self->text.line_height / 2, label);
}

static void update_title(viewer *self, const stream_stats *chunks) {
    const char *source = self->options->scene.source ? self->options->scene.source : "Demo world";
    const char *name = source;
    for (const char *letter = source; *letter; letter++)
        if ((*letter == '/' || *letter == '\\') && letter[1])
            name = letter + 1;
    const double *eye = self->frame.camera.position;
    char title[512];
    snprintf(title, sizeof title, "%.255s at %d %d %d, %u chunks, %s - BrickTrace", name, (int)floor(eye[0]),
             (int)floor(eye[1]), (int)floor(eye[2]), chunks->loaded, activity(self));
    window_set_title(&self->shown_in, title);
}

void hud_update(viewer *self) {
    VkExtent2D size = self->picture_size;
    stream_stats chunks = stream_get_stats(self->chunks);
    update_title(self, &chunks);
    overlay_begin(&self->text, size);
    // In a small window lines cover each other, and the earlier stays.
    pen top = {&self->text, 0, 1}, bottom = {&self->text, (int)size.height - self->text.line_height, -1};
    if (self->message[0])
        write_line(&bottom, "%s", self->message);
    if (self->hide_all)
        return;
    write_held_things(self, &bottom);
    if (!self->hide_timings)
        write_timings(self, &top, &chunks);
    if (!self->hide_keys)
        write_keys(self, &bottom);
    else if (!self->shown_in.sdl.GetWindowRelativeMouseMode(self->shown_in.handle))
        write_line(&bottom, "Click to look  WASD fly  H keys");
    else
        write_line(&bottom, "Esc frees the mouse");
    if (self->selected != NO_OBJECT)
        label_selection(self, size);
    overlay_crosshair(&self->text);
}
