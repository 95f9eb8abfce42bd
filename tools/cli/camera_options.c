#include "cli/camera_options.h"

#include <math.h>

#include "cli/scene_options.h"

#define FIELD(name) offsetof(view_request, name)

option_group camera_option_group(const char *title, view_request *request) {
    static const option table[] = {
        {"--camera", FRAMING_CHOICES, OPTION_CHOICE, FIELD(framing),
         "The player's eye and facing in the save; all of the subject, isometric; or all of it from above, north up"},
        {"--pos", "X Y Z", OPTION_NUMBER, FIELD(position), "Where the eye is", -MAX_COORDINATE, MAX_COORDINATE},
        {"--facing", "YAW PITCH", OPTION_FACING, FIELD(facing),
         "Degrees as on the game's F3 screen: yaw 0 faces +Z and 90 faces -X; positive pitch looks down", -1e6, 1e6},
        {"--look-at", "X Y Z", OPTION_NUMBER, FIELD(look_at), "The point in the middle of the picture", -MAX_COORDINATE,
         MAX_COORDINATE},
        {"--fov", "DEG", OPTION_NUMBER, FIELD(fov), FOV_HELP, 0.01, 179},
        {"--projection", PROJECTION_CHOICES, OPTION_CHOICE, FIELD(projection),
         "Default perspective. A panorama is equirectangular, and sees every way"},
        {"--extent", "BLOCKS", OPTION_NUMBER, FIELD(extent),
         "The height of an orthographic picture, whose rays start in the plane through --pos. Default: fits the "
         "subject",
         0.001, 1e5},
        {0},
    };
    return (option_group){title, table, request};
}

int camera_options_check(const command_line *line, const view_request *request) {
    const double *eye = request->position, *target = request->look_at;
    if (!isnan(eye[0]) && !isnan(request->facing[0]) && !isnan(target[0]))
        return options_refuse(line, "with --pos, give either --facing or --look-at");
    if (eye[0] == target[0] && eye[1] == target[1] && eye[2] == target[2])
        return options_refuse(line, "--look-at must differ from --pos");
    if (!isnan(request->extent) && request->projection >= 0 && request->projection != BT_PROJECTION_ORTHOGRAPHIC)
        return options_refuse(line, "--extent is for --projection orthographic");
    return OPTIONS_PROCEED;
}
