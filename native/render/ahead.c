// The part of the next frame that can be recorded before its camera is known. It goes into a secondary command buffer
// from a pool of our own, so that any thread may record it while the host uses its pools.
#include "render/renderer.h"

static bt_result begin_commands(bt_device *device, bti_ahead *ahead, bt_error *error) {
    if (!ahead->pool) {
        VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                        .queueFamilyIndex = device->adapter.queue_family};
        VK_CREATE(ahead->pool, device->vk.vkCreateCommandPool(device->handle, &pool, NULL, &ahead->pool));
        VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                .commandPool = ahead->pool, .level = VK_COMMAND_BUFFER_LEVEL_SECONDARY,
                                                .commandBufferCount = 1};
        VK_TRY(device->vk.vkAllocateCommandBuffers(device->handle, &commands, &ahead->commands));
    }
    VkCommandBufferInheritanceInfo nothing = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
                                      .pInheritanceInfo = &nothing};
    VK_TRY(device->vk.vkResetCommandPool(device->handle, ahead->pool, 0));
    VK_TRY(device->vk.vkBeginCommandBuffer(ahead->commands, &begin));
    return BT_OK;
}

static bt_result record(bt_renderer *renderer, uint32_t section_budget, bt_error *error) {
    bt_device *device = renderer->device;
    bti_submission *submission;
    BT_TRY(bti_submission_claim(renderer, &submission, error));
    bti_ahead *ahead = &submission->ahead;
    BT_TRY(begin_commands(device, ahead, error));
    submission->batch.device = device;
    submission->batch.commands = ahead->commands;
    bti_update update = {.budget = section_budget ? section_budget : BT_DEFAULT_SECTION_BUDGET,
                         .prepare_arrivals = !renderer->host_prepares};
    bti_submission_describe_update(renderer, submission, &update);
    BT_TRY(bti_gpu_world_update_ahead(renderer->gpu_world, &update, &submission->batch, error));
    VK_TRY(device->vk.vkEndCommandBuffer(ahead->commands));
    ahead->sections_updated = update.sections_updated;
    ahead->recorded = true;
    renderer->next_submission = submission;
    return BT_OK;
}

bt_result bt_renderer_record_ahead(bt_renderer *renderer, uint32_t section_budget, bt_error *error) {
    if (!renderer)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the renderer is NULL");
    if (renderer->failure.code)
        return bti_fail(error, renderer->failure.code, "%s", renderer->failure.message);
    bt_renderer_collect(renderer, renderer->completed);
    // Before a world's first frame there is no camera to go by, and a still needs the world as it began with it.
    if (renderer->next_submission || !renderer->gpu_world->world || !renderer->gpu_world->updates || renderer->still)
        return BT_OK;
    bt_error cause = {0};
    return bti_renderer_conclude(renderer, record(renderer, section_budget, &cause), &cause, error);
}

void bti_ahead_abandon(bt_renderer *renderer) {
    bti_submission *submission = renderer->next_submission;
    if (!submission)
        return;
    // It never runs, but the frames in flight may still use what it has retired.
    submission->number = renderer->last_submission;
    submission->abandoned = true;
    renderer->next_submission = NULL;
}
