// The village's buildings. Each faces west on its site, whose height 0 is the first above the ground.
#pragma once

#include "demo/canvas.h"

typedef struct house_style {
    int length, half_width, height; // Of the walls. The ridge runs east from the site, which is at the front door.
    const char *wall, *frame;       // Blocks; `frame` has an axis.
    const char *roof, *trim;        // Families with stairs and slabs, such as "spruce".
} house_style;

void build_house(const site *at, const house_style *style);
// The site is in the middle of the tower; the nave runs east.
void build_chapel(const site *at);
void build_lighthouse(const site *at);
void build_windmill(const site *at);
// From the shore westwards, at the water's level.
void build_pier(const site *at, int length);
// At the water's level, with its bow to the north.
void build_boat(const site *at);
void build_lamp_post(const site *at);
// Eastwards and southwards from the site.
void build_field(const site *at, int length, int width);
