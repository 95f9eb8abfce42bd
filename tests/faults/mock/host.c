// A game on the mock. Its own calls never fail.
#include "faults/mock/inside.h"

void mock_host_create(mock_host *host, bt_backend backend) {
    ENTER;
    VkDevice device = mock_make_device(backend);
    *host = (mock_host){.device = {.get_instance_proc_addr = mock_proc_addr,
                                   .instance = mock_make(VK_OBJECT_TYPE_INSTANCE, (object){0}),
                                   .physical_device = (VkPhysicalDevice)1,
                                   .device = device,
                                   .queue = (VkQueue)device,
                                   .queue_family = 1,
                                   .ray_tracing_enabled = backend == BT_BACKEND_RT,
                                   .backend = backend,
                                   .ray_query_enabled = backend == BT_BACKEND_QUERY}};
    for (size_t i = 0; i < BT_COUNT(host->commands); i++)
        host->commands[i] = mock_make(VK_OBJECT_TYPE_COMMAND_BUFFER, (object){0});
}

static VkCommandBuffer commands_of(const mock_host *host, uint64_t submission) {
    return host->commands[submission % BT_COUNT(host->commands)];
}

static void complete_until(mock_host *host, uint64_t in_flight) {
    while (host->submitted - host->completed > in_flight)
        mock_complete(commands_of(host, ++host->completed));
}

static bt_target begin_frame(mock_host *host, uint32_t width, uint32_t height) {
    ENTER;
    complete_until(host, MOCK_FRAMES_IN_FLIGHT);
    VkCommandBuffer commands = commands_of(host, ++host->submitted);
    mock_begin(commands);
    return (bt_target){commands, (VkImageView)1, (VkImageView)2, width, height, host->submitted, host->completed};
}

bt_result mock_host_frame(mock_host *host, bt_renderer *renderer, const bt_frame *frame, uint32_t width,
                          uint32_t height, bt_error *error) {
    bt_target target = begin_frame(host, width, height);
    bt_result result = bt_renderer_record(renderer, frame, &target, error);
    ENTER;
    mock_submit(target.commands);
    return result;
}

void mock_host_wait(mock_host *host) {
    ENTER;
    complete_until(host, 0);
}

void mock_host_destroy(mock_host *host) {
    ENTER;
    for (size_t i = 0; i < BT_COUNT(host->commands); i++)
        mock_destroy(host->commands[i], VK_OBJECT_TYPE_COMMAND_BUFFER, __func__);
    mock_destroy(host->device.device, VK_OBJECT_TYPE_DEVICE, __func__);
    mock_destroy(host->device.instance, VK_OBJECT_TYPE_INSTANCE, __func__);
}
