// Completes a camera of which the user gave all, a part or nothing, and says what to load for it.
#pragma once

#include "load/input.h"

#define PROJECTION_CHOICES "perspective|orthographic|panorama" // In the order of bt_projection.
#define FRAMING_CHOICES "player|isometric|map"

// Each stands for a part of a camera, and gives way to what is asked for besides.
typedef enum camera_framing {
    FRAMING_PLAYER,
    FRAMING_ISOMETRIC,
    FRAMING_MAP,
} camera_framing;

enum {
    DEFAULT_RADIUS = 32
};

// NAN marks what is left open. `position` with both `facing` and `look_at` is too much: `facing` wins.
typedef struct view_request {
    double position[3];
    double facing[2]; // Yaw and pitch, as in bt_camera. Either may be left open.
    double look_at[3];
    double fov;
    double time;             // Of day, in ticks.
    double aspect;           // The picture's width over its height.
    int32_t radius;          // In chunks. Negative for the default.
    int projection, framing; // Negative if they are left open.
    double extent;
    double sun[2];      // Its azimuth and elevation, if they are given.
    bool may_place_sun; // The caller heeds `sun` in the result.
    bool orbits;        // The camera will circle the subject, which must fit from every side.
    bool casts_shadow;  // On a ground under it, and that must fit too.
} view_request;

typedef struct viewpoint {
    bt_camera camera;
    bt_environment environment;
    chunk_area area; // Around the camera; or, if the camera was placed here, around what it shows.
    bool area_moves; // The camera goes far, and the area's centre must go with it.
    // What the camera shows, and the Y under its lowest block. Sure to be set only if it orbits or casts a shadow.
    double subject[3], floor;
    bool aimed;    // The subject is a point that was given.
    double sun[2]; // A place for the sun that lights the sides that are seen; or NAN.
} viewpoint;

// Sets the time of day, the sun and the moon.
void environment_set_time(bt_environment *environment, double ticks);

// Hides the edge that the radius cuts into a larger world, as the game does.
void viewpoint_add_edge_fog(viewpoint *view);

// Everything left open.
view_request view_request_default(void);

// Without a path, the demo world. For FRAMING_PLAYER the default dimension is the player's.
bt_result viewpoint_open_input(const bt_source_params *params, int framing, input *out, bt_error *error);

// Fills in what the framing stands for, but for the player, and the projection.
void view_request_expand(view_request *request);

// Reads the input only if the camera is incomplete. The same request always gives the same view.
bt_result viewpoint_choose(const input *from, const view_request *given, viewpoint *out, bt_error *error);
