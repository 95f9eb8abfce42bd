#include "load/framing.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/map.h"
#include "load/camera.h"

enum {
    SETTLEMENT_REACH = 32,   // Blocks each way, over which built columns count as one place.
    SETTLEMENT_COLUMNS = 80, // The fewest that make one; a ruin or a well has less.
    REFINEMENTS = 150,
    CLOSE = 6, // Blocks. What is nearer than this is in the way.
};

// What a camera sees, as shares of its picture.
typedef struct impression {
    double seen[SIGHT_COUNT];
    double edge;  // The world's edge and what lies past it; the nearer, the more it counts.
    double close; // Things in the way.
    double depth; // From 0 for a wall in front of the eye to 1 for things 100 blocks away.
} impression;

typedef struct contest {
    const survey *map;
    const view_request *request;
    double (*rate)(const impression *picture, const bt_camera *camera);
    int rows; // Of rays.
    bt_camera best;
    double best_score;
    double subject[3]; // Of the best camera.
} contest;

static impression look(const contest *self, const bt_camera *camera) {
    camera_axes axes = camera_get_axes(camera, self->request->aspect);
    int rows = self->rows, columns = rows * 3 / 2;
    double share = 1.0 / (rows * columns), hits = 0;
    impression picture = {0};
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            double direction[3], distance;
            camera_ray(&axes, 2.0 * column / (columns - 1) - 1, 2.0 * row / (rows - 1) - 1, direction);
            sight seen = survey_cast(self->map, camera->position, direction, &distance);
            picture.seen[seen] += share;
            if (seen == SIGHT_CUT) {
                picture.edge += 3 * share;
            } else if (seen == SIGHT_VOID) {
                picture.edge += fmin(-5 * direction[1], 2) * share;
            } else if (seen != SIGHT_SKY) {
                picture.close += distance < CLOSE ? share : 0;
                picture.depth += log(BT_CLAMP(distance, 1, 100)) / log(100) * share;
                hits += share;
            }
        }
    }
    picture.depth = hits > 0 ? picture.depth / hits : 0;
    return picture;
}

// The sun crosses from east to west. Walls are best modelled when it is neither straight behind nor square to the side.
static double rate_light(const bt_camera *camera) {
    return 0.1 * fabs(sin(2 * camera->yaw * DEGREE));
}

static double rate_landscape(const impression *picture, const bt_camera *camera) {
    const double *seen = picture->seen;
    double variety = sqrt(seen[SIGHT_GROUND]) + 2 * sqrt(fmin(seen[SIGHT_WATER], 0.2)) +
                     0.6 * sqrt(seen[SIGHT_FOLIAGE]) + 1.5 * sqrt(fmin(seen[SIGHT_SKY], 0.15));
    return variety + 3 * sqrt(fmin(seen[SIGHT_BUILT], 0.15)) + 2.5 * picture->depth - 4 * picture->edge -
           4 * picture->close + rate_light(camera);
}

static double rate_cavern(const impression *picture, const bt_camera *camera) {
    (void)camera;
    const double *seen = picture->seen;
    double outside = seen[SIGHT_SKY] + seen[SIGHT_VOID] + seen[SIGHT_CUT];
    return picture->depth + 0.4 * sqrt(fmin(seen[SIGHT_LIGHT], 0.2)) + 0.2 * sqrt(seen[SIGHT_BUILT]) - 2 * outside -
           picture->close;
}

static double rate_object(const impression *picture, const bt_camera *camera) {
    const double *seen = picture->seen;
    (void)camera;
    return seen[SIGHT_BUILT] - seen[SIGHT_SKY] - seen[SIGHT_VOID] - picture->close;
}

static contest start_contest(const survey *map, const view_request *request,
                             double (*rate)(const impression *picture, const bt_camera *camera), int rows) {
    return (contest){map, request, rate, rows, .best.fov = request->fov, .best_score = -INFINITY};
}

static void enter(contest *self, const bt_camera *camera, const double subject[3], double handicap) {
    impression picture = look(self, camera);
    double score = self->rate(&picture, camera) - handicap;
    if (score > self->best_score) {
        self->best_score = score;
        self->best = *camera;
        memmove(self->subject, subject, sizeof self->subject);
    }
}

// A camera with these angles, except where the request has its own.
static bt_camera facing(const view_request *request, double yaw, double pitch) {
    return (bt_camera){
        .yaw = isnan(request->facing[0]) ? yaw : request->facing[0],
        .pitch = isnan(request->facing[1]) ? pitch : request->facing[1],
        .fov = request->fov,
    };
}

