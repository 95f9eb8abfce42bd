// Which level each place gets. A region is a quadtree, whose tiles are split until their cells are fine enough.
#include <string.h>

#include "base/map.h"
#include "world/far/region.h"
#include "world/world.h"

#define RADIANS (M_PI / 180)
#define DEFAULT_DETAIL 32.0
// Chunks by which far terrain stays within the world's reach. It follows the camera later than the renderer does.
#define REACH_MARGIN 4.0

_Static_assert(FAR_LEVELS == BT_MAX_FAR_LEVEL && 1 << FAR_LEVELS == BT_REGION_CHUNKS &&
                   (int)FAR_DISTANCE == BT_MAX_FAR_DISTANCE,
               "one limit");

double bt_far_detail(double fov, uint32_t height) {
    // A block is one pixel at this many chunks.
    double detail = height / (2 * tan(fov * RADIANS / 2)) / 16;
    return detail >= 1 ? fmin(detail, 65536) : 1;
}

// From the camera's chunk to a square of chunks.
typedef struct bearing {
    double offset[2]; // To its middle.
    double nearest[2];
} bearing;

static bearing bearing_of(const bt_far_view *view, int32_t x, int32_t z, int32_t size) {
    bearing found;
    for (size_t axis = 0; axis < 2; axis++) {
        double half = (size - 1) / 2.0;
        found.offset[axis] = (axis ? z : x) + half - floor(view->position[axis * 2] / 16);
        found.nearest[axis] = BT_MAX(fabs(found.offset[axis]) - half, 0);
    }
    return found;
}

static double length(const double v[2]) {
    return sqrt(v[0] * v[0] + v[1] * v[1]);
}

static bool in_zoom(const bt_far_view *view, const bearing *to, int32_t size) {
    // The camera is anywhere in its chunk.
    double distance = length(to->offset), radius = (size + 1) * M_SQRT1_2;
    double yaw = atan2(-to->offset[0], to->offset[1]);
    return distance <= radius ||
           fabs(remainder(yaw - view->yaw * RADIANS, 2 * M_PI)) <= view->spread * RADIANS + asin(radius / distance);
}

// The finest that any chunk of a square wants.
static int wanted_level(const bt_far_view *view, int32_t x, int32_t z, int32_t size) {
    bearing to = bearing_of(view, x, z, size);
    if (!view->radius || BT_MAX(to.nearest[0], to.nearest[1]) > view->radius)
        return -1;
    if (view->level)
        return (int)BT_MIN(view->level, BT_MAX_FAR_LEVEL);
    double limit = view->detail > 0 ? view->detail : DEFAULT_DETAIL, distance = length(to.nearest);
    if (view->zoom > 1 && distance > limit && in_zoom(view, &to, size))
        limit *= view->zoom;
    int level = 0;
    while (level < BT_MAX_FAR_LEVEL && distance > limit * (1 << level))
        level++;
    return level;
}

int bt_far_level(const bt_far_view *view, int32_t x, int32_t z) {
    return view ? wanted_level(view, x, z, 1) : -1;
}

typedef struct planner {
    const bt_far_view *view;
    double reach;
    int32_t corner[2];
    const bti_chunk_set *near;
    bti_far_plan *out;
} planner;

// Returns whether any of its chunks shows.
static bool fill_tile(const planner *p, int level, int x, int z) {
    const int size = 1 << level;
    int low[2], high[2]; // The chunks within the radius.
    for (size_t axis = 0; axis < 2; axis++) {
        double camera = floor(p->view->position[axis * 2] / 16) - p->corner[axis], first = axis ? z : x;
        low[axis] = (int)fmax(camera - p->view->radius, first);
        high[axis] = (int)fmin(camera + p->view->radius, first + size - 1);
    }
    bool shows = false;
    for (int row = low[1]; row <= high[1]; row++) {
        uint8_t *levels = &p->out->levels[(size_t)row * BT_REGION_CHUNKS];
        for (int column = low[0]; column <= high[0]; column++)
            shows |= levels[column] = p->near->rows[row] >> column & 1 ? 0 : (uint8_t)level;
    }
    return shows;
}

static void plan_tile(const planner *p, int level, int x, int z) {
    int32_t size = 1 << level, first[2] = {p->corner[0] + x, p->corner[1] + z};
    int wanted = wanted_level(p->view, first[0], first[1], size);
    if (wanted < 0 || length(bearing_of(p->view, first[0], first[1], size).nearest) > p->reach)
        return;
    // A cell of the last level is wider than a chunk, so it cannot make way for one.
    for (int row = 0; level > CHUNK_LEVELS && row < BT_REGION_CHUNKS; row++)
        wanted = p->near->rows[row] ? 0 : wanted;
    for (int i = 0; level > 1 && wanted < level && i < 4; i++)
        plan_tile(p, level - 1, x + (i & 1) * size / 2, z + (i >> 1) * size / 2);
    if ((level == 1 || wanted >= level) && fill_tile(p, level, x, z))
        p->out->tiles[p->out->tile_count++] = (bti_far_tile){(uint8_t)level, (uint8_t)x, (uint8_t)z};
}

// A tile depends on which of its chunks, and of those next to it, are shown at its level.
static uint64_t signature(const bti_far_plan *plan, const bti_far_tile *tile) {
    int size = 1 << tile->level;
    uint32_t rows[BT_REGION_CHUNKS], count = 0;
    for (int z = BT_MAX(tile->z - 1, 0); z < BT_MIN(tile->z + size + 1, BT_REGION_CHUNKS); z++) {
        uint32_t row = 0;
        for (int x = BT_MAX(tile->x - 1, 0); x < BT_MIN(tile->x + size + 1, BT_REGION_CHUNKS); x++)
            row |= (uint32_t)(plan->levels[z * BT_REGION_CHUNKS + x] == tile->level) << x;
        rows[count++] = row;
    }
    return bti_hash(rows, count * sizeof *rows) | 1;
}

void bti_far_plan_region(const bt_far_view *view, uint64_t reach, const int32_t region[2], const bti_chunk_set *near,
                         bti_far_plan *out) {
    memset(out->levels, 0, sizeof out->levels);
    out->tile_count = 0;
    const planner p = {view,
                       sqrt((double)reach) - REACH_MARGIN,
                       {region[0] * BT_REGION_CHUNKS, region[1] * BT_REGION_CHUNKS},
                       near,
                       out};
    plan_tile(&p, BT_MAX_FAR_LEVEL, 0, 0);
    for (uint32_t i = 0; i < out->tile_count; i++)
        out->tiles[i].signature = signature(out, &out->tiles[i]);
}
