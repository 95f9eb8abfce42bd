// Turns Ctrl-C or SIGTERM into a request to stop tracing. Sent again, it ends the program at once.
#pragma once

#include "cli/console.h"

// Until this is called, Ctrl-C ends the program.
void interrupt_catch(void);
bool interrupt_requested(void);
// As console_listener, but its progress callback asks to stop after Ctrl-C.
bt_listener interrupt_listener(console *user);
