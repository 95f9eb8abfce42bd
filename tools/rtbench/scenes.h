// The scenes that the project's figures are measured on.
#pragma once

#include <stddef.h>

typedef struct measured_scene {
    const char *name;
    const char *source;    // Under the data folder. NULL: the demo world.
    const char *dimension; // NULL: the overworld.
    double position[3];
    double yaw, pitch; // In degrees, as in bt_camera.
    double time;       // Of day, in ticks.
} measured_scene;

// Ended by one without a name.
extern const measured_scene measured_scenes[];
