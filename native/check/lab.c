#include "check/lab.h"

#include "base/array.h"

bt_result bti_lab_new_world(bti_lab *lab, bt_error *error) {
    bt_world_destroy(&lab->world);
    BT_TRY(bt_world_create(NULL, &lab->world, error));
    return bt_renderer_set_world(lab->renderer, lab->world, error);
}

bt_result bti_lab_material(bti_lab *lab, float height, bt_quad look, bt_material_desc desc, bt_material *out,
                           bt_error *error) {
    bt_quad faces[6];
    bt_box_quads((float[]){0, 0, 0}, (float[]){1, height, 1}, &look, faces);
    desc.variants = &(bt_variant){faces, BT_COUNT(faces)};
    desc.variant_count = 1;
    return bt_world_add_material(lab->world, &desc, out, error);
}

static void fill_section(const bti_lab_fill *fill, const int32_t corner[3], bt_material blocks[BT_SECTION_BLOCKS]) {
    int32_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = BT_MAX(fill->low[axis] - corner[axis], 0);
        high[axis] = BT_MIN(fill->high[axis] - corner[axis], 15);
    }
    for (int32_t y = low[1]; y <= high[1]; y++)
        for (int32_t z = low[2]; z <= high[2]; z++)
            for (int32_t x = low[0]; x <= high[0]; x++)
                blocks[y * 256 + z * 16 + x] = fill->material;
}

bt_result bti_lab_load(bti_lab *lab, const bti_lab_fill *fills, size_t count, bt_error *error) {
    for (int32_t section = 0; section < 8; section++) {
        bt_material blocks[BT_SECTION_BLOCKS] = {0};
        bt_section_desc desc = {section & 1, section >> 1 & 1, section >> 2, blocks};
        for (size_t i = 0; i < count; i++)
            fill_section(&fills[i], (int32_t[]){desc.x * 16, desc.y * 16, desc.z * 16}, blocks);
        BT_TRY(bt_world_set_section(lab->world, &desc, error));
    }
    bt_world_finish_loading(lab->world);
    return BT_OK;
}

bt_result bti_lab_render(bti_lab *lab, const bt_frame *frame, uint32_t side, uint32_t samples, bt_error *error) {
    return bt_renderer_render(lab->renderer, frame, &(bt_image){side, side, samples, NULL, lab->picture[0]}, error);
}
