#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): glibc's switch for sched_getaffinity
#include "base/system.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

#include "base/array.h"
#include "base/fail.h"

enum {
    MAX_THREADS = 64
};

double bti_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

void bti_sleep_ms(unsigned milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, (long)(milliseconds % 1000) * 1000000}, NULL);
}

unsigned bti_core_count(void) {
#ifdef _WIN32
    return (unsigned)pthread_num_processors_np();
#else
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
#endif
}

typedef struct worker_task {
    void (*work)(void *user);
    void *user;
} worker_task;

static void *run_job(void *argument) {
    const worker_task *shared = argument;
    shared->work(shared->user);
    return NULL;
}

void bti_run_workers(unsigned threads, void (*work)(void *user), void *user) {
    unsigned wanted = threads ? threads : bti_core_count(), started = 0;
    pthread_t others[MAX_THREADS];
    worker_task shared = {work, user};
    while (started + 1 < BT_MIN(wanted, MAX_THREADS) && pthread_create(&others[started], NULL, run_job, &shared) == 0)
        started++;
    work(user);
    while (started)
        pthread_join(others[--started], NULL);
}

typedef struct item_task {
    bti_item_work *work;
    void *user;
    int64_t count;
    atomic_llong next;
    atomic_uint workers;
    atomic_bool failed;
    bt_error error; // Written by the thread that sets `failed`.
} item_task;

static void take_items(void *argument) {
    item_task *task = argument;
    uint32_t worker = task->workers++;
    bt_error error = {0};
    for (int64_t i = task->next++; i < task->count && !task->failed; i = task->next++) {
        error.code = task->work(task->user, i, worker, &error);
        if (error.code != BT_OK && !atomic_exchange(&task->failed, true))
            task->error = error;
    }
}

bt_result bti_run_items(unsigned threads, int64_t count, bti_item_work *work, void *user, bt_error *error) {
    item_task task = {.work = work, .user = user, .count = count};
    int64_t wanted = threads ? threads : bti_core_count();
    if (count > 0)
        bti_run_workers((unsigned)BT_MIN(wanted, count), take_items, &task);
    return task.failed ? bti_fail(error, task.error.code, "%s", task.error.message) : BT_OK;
}
