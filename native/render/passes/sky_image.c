// Uploads a sky image and its alias table when they are new.
#include <string.h>

#include "render/passes/pass.h"
#include "render/sky_image.h"

enum {
    TEXELS,
    CELLS,
};

static uint64_t wanted_digest(const bti_job *job) {
    return job->constants.env.kind == SKY_IMAGE ? job->frame.environment.sky_image->digest : 0;
}

static bool runs(const bti_job *job) {
    return wanted_digest(job) != job->renderer->history.environment.sky_image;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_environment *env = &job->constants.env;
    buffers[TEXELS] = (bti_pass_buffer){bti_area(env->sky_image_size) * sizeof(uint32_t), &env->sky_image};
    buffers[CELLS] = (bti_pass_buffer){bti_area(env->sky_cells_size) * sizeof(gpu_sky_cell), &env->sky_cells};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    const bt_sky_image *image = job->frame.environment.sky_image;
    for (int i = TEXELS; i <= CELLS && wanted_digest(job); i++) {
        void *memory;
        BT_TRY(bti_batch_upload(&job->submission->batch, buffers[i].buffer, buffers[i].offset, buffers[i].size, &memory,
                                error));
        memcpy(memory, i == TEXELS ? (const void *)image->texels : image->cells, buffers[i].size);
    }
    bti_batch_barrier(&job->submission->batch);
    job->renderer->history.environment.sky_image = wanted_digest(job);
    return BT_OK;
}

const bti_pass bti_sky_image_pass = {"sky", runs, declare, record};
