// Clock and worker threads.
#pragma once

// Milliseconds on a monotonic clock.
double bti_now_ms(void);
void bti_sleep_ms(unsigned milliseconds);

// The cores that this process may use.
unsigned bti_core_count(void);

// Runs `work(user)` on `threads` threads at once (0: one per core), the caller's among them, and waits for all.
// Fewer run when the system refuses a thread, so `work` should take items from a shared counter until none is left.
void bti_run_workers(unsigned threads, void (*work)(void *user), void *user);
