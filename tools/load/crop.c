#include "load/crop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <bricktrace/world.h>

#include "base/array.h"
#include "base/fail.h"

// The blocks of a section that the box cuts through.
typedef struct cut_section {
    uint16_t blocks[BT_SECTION_BLOCKS];
    const char *states[];
} cut_section;

block_crop crop_between(const double first[3], const double second[3]) {
    block_crop crop = {true};
    for (int axis = 0; axis < 3; axis++) {
        crop.low[axis] = (int32_t)floor(fmin(first[axis], second[axis]));
        crop.high[axis] = (int32_t)floor(fmax(first[axis], second[axis]));
    }
    return crop;
}

bool crop_holds_point(const block_crop *self, const double point[3]) {
    for (int axis = 0; self->on && axis < 3; axis++)
        if (point[axis] < self->low[axis] || point[axis] >= self->high[axis] + 1.0)
            return false;
    return true;
}

bool crop_holds_block(const block_crop *self, const int32_t block[3]) {
    return crop_holds_point(self, (double[]){block[0], block[1], block[2]});
}

// How many of a section's blocks are kept.
static int count_kept(const block_crop *self, const int32_t corner[3]) {
    int count = 1;
    for (int axis = 0; axis < 3; axis++)
        count *= BT_MAX(BT_MIN(self->high[axis], corner[axis] + 15) - BT_MAX(self->low[axis], corner[axis]) + 1, 0);
    return count;
}

static cut_section *cut(const block_crop *self, const int32_t corner[3], bt_source_section *section) {
    cut_section *copy = malloc(sizeof *copy + (section->state_count + 1) * sizeof(const char *));
    if (!copy)
        return NULL;
    uint16_t air = (uint16_t)section->state_count;
    memcpy(copy->states, section->states, air * sizeof(const char *));
    copy->states[air] = "minecraft:air";
    for (int i = 0; i < BT_SECTION_BLOCKS; i++) {
        const int32_t block[3] = {corner[0] + (i & 15), corner[1] + (i >> 8), corner[2] + (i >> 4 & 15)};
        copy->blocks[i] = !crop_holds_block(self, block) ? air : section->blocks ? section->blocks[i] : 0;
    }
    section->states = copy->states;
    section->state_count++;
    section->blocks = copy->blocks;
    return copy;
}

bt_result crop_column(const block_crop *self, const bt_source_column *column,
                      bt_result (*take)(void *user, const bt_source_column *column, bt_error *error), void *user,
                      bt_error *error) {
    bt_source_section *sections = calloc(column->section_count + 1, sizeof *sections);
    cut_section **copies = calloc(column->section_count + 1, sizeof(cut_section *));
    bt_source_column cropped = *column;
    cropped.sections = sections;
    cropped.section_count = 0;
    bt_source_entity *entities = calloc(column->entity_count + 1, sizeof *entities);
    bool fits = sections && copies && entities;
    cropped.entities = entities; // Block entities need no cut, since they show only with their blocks.
    cropped.entity_count = 0;
    for (uint32_t i = 0; fits && i < column->entity_count; i++)
        if (crop_holds_point(self, column->entities[i].position))
            entities[cropped.entity_count++] = column->entities[i];
    for (uint32_t i = 0; fits && i < column->section_count; i++) {
        const int32_t corner[3] = {column->x * 16, column->sections[i].y * 16, column->z * 16};
        int kept = count_kept(self, corner);
        if (!kept)
            continue;
        uint32_t place = cropped.section_count++;
        sections[place] = column->sections[i];
        if (kept == BT_SECTION_BLOCKS)
            continue;
        copies[place] = cut(self, corner, &sections[place]);
        fits = copies[place];
    }
    bt_result result = fits ? take(user, &cropped, error) : bti_out_of_memory(error);
    for (uint32_t i = 0; i < cropped.section_count; i++)
        free(copies[i]);
    free(entities);
    free(copies);
    free(sections);
    return result;
}
