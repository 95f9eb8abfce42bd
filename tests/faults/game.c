#include "faults/game.h"

#include "faults/heap.h"

const bt_renderer_params game_renderer_params = {.color_format = VK_FORMAT_R8G8B8A8_UNORM,
                                                 .depth_format = VK_FORMAT_D32_SFLOAT,
                                                 .host_prepares = true,
                                                 .compile_now = true,
                                                 .meshes = true};

void game_start(game *self, mock_model model, bt_backend backend) {
    *self = (game){.blocks_before = heap_blocks()};
    mock_start(model);
    if (model == MOCK_ABSENT) {
        assert_ok(bt_device_create(&(bt_device_params){.backend = backend}, &self->device, &error));
    } else {
        mock_host_create(&self->host, backend);
        assert_ok(bt_device_adopt(&self->host.device, &self->device, &error));
    }
    assert_ok(bt_renderer_create(self->device, &game_renderer_params, &self->renderer, &error));
    game_switch_world(self);
}

void game_quit(game *self) {
    mock_host_wait(&self->host);
    bt_renderer_destroy(&self->renderer);
    bt_world_destroy(&self->scenery.world);
    bt_device_destroy(&self->device);
    mock_host_destroy(&self->host);
    if (mock_violation())
        fail_msg("%s", mock_violation());
    assert_int_equal(mock_object_count(), 0);
    assert_int_equal(heap_blocks(), self->blocks_before);
}

void game_frame(game *self, const bt_frame *frame, uint32_t width, uint32_t height) {
    if (!self->host.device.device)
        assert_ok(bt_renderer_render(self->renderer, frame, &(bt_image){width, height}, &error));
    else
        assert_ok(mock_host_frame(&self->host, self->renderer, frame, width, height, &error));
}

bt_renderer_stats game_settle(game *self, const bt_camera *camera) {
    bt_renderer_stats stats;
    assert_ok(bt_renderer_flush(self->renderer, camera, &error));
    bt_renderer_get_stats(self->renderer, &stats);
    return stats;
}

void game_switch_world(game *self) {
    scenery next = {0};
    assert_ok(scenery_create(&next, &error));
    assert_ok(bt_renderer_set_world(self->renderer, next.world, &error));
    bt_world_destroy(&self->scenery.world);
    self->scenery = next;
    self->props = (scenery_props){0};
    assert_ok(scenery_set_props(&next, self->renderer, 4, &self->props, &error));
}
