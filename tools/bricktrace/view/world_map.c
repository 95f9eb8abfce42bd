#include "view/world_map.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "load/fitting.h"

enum {
    WHOLE_RADIUS = 128,
    NETHER_CEILING = 110, // Its map is cut below the eye, and below this.
};

static uint32_t color_of(const survey_column *column) {
    static const uint32_t sights[SIGHT_COUNT] = {
        [SIGHT_WATER] = 0x3a68c8, [SIGHT_FOLIAGE] = 0x2f6b2a, [SIGHT_BUILT] = 0xd8a860, [SIGHT_LIGHT] = 0xff7a1a};
    static const uint32_t tones[TONE_COUNT] = {0x848484, 0x6a9c45, 0xd9cf9a, 0xe8eef2, 0x96603c, 0x7a2c2a};
    return column->surface == SIGHT_GROUND ? tones[column->tone] : sights[column->surface];
}

static void paint(const survey *land, map_sheet *sheet) {
    double step = sheet->side / GUI_IMAGE_SIDE;
    for (int i = 0; i < GUI_IMAGE_SIDE * GUI_IMAGE_SIDE; i++) {
        int row = i / GUI_IMAGE_SIDE, place = i % GUI_IMAGE_SIDE;
        int32_t x = (int32_t)floor(sheet->corner[0] + (place + 0.5) * step),
                z = (int32_t)floor(sheet->corner[1] + (row + 0.5) * step);
        int32_t back = (int32_t)ceil(step);
        const survey_column *column = survey_get_column(land, x, z),
                            *behind = survey_get_column(land, x - back, z - back);
        // Slopes that face north-west are lit.
        double light = column && behind ? 1 + BT_CLAMP(0.12 * (column->top - behind->top) / back, -0.35, 0.25) : 1;
        uint32_t color = column ? color_of(column) : 0x101014;
        for (int channel = 0; channel < 3; channel++)
            sheet->rgba[row][place][channel] = (uint8_t)fmin((color >> (16 - 8 * channel) & 255) * light, 255);
        sheet->rgba[row][place][3] = 255;
        sheet->heights[row][place] = (int16_t)(column ? column->top : INT16_MIN);
    }
}

// Where there are no chunks, or they cannot be read, the sheet is blank. Loading them says why.
static void *run_survey(void *user) {
    world_map *self = user;
    map_sheet *sheet = self->coming;
    survey land;
    survey_create(&self->from, &self->area, &land, NULL);
    double middle[2] = {self->area.center[0], self->area.center[1]}, low[2], high[2];
    sheet->side = self->area.radius * 32.0;
    if (land.bottom < land.top) {
        fitting_sides(&land, low, high);
        sheet->side = (input_is_schematic(&self->from) ? 2 : 1.1) * fmax(high[0] - low[0], high[1] - low[1]);
        for (int axis = 0; axis < 2; axis++)
            middle[axis] = (low[axis] + high[axis]) / 2;
    }
    for (int axis = 0; axis < 2; axis++)
        sheet->corner[axis] = middle[axis] - sheet->side / 2;
    paint(&land, sheet);
    survey_destroy(&land);
    self->surveyed = true;
    return NULL;
}

static void start_survey(world_map *self, const input *from, const double eye[3], int32_t radius) {
    self->from = *from;
    self->from.crop.on = false;
    if (input_sky(from) == BT_SKY_NETHER)
        self->from.crop =
            crop_between((double[]){-6e7, -4096, -6e7}, (double[]){6e7, BT_CLAMP(eye[1], 32, NETHER_CEILING), 6e7});
    self->area = input_is_schematic(from)
                     ? (chunk_area){{from->info.focus[0], from->info.focus[1]}, WHOLE_RADIUS}
                     : (chunk_area){{floor(eye[0] / 16) * 16 + 8, floor(eye[2] / 16) * 16 + 8}, radius};
    self->surveyed = false;
    if (!self->coming)
        self->coming = malloc(sizeof *self->coming);
    self->surveying = self->coming && pthread_create(&self->thread, NULL, run_survey, self) == 0;
}

bool world_map_follow(world_map *self, const input *from, const double eye[3], int32_t radius) {
    if (self->surveying && self->surveyed) {
        pthread_join(self->thread, NULL);
        map_sheet *old = self->shown;
        self->shown = self->coming;
        self->coming = old;
        self->surveying = false;
        return true;
    }
    double away = fmax(fabs(eye[0] - self->area.center[0]), fabs(eye[2] - self->area.center[1]));
    bool stale =
        !self->shown || (!input_is_schematic(from) && (radius != self->area.radius || away > radius * 16 * 0.6));
    if (stale && !self->surveying)
        start_survey(self, from, eye, radius);
    return false;
}

void world_map_destroy(world_map *self) {
    if (self->surveying)
        pthread_join(self->thread, NULL);
    free(self->shown);
    free(self->coming);
    *self = (world_map){0};
}

void map_place(const map_sheet *self, double x, double z, double out[2]) {
    out[0] = (x - self->corner[0]) / self->side;
    out[1] = (z - self->corner[1]) / self->side;
}

double map_height(const map_sheet *self, const double place[2]) {
    if (!(place[0] >= 0 && place[0] < 1 && place[1] >= 0 && place[1] < 1))
        return NAN;
    int16_t height = self->heights[(int)(place[1] * GUI_IMAGE_SIDE)][(int)(place[0] * GUI_IMAGE_SIDE)];
    return height == INT16_MIN ? NAN : (double)height;
}
