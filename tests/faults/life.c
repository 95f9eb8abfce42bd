#include "faults/life.h"

#include "base/array.h"
#include "base/fail.h"
#include "faults/scenery.h"

enum {
    WIDTH = 12,
    HEIGHT = 9,
    AIR_SECTIONS = 66, // Enough for a flush to start threads.
};

typedef struct life {
    const life_plan *plan;
    life_report report;
    mock_host host;
    bt_device *device;
    bt_renderer *renderer;
    scenery worlds[2];
    int shown;
    scenery_props props;
    uint8_t rgba[4 * WIDTH * HEIGHT * 4];
    float linear[4 * WIDTH * HEIGHT * 3];
} life;

static bool has_meshes(const life *self) {
    return self->plan->layout == BT_LAYOUT_BRICKS;
}

static bt_frame frame_at(life *self, double x, bt_preset preset) {
    return scenery_frame(x, 0, preset, self->props.instances[1].mesh ? &self->props : NULL);
}

static bt_result real_time_frame(life *self, const bt_frame *frame, uint32_t scale, bt_error *error) {
    if (self->plan->adopts)
        return mock_host_frame(&self->host, self->renderer, frame, WIDTH * scale, HEIGHT * scale, error);
    return bt_renderer_render(self->renderer, frame, &(bt_image){WIDTH * scale, HEIGHT * scale, .rgba = self->rgba},
                              error);
}

static bt_result record_ahead(life *self, bt_error *error) {
    return self->plan->adopts ? bt_renderer_record_ahead(self->renderer, 0, error) : BT_OK;
}

static bt_result open_device(life *self, bt_error *error) {
    if (self->plan->adopts)
        return bt_device_adopt(&self->host.device, &self->device, error);
    bt_device_params params = {.backend = self->plan->backend};
    BT_TRY(bt_device_list(&params, &(bt_device_info){0}, 1, &(uint32_t){0}, error));
    return bt_device_create(&params, &self->device, error);
}

static bt_result create_renderer(life *self, bt_error *error) {
    bool adopts = self->plan->adopts;
    bt_renderer_params params = {.layout = self->plan->layout,
                                 .color_format = adopts ? VK_FORMAT_R8G8B8A8_UNORM : 0,
                                 .depth_format = adopts ? VK_FORMAT_D32_SFLOAT : 0,
                                 .compile_now = adopts,
                                 .meshes = has_meshes(self)};
    return bt_renderer_create(self->device, &params, &self->renderer, error);
}

static bt_result get_cache(life *self, bt_error *error) {
    size_t size;
    BT_TRY(bt_renderer_get_cache(self->renderer, NULL, &size, error));
    return bt_renderer_get_cache(self->renderer, self->rgba, &size, error);
}

static bt_result fill_first_world(life *self, bt_error *error) {
    BT_TRY(scenery_create(&self->worlds[0], error));
    BT_TRY(scenery_load_column(&self->worlds[0], 0, 0, error));
    return scenery_load_column(&self->worlds[0], 1, 0, error);
}

static bt_result show_world(life *self, bt_error *error) {
    return bt_renderer_set_world(self->renderer, self->worlds[self->shown].world, error);
}

static bt_result set_meshes(life *self, bt_error *error) {
    return has_meshes(self) ? scenery_set_props(&self->worlds[self->shown], self->renderer, 5, &self->props, error)
                            : BT_OK;
}

static bt_result prepare(life *self, bt_error *error) {
    return bt_world_prepare(self->worlds[0].world, 1, NULL, error);
}

// Long enough for BLASes to be built and compacted.
static bt_result play(life *self, bt_error *error) {
    for (int i = 0; i < 5; i++) {
        bt_frame frame = frame_at(self, i, i < 2 ? BT_PRESET_LOW : BT_PRESET_MEDIUM);
        frame.environment.ticks = i;
        frame.count_rays = i == 1;
        BT_TRY(real_time_frame(self, &frame, 1, error));
        bt_world_finish_loading(self->worlds[0].world);
        if (i % 4 == 0)
            BT_TRY(record_ahead(self, error));
    }
    return BT_OK;
}

// Inside the boxes, outside them, and in a new section; and a texture that makes the pool grow.
static bt_result edit(life *self, bt_error *error) {
    const scenery *world = &self->worlds[0];
    BT_TRY(bt_world_add_texture(world->world, &(bt_texture_desc){.color = {self->rgba, WIDTH, HEIGHT}},
                                &(bt_texture){0}, error));
    BT_TRY(bt_world_set_block(world->world, 3, 2, 3, BT_MATERIAL_AIR, error));
    BT_TRY(bt_world_set_block(world->world, 5, 14, 5, BT_MATERIAL_PLACEHOLDER, error));
    return bt_world_set_block(world->world, 0, 40, 5, world->blocks[SCENERY_PLANT], error);
}

static bt_result resize(life *self, bt_error *error) {
    bt_frame frame = frame_at(self, 5, BT_PRESET_HIGH);
    return real_time_frame(self, &frame, 2, error);
}