// How many yaws to try, of the `wanted`.
static int yaw_count(const view_request *request, int wanted) {
    return isnan(request->facing[0]) ? wanted : 1;
}

static void turn_on_the_spot(contest *self, const double position[3], int yaws, double pitch) {
    for (int i = 0; i < yaw_count(self->request, yaws); i++) {
        bt_camera camera = facing(self->request, 360.0 * i / yaws - 165, pitch);
        memcpy(camera.position, position, sizeof camera.position);
        enter(self, &camera, position, 0);
    }
}

static bool is_open(const survey *map, const double point[3]) {
    return survey_is_open(map, (int32_t)floor(point[0]), (int32_t)floor(point[1]), (int32_t)floor(point[2]));
}

// The subject is `drop` degrees below the middle of the picture, which leaves room for a horizon.
static void circle(contest *self, const double subject[3], int yaws, double pitch, double drop, double distance) {
    for (int i = 0; i < yaw_count(self->request, yaws); i++) {
        bt_camera camera = facing(self->request, 360.0 * i / yaws - 165, pitch);
        bt_camera boom = camera;
        boom.pitch = fmin(camera.pitch + drop, 90);
        camera_back_away(&boom, subject, distance);
        memcpy(camera.position, boom.position, sizeof camera.position);
        double clear;
        camera_axes axes = camera_get_axes(&boom, 1);
        sight seen = survey_cast(self->map, camera.position, axes.forward, &clear);
        bool hidden = seen != SIGHT_SKY && seen != SIGHT_VOID && clear < distance * 0.7;
        enter(self, &camera, subject, (hidden ? 2 : 0) + (is_open(self->map, camera.position) ? 0 : 10));
    }
}

static bool is_underground(const survey *map, const double point[3]) {
    const survey_column *column = survey_get_column(map, (int32_t)floor(point[0]), (int32_t)floor(point[2]));
    return column && column->surface != SIGHT_FOLIAGE && point[1] < column->top - 3;
}

// Keeps a subject the same size in the picture at any field of view.
static double zoom(const view_request *request) {
    double narrower = tan(request->fov * DEGREE / 2) * fmin(request->aspect, 1);
    return fmin(tan(DEFAULT_FOV * DEGREE / 2) / narrower, 8);
}

// Looks down as far as leaves the horizon in the picture; but not flatter than an oblique view, nor steeper.
static double steepest_pitch(const view_request *request) {
    return BT_CLAMP(0.4 * request->fov, 18, 30);
}

// Handles a request that gives the eye or its target. Returns false if it gives neither.
static bool frame_given_point(contest *self, viewpoint *view) {
    const view_request *request = self->request;
    if (!isnan(request->position[0])) {
        if (is_underground(self->map, request->position))
            self->rate = rate_cavern;
        for (int pitch = 5; pitch <= (self->rate == rate_cavern ? 5 : 85); pitch += 10)
            turn_on_the_spot(self, request->position, 24, pitch);
    } else if (!isnan(request->look_at[0])) {
        bool enclosed = is_underground(self->map, request->look_at);
        self->rate = enclosed ? rate_cavern : self->rate;
        for (int distance = enclosed ? 4 : 24; distance <= (enclosed ? 32 : 48); distance *= 2)
            for (int pitch = enclosed ? 0 : 20; pitch <= 50; pitch += 15)
                circle(self, request->look_at, 24, pitch, 0, distance * zoom(request));
    } else {
        return false;
    }
    view->camera = self->best;
    return true;
}

typedef struct settlement {
    int columns;
    double center[3];
    double spread; // The root mean square distance of its columns from the centre.
} settlement;

static settlement measure_settlement(const survey *map, double around_x, double around_z, int step) {
    int32_t middle_x = (int32_t)floor(around_x), middle_z = (int32_t)floor(around_z);
    double sum[3] = {0}, squares = 0;
    int count = 0;
    for (int z = -SETTLEMENT_REACH; z <= SETTLEMENT_REACH; z += step) {
        for (int x = -SETTLEMENT_REACH; x <= SETTLEMENT_REACH; x += step) {
            const survey_column *column = survey_get_column(map, middle_x + x, middle_z + z);
            if (!column || !column->built)
                continue;
            count++;
            sum[0] += x;
            sum[1] += column->top;
            sum[2] += z;
            squares += x * x + z * z;
        }
    }
    if (!count)
        return (settlement){0};
    double x = sum[0] / count, z = sum[2] / count;
    return (settlement){count * step * step,
                        {middle_x + x + 0.5, sum[1] / count, middle_z + z + 0.5},
                        sqrt(fmax(squares / count - x * x - z * z, 0))};
}

