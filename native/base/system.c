#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): glibc's switch for sched_getaffinity
#include "base/system.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

#include "base/array.h"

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
