#include "core/rig.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static rig shared_rig;
static atomic_int messages;

static void note_message(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
    messages++;
}

bt_backend rig_backend(int argc, char **argv) {
    bt_backend backend = BT_BACKEND_QUERY;
    while (backend > BT_BACKEND_RT && (argc < 2 || strcmp(argv[1], bt_backend_name(backend)) != 0))
        backend--;
    return backend;
}

int rig_run(int argc, char **argv, const struct CMUnitTest *tests, size_t count) {
    bt_device_params params = {.backend = rig_backend(argc, argv), .listener.warning = note_message};
    bt_error error;
    if (bt_device_create(&params, &shared_rig.device, &error) == BT_ERROR_UNSUPPORTED) {
        printf("Skipped: %s\n", error.message);
        return TEST_SKIPPED;
    }
    bt_device_destroy(&shared_rig.device);
    params.validate = true;
    if (bt_device_create(&params, &shared_rig.device, &error) != BT_OK ||
        bt_renderer_create(shared_rig.device, NULL, &shared_rig.renderer, &error) != BT_OK) {
        printf("%s\n", error.message);
        return 1;
    }
    if (argc > 2)
        cmocka_set_test_filter(argv[2]);
    int failed = _cmocka_run_group_tests(bt_backend_name(params.backend), tests, count, NULL, NULL);
    bt_renderer_destroy(&shared_rig.renderer);
    bt_world_destroy(&shared_rig.world);
    bt_device_destroy(&shared_rig.device);
    return failed || messages;
}

int rig_set_up(void **state) {
    memset(shared_rig.blocks, 0, sizeof shared_rig.blocks);
    memset(shared_rig.corner, 0, sizeof shared_rig.corner);
    rig_new_world(&shared_rig);
    *state = &shared_rig;
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    return atomic_exchange(&messages, 0);
}

void rig_new_world(rig *r) {
    assert_ok(bt_renderer_set_world(r->renderer, NULL, &error));
    bt_world_destroy(&r->world);
    assert_ok(bt_world_create(NULL, &r->world, &error));
    assert_ok(bt_renderer_set_world(r->renderer, r->world, &error));
}

bt_material rig_get(const rig *r, int x, int y, int z) {
    return (unsigned)x < RIG_SIDE && (unsigned)y < RIG_SIDE && (unsigned)z < RIG_SIDE ? r->blocks[x][y][z] : 0;
}

void rig_fill(rig *r, int x0, int y0, int z0, int x1, int y1, int z1, bt_material material) {
    for (int x = x0; x <= x1; x++)
        for (int y = y0; y <= y1; y++)
            for (int z = z0; z <= z1; z++)
                r->blocks[x][y][z] = material;
}

void rig_load(rig *r) {
    for (int section = 0; section < 27; section++) {
        int x = section % 3, y = section / 9, z = section / 3 % 3, any = 0;
        bt_material blocks[BT_SECTION_BLOCKS];
        for (int i = 0; i < BT_SECTION_BLOCKS; i++)
            any |= blocks[i] = r->blocks[x * 16 + (i & 15)][y * 16 + (i >> 8)][z * 16 + (i >> 4 & 15)];
        bt_section_desc desc = {r->corner[0] / 16 + x, r->corner[1] / 16 + y, r->corner[2] / 16 + z, blocks};
        if (any)
            assert_ok(bt_world_set_section(r->world, &desc, &error));
    }
    bt_world_finish_loading(r->world);
}

void rig_edit(rig *r, int x, int y, int z, bt_material material) {
    r->blocks[x][y][z] = material;
    assert_ok(bt_world_set_block(r->world, r->corner[0] + x, r->corner[1] + y, r->corner[2] + z, material, &error));
}

bt_material rig_cube(rig *r, bt_color color) {
    return rig_block(r, (bt_quad){.color = color}, (bt_material_desc){0});
}

bt_material rig_box(rig *r, const float low[3], const float high[3], bt_quad look, bt_material_desc desc) {
    bt_quad faces[6];
    bt_box_quads(low, high, &look, faces);
    desc.variants = &(bt_variant){faces, 6};
    desc.variant_count = 1;
    bt_material material;
    assert_ok(bt_world_add_material(r->world, &desc, &material, &error));
    return material;
}

bt_material rig_block(rig *r, bt_quad look, bt_material_desc desc) {
    return rig_box(r, (float[]){0, 0, 0}, (float[]){1, 1, 1}, look, desc);
}

bt_texture rig_texel(rig *r, uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha) {
    bt_texture texture;
    bt_texture_desc desc = {.color = {(uint8_t[]){red, green, blue, alpha}, 1, 1}};
    assert_ok(bt_world_add_texture(r->world, &desc, &texture, &error));
    return texture;
}

bt_fluid rig_water(rig *r, uint8_t level) {
    bt_texture clear = rig_texel(r, 255, 255, 255, 0);
    return (bt_fluid){BT_FLUID_WATER, level, clear, clear, .tint = BT_TINT_WATER};
}

bt_camera rig_camera(const rig *r, double x, double y, double z, double yaw, double pitch) {
    return (bt_camera){{r->corner[0] + x, r->corner[1] + y, r->corner[2] + z}, yaw, pitch, 70};
}

void rig_render(rig *r, const bt_frame *frame, uint32_t width, uint32_t height, uint32_t samples, picture *out) {
    require(width * height <= RIG_MAX_PIXELS);
    out->width = width;
    out->height = height;
    assert_ok(bt_renderer_render(r->renderer, frame, &(bt_image){width, height, samples, NULL, out->at[0]}, &error));
    for (uint32_t i = 0; i < width * height; i++)
        require(isfinite(out->at[i][0] + out->at[i][1] + out->at[i][2]));
}

bt_renderer_stats rig_stats(const rig *r) {
    bt_renderer_stats stats;
    bt_renderer_get_stats(r->renderer, &stats);
    return stats;
}

void pixel_direction(const bt_camera *camera, const picture *image, uint32_t pixel, double out[3]) {
    uint32_t column = pixel % image->width, row = pixel / image->width;
    double scale = tan(camera->fov * M_PI / 360) / image->height, yaw = camera->yaw * M_PI / 180;
    double pitch = camera->pitch * M_PI / 180, right = (2.0 * column + 1 - image->width) * scale;
    double up = (image->height - 2.0 * row - 1) * scale, length = sqrt(1 + right * right + up * up);
    double ahead = cos(pitch) + up * sin(pitch);
    out[0] = (-sin(yaw) * ahead - cos(yaw) * right) / length;
    out[1] = (up * cos(pitch) - sin(pitch)) / length;
    out[2] = (cos(yaw) * ahead - sin(yaw) * right) / length;
}

uint32_t pixels_differing(const picture *a, const picture *b, double tolerance) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->width * a->height; i++) {
        bool differs = false;
        for (int channel = 0; channel < 3; channel++)
            differs |= fabsf(a->at[i][channel] - b->at[i][channel]) > tolerance;
        count += differs;
    }
    return count;
}

double picture_mean(const picture *image, int channel) {
    double sum = 0;
    for (uint32_t i = 0; i < image->width * image->height; i++)
        sum += image->at[i][channel];
    return sum / (image->width * image->height);
}

const float *picture_centre(const picture *image) {
    return image->at[image->height / 2 * image->width + image->width / 2];
}
