// Traces rows in direct light, or for another view than colour. Its buffers, the picture and what each pixel sees,
// serve the path tracer too.
#include "render/passes/pass.h"

enum {
    COLOR,
    GUIDE,
    MOTION = GUIDE + 2,
};

static bool runs(const bti_job *job) {
    return !job->frame.quality.path_tracing;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    VkDeviceSize pixels = bti_area(constants->size);
    bool still = job->samples, guided = still ? job->frame.quality.denoise : !(constants->flags & FRAME_WRITE_DEPTH);
    uint32_t turn = bti_job_turn(job);
    // A frame's paths leave their light in signals, and a frame without paths has no buffers that last while tracing.
    buffers[COLOR] = (bti_pass_buffer){pixels * sizeof(vec4), &constants->color, still ? BT_KEPT : BT_AFTER_TRACING,
                                       .starts_zeroed = true};
    buffers[GUIDE + turn] =
        (bti_pass_buffer){guided * pixels * sizeof(uvec2), &constants->guide, .starts_zeroed = true};
    buffers[GUIDE + !turn] = (bti_pass_buffer){(guided && !still) * pixels * sizeof(uvec2), &constants->previous_guide};
    buffers[MOTION] =
        (bti_pass_buffer){(job->renderer->pipelines.meshes && !still) * pixels * sizeof(uint32_t), &constants->motion};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    gpu_push push = {.target = buffers[COLOR].address,
                     .target_size = {job->constants.size.x, job->rows.first + job->rows.count},
                     .first_row = job->rows.first,
                     .index = job->rows.sample};
    bt_view view = job->frame.view;
    return bti_job_run(job,
                       view == BT_VIEW_COLOR  ? PROGRAM_DIRECT
                       : view == BT_VIEW_COST ? PROGRAM_COST
                                              : PROGRAM_VIEW,
                       push, error);
}

const bti_pass bti_trace_pass = {"trace", runs, declare, record};
