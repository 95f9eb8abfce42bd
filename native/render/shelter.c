// Whether daylight reaches the eye. A room by day is as dim as a field by night, so the picture alone cannot say how
// bright it should be shown. The game's lightmap knows, from its sky light, and this finds the same from the blocks.
#include <string.h>

#include "render/renderer.h"

enum {
    REACH = 20, // Steps.
    SIDE = 2 * REACH + 1,
    MOST_CELLS = 4096,
    SKY_HEIGHT = 512,    // Blocks above the eye that may hold a roof.
    DEEP = 8,            // Blocks of roof.
    REFRESH_FRAMES = 32, // Sections arrive without being edits.
};

typedef struct flood_cell {
    int8_t offset[3];
    uint8_t steps;
} flood_cell;

typedef struct flood {
    bt_world *world;
    int32_t section[3]; // The last that was read, and its blocks.
    const bti_blocks *blocks;
    uint64_t visited[SIDE][SIDE]; // A bit for each X.
    flood_cell cells[MOST_CELLS];
    uint32_t count;
    bool deep; // The eye is, so a column that is not loaded is more likely rock than air.
} flood;

static uint8_t traits_at(flood *self, int32_t x, int32_t y, int32_t z) {
    const int32_t position[3] = {x >> 4, y >> 4, z >> 4};
    if (memcmp(position, self->section, sizeof position) != 0) {
        const bti_section *section = bti_world_find(self->world, position[0], position[1], position[2]);
        memcpy(self->section, position, sizeof position);
        self->blocks = section ? section->blocks : NULL;
    }
    return self->world->catalog.traits[bti_blocks_get(self->blocks, bti_block_index(x, y, z))];
}

// Counts no further than `most`. Slabs and stairs make a roof too.
static int count_roof(flood *self, int32_t x, int32_t y, int32_t z, int most) {
    int count = 0;
    for (int32_t above = y + 1; above < y + SKY_HEIGHT && count < most; above++) {
        if (traits_at(self, x, above, z) & (TRAIT_OPAQUE | TRAIT_COVERS))
            count++;
        else if (!self->blocks || !self->blocks->bits)
            above |= 15; // The rest of the section is the same.
    }
    return count;
}

static bool sees_sky(flood *self, int32_t x, int32_t y, int32_t z) {
    return !count_roof(self, x, y, z, 1);
}

static bool is_loaded(const flood *self, int32_t x, int32_t z) {
    const int32_t key[2] = {x >> 4, z >> 4};
    const bti_column *column = bti_map_find(&self->world->columns, key, sizeof key);
    const bti_section *section = column ? column->sections : NULL;
    while (section && !section->blocks)
        section = section->next_in_column;
    return section;
}

// Returns whether the cell is new, and light can pass it.
static bool enter(flood *self, const int32_t eye[3], flood_cell cell) {
    uint64_t *row = &self->visited[cell.offset[1] + REACH][cell.offset[2] + REACH];
    uint64_t bit = (uint64_t)1 << (cell.offset[0] + REACH);
    if (*row & bit)
        return false;
    *row |= bit;
    int32_t x = eye[0] + cell.offset[0], z = eye[2] + cell.offset[2];
    if (traits_at(self, x, eye[1] + cell.offset[1], z) & TRAIT_OPAQUE ||
        (self->deep && !self->blocks && !is_loaded(self, x, z)))
        return false;
    self->cells[self->count++] = cell;
    return true;
}

static uint32_t find_sky(flood *self, const int32_t eye[3]) {
    int roof = count_roof(self, eye[0], eye[1], eye[2], DEEP);
    if (!roof)
        return 0;
    self->deep = roof == DEEP;
    enter(self, eye, (flood_cell){0});
    for (uint32_t next = 0; next < self->count && self->cells[next].steps < REACH; next++) {
        for (int side = 0; side < 6 && self->count < MOST_CELLS; side++) {
            flood_cell cell = self->cells[next];
            cell.offset[side / 2] += side % 2 ? 1 : -1;
            cell.steps++;
            // A step up or down stays under the same roof.
            if (enter(self, eye, cell) && side / 2 != 1 &&
                sees_sky(self, eye[0] + cell.offset[0], eye[1] + cell.offset[1], eye[2] + cell.offset[2]))
                return cell.steps;
        }
    }
    return SKY_UNREACHED;
}

uint32_t bti_job_steps_to_sky(const bti_job *job) {
    bt_world *world = job->renderer->gpu_world->world;
    const gpu_frame *constants = &job->constants;
    if (!world || !(constants->flags & FRAME_LOCAL_TONE) || constants->env.kind != SKY_OVERWORLD)
        return 0;
    bti_history *history = &job->renderer->history;
    bti_shelter *last = &history->shelter;
    const double *eye = job->view.eye;
    const int32_t block[3] = {(int32_t)floor(eye[0]), (int32_t)floor(eye[1]), (int32_t)floor(eye[2])};
    if (last->known && constants->flags & FRAME_ADAPT && !job->edits.count &&
        history->frame_number - last->frame_number < REFRESH_FRAMES && !memcmp(block, last->block, sizeof block))
        return last->steps;
    flood search = {world, .section = {INT32_MAX}};
    pthread_mutex_lock(&world->lock);
    *last = (bti_shelter){true, {block[0], block[1], block[2]}, history->frame_number, find_sky(&search, block)};
    pthread_mutex_unlock(&world->lock);
    return last->steps;
}

bool bt_camera_is_buried(const bt_camera *camera, bt_world *world) {
    if (!camera || !world || bti_camera_check(camera, NULL) != BT_OK)
        return false;
    const double *eye = camera->position;
    bt_material block =
        bt_world_get_block(world, (int32_t)floor(eye[0]), (int32_t)floor(eye[1]), (int32_t)floor(eye[2]));
    return world->catalog.traits[block] & TRAIT_OPAQUE;
}
