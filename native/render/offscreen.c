// Work that we submit and wait for ourselves: flushing, stills, and real-time frames without a host.
#include <string.h>

#include "base/system.h"
#include "render/renderer.h"

enum {
    // Pixel samples in one submission: a few tenths of a second on a weak GPU, far from any driver's watchdog.
    SUBMISSION_PIXELS = 1 << 19,
    // Sections that are prepared before they are uploaded, which bounds the memory that waits.
    PREPARE_RUN = 4 * BT_MAX_BUILDS,
};

static bt_result create_commands(bt_renderer *renderer, bt_error *error) {
    bt_device *device = renderer->device;
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = device->adapter.queue_family};
    VK_TRY(device->vk.vkCreateCommandPool(device->handle, &pool, NULL, &renderer->command_pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = renderer->command_pool, .commandBufferCount = 1};
    VK_TRY(device->vk.vkAllocateCommandBuffers(device->handle, &commands, &renderer->commands));
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VK_TRY(device->vk.vkCreateFence(device->handle, &fence, NULL, &renderer->fence));
    return BT_OK;
}

static bt_result begin(bt_renderer *renderer, bt_flight **flight, bt_error *error) {
    bt_device *device = renderer->device;
    if (!renderer->command_pool)
        BT_TRY(create_commands(renderer, error));
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VK_TRY(device->vk.vkResetCommandPool(device->handle, renderer->command_pool, 0));
    VK_TRY(device->vk.vkBeginCommandBuffer(renderer->commands, &info));
    return bt_flight_begin(renderer, renderer->commands, flight, error);
}

static bt_result submit_and_wait(bt_renderer *renderer, bt_error *error) {
    bt_device *device = renderer->device;
    VK_TRY(device->vk.vkEndCommandBuffer(renderer->commands));
    VK_TRY(device->vk.vkResetFences(device->handle, 1, &renderer->fence));
    BT_TRY(bt_device_submit(device, renderer->commands, renderer->fence, error));
    VK_TRY(device->vk.vkWaitForFences(device->handle, 1, &renderer->fence, VK_TRUE, UINT64_MAX));
    return BT_OK;
}

static bt_result finish(bt_renderer *renderer, bt_flight *flight, bt_error *error) {
    BT_TRY(submit_and_wait(renderer, error));
    bt_flight_land(renderer, flight, false);
    return BT_OK;
}

static bt_result report(const bt_renderer *renderer, const char *stage, uint64_t done, uint64_t total,
                        bt_error *error) {
    return bt_progress(&renderer->listener, stage, done, total) ? BT_OK
                                                                : bt_fail(error, BT_ERROR_CANCELLED, "cancelled");
}

typedef struct preparation {
    bt_world *world;
    atomic_int left;
    atomic_bool failed;
    bt_error error;
} preparation;

static void prepare_some(void *user) {
    preparation *shared = user;
    bt_error error;
    for (uint32_t prepared = 1; prepared && (shared->left -= 16) >= 0;)
        if (bt_world_prepare(shared->world, 16, &prepared, &error) != BT_OK && !atomic_exchange(&shared->failed, true))
            shared->error = error;
}

static bt_result flush(bt_renderer *renderer, const double camera[3], double ticks, bt_error *error) {
    bt_scene *scene = renderer->scene;
    uint64_t total = 0;
    for (bool last = false; !last;) {
        bt_world_stats queue;
        bt_world_get_stats(scene->world, &queue);
        uint32_t waiting = queue.dirty_sections + queue.prepared_sections;
        total = BT_MAX(total, waiting);
        if (total > BT_MAX_BUILDS)
            BT_TRY(report(renderer, "Building", total - waiting, total, error));
        if (queue.dirty_sections && queue.prepared_sections < BT_MAX_BUILDS) {
            preparation shared = {.world = scene->world, .left = PREPARE_RUN};
            bt_run_workers(queue.dirty_sections > 64 ? 0 : 1, prepare_some, &shared);
            if (shared.failed)
                return bt_fail(error, shared.error.code, "%s", shared.error.message);
        }
        // The last round compacts what the one before it built, and builds the TLAS.
        last = !waiting;
        bt_flight *flight;
        bt_update update = {.camera = camera, .ticks = ticks, .budget = BT_MAX_BUILDS, .skip_tlas = !last};
        BT_TRY(begin(renderer, &flight, error));
        BT_TRY(bt_flight_update(renderer, flight, &update, error));
        BT_TRY(finish(renderer, flight, error));
        renderer->history.valid &= !update.sections_updated;
    }
    return BT_OK;
}

