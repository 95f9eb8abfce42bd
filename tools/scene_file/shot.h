// What is to be pictured: a world, objects, lights, a camera and a sky, and how they move.
// It comes from a scene file (docs/reference/scene-files.md), an OBJ model, or any source of blocks.
//
// In order: shot_open; if it has a world, shot_open_input; shot_create_scene; shot_view and
// shot_apply_look; load the blocks; create a renderer, with `meshes` if shot_needs_meshes, and set its world;
// shot_upload; and for each frame shot_evaluate.
#pragma once

#include <bricktrace/mesh.h>

#include "base/fail.h"
#include "load/options.h"

#define BACKGROUND_CHOICES "sky|transparent|shadow" // In the order of bt_background.
#define DENOISER_CHOICES "auto|builtin|oidn"

typedef enum denoiser_choice {
    DENOISER_AUTO,
    DENOISER_BUILTIN,
    DENOISER_OIDN,
} denoiser_choice;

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
    int background, denoiser, local_tone_off;
    double shadow_level, stops;
    double turntable; // Seconds.
    int64_t tile, part[2];
    const char *checkpoint; // May be NULL.
} shot_settings;

// None of them is given.
shot_settings shot_settings_unset(void);

// A moment of a flight that the viewer recorded.
typedef struct shot_keyframe {
    double at, ticks;
    bt_camera camera;
} shot_keyframe;

typedef struct shot {
    bool has_world;      // Otherwise there are no blocks, and `scene.source` means nothing.
    scene_options scene; // The file's world, packs, time and weather, under those of the command line.
    shot_object *objects;
    uint32_t object_count;
    shot_settings settings;
    BT_ARRAY(block_edit) edits;        // Made to the world's blocks. Their states must outlive the shot's use of them.
    BT_ARRAY(shot_keyframe) keyframes; // The file's, if the viewer could have recorded them.
    struct shot_content *content;
} shot;

// `given->source` is a .json scene file, an .obj model, a source of blocks, or NULL for the demo world.
// `given` and `user` must outlive the shot. Needs no GPU.
bt_result shot_open(const scene_options *given, const reporter *user, shot *out, bt_error *error);
void shot_close(shot *self);

// Puts what is given in the place of the file's settings, before shot_view.
void shot_override_settings(shot *self, const shot_settings *given);
// For a shot with a world. It sets the dimension if that is the player's.
bt_result shot_open_input(shot *self, const view_request *request, const bt_listener *listener, input *out,
                          bt_error *error);

// As scene_options_create. Without a world or a mob, it does not look for the game.
bt_result shot_create_scene(const shot *self, const input *from, scene *out, bt_error *error);

// The camera, with its lens, and the environment at `seconds`. What `request` gives overrides the file, keyframes
// included, from here on; what both leave open is chosen. `from` is not used if the shot has no world.
bt_result shot_view(shot *self, const input *from, view_request request, double seconds, viewpoint *out,
                    bt_error *error);

// The art direction, for the camera and environment that shot_view gave. `from` is not used without a world.
bt_result shot_apply_look(const shot *self, const scene *loaded, const input *from, const bt_camera *camera,
                          bt_environment *out, bt_error *error);

bool shot_is_panorama(const shot *self, const view_request *request);
// How many frames its animation has: at least one.
int64_t shot_count_frames(const shot *self);
// Whether the camera changes during the animation.
bool shot_moves_camera(const shot *self);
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

// Makes `keyframes` the animation of the camera and of the time of day.
bt_result shot_follow_keyframes(shot *self, bt_error *error);

// Puts an object elsewhere. Its keyframes, if it has any, move, turn and grow by as much.
void shot_move_object(shot *self, uint32_t index, const shot_pose *pose);

// Writes a scene file: what was opened, with this camera and time of day in place of the file's and their keyframes,
// or else with `keyframes` if there are two or more; and with the objects, `scene`, `settings` and `edits` as they now
// are. Its paths are relative to the new file.
bt_result shot_save(const shot *self, const char *path, const bt_camera *camera, double ticks, bt_error *error);

// The scene file without what does not decide the samples of a picture, for the caller to release; or NULL when memory
// runs out. `folder_of` gets the file that its paths are relative to.
struct json_t *shot_describe(const shot *self, const char **folder_of);
