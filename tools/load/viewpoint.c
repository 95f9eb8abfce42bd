#include "load/viewpoint.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "demo/demo.h"
#include "load/camera.h"
#include "load/fitting.h"
#include "load/framing.h"
#include "load/settlement.h"

enum {
    MAX_SURVEY = 128,    // Chunks each way.
    MIN_FOG_RADIUS = 12, // A smaller piece of a world is shown whole, as a model.
    MORNING = 3000,      // The sun is well up in the east.
    AFTERNOON = 9000,
    SEA_LEVEL = 63,
    USUAL_DISTANCE = 32, // Blocks to what a camera shows, where nothing says.
};

view_request view_request_default(void) {
    return (view_request){
        .position = {NAN, NAN, NAN},
        .facing = {NAN, NAN},
        .look_at = {NAN, NAN, NAN},
        .fov = NAN,
        .time = NAN,
        .aspect = 16.0 / 9,
        .radius = -1,
        .projection = -1,
        .framing = -1,
        .extent = NAN,
        .sun = {NAN, NAN},
    };
}

static bool has_direction(const view_request *request) {
    return !isnan(request->look_at[0]) || (!isnan(request->facing[0]) && !isnan(request->facing[1]));
}

static void use_given_camera(const view_request *request, bt_camera *camera) {
    memcpy(camera->position, request->position, sizeof camera->position);
    if (!isnan(request->look_at[0]))
        camera_look_at(camera, request->look_at);
    camera->yaw = isnan(request->facing[0]) ? camera->yaw : request->facing[0];
    camera->pitch = isnan(request->facing[1]) ? camera->pitch : request->facing[1];
}

static bool is_free(const view_request *request) {
    return isnan(request->position[0]) && isnan(request->look_at[0]) && isnan(request->facing[0]) &&
           isnan(request->facing[1]);
}

static bool is_anchored(const view_request *request) {
    return !isnan(request->position[0]) || !isnan(request->look_at[0]);
}

// A crop that cuts only some axes, as for a floor plan, leaves a world.
static bool is_cut_out(const input *from) {
    int32_t low[2], high[2];
    input_clip(from, &(chunk_area){.radius = -1}, low, high);
    return from->crop.on && high[0] - low[0] < MAX_SURVEY && high[1] - low[1] < MAX_SURVEY;
}

// Whether the subject is all of what is loaded.
static bool shows_whole(const input *from, const view_request *request) {
    return input_is_schematic(from) || input_sky(from) == BT_SKY_END || from->crop.on ||
           request->projection == BT_PROJECTION_ORTHOGRAPHIC;
}

// A camera that we place ourselves gets a longer lens, which distorts less and keeps a world's edge out more easily.
static double choose_fov(const input *from, const view_request *request) {
    if (!isnan(request->fov))
        return request->fov;
    if (!is_free(request) || (input_sky(from) == BT_SKY_NETHER && !from->crop.on))
        return DEFAULT_FOV;
    return input_is_schematic(from) || from->crop.on ? 40 : 50;
}

// The survey of the area that has the better settlement: that around the spawn point, or that where players stay.
static bt_result survey_homeland(const input *from, survey *out, bt_error *error) {
    chunk_area area = {{from->info.focus[0], from->info.focus[1]}, DEFAULT_RADIUS};
    BT_TRY(survey_create(from, &area, out, error));
    bool found = false;
    survey other = {0};
    bt_result result = settlement_find_haunt(from, area.center, &found, error);
    if (result == BT_OK && found)
        result = survey_create(from, &area, &other, error);
    if (result == BT_OK && found && settlement_find(&other).worth > settlement_find(out).worth) {
        survey beaten = *out;
        *out = other;
        other = beaten;
    }
    survey_destroy(&other);
    return result;
}

// Destroy it even if this fails.
static bt_result survey_subject(const input *from, const view_request *request, viewpoint *view, survey *out,
                                bt_error *error) {
    chunk_area *area = &view->area;
    bool settled = !is_anchored(request) && area->radius >= 0 && !input_is_schematic(from) && !is_cut_out(from) &&
                   input_sky(from) != BT_SKY_END;
    // The subject is then the same, however much is loaded around it.
    if (settled && input_sky(from) == BT_SKY_NETHER && !shows_whole(from, request))
        return survey_create(from, &(chunk_area){{area->center[0], area->center[1]}, DEFAULT_RADIUS}, out, error);
    if (settled && !from->crop.on) {
        BT_TRY(survey_homeland(from, out, error));
        if (!shows_whole(from, request))
            return BT_OK;
        settlement home = settlement_find(out);
        survey_destroy(out);
        if (home.worth > 0) {
            area->center[0] = home.center[0];
            area->center[1] = home.center[2];
        }
    }
    chunk_area searched = *area;
    searched.radius = area->radius < 0 ? MAX_SURVEY : BT_MIN(area->radius, MAX_SURVEY);
    if (area->radius < 0 && !from->crop.on) {
        searched.center[0] = from->info.focus[0];
        searched.center[1] = from->info.focus[1];
    }
    return survey_create(from, &searched, out, error);
}

