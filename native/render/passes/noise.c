// Uploads the noise table, once.
#include "render/noise.h"
#include "render/passes/pass.h"

static bool runs(const bti_job *job) {
    return !job->renderer->history.environment.has_noise && job->constants.env.kind != SKY_UNIFORM;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[0] = (bti_pass_buffer){BT_NOISE_BYTES, &job->constants.env.noise};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    void *memory;
    BT_TRY(bti_batch_upload(&job->submission->batch, buffers[0].buffer, buffers[0].offset, BT_NOISE_BYTES, &memory,
                            error));
    bti_noise_fill(memory);
    bti_batch_barrier(&job->submission->batch);
    job->renderer->history.environment.has_noise = true;
    return BT_OK;
}

const bti_pass bti_noise_pass = {"sky", runs, declare, record};
