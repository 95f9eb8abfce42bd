#include "photo/warnings.h"

#include <math.h>
#include <stdlib.h>

enum {
    PROBE_PIXELS = 96 * 54
};

bt_result warn_of_picture(const photo *camera, bt_world *world, double seconds, double aspect, console *user,
                          bt_error *error) {
    bt_frame frame;
    BT_TRY(photo_pose(camera, seconds, &frame, error));
    const double *eye = frame.camera.position;
    if (frame.camera.projection != BT_PROJECTION_ORTHOGRAPHIC && bt_camera_is_buried(&frame.camera, world))
        console_note(
            user,
            "warning: the camera is inside a solid block at %.0f %.0f %.0f, so it sees through the rock, or nothing. "
            "A player's eye is 1.62 above the position on the F3 screen",
            floor(eye[0]), floor(eye[1]), floor(eye[2]));
    uint32_t width = (uint32_t)BT_CLAMP(round(sqrt(PROBE_PIXELS * aspect)), 1, PROBE_PIXELS),
             height = PROBE_PIXELS / width;
    float (*depths)[3] = calloc(PROBE_PIXELS, sizeof *depths);
    if (!depths)
        return bti_out_of_memory(error);
    frame.view = BT_VIEW_DEPTH;
    frame.environment.ground = BT_MATERIAL_AIR;
    bt_result result = photo_probe(camera, &frame, &(bt_image){width, height, 1, .linear = depths[0]}, error);
    bool empty = result == BT_OK;
    for (int i = 0; i < PROBE_PIXELS; i++)
        empty &= depths[i][0] == 0;
    free(depths);
    if (empty)
        console_note(user,
                     "warning: the picture has no blocks in it, or next to none. Turn the camera, raise --radius, or "
                     "leave out --pos to have a view chosen; `bricktrace info` says where the blocks are");
    return result;
}

static bt_result ignore_column(void *user, const bt_source_column *column, bt_error *error) {
    (void)user;
    (void)column;
    (void)error;
    return BT_OK;
}

bt_result warn_of_view(const viewpoint *view, const input *from, console *user, bt_error *error) {
    if (input_sky(from) == BT_SKY_NETHER && !from->crop.on && view->camera.position[1] > 128 && view->camera.pitch > 0)
        console_note(user, "warning: from above, the Nether shows only its roof. Cut that off with such as "
                           "--crop -30000000 0 -30000000 30000000 70 30000000");
    if (!view->aimed)
        return BT_OK;
    const double *target = view->subject;
    const int32_t x = (int32_t)floor(target[0] / 16), z = (int32_t)floor(target[2] / 16);
    int32_t low[2], high[2];
    input_clip(from, &view->area, low, high);
    bt_read_report report;
    BT_TRY(input_read_box(from, &(chunk_box){{x, z}, {x, z}, .threads = 1}, ignore_column, NULL, &report, error));
    bool reached = view->area_moves || (x >= low[0] && x <= high[0] && z >= low[1] && z <= high[1]);
    if (report.full_chunks && reached)
        return BT_OK;
    char hint[CHUNK_HINT_SIZE] = "Raise --radius, or move the camera closer";
    if (!report.full_chunks)
        BT_TRY(input_describe_chunks(from, hint, error));
    console_note(user, "warning: the point to look at, %.10g %.10g %.10g, is outside what is loaded. %s", target[0],
                 target[1], target[2], hint);
    return BT_OK;
}
