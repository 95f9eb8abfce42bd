// The files in which a job keeps its work: a checkpoint, the part that it makes, or the parts that it joins.
#pragma once

#include "photo/studio.h"

typedef struct progress_files {
    uint32_t part, part_count; // The first counts from 0. The second is 0 without parts.
    archive checkpoint, own_part;
    archive *joined; // `part_count` of them, when joining.
} progress_files;

// For a studio that is connected. It gives its plan the number of samples that joined parts have.
// With `of_frames`, records are an animation's finished frames. Close them even if this fails.
bt_result progress_files_open(studio *work, bool of_frames, progress_files *out, bt_error *error);
void progress_files_close(progress_files *self);