static settlement find_settlement(const survey *map) {
    settlement best = {0};
    for (int32_t z = map->low[1] + 8; z < map->high[1]; z += 16) {
        for (int32_t x = map->low[0] + 8; x < map->high[0]; x += 16) {
            settlement here = measure_settlement(map, x, z, 2);
            best = here.columns > best.columns ? here : best;
        }
    }
    for (int i = 0; i < 3 && best.columns; i++)
        best = measure_settlement(map, best.center[0], best.center[2], 1);
    return best;
}

static void center_area(survey *map, const double subject[3], viewpoint *view) {
    view->area.center[0] = subject[0];
    view->area.center[1] = subject[2];
    if (view->area.radius >= 0)
        survey_keep(map, &view->area);
}

// The spacing of a grid that has about `count` points on the survey's blocks.
static int grid_step(const survey *map, int count) {
    int chunks = 0;
    for (int32_t z = map->low[1]; z < map->high[1]; z += 16)
        for (int32_t x = map->low[0]; x < map->high[0]; x += 16)
            chunks += survey_get_column(map, x + 8, z + 8) != NULL;
    return BT_MAX((int)sqrt(chunks * 256.0 / count), 4);
}

// Returns false if the blocks are too sparse for the grid to meet any.
static bool find_scenery(const survey *map, const view_request *request, double subject[3]) {
    contest rough = start_contest(map, request, rate_landscape, 8);
    int step = grid_step(map, 60);
    for (int32_t z = map->low[1] + step / 2; z < map->high[1]; z += step) {
        for (int32_t x = map->low[0] + step / 2; x < map->high[0]; x += step) {
            const survey_column *column = survey_get_column(map, x, z);
            if (column)
                circle(&rough, (double[]){x, column->top, z}, 12, steepest_pitch(request), request->fov / 5,
                       40 * zoom(request));
        }
    }
    memcpy(subject, rough.subject, sizeof rough.subject);
    return isfinite(rough.best_score);
}

static bool shows_subject(const contest *self, const bt_camera *camera) {
    double point[2];
    return camera_project(camera, self->request->aspect, self->subject, point) && fabs(point[0]) < 0.3 &&
           fabs(point[1]) < 0.6;
}

// Nudges the best camera at random, keeping what improves it.
static void refine(contest *self) {
    uint64_t random = 0;
    double steepest = steepest_pitch(self->request);
    for (int i = 0; i < REFINEMENTS; i++) {
        double nudge[5];
        for (int part = 0; part < 5; part++)
            nudge[part] = (2 * bti_random_float(&random) - 1) * (1 - 0.7 * i / REFINEMENTS);
        bt_camera camera = facing(self->request, self->best.yaw + 8 * nudge[3],
                                  BT_CLAMP(self->best.pitch + 4 * nudge[4], steepest / 2, steepest));
        for (int axis = 0; axis < 3; axis++)
            camera.position[axis] = self->best.position[axis] + 5 * nudge[axis];
        if (shows_subject(self, &camera) && is_open(self->map, camera.position))
            enter(self, &camera, self->subject, 0);
    }
}

void frame_landscape(survey *map, const view_request *request, viewpoint *view) {
    contest final = start_contest(map, request, rate_landscape, 14);
    if (frame_given_point(&final, view))
        return;
    settlement place = find_settlement(map);
    double distance = fmax(1.6 * place.spread, 16);
    if (place.columns < SETTLEMENT_COLUMNS) {
        distance = 40;
        if (!find_scenery(map, request, place.center)) {
            frame_object(map, request, view);
            return;
        }
    }
    center_area(map, place.center, view);
    for (int drop = 1; drop <= 2; drop++)
        for (int step = 0; step < 3; step++)
            circle(&final, place.center, 24, steepest_pitch(request), request->fov * drop / 8,
                   distance * (1 + 0.25 * step) * zoom(request));
    refine(&final);
    view->camera = final.best;
}