// For a camera that was given, or that looks across a cavern: the middle of an object, or what is straight ahead.
static void find_subject(const survey *map, bool whole, viewpoint *view) {
    const bt_camera *camera = &view->camera;
    if (whole && map->bottom < map->top) {
        fitting_middle(map, view->subject);
        return;
    }
    camera_axes axes = camera_get_axes(camera, 1);
    double distance;
    sight seen = survey_cast(map, camera->position, axes.forward, &distance);
    for (int axis = 0; axis < 3; axis++)
        view->subject[axis] =
            camera->position[axis] +
            axes.forward[axis] * (seen == SIGHT_SKY || seen == SIGHT_VOID ? USUAL_DISTANCE : distance);
}

// Chooses the camera unless it is `complete`, and finds its subject.
static bt_result search(const input *from, view_request request, bool complete, viewpoint *out, bt_error *error) {
    request.fov = out->camera.fov;
    survey map = {0};
    bt_result result = survey_subject(from, &request, out, &map, error);
    if (result == BT_OK && !complete)
        (shows_whole(from, &request)        ? frame_object
         : input_sky(from) == BT_SKY_NETHER ? frame_cavern
                                            : frame_landscape)(&map, &request, out);
    if (!isnan(request.look_at[0]))
        memcpy(out->subject, request.look_at, sizeof out->subject);
    if (result == BT_OK && isnan(out->subject[0]))
        find_subject(&map, input_is_schematic(from) || is_cut_out(from), out);
    out->floor = map.bottom;
    survey_destroy(&map);
    return result;
}

void viewpoint_add_edge_fog(viewpoint *view) {
    if (view->area.radius < MIN_FOG_RADIUS || view->environment.edge_fog_end > 0)
        return;
    view->environment.edge_fog_end = (float)view->area.radius * 16;
    view->environment.edge_fog_start = view->environment.edge_fog_end * 0.75f;
}

static bool covers_all(const input *from, const chunk_area *area) {
    int32_t some[2][2], all[2][2];
    input_clip(from, area, some[0], some[1]);
    input_clip(from, &(chunk_area){.radius = -1}, all[0], all[1]);
    return !memcmp(some, all, sizeof all);
}

void environment_set_time(bt_environment *environment, double ticks) {
    environment->ticks = ticks - floor(ticks / 192000) * 192000; // The moon's cycle is eight days.
    environment->sun_angle = bt_sun_angle(environment->ticks);
    environment->moon_phase = (uint32_t)(environment->ticks / 24000) & 7;
}

bt_result viewpoint_open_input(const bt_source_params *params, int framing, input *out, bt_error *error) {
    BT_TRY(input_open(params, out, error));
    bt_source_player player;
    if (framing != FRAMING_PLAYER || params->dimension || !out->source || !out->info.dimension ||
        bt_source_get_player(out->source, &player, NULL) != BT_OK || !strcmp(player.dimension, out->info.dimension))
        return BT_OK;
    input first = *out;
    bt_result result = input_open(&(bt_source_params){params->path, player.dimension, params->listener}, out, error);
    input_close(&first);
    return result;
}

static bt_result stand_as_player(const input *from, view_request *request, bt_error *error) {
    bt_source_player player;
    if (!from->source || input_is_schematic(from))
        return bti_fail(error, BT_ERROR_ARGUMENT, "--camera player needs a save, and %s has no player", from->name);
    BT_TRY(bt_source_get_player(from->source, &player, error));
    if (strcmp(player.dimension, from->info.dimension) != 0)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the player is in %s, not in %s. Leave out --dimension",
                        player.dimension, from->info.dimension);
    if (!has_direction(request)) {
        request->facing[0] = player.yaw;
        request->facing[1] = player.pitch;
    }
    if (isnan(request->position[0]))
        memcpy(request->position, player.eye, sizeof player.eye);
    return BT_OK;
}

void view_request_expand(view_request *request) {
    bool parallel = request->framing == FRAMING_ISOMETRIC || request->framing == FRAMING_MAP || !isnan(request->extent);
    if (request->projection < 0)
        request->projection = parallel ? BT_PROJECTION_ORTHOGRAPHIC : BT_PROJECTION_PERSPECTIVE;
    bool placed = !isnan(request->position[0]);
    if (placed && !isnan(request->look_at[0]))
        return;
    if (request->framing == FRAMING_MAP && isnan(request->facing[0]))
        memcpy(request->facing, (double[]){180, 90}, sizeof request->facing);
    if (request->framing == FRAMING_ISOMETRIC && isnan(request->facing[1]))
        request->facing[1] = ISOMETRIC_PITCH;
    // It sees every way, so north is in the middle.
    if (request->projection == BT_PROJECTION_PANORAMA && placed && isnan(request->facing[0]))
        memcpy(request->facing, (double[]){180, 0}, sizeof request->facing);
}

