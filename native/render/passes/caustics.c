// The map of the light that the waves focus, which is filled anew for every picture.
#include "render/passes/pass.h"

static bool runs(const bti_job *job) {
    return job->constants.env.effects & EFFECT_CAUSTICS;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[0] = (bti_pass_buffer){sizeof(uint32_t) * CAUSTICS_SIDE * CAUSTICS_SIDE, &job->constants.env.caustics};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    bti_job_zero(job, buffers[0]);
    bti_batch_barrier(&job->submission->batch);
    return bti_job_run(job, PROGRAM_CAUSTICS, (gpu_push){.target_size = {CAUSTICS_PHOTONS, CAUSTICS_PHOTONS}}, error);
}

const bti_pass bti_caustics_pass = {"sky", runs, declare, record};
