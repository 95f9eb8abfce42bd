#include "view/render_task.h"

#include <string.h>

static bool on_progress(void *user, const char *stage, uint64_t done, uint64_t total) {
    render_task *self = user;
    if (!strcmp(stage, "Tracing")) {
        self->tracing = true;
        self->share = done < total ? (double)done / (double)total : 0;
        self->pictures_done += done >= total;
    }
    return !self->stopping;
}

static void *run(void *user) {
    render_task *self = user;
    self->error.code = photo_job_run(&self->options, &self->user, &self->error);
    console_finish(&self->user, self->error.code, &self->error);
    self->finished = true;
    return NULL;
}

bt_result render_task_start(render_task *self, const char *shot_path, const char *output, int64_t pictures,
                            const device_options *device, bt_error *error) {
    *self = (render_task){.options = photo_options_default(), .pictures = pictures};
    snprintf(self->shot_path, sizeof self->shot_path, "%s", shot_path);
    snprintf(self->output, sizeof self->output, "%s", output);
    console_init(&self->user, PROGRAM);
    self->user.reporter.listener.progress = on_progress;
    photo_options *options = &self->options;
    scene_option_group(&options->scene);
    entity_option_group(&options->scene);
    options->scene.source = self->shot_path;
    options->output = self->output;
    options->device = *device;
    options->listener = self->user.reporter.listener;
    self->running = pthread_create(&self->thread, NULL, run, self) == 0;
    return self->running ? BT_OK : bti_fail(error, BT_ERROR_MEMORY, "cannot start a thread to render");
}

double render_task_progress(const render_task *self) {
    return ((double)self->pictures_done + self->share) / (double)self->pictures;
}

bool render_task_collect(render_task *self) {
    if (!self->running || !self->finished)
        return false;
    render_task_end(self);
    return true;
}

void render_task_end(render_task *self) {
    if (!self->running)
        return;
    if (!self->finished)
        self->stopping = true;
    pthread_join(self->thread, NULL);
    self->running = false;
}
