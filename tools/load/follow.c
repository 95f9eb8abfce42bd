#include "load/follow.h"

#include <math.h>
#include <pthread.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/system.h"

typedef struct arrivals {
    follower *owner;
    scene *target;
    pthread_mutex_t lock; // Of the owner's columns.
} arrivals;

static bt_result add_column(void *user, const bt_source_column *column, bt_error *error) {
    arrivals *self = user;
    BT_TRY(scene_load_column(self->target, column, error));
    int32_t key[2] = {column->x, column->z};
    pthread_mutex_lock(&self->lock);
    bool kept =
        bti_map_find(&self->owner->columns, key, sizeof key) || bti_map_add(&self->owner->columns, key, sizeof key, 1);
    pthread_mutex_unlock(&self->lock);
    return kept ? BT_OK : bti_out_of_memory(error);
}

// Cuts off `box` what lies outside `other`, in up to four parts. Some may be empty.
static void subtract(chunk_box box, const chunk_box *other, chunk_box parts[4]) {
    for (int axis = 0; axis < 2; axis++, parts += 2) {
        parts[0] = parts[1] = box;
        parts[0].high[axis] = BT_MIN(box.high[axis], other->low[axis] - 1);
        parts[1].low[axis] = BT_MAX(box.low[axis], other->high[axis] + 1);
        box.low[axis] = BT_MAX(box.low[axis], other->low[axis]);
        box.high[axis] = BT_MIN(box.high[axis], other->high[axis]);
    }
}

static void remove_columns(follower *self, const scene *target, const chunk_box *box) {
    for (int32_t x = box->low[0]; x <= box->high[0]; x++) {
        for (int32_t z = box->low[1]; z <= box->high[1]; z++) {
            void *column = bti_map_find(&self->columns, (int32_t[]){x, z}, 2 * sizeof(int32_t));
            if (!column)
                continue;
            bti_map_remove(&self->columns, column);
            bt_world_remove_column(target->world, x, z);
            bt_entities_remove_column(target->entities, x, z);
        }
    }
}

static bt_result add_columns(follower *self, scene *target, const input *from, const chunk_box *box, bt_error *error) {
    arrivals work = {self, target, PTHREAD_MUTEX_INITIALIZER};
    bt_read_report report;
    chunk_box read = *box;
    read.entities = target->entities;
    bt_result result = input_read_box(from, &read, add_column, &work, &report, error);
    pthread_mutex_destroy(&work.lock);
    BT_TRY(result);
    target->report.full_chunks += report.full_chunks;
    target->report.skipped_chunks += report.skipped_chunks;
    target->report.unfinished_chunks += report.unfinished_chunks;
    target->report.damaged_chunks += report.damaged_chunks;
    target->report.too_old_chunks += report.too_old_chunks;
    return BT_OK;
}

static chunk_box box_around(const double eye[3], const double next_eye[3], int32_t radius) {
    chunk_box box = {0};
    for (size_t axis = 0; axis < 2; axis++) {
        int32_t first = (int32_t)floor(eye[axis * 2] / 16), last = (int32_t)floor(next_eye[axis * 2] / 16);
        last = BT_CLAMP(last, first - radius, first + radius);
        box.low[axis] = BT_MIN(first, last) - radius;
        box.high[axis] = BT_MAX(first, last) + radius;
    }
    return box;
}

bt_result follower_move(follower *self, scene *target, const input *from, const double eye[3], const double next_eye[3],
                        int32_t radius, bt_error *error) {
    double start = bti_now_ms();
    chunk_box wanted = box_around(eye, next_eye, radius), parts[4] = {wanted};
    if (self->started) {
        subtract(self->box, &wanted, parts);
        for (int i = 0; i < 4; i++)
            remove_columns(self, target, &parts[i]);
        subtract(wanted, &self->box, parts);
    }
    size_t kept = self->columns.count;
    for (int i = 0; i < (self->started ? 4 : 1); i++)
        BT_TRY(add_columns(self, target, from, &parts[i], error));
    if (self->columns.count > kept)
        bt_world_finish_loading(target->world);
    self->started = true;
    self->box = wanted;
    self->most_columns = BT_MAX(self->most_columns, self->columns.count);
    target->load_ms += bti_now_ms() - start;
    return BT_OK;
}

void follower_destroy(follower *self) {
    bti_map_free(&self->columns);
    *self = (follower){0};
}