static chunk_area choose_area(const input *from, const view_request *request) {
    chunk_area area = {{from->info.focus[0], from->info.focus[1]},
                       request->radius >= 0 ? request->radius : DEFAULT_RADIUS};
    if (request->radius < 0 && (from->demo || input_is_schematic(from) || is_cut_out(from)))
        area.radius = -1;
    bool placed = !isnan(request->position[0]), aimed = !isnan(request->look_at[0]);
    bool parallel = request->projection == BT_PROJECTION_ORTHOGRAPHIC;
    // An orthographic camera's place says little, so it loads what it looks at.
    const double *anchor = placed && !(parallel && aimed) ? request->position : request->look_at;
    double ahead = 0, yaw = request->facing[0] * DEGREE, pitch = request->facing[1];
    if (parallel && placed && !aimed && pitch > 10 && !isnan(yaw))
        ahead = fmax(request->position[1] - SEA_LEVEL, 0) / tan(pitch * DEGREE);
    int32_t low[2], high[2];
    input_clip(from, &(chunk_area){.radius = -1}, low, high);
    for (int axis = 0; axis < 2; axis++) {
        if (is_cut_out(from) && (area.radius < 0 || !is_anchored(request)))
            area.center[axis] = (low[axis] + high[axis] + 1) * 8.0;
        else if (is_anchored(request))
            area.center[axis] = anchor[2 * axis] + (ahead > 0 ? ahead * (axis ? cos(yaw) : -sin(yaw)) : 0);
        else if (from->crop.on)
            area.center[axis] = BT_CLAMP(area.center[axis], low[axis] * 16.0, high[axis] * 16.0 + 15);
    }
    return area;
}

// For a camera that was not fitted to its subject: as much as a perspective one would show of what it looks at.
static void complete_extent(const view_request *request, bt_camera *camera) {
    const double *eye = camera->position, *target = request->look_at;
    double distance = hypot(hypot(eye[0] - target[0], eye[2] - target[2]), eye[1] - target[1]);
    if (camera->projection != BT_PROJECTION_ORTHOGRAPHIC)
        camera->extent = 0;
    else if (isnan(camera->extent))
        camera->extent = 2 * (distance > 0 ? distance : USUAL_DISTANCE) * tan(camera->fov * DEGREE / 2);
}

bt_result viewpoint_choose(const input *from, const view_request *given, viewpoint *out, bt_error *error) {
    view_request request = *given;
    if (request.framing == FRAMING_PLAYER)
        BT_TRY(stand_as_player(from, &request, error));
    view_request_expand(&request);
    *out = (viewpoint){
        .camera.fov = choose_fov(from, &request),
        .environment.sky = input_sky(from),
        .area = choose_area(from, &request),
        .subject = {request.look_at[0], request.look_at[1], request.look_at[2]},
        .aimed = !isnan(request.look_at[0]),
        .sun = {NAN, NAN},
    };
    double time = from->demo ? DEMO_TIME : MORNING;
    bool complete = !isnan(request.position[0]) && has_direction(&request);
    bool staged = from->demo && is_free(&request) && !shows_whole(from, &request) && !request.orbits;
    if (complete)
        use_given_camera(&request, &out->camera);
    else if (staged)
        demo_place_camera(&out->camera);
    out->camera.projection = request.projection;
    out->camera.extent = request.extent;
    if (!(complete || staged) || request.orbits || request.casts_shadow)
        BT_TRY(search(from, request, complete || staged, out, error));
    if (!complete && !from->demo && sin(out->camera.yaw * DEGREE) < 0)
        time = AFTERNOON; // Keeps the sun behind the camera.
    if (!isnan(out->sun[0]))
        time = out->sun[0] > 180 ? AFTERNOON : MORNING;
    complete_extent(&request, &out->camera);
    // From the same place, an upright picture needs a wider lens to keep its subject.
    if (!complete && !shows_whole(from, &request) && isnan(request.fov) && request.aspect < 1)
        out->camera.fov = fmin(round(2 * atan(tan(out->camera.fov * DEGREE / 2) / request.aspect) / DEGREE), 100);
    // What is cut open and seen from outside lies in daylight.
    if (out->environment.sky == BT_SKY_NETHER && !crop_holds_point(&from->crop, out->camera.position))
        out->environment.sky = BT_SKY_OVERWORLD;
    if (!covers_all(from, &out->area))
        viewpoint_add_edge_fog(out);
    int32_t low[2], high[2];
    input_clip(from, &out->area, low, high);
    if (out->area.radius > DEFAULT_RADIUS)
        out->environment.view_distance =
            (float)BT_CLAMP(BT_MAX(high[0] - low[0], high[1] - low[1]), 0, out->area.radius) * 16;
    environment_set_time(&out->environment, isnan(request.time) ? time : request.time);
    return BT_OK;
}