bt_result bt_renderer_flush(bt_renderer *renderer, const bt_camera *camera, bt_error *error) {
    if (!camera)
        return bt_fail(error, BT_ERROR_ARGUMENT, "the camera is NULL");
    bt_job job;
    BT_TRY(bt_job_start(&job, renderer, &(bt_frame){.camera = *camera}, 1, 1, 0, error));
    bt_error cause = {0};
    return bt_renderer_conclude(renderer, flush(renderer, job.view.eye, renderer->scene->tables.tick, &cause), &cause,
                                error);
}

// Leaves the job with a flight that has the finished picture recorded.
static bt_result record_still(bt_job *job, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    BT_TRY(flush(renderer, job->view.eye, job->frame.environment.ticks, error));
    renderer->history.valid = false;
    BT_TRY(begin(renderer, &job->flight, error));
    BT_TRY(bt_passes_begin(job, error));

    uint32_t width = job->constants.size.x, height = job->constants.size.y;
    uint32_t band = BT_MIN(height, (uint32_t)bt_align(SUBMISSION_PIXELS / width, GROUP_SIDE));
    uint64_t pixels = 0, total = (uint64_t)job->samples * height;
    for (uint64_t done = 0; done < total;) {
        uint32_t row = (uint32_t)(done % height), rows = BT_MIN(band, height - row);
        BT_TRY(bt_passes_trace(job, (uint32_t)(done / height), row, rows, error));
        done += rows;
        pixels += BT_MAX(rows * width, 4096);
        if (pixels + band * width <= SUBMISSION_PIXELS && done < total)
            continue;
        pixels = 0;
        BT_TRY(finish(renderer, job->flight, error));
        BT_TRY(report(renderer, "Tracing", done, total, error));
        BT_TRY(begin(renderer, &job->flight, error));
        BT_TRY(bt_passes_bind(job, error));
    }
    return bt_passes_finish(job, error);
}

// Memory that the flight frees when it lands.
static bt_result read_back(bt_job *job, bt_plane plane, const void **memory, bt_error *error) {
    bt_batch *batch = &job->flight->batch;
    const bt_buffer *source = &job->renderer->planes[plane];
    bt_garbage copy = {0};
    BT_TRY(bt_batch_reserve_garbage(batch, 1, error));
    BT_TRY(bt_buffer_create(batch->device, BT_MEMORY_READBACK, source->size, &copy.buffer, error));
    bt_batch_retire(batch, copy);
    batch->device->vk.vkCmdCopyBuffer(batch->commands, source->handle, copy.buffer.handle, 1,
                                      &(VkBufferCopy){.size = source->size});
    bt_batch_barrier(batch);
    *memory = copy.buffer.mapped;
    return BT_OK;
}

static bt_result render(bt_job *job, const bt_image *image, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    if (job->samples) {
        BT_TRY(record_still(job, error));
    } else {
        BT_TRY(begin(renderer, &job->flight, error));
        BT_TRY(bt_job_record_frame(job, error));
    }
    BT_TRY(bt_passes_display(job, NULL, error));
    const void *rgba = NULL, *linear = NULL;
    if (image->rgba)
        BT_TRY(read_back(job, PLANE_RGBA, &rgba, error));
    if (image->linear)
        BT_TRY(read_back(job, job->picture, &linear, error));
    BT_TRY(submit_and_wait(renderer, error));

    size_t pixels = (size_t)image->width * image->height;
    if (rgba)
        memcpy(image->rgba, rgba, pixels * 4);
    for (size_t i = 0; linear && i < pixels; i++)
        memcpy(image->linear + i * 3, (const vec4 *)linear + i, 3 * sizeof(float));
    bt_flight_land(renderer, job->flight, true);
    return BT_OK;
}

bt_result bt_renderer_render(bt_renderer *renderer, const bt_frame *frame, const bt_image *image, bt_error *error) {
    if (!image)
        return bt_fail(error, BT_ERROR_ARGUMENT, "the image is NULL");
    bt_job job;
    BT_TRY(bt_job_start(&job, renderer, frame, image->width, image->height, image->samples, error));
    bt_error cause = {0};
    return bt_renderer_conclude(renderer, render(&job, image, &cause), &cause, error);
}
