// Flying as in the game's spectator mode: level whatever the pitch, and through blocks.
#pragma once

#include <bricktrace/renderer.h>

typedef struct flight_keys {
    int forward, right, up; // Each -1, 0 or 1.
    bool sprint;
} flight_keys;

typedef struct flight {
    double velocity[3]; // Blocks a second.
    int gear;           // Each one up multiplies the game's speed by the square root of 2.
} flight;

// Returns whether the camera moved.
bool flight_move(flight *self, flight_keys keys, double seconds, bt_camera *camera);
void flight_shift_gear(flight *self, int steps);
// Level and without sprinting, in blocks a second.
double flight_speed(const flight *self);
// Degrees to the right, and down.
void flight_turn(bt_camera *camera, double yaw, double pitch);
