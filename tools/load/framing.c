#include "load/framing.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/map.h"
#include "load/camera.h"
#include "load/fitting.h"
#include "load/settlement.h"

// Cameras are rated in a picture of this shape whatever is asked for, so that a preview has the print's view.
#define CONTEST_ASPECT (16.0 / 9)
#define FILLED 0.88 // Of the picture's width or height, by an object.

enum {
    OBJECT_FOV = 40,
    SUN_OFF_AXIS = 22, // Degrees from east or west.
    SUN_ELEVATION = 48,
    LONGEST_SHADOW = 2, // In heights, that a picture makes room for.
    REFINEMENTS = 150,
    CLOSE = 6, // Blocks. What is nearer than this is in the way.
};

// What a camera sees, as shares of its picture.
typedef struct impression {
    double seen[SIGHT_COUNT];
    double edge;  // The world's edge and what lies past it; the nearer, the more it counts.
    double close; // Things in the way.
    double depth; // From 0 for a wall in front of the eye to 1 for things 100 blocks away.
    double walls; // Natural ground at the sides of an object: the rock that a crop has cut through.
} impression;

typedef struct contest {
    const survey *map;
    const view_request *request;
    double (*rate)(const impression *picture, const bt_camera *camera);
    int rows; // Of rays.
    bt_camera best;
    double best_score;
    double subject[3];  // Of the best camera.
    double sides[2][2]; // Of an object: low and high, along X and Z.
} contest;

static bool is_at_side(const contest *self, double x, double z) {
    const double (*sides)[2] = self->sides;
    return fmin(fmin(fabs(x - sides[0][0]), fabs(x - sides[1][0])),
                fmin(fabs(z - sides[0][1]), fabs(z - sides[1][1]))) < 3;
}