void frame_cavern(survey *map, const view_request *request, viewpoint *view) {
    contest rough = start_contest(map, request, rate_cavern, 5), final = start_contest(map, request, rate_cavern, 14);
    if (frame_given_point(&final, view))
        return;
    int step = (grid_step(map, 600) + 3) & ~3;
    for (int32_t z = map->low[1] + 2; z < map->high[1]; z += step) {
        for (int32_t x = map->low[0] + 2; x < map->high[0]; x += step) {
            const survey_column *column = survey_get_column(map, x, z);
            if (!column)
                continue;
            for (int32_t y = (column->bottom + 4) & ~3; y + 8 < column->top; y += 4)
                if (!survey_is_open(map, x, y - 1, z) && survey_is_open(map, x, y, z) &&
                    survey_is_open(map, x, y + 4, z))
                    turn_on_the_spot(&rough, (double[]){x, y + 4, z}, 8, 5);
        }
    }
    if (!isfinite(rough.best_score)) {
        frame_landscape(map, request, view);
        return;
    }
    center_area(map, rough.subject, view);
    turn_on_the_spot(&final, rough.subject, 24, 5);
    view->camera = final.best;
}

// How far the blocks reach along each of the directions.
static void measure_reach(const survey *map, int count, double directions[][3], double reach[]) {
    for (int i = 0; i < count; i++)
        reach[i] = -INFINITY;
    for (int32_t z = map->low[1]; z < map->high[1]; z++) {
        for (int32_t x = map->low[0]; x < map->high[0]; x++) {
            const survey_column *column = survey_get_column(map, x, z);
            for (int i = 0; column && i < count; i++) {
                const double *to = directions[i];
                double y = to[1] > 0 ? column->top : column->bottom;
                reach[i] = fmax(reach[i], to[0] * (x + (to[0] > 0)) + to[1] * y + to[2] * (z + (to[2] > 0)));
            }
        }
    }
}

// Slides each side of the view's pyramid up to the blocks. Opposite sides meet in a line; the eye goes on the farther.
static void fit(const survey *map, double aspect, bt_camera *camera) {
    const double filled = 0.88; // Of the picture's width or height.
    camera_axes axes = camera_get_axes(camera, aspect);
    double slope[2] = {axes.half_width * filled, axes.half_height * filled}, normals[4][3], reach[4];
    for (int side = 0; side < 4; side++)
        for (int axis = 0; axis < 3; axis++)
            normals[side][axis] =
                (side & 1 ? -1 : 1) * (side < 2 ? axes.right : axes.up)[axis] - slope[side / 2] * axes.forward[axis];
    measure_reach(map, 4, normals, reach);
    double back = fmax((reach[0] + reach[1]) / (2 * slope[0]), (reach[2] + reach[3]) / (2 * slope[1]));
    for (int axis = 0; axis < 3; axis++)
        camera->position[axis] = (reach[0] - reach[1]) / 2 * axes.right[axis] +
                                 (reach[2] - reach[3]) / 2 * axes.up[axis] - back * axes.forward[axis];
}

static void find_middle(const survey *map, double middle[3]) {
    double reach[4];
    measure_reach(map, 4, (double[][3]){{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}, reach);
    middle[0] = (reach[0] - reach[1]) / 2;
    middle[1] = (map->bottom + map->top) / 2.0;
    middle[2] = (reach[2] - reach[3]) / 2;
}

void frame_object(survey *map, const view_request *request, viewpoint *view) {
    contest final = start_contest(map, request, rate_object, 20);
    bool placed = !isnan(request->position[0]), aimed = !isnan(request->look_at[0]);
    double middle[3] = {view->area.center[0], 0, view->area.center[1]};
    if (map->bottom < map->top)
        find_middle(map, middle);
    if (placed) {
        memcpy(view->camera.position, request->position, sizeof view->camera.position);
        camera_look_at(&view->camera, middle);
        bt_camera turned = facing(request, view->camera.yaw, view->camera.pitch);
        view->camera.yaw = turned.yaw;
        view->camera.pitch = turned.pitch;
        return;
    }
    for (int i = 0; i < yaw_count(request, 8); i++) {
        bt_camera camera = facing(request, (i >> 1) * 90 + (i & 1 ? 55 : 35) - 180, 24);
        if (map->bottom < map->top)
            fit(map, request->aspect, &camera);
        if (aimed) {
            const double *eye = camera.position;
            camera_back_away(&camera, request->look_at,
                             hypot(hypot(eye[0] - middle[0], eye[2] - middle[2]), eye[1] - middle[1]));
        }
        enter(&final, &camera, middle, 0);
    }
    view->camera = final.best;
}
