// Work that we submit and wait for ourselves: flushing, developing, and real-time frames without a host.
#include <string.h>

#include "base/system.h"
#include "render/renderer.h"

enum {
    // Sections that are prepared before they are uploaded, which bounds the memory that waits.
    PREPARE_RUN = 4 * BT_MAX_BUILDS,
};

static bt_result create_commands(bt_renderer *renderer, bt_error *error) {
    bt_device *device = renderer->device;
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = device->adapter.queue_family};
    VK_CREATE(renderer->command_pool,
              device->vk.vkCreateCommandPool(device->handle, &pool, NULL, &renderer->command_pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = renderer->command_pool, .commandBufferCount = 1};
    VK_TRY(device->vk.vkAllocateCommandBuffers(device->handle, &commands, &renderer->commands));
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VK_CREATE(renderer->fence, device->vk.vkCreateFence(device->handle, &fence, NULL, &renderer->fence));
    return BT_OK;
}

bt_result bti_offscreen_begin(bt_renderer *renderer, bti_submission **submission, bt_error *error) {
    bt_device *device = renderer->device;
    if (!renderer->command_pool)
        BT_TRY(create_commands(renderer, error));
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VK_TRY(device->vk.vkResetCommandPool(device->handle, renderer->command_pool, 0));
    VK_TRY(device->vk.vkBeginCommandBuffer(renderer->commands, &info));
    return bti_submission_begin(renderer, renderer->commands, submission, error);
}

bt_result bti_offscreen_submit(bt_renderer *renderer, bt_error *error) {
    bt_device *device = renderer->device;
    VK_TRY(device->vk.vkEndCommandBuffer(renderer->commands));
    VK_TRY(device->vk.vkResetFences(device->handle, 1, &renderer->fence));
    return bti_device_run(device, renderer->commands, renderer->fence, error);
}