static impression look(const contest *self, const bt_camera *camera) {
    camera_axes axes = camera_get_axes(camera, CONTEST_ASPECT);
    int rows = self->rows, columns = rows * 3 / 2;
    double share = 1.0 / (rows * columns), hits = 0;
    impression picture = {0};
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            double direction[3], distance;
            camera_ray(&axes, 2.0 * column / (columns - 1) - 1, 2.0 * row / (rows - 1) - 1, direction);
            sight seen = survey_cast(self->map, camera->position, direction, &distance);
            picture.seen[seen] += share;
            const double *eye = camera->position;
            if ((seen == SIGHT_GROUND || seen == SIGHT_CUT) &&
                is_at_side(self, eye[0] + direction[0] * distance, eye[2] + direction[2] * distance))
                picture.walls += share;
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
    return seen[SIGHT_BUILT] - seen[SIGHT_SKY] - seen[SIGHT_VOID] - picture->close - 2 * picture->walls;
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

static void take_winner(const contest *self, viewpoint *view) {
    memcpy(view->camera.position, self->best.position, sizeof self->best.position);
    view->camera.yaw = self->best.yaw;
    view->camera.pitch = self->best.pitch;
    // One that turns on the spot has itself for its subject.
    if (self->subject[0] != self->best.position[0] || self->subject[1] != self->best.position[1] ||
        self->subject[2] != self->best.position[2])
        memcpy(view->subject, self->subject, sizeof self->subject);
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
    return fmin(tan(DEFAULT_FOV * DEGREE / 2) / tan(request->fov * DEGREE / 2), 8);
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
    take_winner(self, view);
    return true;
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
    return camera_project(camera, CONTEST_ASPECT, self->subject, point) && fabs(point[0]) < 0.3 && fabs(point[1]) < 0.6;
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
    settlement place = settlement_find(map);
    double distance = fmax(1.6 * place.spread, 16);
    if (place.worth == 0) {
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
    take_winner(&final, view);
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
    take_winner(&final, view);
}

// The sun crosses from east to west, so a wall that faces north or south would never be lit. This stands it behind the
// camera's shoulder, where one of the two walls that show gets most of its light and the other some.
static void suggest_sun(const bt_camera *camera, viewpoint *view) {
    bool east = sin(camera->yaw * DEGREE) >= 0, north = cos(camera->yaw * DEGREE) > 0;
    double azimuth = north ? 90 - SUN_OFF_AXIS : 90 + SUN_OFF_AXIS;
    // On a map, relief reads right when it is lit from the top left.
    view->sun[0] = camera->pitch > 80 ? 315 : east ? azimuth : 360 - azimuth;
    view->sun[1] = SUN_ELEVATION;
}

// A given time or sun decides which sides are lit. Returns how far east that sun is, or 0.
static double sun_eastness(const view_request *request) {
    if (!isnan(request->sun[0]))
        return sin(request->sun[0] * DEGREE);
    double angle = isnan(request->time) ? 0 : bt_sun_angle(request->time);
    return cos(angle) < 0 ? sin(angle) : -sin(angle); // By night, the moon.
}

// The same for any size and projection, so that a preview shows what the print will.
static bt_camera choose_side(const survey *map, const view_request *request, const double middle[3]) {
    bool isometric = request->framing == FRAMING_ISOMETRIC;
    view_request plain = *request;
    plain.fov = OBJECT_FOV;
    contest trials = start_contest(map, &plain, rate_object, 20);
    fitting_sides(map, trials.sides[0], trials.sides[1]);
    for (int i = 0; i < yaw_count(request, isometric ? 4 : 8); i++) {
        double yaw = (i & 3) * 90 - 180 + (isometric ? 45 : i < 4 ? 35 : 55);
        bt_camera camera = facing(&plain, yaw, 24);
        if (map->bottom < map->top)
            fit_camera(&(fitting){map, CONTEST_ASPECT, FILLED}, &camera);
        enter(&trials, &camera, middle, sun_eastness(request) * sin(yaw * DEGREE) < -0.1 ? 2 : 0);
    }
    return trials.best;
}

static void fit_object(const survey *map, const view_request *request, const double middle[3], viewpoint *view) {
    bt_camera *camera = &view->camera;
    fitting frame = {map, request->aspect, request->framing == FRAMING_MAP && !request->casts_shadow ? 1 : FILLED};
    if (request->casts_shadow) {
        const double *sun = isnan(request->sun[0]) ? view->sun : request->sun;
        double angle = bt_sun_angle(isnan(request->time) ? 6000 : request->time);
        double length = isnan(sun[0]) ? tan(angle) : 1 / tan(fmax(sun[1], 1) * DEGREE);
        length = BT_CLAMP(length, -LONGEST_SHADOW, LONGEST_SHADOW);
        frame.shadow[0] = isnan(sun[0]) ? length : -sin(sun[0] * DEGREE) * length;
        frame.shadow[1] = isnan(sun[0]) ? 0 : cos(sun[0] * DEGREE) * length;
    }
    bool aimed = !isnan(request->look_at[0]);
    if (request->orbits || (aimed && camera->projection == BT_PROJECTION_ORTHOGRAPHIC)) {
        fit_camera_around(&frame, aimed ? request->look_at : middle, request->orbits, camera);
        return;
    }
    fit_camera(&frame, camera);
    const double *eye = camera->position;
    if (aimed)
        camera_back_away(camera, request->look_at,
                         hypot(hypot(eye[0] - middle[0], eye[2] - middle[2]), eye[1] - middle[1]));
}

void frame_object(survey *map, const view_request *request, viewpoint *view) {
    bt_camera *camera = &view->camera;
    double middle[3] = {view->area.center[0], 0, view->area.center[1]};
    if (map->bottom < map->top)
        fitting_middle(map, middle);
    memcpy(view->subject, middle, sizeof middle);
    bool placed = !isnan(request->position[0]);
    if (placed) {
        memcpy(camera->position, request->position, sizeof camera->position);
        camera_look_at(camera, middle);
    }
    bt_camera turned = placed ? facing(request, camera->yaw, camera->pitch) : choose_side(map, request, middle);
    camera->yaw = turned.yaw;
    camera->pitch = turned.pitch;
    if (placed)
        return;
    if (request->may_place_sun && isnan(request->time) && isnan(request->sun[0]))
        suggest_sun(camera, view);
    if (map->bottom < map->top)
        fit_object(map, request, middle, view);
}
