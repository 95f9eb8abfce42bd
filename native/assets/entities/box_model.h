// Models made of boxes that are unfolded on one sheet, as the game's entities are. Sizes are in texels, sixteen to a
// block. Y points down, with the ground at 24; a mob faces -Z, and its right side is -X.
//
// A model is a text of statements, each ended by ';':
//   size W H                       Of its sheet.
//   use MODEL                      All the statements of another.
//   part NAME X Y Z [RX RY RZ]     Starts a part, or starts it anew, with its pivot and its angles in degrees.
//   in NAME                        Makes that part its parent.
//   add NAME                       Goes on with an earlier part.
//   box U V X Y Z W H D [GROW]     Adds a box to the part, unfolded at U and V.
//   mirror                         Flips the texture of the last box.
//   twin NAME [U V]                A mirror image of the last part. With U and V, its box has a texture of its own.
//   grow G                         Inflates all the boxes that follow.
//   pose NAME PART X Y Z RX RY RZ  In that pose, the part is moved by so much and has these angles.
// The rest is for the sheet that we paint when no pack has one:
//   color RRGGBB|coat|none         Of the boxes that follow. The coat is the mob's own colour.
//   face ART                       Puts a drawing from own_art.c on the front of the last box.
#pragma once

#include "assets/entities/sheets.h"

enum {
    BT_MAX_PARTS = 24,
    BT_MAX_BOXES = 48,
    BT_MAX_MOVES = 24,
    BT_PART_NAME_SIZE = 24,
    BT_COAT = 1, // In place of a colour.
};

typedef struct bti_joint {
    float pivot[3], degrees[3];
    float scale; // 0 hides the part.
} bti_joint;

typedef struct bti_model_box {
    int part;
    float uv[2], low[3], size[3], grow;
    bool mirrored;
    bt_color color;
    char face[BT_PART_NAME_SIZE];
} bti_model_box;

typedef struct bti_box_model {
    const char *name;
    float sheet_size[2];
    int part_count, box_count, move_count;
    struct {
        char name[BT_PART_NAME_SIZE];
        int parent; // -1 for none.
        bti_joint rest;
        const bti_geometry *geometry; // In blocks.
    } parts[BT_MAX_PARTS];
    bti_model_box boxes[BT_MAX_BOXES];
    struct {
        char pose[BT_PART_NAME_SIZE];
        int part;
        bti_joint joint;
    } moves[BT_MAX_MOVES];
} bti_box_model;

// NULL if there is no such model.
const char *bti_box_model_text(const char *name);
// Never NULL: after a failure it has no parts.
const bti_box_model *bti_box_model_get(bti_drawing *d, const char *name);
// -1 if it has no such part.
int bti_box_model_part(const bti_box_model *model, const char *name);

// A model in a pose.
typedef struct bti_skeleton {
    const bti_box_model *model;
    bti_affine root;
    bti_joint joints[BT_MAX_PARTS + 1]; // The last stands for any part that it lacks.
} bti_skeleton;

void bti_skeleton_start(bti_drawing *d, const char *model, bti_affine root, bti_skeleton *out);
void bti_skeleton_pose(bti_skeleton *skeleton, const char *pose);
bti_joint *bti_skeleton_joint(bti_skeleton *skeleton, const char *part);
// In blocks, from the part's pivot.
bti_affine bti_skeleton_frame(const bti_skeleton *skeleton, const char *part);

// Draws the parts of `model` that match a pattern, or all for NULL. They follow the skeleton's parts of the same names,
// so armour follows the limbs.
void bti_draw_parts(bti_drawing *d, const bti_skeleton *skeleton, const bti_box_model *model, const char *parts,
                    const bti_sheet *sheet, bt_color color);
// The whole model at rest. Without a sheet it has our own look.
void bti_draw_model(bti_drawing *d, const char *model, const bti_sheet *sheet, bti_affine at);

// From a model's axes to those of a mob that stands at the origin and faces south.
bti_affine bti_standing(bti_affine at, float scale);
