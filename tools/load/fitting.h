// Moves a camera, facing as it does, so that all of a survey's blocks fill its picture.
#pragma once

#include "load/survey.h"

typedef struct fitting {
    const survey *map; // It has blocks.
    double aspect;
    double filled;    // The share of the picture's width or height that they take.
    double shadow[2]; // How far their shadow falls along X and Z for each block of height, if it has to fit too.
} fitting;

// Of the box around the blocks.
void fitting_middle(const survey *map, double out[3]);

// Its sides along X and Z.
void fitting_sides(const survey *map, double low[2], double high[2]);

// Both choose the extent of an orthographic camera if that is NAN.
void fit_camera(const fitting *self, bt_camera *camera);
// With `target` in the middle of the picture; and if it `orbits`, from every yaw.
void fit_camera_around(const fitting *self, const double target[3], bool orbits, bt_camera *camera);
