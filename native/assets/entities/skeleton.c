// Poses a box model, and draws it.
#include "assets/entities/own_art.h"

void bti_skeleton_start(bti_drawing *d, const char *model, bti_affine root, bti_skeleton *out) {
    *out = (bti_skeleton){bti_box_model_get(d, model), root};
    for (int i = 0; i < out->model->part_count; i++)
        out->joints[i] = out->model->parts[i].rest;
}

void bti_skeleton_pose(bti_skeleton *skeleton, const char *pose) {
    const bti_box_model *model = skeleton->model;
    for (int i = 0; i < model->move_count; i++) {
        if (strcmp(model->moves[i].pose, pose) != 0)
            continue;
        bti_joint *joint = &skeleton->joints[model->moves[i].part];
        for (int axis = 0; axis < 3; axis++) {
            joint->pivot[axis] += model->moves[i].joint.pivot[axis];
            joint->degrees[axis] = model->moves[i].joint.degrees[axis];
        }
    }
}

bti_joint *bti_skeleton_joint(bti_skeleton *skeleton, const char *part) {
    int index = bti_box_model_part(skeleton->model, part);
    return &skeleton->joints[index < 0 ? BT_MAX_PARTS : index];
}

// Of a part of `model`, which need not be the skeleton's.
static bti_affine frame_of(const bti_skeleton *skeleton, const bti_box_model *model, int part) {
    if (part < 0)
        return skeleton->root;
    int own = model == skeleton->model ? part : bti_box_model_part(skeleton->model, model->parts[part].name);
    const bti_joint *joint = own < 0 ? &model->parts[part].rest : &skeleton->joints[own];
    bti_affine at = own < 0 ? frame_of(skeleton, model, model->parts[part].parent)
                            : frame_of(skeleton, skeleton->model, skeleton->model->parts[own].parent);
    at = bti_translate(at, joint->pivot[BT_X] / 16, joint->pivot[BT_Y] / 16, joint->pivot[BT_Z] / 16);
    for (int axis = BT_Z; axis >= BT_X; axis--)
        at = bti_rotate(at, axis, joint->degrees[axis]);
    return bti_scale(at, joint->scale);
}

bti_affine bti_skeleton_frame(const bti_skeleton *skeleton, const char *part) {
    return frame_of(skeleton, skeleton->model, bti_box_model_part(skeleton->model, part));
}

void bti_draw_parts(bti_drawing *d, const bti_skeleton *skeleton, const bti_box_model *model, const char *parts,
                    const bti_sheet *sheet, bt_color color) {
    const size_t first = d->pieces.count;
    for (int i = 0; sheet && i < model->part_count; i++)
        if (!parts || bti_matches(model->parts[i].name, parts))
            bti_draw_piece(d, model->parts[i].geometry, sheet, color, frame_of(skeleton, model, i));
    for (size_t i = first; i < d->pieces.count; i++)
        d->pieces.items[i].square_texels = true;
}

void bti_draw_model(bti_drawing *d, const char *model, const bti_sheet *sheet, bti_affine at) {
    bti_skeleton skeleton;
    bti_skeleton_start(d, model, at, &skeleton);
    bti_draw_parts(d, &skeleton, skeleton.model, NULL, sheet ? sheet : bti_own_sheet(d, skeleton.model, 0xffffff), 0);
}

bti_affine bti_standing(bti_affine at, float scale) {
    return bti_translate(bti_stretch(at, scale, -scale, -scale), 0, -1.501f, 0);
}
