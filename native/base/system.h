// Clock and worker threads.
#pragma once

#include <bricktrace/result.h>

// Milliseconds on a monotonic clock.
double bti_now_ms(void);
void bti_sleep_ms(unsigned milliseconds);

// The cores that this process may use.
unsigned bti_core_count(void);

// Runs `work(user)` on `threads` threads at once (0: one per core), the caller's among them, and waits for all.
// Fewer run when the system refuses a thread, so `work` should take items from a shared counter until none is left.
void bti_run_workers(unsigned threads, void (*work)(void *user), void *user);

// `worker` is below 64, and calls that run at the same time never share it.
typedef bt_result bti_item_work(void *user, int64_t index, uint32_t worker, bt_error *error);
// Calls `work` for each index below `count`, on threads as above. The first failure stops the rest, and is the result.
bt_result bti_run_items(unsigned threads, int64_t count, bti_item_work *work, void *user, bt_error *error);
