#include "rtbench/scenes.h"

const measured_scene measured_scenes[] = {
    {"forest-air", "worlds/1.18.1-forest", NULL, {-130, 120, 130}, -135, 28, 9000},
    {"forest-ground", "worlds/1.18.1-forest", NULL, {-78.5, 68.6, 50.5}, -140, 0, 9000},
    {"village-night", "worlds/1.18.1-large", NULL, {-238.5, 69, 278}, -120, 10, 18000},
    {"cave", NULL, NULL, {153, 17, 126}, -105, 5, 6000},
    {"mineshaft", "worlds/1.18.1-large", NULL, {-116.5, 28.6, 297.5}, -90, 0, 6000},
    {"underwater", "worlds/1.18.1-large", NULL, {-207.5, 52, -236.5}, -35, -5, 5000},
    {"nether", "worlds/1.18.1-nether-end/world.zip", "the_nether", {-154, 48, -214}, 60, 5, 6000},
    {0},
};
