#include "view/spectator.h"

#include <math.h>

#include "base/array.h"
#include "load/camera.h"

// Blocks a second.
#define LEVEL_SPEED 10.9
#define CLIMB_SPEED 7.5
#define RESTING_SPEED 0.06

// The share of a change in speed that is still to come after a tick. The game has this much upwards and glides far
// longer on the level, which would keep the picture from refining.
#define INERTIA 0.6
#define WORLD_BORDER 3e7

enum {
    LOWEST_GEAR = -16,
    HIGHEST_GEAR = 8,
};

double spectator_speed(const spectator *self) {
    return LEVEL_SPEED * exp2(self->gear / 2.0);
}

void spectator_shift_gear(spectator *self, int steps) {
    self->gear = BT_CLAMP(self->gear + steps, LOWEST_GEAR, HIGHEST_GEAR);
}

bool spectator_move(spectator *self, spectator_keys keys, double seconds, bt_camera *camera) {
    double factor = spectator_speed(self) / LEVEL_SPEED;
    double speed = spectator_speed(self) * (keys.sprint ? 2 : 1) / fmax(hypot(keys.forward, keys.right), 1);
    double sine = sin(camera->yaw * DEGREE), cosine = cos(camera->yaw * DEGREE);
    double wanted[3] = {speed * (-sine * keys.forward - cosine * keys.right), CLIMB_SPEED * factor * keys.up,
                        speed * (cosine * keys.forward - sine * keys.right)};
    // Integrated exactly, so that the path does not depend on the frame rate.
    double rate = -20 * log(INERTIA), left = exp(-rate * seconds);
    bool moved = false;
    for (int axis = 0; axis < 3; axis++) {
        double excess = self->velocity[axis] - wanted[axis];
        double step = wanted[axis] * seconds + excess * (1 - left) / rate;
        moved |= step != 0;
        if (step != 0)
            camera->position[axis] = BT_CLAMP(camera->position[axis] + step, -WORLD_BORDER, WORLD_BORDER);
        self->velocity[axis] = wanted[axis] + excess * left;
        if (wanted[axis] == 0 && fabs(self->velocity[axis]) < RESTING_SPEED * factor)
            self->velocity[axis] = 0;
    }
    return moved;
}

void spectator_turn(bt_camera *camera, double yaw, double pitch) {
    camera->yaw = remainder(camera->yaw + yaw, 360);
    camera->pitch = BT_CLAMP(camera->pitch + pitch, -90, 90);
}
