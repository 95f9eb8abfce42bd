// Each sampler agrees with its own density, and no material gains energy. The shaders' own code is run, by giving the
// renderer samplers.glsl in place of its view program.
#include "core/rig.h"

static void samplers_match_their_densities_and_keep_energy(void **state) {
    rig *r = *state;
    static picture image;
    bt_renderer *own = r->renderer;
    assert_ok(bt_renderer_create(r->device, &(bt_renderer_params){.shader_directory = SHADERS}, &r->renderer, &error));
    // A path-traced frame fills the table of GGX albedo.
    rig_render(r, &(bt_frame){.quality.path_tracing = true}, 1, 1, 1, &image);
    rig_render(r, &(bt_frame){.view = BT_VIEW_ALBEDO}, 32, 30, 1, &image);
    bt_renderer_destroy(&r->renderer);
    r->renderer = own;
    for (int row = 0; row < 30; row++) {
        double albedo = 0;
        for (int bin = 0; bin < 32; bin++) {
            const float *sums = image.at[row * 32 + bin];
            assert_near(sums[0], sums[1], 0.003 + 0.02 * sums[1]);
            albedo += sums[2];
        }
        assert_near(albedo, 1, 0.01); // Every material is white.
    }
}

static void a_folder_without_shaders_is_refused(void **state) {
    const rig *r = *state;
    bt_renderer *renderer;
    bt_renderer_params params = {.shader_directory = test_path("shaders/"), .compile_now = true};
    assert_fails(bt_renderer_create(r->device, &params, &renderer, &error), BT_ERROR_IO, "none of our shaders");
    test_write_file(test_path("shaders/depth.comp.spv"), "#version 460 and some more", 24);
    assert_fails(bt_renderer_create(r->device, &params, &renderer, &error), BT_ERROR_FORMAT,
                 "depth.comp.spv is not SPIR-V");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(samplers_match_their_densities_and_keep_energy),
        RIG_TEST(a_folder_without_shaders_is_refused),
    };
    return rig_run(2, (char *[]){"", "compute"}, tests, 2);
}
