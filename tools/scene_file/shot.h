// What is to be pictured: a world, objects, lights, a camera and a sky, and how they move.
// It comes from a scene file (docs/reference/scene-files.md), an OBJ model, or any source of blocks.
//
// In order: shot_open; if it has a world, scene_options_open_input with `scene`; shot_create_scene; shot_view; load the
// blocks; create a renderer, with `meshes` if shot_needs_meshes, and set its world; shot_upload; and for each frame
// shot_evaluate.
#pragma once

#include <bricktrace/mesh.h>

#include "base/fail.h"
#include "load/options.h"

enum {
    SHOT_NAME_SIZE = 64
};

// An object is scaled, then turned about Z, X and Y in that order, then moved.
typedef struct shot_pose {
    double position[3];
    double rotation[3]; // Degrees about X, Y and Z, anticlockwise seen from the axis's tip.
    double scale[3];
} shot_pose;

typedef struct shot_object {
    char name[SHOT_NAME_SIZE]; // The file's, or else such as "sphere 3".
    shot_pose pose;            // Change it with shot_move_object.
    float low[3], high[3];     // Its bounds, before the pose.
    bool endless;              // A plane, whose bounds mean nothing.
} shot_object;

// A picture's settings as a scene file gives them. OPTION_UNSET or NAN where it does not.
typedef struct shot_settings {
    int64_t size[2], samples, bounces;
    int preset, denoise_off;
    double exposure, noise_limit;
    double duration, fps;         // Of the animation: seconds, and frames a second. Always set; the duration may be 0.
    double shutter;               // The share of a frame's time for which it is open. Always set.
    const struct json_t *effects; // The list in the file. May be NULL.
} shot_settings;

typedef struct shot {
    bool has_world;      // Otherwise there are no blocks, and `scene.source` means nothing.
    scene_options scene; // The file's world, packs, time and weather, under those of the command line.
    shot_object *objects;
    uint32_t object_count;
    shot_settings settings;
    struct shot_content *content;
} shot;

// `given->source` is a .json scene file, an .obj model, a source of blocks, or NULL for the demo world.
// `given` and `user` must outlive the shot. Needs no GPU.
bt_result shot_open(const scene_options *given, const reporter *user, shot *out, bt_error *error);
void shot_close(shot *self);

// As scene_options_create. Without a world or a mob, it does not look for the game.
bt_result shot_create_scene(const shot *self, const input *from, scene *out, bt_error *error);

// The camera, with its lens, and the environment at `seconds`. What `request` gives overrides the file, keyframes
// included, from here on; what both leave open is chosen. `from` is not used if the shot has no world.
bt_result shot_view(shot *self, const input *from, view_request request, double seconds, viewpoint *out,
                    bt_error *error);

// Whether the file and the request gave both the camera's place and its direction.
bool shot_places_camera(const shot *self);
// Overrides the file's lens, before shot_view. NAN leaves a value as it is.
// A camera's focus distance comes out as 0 if nothing gives it or a point to look at.
bt_result shot_set_lens(shot *self, double aperture, double focus_distance, bt_error *error);

// Whether it has objects or lights.
bool shot_needs_meshes(const shot *self);
// Adds the textures and finishes to the scene's world, and the meshes to `renderer`, which must be showing it.
bt_result shot_upload(shot *self, const scene *to, bt_renderer *renderer, bt_error *error);

// Sets the frame's instances and lights for a moment of the animation. They last until the next call, and instance i is
// object i. An instance has `moved` if it was elsewhere in the call before.
void shot_evaluate(shot *self, double seconds, bt_frame *frame);
// Sets what keyframes move of the frame's camera and time of day. The frame must have come from shot_view.
void shot_animate_view(const shot *self, double seconds, bt_frame *frame);

// Puts an object elsewhere. Its keyframes, if it has any, move, turn and grow by as much.
void shot_move_object(shot *self, uint32_t index, const shot_pose *pose);

// Writes a scene file: what was opened, with this camera and time of day in place of the file's and their keyframes,
// and with the objects where they now are. Its paths are relative to the new file.
bt_result shot_save(const shot *self, const char *path, const bt_camera *camera, double ticks, bt_error *error);