bt_result bti_offscreen_finish(bt_renderer *renderer, bti_submission *submission, bt_error *error) {
    BT_TRY(bti_offscreen_submit(renderer, error));
    bti_submission_retire(renderer, submission, false);
    return BT_OK;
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

void bti_flush_begin(bt_renderer *renderer, bti_flush *out) {
    *out = (bti_flush){0};
    if (renderer->gpu_world->world)
        bti_world_defer_changes(renderer->gpu_world->world, true);
}

void bti_flush_end(bt_renderer *renderer) {
    if (renderer->gpu_world->world)
        bti_world_defer_changes(renderer->gpu_world->world, false);
}

bt_result bti_flush_step(const bti_job *job, bti_flush *flush, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    bti_gpu_world *gpu_world = renderer->gpu_world;
    bti_backlog backlog = gpu_world->world ? bti_world_backlog(gpu_world->world) : (bti_backlog){0};
    flush->waiting = backlog.dirty + backlog.prepared;
    flush->total = BT_MAX(flush->total, flush->waiting);
    if (backlog.dirty && backlog.prepared < BT_MAX_BUILDS) {
        preparation shared = {.world = gpu_world->world, .left = PREPARE_RUN};
        bti_run_workers(backlog.dirty > 64 ? 0 : 1, prepare_some, &shared);
        if (shared.failed)
            return bti_fail(error, shared.error.code, "%s", shared.error.message);
    }
    // The last step compacts what the one before it built, and builds the TLAS.
    flush->done = !flush->waiting && !(job->frame.idle_rebuilds && gpu_world->outgrown_sections);
    bti_submission *submission;
    bti_update update = {.frame = &job->frame,
                         .camera = job->view.eye,
                         .budget = BT_MAX_BUILDS,
                         .screen_bytes = bti_passes_wanted_bytes(job),
                         .skip_tlas = !flush->done,
                         .flushes = true};
    BT_TRY(bti_offscreen_begin(renderer, &submission, error));
    BT_TRY(bti_submission_update(renderer, submission, &update, error));
    BT_TRY(bti_offscreen_finish(renderer, submission, error));
    renderer->history.valid &= !update.sections_updated;
    return BT_OK;
}

bool bti_flush_report(const bt_renderer *renderer, const bti_flush *flush) {
    return flush->total <= BT_MAX_BUILDS ||
           bti_progress(&renderer->listener, "Building", flush->total - flush->waiting, flush->total);
}

// Brings the GPU's world fully up to date for the job's frame.
static bt_result flush_world(const bti_job *job, bt_error *error) {
    bti_flush flush;
    bt_result result = BT_OK;
    bt_still_abandon(job->renderer);
    bti_flush_begin(job->renderer, &flush);
    while (result == BT_OK && !flush.done) {
        result = bti_flush_step(job, &flush, error);
        if (result == BT_OK && !bti_flush_report(job->renderer, &flush))
            result = bti_fail(error, BT_ERROR_CANCELLED, "cancelled");
    }
    bti_flush_end(job->renderer);
    return result;
}

bt_result bt_renderer_flush(bt_renderer *renderer, const bt_camera *camera, bt_error *error) {
    if (!camera)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the camera is NULL");
    bti_job job;
    BT_TRY(bti_job_start(&job, renderer, &(bt_frame){.camera = *camera}, &(bt_image){1, 1}, error));
    job.frame.environment.ticks = renderer->gpu_world->tables.tick;
    bt_error cause = {0};
    return bti_renderer_conclude(renderer, flush_world(&job, &cause), &cause, error);
}

bt_result bti_offscreen_read(bti_job *job, bti_span source, void **memory, bt_error *error) {
    bti_batch *batch = &job->submission->batch;
    bti_garbage copy = {0};
    BT_TRY(bti_batch_reserve_garbage(batch, 1, error));
    BT_TRY(bti_buffer_create(batch->device, BT_MEMORY_READBACK, source.size, &copy.buffer, error));
    bti_batch_retire(batch, copy);
    batch->device->vk.vkCmdCopyBuffer(batch->commands, source.buffer, copy.buffer.handle, 1,
                                      &(VkBufferCopy){source.offset, 0, source.size});
    bti_batch_barrier(batch);
    *memory = copy.buffer.mapped;
    return BT_OK;
}

bt_result bti_offscreen_deliver(bti_job *job, const bt_image *image, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    BT_TRY(bti_passes_display(job, NULL, error));
    void *rgba = NULL, *linear = NULL;
    if (image->rgba)
        BT_TRY(bti_offscreen_read(job, job->rgba, &rgba, error));
    if (image->linear || image->alpha)
        BT_TRY(bti_offscreen_read(job, job->picture, &linear, error));
    BT_TRY(bti_offscreen_submit(renderer, error));

    size_t pixels = (size_t)image->width * image->height;
    if (rgba)
        memcpy(image->rgba, rgba, pixels * 4);
    for (size_t i = 0; linear && image->linear && i < pixels; i++)
        memcpy(image->linear + i * 3, (const vec4 *)linear + i, 3 * sizeof(float));
    for (size_t i = 0; linear && image->alpha && i < pixels; i++)
        image->alpha[i] = job->constants.flags & FRAME_TRANSPARENT ? ((const vec4 *)linear)[i].w : 1;
    bti_submission_retire(renderer, job->submission, true);
    return BT_OK;
}

static bt_result render_frame(bti_job *job, const bt_image *image, bt_error *error) {
    BT_TRY(bti_offscreen_begin(job->renderer, &job->submission, error));
    BT_TRY(bti_job_record_frame(job, error));
    return bti_offscreen_deliver(job, image, error);
}

bt_result bt_renderer_render(bt_renderer *renderer, const bt_frame *frame, const bt_image *image, bt_error *error) {
    if (!image || !(image->noise_limit >= 0 && image->noise_limit <= 1))
        return bti_fail(error, BT_ERROR_ARGUMENT, "the image is NULL, or its noise limit is not from 0 to 1");
    if (image->samples)
        return bti_still_render(renderer, frame, image, error);
    bti_job job;
    BT_TRY(bti_job_start(&job, renderer, frame, image, error));
    bt_error cause = {0};
    return bti_renderer_conclude(renderer, render_frame(&job, image, &cause), &cause, error);
}

// Bloom would spread an infinity over the whole picture.
static float developable(float value) {
    return fminf(fmaxf(value, 0), 1e12f);
}

bt_result bti_offscreen_upload(bti_job *job, const bt_image *image, bti_span target, bt_error *error) {
    void *memory;
    BT_TRY(bti_batch_upload(&job->submission->batch, target.buffer, target.offset, target.size, &memory, error));
    const float *linear = image->linear;
    for (size_t i = 0; i < target.size / sizeof(vec4); i++, linear += 3)
        ((vec4 *)memory)[i] = (vec4){developable(linear[0]), developable(linear[1]), developable(linear[2]),
                                     image->alpha ? fminf(developable(image->alpha[i]), 1) : 1};
    bti_batch_barrier(&job->submission->batch);
    return BT_OK;
}

// A still of no samples, whose colour is uploaded.
static bt_result develop(bti_job *job, const bt_image *image, bt_error *error) {
    BT_TRY(flush_world(job, error));
    BT_TRY(bti_offscreen_begin(job->renderer, &job->submission, error));
    BT_TRY(bti_passes_begin(job, error));
    BT_TRY(bti_offscreen_upload(job, image, job->color, error));
    BT_TRY(bti_passes_finish(job, error));
    return bti_offscreen_deliver(job, &(bt_image){image->width, image->height, .rgba = image->rgba}, error);
}

bt_result bt_renderer_develop(bt_renderer *renderer, const bt_frame *frame, const bt_image *image, bt_error *error) {
    if (!frame || !image || !image->linear || !image->rgba)
        return bti_fail(error, BT_ERROR_ARGUMENT, "developing needs a frame, and an image with both its arrays");
    bt_frame plain = *frame;
    plain.quality = (bt_quality){.bloom = frame->quality.bloom};
    plain.view = BT_VIEW_COLOR;
    bti_job job;
    bt_image once = *image;
    once.samples = 1;
    BT_TRY(bti_job_start(&job, renderer, &plain, &once, error));
    job.develops = true;
    bt_error cause = {0};
    return bti_renderer_conclude(renderer, develop(&job, image, &cause), &cause, error);
}
