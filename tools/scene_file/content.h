// What a shot keeps to itself, shared by the files that load, view, stage and save it.
#pragma once

#include "scene_file/geometry.h"
#include "scene_file/look.h"
#include "scene_file/palette.h"
#include "scene_file/shot.h"
#include "scene_file/track.h"

enum {
    POSE_POSITION,
    POSE_ROTATION,
    POSE_SCALE,
    POSE_TRACKS,
};

enum {
    CAMERA_POSITION,
    CAMERA_LOOK_AT,
    CAMERA_FACING,
    CAMERA_FOV,
    CAMERA_APERTURE,
    CAMERA_FOCUS,
    CAMERA_EXTENT,
    CAMERA_TRACKS,
};

extern const char *const pose_keys[POSE_TRACKS], *const camera_keys[CAMERA_TRACKS];

// Objects that differ only in name and pose share one.
typedef struct part {
    geometry shape;
    float low[3], high[3];
    bt_mesh mesh;
    const json_t *mob; // Its object, if the library makes the mesh.
} part;

typedef struct actor {
    part *part;
    track tracks[POSE_TRACKS]; // Each has a key.
    bool edited;
} actor;

// A camera that goes round its subject as it turns.
typedef struct camera_orbit {
    bool on;
    double subject[3];
    double offset[3]; // From the eye to that: right, up and forward.
    bt_camera start;  // Of a turntable.
} camera_orbit;

typedef struct shot_content {
    const reporter *user;
    const char *path; // Of the file that `document`'s paths are relative to.
    json_t *document;
    BT_ARRAY(char *) strings; // Those of shot.scene.
    palette materials;
    bti_map named; // The palette's index for each of the file's named materials.
    bti_map parts;
    size_t pieces;        // Triangles and exact shapes of all the parts.
    uint64_t model_bytes; // Read for them.
    actor *actors;        // One for each object, as are the instances.
    bt_instance_desc *instances;
    bt_light lights[BT_MAX_LIGHTS];
    uint32_t light_count;
    bool has_mobs;
    track camera[CAMERA_TRACKS], time;
    int projection, framing; // Or OPTION_UNSET.
    camera_orbit orbit;
    shot_look look;
} shot_content;

// Reads the document's materials, objects and lights. A message starts with the key that is at fault.
bt_result shot_read_objects(shot *self, bt_error *error);

// settings.c. Comes after the keyframes, which set the default duration.
bt_result shot_read_settings(shot *self, bt_error *error);
// Returns false when memory runs out.
bool shot_write_settings(const shot_settings *settings, json_t *document);
// The path that a name in the file means, which lasts as long as the shot.
bt_result shot_keep_path(shot_content *self, const char *name, const char **out, bt_error *error);
// The index among `choices` of a key's text, or OPTION_UNSET.
int get_choice(const json_t *object, const char *key, const char *choices);
json_t *choice_as_json(const char *choices, int index);

// recording.c
bt_result shot_read_recording(shot *self, bt_error *error);
// Gives the camera and the environment their "keyframes". Returns false when memory runs out.
bool shot_write_recording(const shot *self, json_t *camera, json_t *environment);

shot_pose actor_pose(const actor *self, double seconds);
bt_pose pose_matrix(const shot_pose *pose);
