// Completes a camera of which the user gave all, a part or nothing, and says what to load for it.
#pragma once

#include "load/input.h"

enum {
    DEFAULT_RADIUS = 32
};

// NAN marks what is left open. `position` with both `facing` and `look_at` is too much: `facing` wins.
typedef struct view_request {
    double position[3];
    double facing[2]; // Yaw and pitch, as in bt_camera. Either may be left open.
    double look_at[3];
    double fov;
    double time;    // Of day, in ticks.
    double aspect;  // The picture's width over its height.
    int32_t radius; // In chunks. Negative for the default.
} view_request;

typedef struct viewpoint {
    bt_camera camera;
    bt_environment environment;
    chunk_area area; // Around the camera; or, if the camera was placed here, around what it shows.
    bool area_moves; // The camera goes far, and the area's centre must go with it.
} viewpoint;

// Sets the time of day, the sun and the moon.
void environment_set_time(bt_environment *environment, double ticks);

// Hides the edge that the radius cuts into a larger world, as the game does.
void viewpoint_add_edge_fog(viewpoint *view);

// Everything left open.
view_request view_request_default(void);

// Reads the input only if the camera is incomplete. The same request always gives the same view.
bt_result viewpoint_choose(const input *from, const view_request *request, viewpoint *out, bt_error *error);
