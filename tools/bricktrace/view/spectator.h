// Flying as in the game's spectator mode: level whatever the pitch, and through blocks.
#pragma once

#include <bricktrace/renderer.h>

typedef struct spectator_keys {
    int forward, right, up; // Each -1, 0 or 1.
    bool sprint;
} spectator_keys;

typedef struct spectator {
    double velocity[3]; // Blocks a second.
    int gear;           // Each one up multiplies the game's speed by the square root of 2.
} spectator;

// Returns whether the camera moved.
bool spectator_move(spectator *self, spectator_keys keys, double seconds, bt_camera *camera);
void spectator_shift_gear(spectator *self, int steps);
// Level and without sprinting, in blocks a second.
double spectator_speed(const spectator *self);
// Degrees to the right, and down.
void spectator_turn(bt_camera *camera, double yaw, double pitch);
