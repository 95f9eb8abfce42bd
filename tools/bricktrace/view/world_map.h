// A map of the land around the camera, which a thread of its own surveys.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "load/survey.h"
#include "view/gui.h"

typedef struct map_sheet {
    double corner[2], side; // In blocks: its north-west corner, and how far it reaches. The side is 0 for none.
    uint8_t rgba[GUI_IMAGE_SIDE][GUI_IMAGE_SIDE][4];
    int16_t heights[GUI_IMAGE_SIDE][GUI_IMAGE_SIDE]; // Of the surface; INT16_MIN where there are no blocks.
} map_sheet;

// Zero is one without a sheet.
typedef struct world_map {
    map_sheet *shown, *coming; // The thread has the second.
    input from;                // A copy, with a crop of its own.
    chunk_area area;
    pthread_t thread;
    bool surveying;
    atomic_bool surveyed;
} world_map;

// Starts a survey if the eye has left the middle of the sheet, or `radius`, in chunks, has changed. A schematic is
// shown whole. Returns whether there is a new sheet.
bool world_map_follow(world_map *self, const input *from, const double eye[3], int32_t radius);
void world_map_destroy(world_map *self);

// From 0 to 1 across the sheet.
void map_place(const map_sheet *self, double x, double z, double out[2]);
// NAN where there are no blocks.
double map_height(const map_sheet *self, const double place[2]);
