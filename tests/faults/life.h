// A whole life of the library on the mock, from a device's creation to its end, in which a call may fail.
#pragma once

#include "faults/mock/mock.h"
#include "faults/schedule.h"

typedef struct life_plan {
    const char *name;
    mock_model model;
    bt_backend backend;
    bt_layout layout;
    bool adopts; // It runs on a host's device, and records its real-time frames for the host.
    bool sparse; // It differs little from another plan, so the quick sweep takes every second point.
} life_plan;

// What the GPU had of each of the two worlds, when it was up to date.
typedef struct life_outcome {
    uint32_t sections[2], bricks[2], lights[2];
} life_outcome;

typedef struct life_report {
    life_outcome outcome;
    bool finished;
    uint32_t error_count;
    bt_error first_error;
    const char *step;      // That gave it.
    const char *complaint; // The library broke a promise of its API.
} life_report;

// After an error it does what the API's comments allow: it repeats the call, with a new renderer if that was a frame.
// It stops at a second error, and destroys everything either way.
life_report life_run(const life_plan *plan);
