#include "render/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>

// When the first one came; 0 before. A signal handler can reach nothing but a global.
static atomic_llong interrupted_at;

static void on_interrupt(int number) {
    long long now = time(NULL), first = 0;
    // A program that passes the signal on may deliver one press twice.
    if (!atomic_compare_exchange_strong(&interrupted_at, &first, now) && now > first + 1) {
        signal(number, SIG_DFL);
        raise(number); // NOLINT(bugprone-signal-handler): safe in POSIX
        return;
    }
    signal(number, on_interrupt); // Windows resets it.
}

void interrupt_catch(void) {
    signal(SIGINT, on_interrupt);
    signal(SIGTERM, on_interrupt);
}

bool interrupt_requested(void) {
    return interrupted_at != 0;
}

static bool on_progress(void *user, const char *stage, uint64_t done, uint64_t total) {
    return console_listener(user).progress(user, stage, done, total) && !interrupt_requested();
}

bt_listener interrupt_listener(console *user) {
    bt_listener listener = console_listener(user);
    listener.progress = on_progress;
    return listener;
}