static void move_camera(void *user, double moment, bt_frame *frame) {
    frame->camera.position[0] += moment;
}

static bt_result take_stills(life *self, bt_error *error) {
    bt_frame frame = frame_at(self, 5, BT_PRESET_HIGH);
    BT_TRY(bt_renderer_render(self->renderer, &frame, &(bt_image){WIDTH, HEIGHT, 16, self->rgba, .noise_limit = 0.01f},
                              error));
    BT_TRY(bt_renderer_render(self->renderer, &frame, &(bt_image){WIDTH, HEIGHT, 2, self->rgba, .shutter = move_camera},
                              error));
    BT_TRY(bt_renderer_develop(self->renderer, &frame, &(bt_image){WIDTH, HEIGHT, 0, self->rgba, self->linear}, error));
    frame.view = BT_VIEW_NORMAL;
    return bt_renderer_render(self->renderer, &frame, &(bt_image){WIDTH, HEIGHT, 1, .linear = self->linear}, error);
}

static bt_result measure(life *self, bt_error *error) {
    BT_TRY(bt_renderer_flush(self->renderer, &(bt_camera){0}, error));
    bt_renderer_stats stats;
    bt_renderer_get_stats(self->renderer, &stats);
    self->report.outcome.sections[self->shown] = stats.sections;
    self->report.outcome.bricks[self->shown] = stats.bricks;
    self->report.outcome.lights[self->shown] = stats.lights;
    return BT_OK;
}

static bt_result leave(life *self, bt_error *error) {
    bt_world_remove_column(self->worlds[0].world, 1, 0);
    bt_renderer_remove_mesh(self->renderer, &self->props.instances[1].mesh);
    bt_frame frame = frame_at(self, 1000, BT_PRESET_LOW);
    BT_TRY(real_time_frame(self, &frame, 1, error));
    return record_ahead(self, error); // For a frame that never comes.
}

static bt_result fill_second_world(life *self, bt_error *error) {
    scenery *world = &self->worlds[1];
    if (!world->world)
        BT_TRY(bt_world_create(NULL, &world->world, error));
    BT_TRY(bt_world_set_block(world->world, 0, 0, 0, BT_MATERIAL_PLACEHOLDER, error));
    for (int y = 1; !self->plan->adopts && has_meshes(self) && y <= AIR_SECTIONS; y++)
        BT_TRY(bt_world_set_section(world->world, &(bt_section_desc){.y = y}, error));
    self->shown = 1;
    self->props = (scenery_props){0};
    return BT_OK;
}

static bt_result replace_renderer(life *self, bt_error *error) {
    bt_error again = {0};
    if (bt_renderer_flush(self->renderer, &(bt_camera){0}, &again) != self->report.first_error.code)
        self->report.complaint = "the renderer did not keep its error";
    mock_host_wait(&self->host);
    bt_renderer_destroy(&self->renderer);
    self->props = (scenery_props){0};
    BT_TRY(create_renderer(self, error));
    BT_TRY(show_world(self, error));
    return set_meshes(self, error);
}

#define STEP(run) {#run, run, false}
#define FRAMES(run) {#run, run, true}

static const struct step {
    const char *name;
    bt_result (*run)(life *self, bt_error *error);
    bool ends_renderer; // If it fails.
} steps[] = {
    STEP(open_device), STEP(create_renderer), STEP(get_cache),         STEP(fill_first_world),
    STEP(show_world),  STEP(set_meshes),      STEP(prepare),           FRAMES(play),
    STEP(edit),        STEP(set_meshes),      FRAMES(resize),          FRAMES(take_stills),
    FRAMES(measure),   FRAMES(leave),         STEP(fill_second_world), STEP(show_world),
    FRAMES(measure),   FRAMES(resize),
};

static bool take_step(life *self, const struct step *step) {
    life_report *report = &self->report;
    bt_error error = {0};
    bt_result result = step->run(self, &error);
    if (result == BT_OK)
        return true;
    if (result != error.code)
        report->complaint = "the result is not the error's code";
    if (report->error_count++)
        return false;
    report->first_error = error;
    report->step = step->name;
    bool recovered =
        (!step->ends_renderer || replace_renderer(self, &error) == BT_OK) && step->run(self, &error) == BT_OK;
    report->error_count += !recovered;
    return recovered;
}

life_report life_run(const life_plan *plan) {
    life self = {.plan = plan};
    mock_start(plan->model);
    if (plan->adopts)
        mock_host_create(&self.host, plan->backend);
    size_t done = 0;
    while (done < BT_COUNT(steps) && take_step(&self, &steps[done]))
        done++;
    self.report.finished = done == BT_COUNT(steps);
    mock_host_wait(&self.host);
    bt_renderer_destroy(&self.renderer);
    bt_world_destroy(&self.worlds[0].world);
    bt_world_destroy(&self.worlds[1].world);
    bt_device_destroy(&self.device);
    if (plan->adopts)
        mock_host_destroy(&self.host);
    return self.report;
}
