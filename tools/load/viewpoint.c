#include "load/viewpoint.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "demo/demo.h"
#include "load/camera.h"
#include "load/framing.h"

enum {
    MAX_SURVEY = 128,    // Chunks each way.
    MIN_FOG_RADIUS = 12, // A smaller piece of a world is shown whole, as a model.
    MORNING = 3000,      // The sun is well up in the east.
    AFTERNOON = 9000,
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

// A camera that we place ourselves gets a longer lens, which distorts less and keeps a world's edge out more easily.
static double choose_fov(const input *from, const view_request *request) {
    if (!isnan(request->fov))
        return request->fov;
    if (!is_free(request) || input_sky(from) == BT_SKY_NETHER)
        return DEFAULT_FOV;
    return input_is_schematic(from) ? 40 : 50;
}

static chunk_area area_to_search(const input *from, const view_request *request, const viewpoint *view) {
    chunk_area area = view->area;
    bool anchored = !isnan(request->position[0]) || !isnan(request->look_at[0]);
    if (area.radius < 0)
        return (chunk_area){{from->info.focus[0], from->info.focus[1]}, MAX_SURVEY};
    if (anchored || input_is_schematic(from) || view->environment.sky == BT_SKY_END)
        area.radius = BT_MIN(area.radius, MAX_SURVEY);
    else
        area.radius = DEFAULT_RADIUS; // The subject is then the same, however much is loaded around it.
    return area;
}

static bt_result search(const input *from, view_request request, viewpoint *out, bt_error *error) {
    request.fov = out->camera.fov;
    chunk_area searched = area_to_search(from, &request, out);
    survey map;
    BT_TRY(survey_create(from, &searched, &map, error));
    bt_sky sky = out->environment.sky;
    if (input_is_schematic(from) || sky == BT_SKY_END)
        frame_object(&map, &request, out);
    else if (sky == BT_SKY_NETHER)
        frame_cavern(&map, &request, out);
    else
        frame_landscape(&map, &request, out);
    survey_destroy(&map);
    return BT_OK;
}

void viewpoint_add_edge_fog(viewpoint *view) {
    if (view->area.radius < MIN_FOG_RADIUS || view->environment.edge_fog_end > 0)
        return;
    view->environment.edge_fog_end = (float)view->area.radius * 16;
    view->environment.edge_fog_start = view->environment.edge_fog_end * 0.75f;
}

static bool covers_all(const input *from, const chunk_area *area) {
    int32_t low[2], high[2];
    input_clip(from, area, low, high);
    return !memcmp(low, from->info.chunk_min, sizeof low) && !memcmp(high, from->info.chunk_max, sizeof high);
}

void environment_set_time(bt_environment *environment, double ticks) {
    environment->ticks = ticks - floor(ticks / 192000) * 192000; // The moon's cycle is eight days.
    environment->sun_angle = bt_sun_angle(environment->ticks);
    environment->moon_phase = (uint32_t)(environment->ticks / 24000) & 7;
}

bt_result viewpoint_choose(const input *from, const view_request *request, viewpoint *out, bt_error *error) {
    bool placed = !isnan(request->position[0]), aimed = !isnan(request->look_at[0]);
    const double *anchor = placed ? request->position : request->look_at;
    *out = (viewpoint){
        .camera.fov = choose_fov(from, request),
        .environment.sky = input_sky(from),
        .area.center = {placed || aimed ? anchor[0] : from->info.focus[0],
                        placed || aimed ? anchor[2] : from->info.focus[1]},
        .area.radius = request->radius >= 0 ? request->radius : DEFAULT_RADIUS,
    };
    if (request->radius < 0 && (from->demo || input_is_schematic(from)))
        out->area.radius = -1;

    double time = from->demo ? DEMO_TIME : MORNING;
    if (placed && has_direction(request)) {
        use_given_camera(request, &out->camera);
    } else if (from->demo && is_free(request)) {
        demo_place_camera(&out->camera);
    } else {
        BT_TRY(search(from, *request, out, error));
        if (!from->demo && sin(out->camera.yaw * DEGREE) < 0)
            time = AFTERNOON; // Keeps the sun behind the camera.
    }
    if (out->area.radius > DEFAULT_RADIUS)
        out->environment.view_distance = (float)out->area.radius * 16;
    if (!covers_all(from, &out->area))
        viewpoint_add_edge_fog(out);
    environment_set_time(&out->environment, isnan(request->time) ? time : request->time);
    return BT_OK;
}
