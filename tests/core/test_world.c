// The world without a GPU: storage, materials, encoding and the dirty-section queue.
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "world/world.h"

static bt_world *world;
static bt_material stone;
static int warnings;

static void count_warning(void *user, const char *message) {
    (void)user, (void)message;
    warnings++;
}

static int set_up(void **state) {
    (void)state;
    warnings = 0;
    assert_ok(bt_world_create(&(bt_world_params){.listener.warning = count_warning}, &world, &error));
    assert_ok(bt_world_add_cube(world, 0x808080, &stone, &error));
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    bt_world_destroy(&world);
    return 0;
}

static void set_solid(int x, int y, int z) {
    bt_material blocks[BT_SECTION_BLOCKS];
    for (int i = 0; i < BT_SECTION_BLOCKS; i++)
        blocks[i] = stone;
    assert_ok(bt_world_set_section(world, &(bt_section_desc){x, y, z, blocks}, &error));
}

// What one frame got from the queue, in order.
typedef struct taken {
    uint32_t count, builds;
    bti_encoded at[64]; // Without their arrays.
} taken;

static taken take(uint32_t budget) {
    taken result = {0};
    bti_edit_log log;
    assert_ok(bti_world_prepare_edits(world, budget, NULL, &log, &error));
    assert_ok(bt_world_prepare(world, UINT32_MAX, NULL, &error));
    for (bti_encoded *next, *encoded = bti_world_take(world, budget, false); encoded; encoded = next) {
        if (result.count < BT_COUNT(result.at))
            result.at[result.count] = *encoded;
        result.count++;
        result.builds += encoded->builds_blas;
        next = encoded->next;
        bti_encoded_destroy(&encoded);
    }
    return result;
}

static void blocks_survive_every_palette_size(void **state) {
    (void)state;
    static bt_material expected[BT_SECTION_BLOCKS];
    uint64_t seed = 1;
    for (uint32_t kinds = 1; kinds <= 400; kinds++) {
        bt_material material;
        assert_ok(bt_world_add_cube(world, kinds, &material, &error));
        for (int i = 0; i < 8; i++) {
            int at = (int)(bti_random(&seed) % BT_SECTION_BLOCKS);
            expected[at] = material;
            assert_ok(bt_world_set_block(world, -16 + (at & 15), 32 + (at >> 8), at >> 4 & 15, material, &error));
        }
        for (int at = 0; (kinds & (kinds - 1)) <= 1 && at < BT_SECTION_BLOCKS; at++)
            assert_int_equal(bt_world_get_block(world, -16 + (at & 15), 32 + (at >> 8), at >> 4 & 15), expected[at]);
    }
}

static void repeated_edits_merge(void **state) {
    (void)state;
    for (int i = 0; i < 100; i++)
        assert_ok(bt_world_set_block(world, 5 + i % 5, 5, 5, i % 2 ? stone : BT_MATERIAL_AIR, &error));
    taken frame = take(64);
    assert_int_equal(frame.count, 1);
    assert_int_equal(frame.builds, 0);
    assert_int_equal(take(64).count, 0);
}

static void the_nearest_go_first_within_the_budget_and_edits_before_them(void **state) {
    (void)state;
    for (int x = 0; x < 10; x++)
        set_solid(x * 2, 0, 0);
    bti_world_set_focus(world, (int32_t[]){19, 0, 0}, BT_NO_REACH_LIMIT);
    assert_ok(bt_world_set_block(world, -1000, 8, 8, stone, &error));
    taken frame = take(4);
    assert_int_equal(frame.count, 4);
    const int32_t order[] = {-63, 18, 16, 14};
    for (int i = 0; i < 4; i++)
        assert_int_equal(frame.at[i].position[0], order[i]);
    bti_world_set_focus(world, (int32_t[]){-5, 0, 0}, BT_NO_REACH_LIMIT);
    assert_int_equal(take(1).at[0].position[0], 0);
    assert_int_equal(take(64).count, 6);
}

static void a_blas_waits_for_the_neighbouring_columns(void **state) {
    (void)state;
    set_solid(0, 0, 0);
    for (int i = 0; i < 8; i++)
        assert_ok(bt_world_finish_column(world, i % 3 - 1, i / 3 - 1, &error));
    taken frame = take(64);
    assert_true(frame.count == 1 && frame.builds == 0);
    assert_ok(bt_world_finish_column(world, 1, 1, &error));
    assert_int_equal(take(64).builds, 1);
    // Nothing that happens next door builds it again.
    set_solid(1, 0, 0);
    bt_world_remove_column(world, -1, 0);
    frame = take(64);
    assert_true(frame.count == 2 && frame.builds == 0);
}

static void buried_bricks_are_left_out_until_a_dig_uncovers_them(void **state) {
    (void)state;
    for (int i = 0; i < 27; i++)
        set_solid(i % 3 - 1, i / 9 - 1, i / 3 % 3 - 1);
    bt_world_finish_loading(world);
    taken frame = take(64);
    assert_int_equal(frame.count, 26);
    // A section in the middle of the lump's side shows one layer of bricks, one block thick.
    assert_int_equal(__builtin_popcountll(frame.at[0].brick_mask), 16);
    assert_int_equal(frame.at[0].words.count, 256 + 4);

    assert_ok(bt_world_set_block(world, 16, 5, 9, BT_MATERIAL_AIR, &error));
    frame = take(64);
    assert_true(frame.count == 2 && frame.builds == 0);
    assert_int_equal(frame.at[0].brick_mask, (uint64_t)1 << (1 * 16 + 2 * 4 + 3));
    assert_int_equal(frame.at[0].header.bounds, 0x95f95f);
}

static void removing_everything_leaves_nothing(void **state) {
    (void)state;
    bt_quad faces[6];
    bt_material wide;
    bt_box_quads((float[]){-0.5f, 0, -0.5f}, (float[]){1, 1.5f, 1}, &(bt_quad){0}, faces);
    assert_ok(bt_world_add_material(world, &(bt_material_desc){&(bt_variant){faces, 6}, 1}, &wide, &error));
    assert_ok(bt_world_set_block(world, 0, 15, 0, wide, &error));
    assert_ok(bt_world_finish_column(world, 0, 0, &error));
    assert_int_equal(take(64).count, 8);
    bt_world_remove_column(world, 0, 0);
    assert_int_equal(take(64).count, 8);
    assert_int_equal(world->sections.count + world->columns.count + world->section_bytes, 0);
}

// The expected values were worked out with java.util.Random from the game's position seed.
static void variants_and_offsets_follow_the_games_hash(void **state) {
    (void)state;
    static const struct {
        int32_t at[3];
        uint32_t of_4, of_7, of_7_multipart;
        int nibbles[3];
    } cases[] = {
        {{0, 0, 0}, 2, 5, 1, {0, 0, 0}},
        {{1, 64, -7}, 0, 1, 6, {15, 13, 0}},
        {{-29999984, -64, 29999999}, 1, 4, 6, {1, 15, 5}},
        {{1234, 319, -98765}, 0, 3, 5, {0, 2, 7}},
        {{-5, 3, 8}, 3, 1, 0, {9, 7, 3}},
        {{77, 12, 4000}, 3, 5, 0, {2, 15, 7}},
    };
    bti_shape shapes[7];
    bti_material_data *material = calloc(1, sizeof *material + 7 * sizeof(bti_choice));
    require(material);
    for (int i = 0; i < 7; i++)
        material->choices[i] = (bti_choice){&shapes[i], 1};
    material->offset_horizontal = 0.25f;
    material->offset_vertical = 0.2f;
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        const uint32_t expected[] = {cases[i].of_4, cases[i].of_7, cases[i].of_7_multipart};
        for (int form = 0; form < 3; form++) {
            material->choice_count = material->total_weight = form ? 7 : 4;
            material->multipart = form == 2;
            assert_int_equal(bti_choose_shape(material, cases[i].at) - shapes, expected[form]);
        }
        int shift[3];
        bti_choose_offset(material, cases[i].at, shift);
        for (int axis = 0; axis < 3; axis++) {
            double fraction = cases[i].nibbles[axis] / 15.0;
            assert_near(shift[axis] / SHIFT_UNITS, axis == 1 ? (fraction - 1) * 0.2 : (fraction - 0.5) / 2, 0.002);
        }
    }
    free(material);
}

static void fluids_slope_and_flow_downhill(void **state) {
    (void)state;
    static bt_material padded[PADDED_BLOCKS];
    bt_material water[3], *block = &padded[5 * (PADDED_X + PADDED_Y + PADDED_Z)];
    for (uint8_t i = 0; i < 3; i++)
        assert_ok(
            bt_world_add_material(world, &(bt_material_desc){.fluid = {BT_FLUID_WATER, i * 3}}, &water[i], &error));
    for (int i = 0; i < 9; i++)
        block[(i % 3 - 1) * PADDED_X + (i / 3 - 1) * PADDED_Z] = water[0];
    assert_int_equal(bti_fluid_surface(&world->catalog, block), FLUID_CALM);

    // A channel along +Z between stone walls, with heights of 8, 5 and 2 ninths. A source weighs ten times as much.
    for (int i = 0; i < 9; i++)
        block[(i % 3 - 1) * PADDED_X + (i / 3 - 1) * PADDED_Z] = i % 3 == 1 ? water[i / 3] : stone;
    uint32_t surface = bti_fluid_surface(&world->catalog, block);
    assert_near((surface & 63) / FLUID_UNITS, (80 + 5) / 11.0 / 9, 0.01);
    assert_near((surface >> 18 & 63) / FLUID_UNITS, (5 + 2) / 2.0 / 9, 0.01);
    assert_int_equal(surface >> FLUID_FLOW_SHIFT, 1 + FLUID_FLOW_STEPS / 4);
    block[PADDED_Y - PADDED_Z] = water[0];
    assert_int_equal(bti_fluid_surface(&world->catalog, block) & 0xfff, 0xfff);
}

static void materials_are_interned_up_to_the_limit(void **state) {
    (void)state;
    bt_material again;
    assert_ok(bt_world_add_cube(world, 0x808080, &again, &error));
    assert_int_equal(again, stone);
    for (uint32_t group = 1; group <= 65540; group++) {
        assert_ok(bt_world_add_material(world, &(bt_material_desc){.cull_group = group}, &again, &error));
        assert_int_equal(again, group + stone <= 65535 ? group + stone : BT_MATERIAL_PLACEHOLDER);
    }
    assert_int_equal(warnings, 1);
}

static void bad_input_is_named_and_changes_nothing(void **state) {
    (void)state;
    bt_material material, blocks[BT_SECTION_BLOCKS] = {stone, 999};
    bt_texture texture;
    bt_quad quad = {.texture = 77};
    bt_material_desc desc = {&(bt_variant){&quad, 1}, 1};
    const uint8_t texel[4] = {0};
    assert_fails(bt_world_set_section(world, &(bt_section_desc){.blocks = blocks}, &error), BT_ERROR_ARGUMENT, "999");
    assert_fails(bt_world_set_block(world, 0, INT32_MAX, 0, stone, &error), BT_ERROR_LIMIT, "height");
    assert_fails(bt_world_add_material(world, &desc, &material, &error), BT_ERROR_ARGUMENT, "texture 77");
    quad = (bt_quad){.position = {{NAN}}};
    assert_fails(bt_world_add_material(world, &desc, &material, &error), BT_ERROR_ARGUMENT, "corner");
    assert_fails(bt_world_add_texture(world, &(bt_texture_desc){{texel, 9000, 1}}, &texture, &error), BT_ERROR_LIMIT,
                 "8192");
    bt_texture_desc animated = {{texel, 1, 1, 1, &(bt_animation_step){3, 1}, 1}};
    assert_fails(bt_world_add_texture(world, &animated, &texture, &error), BT_ERROR_ARGUMENT, "frame 3");
    assert_int_equal(world->sections.count, 0);
}

// What a renderer would hold: the latest result for each of 4 x 4 sections in a row.
static uint64_t shown[16];
static atomic_uint next_role;
static atomic_bool worker_failed;

static void show(void) {
    bti_edit_log log;
    worker_failed = bti_world_prepare_edits(world, 64, NULL, &log, NULL) != BT_OK || worker_failed;
    for (bti_encoded *next, *encoded = bti_world_take(world, 64, false); encoded; encoded = next) {
        shown[encoded->position[0] * 4 + encoded->position[2]] =
            bti_hash(encoded->words.items, encoded->words.count * 4);
        next = encoded->next;
        bti_encoded_destroy(&encoded);
    }
}

static void play_role(void *user) {
    (void)user;
    uint64_t role = next_role++, seed = role;
    bt_material blocks[BT_SECTION_BLOCKS];
    for (int step = 0; step < 400; step++) {
        int x = (int)(bti_random(&seed) % 64), z = (int)(bti_random(&seed) % 64);
        for (int i = 0; role == 1 && i < BT_SECTION_BLOCKS; i++)
            blocks[i] = i < x * z ? stone : BT_MATERIAL_AIR;
        bt_result result = BT_OK;
        if (role == 0)
            show();
        else if (role == 1)
            result = bt_world_set_section(world, &(bt_section_desc){x / 16, 0, z / 16, blocks}, NULL);
        else if (role == 2 && step % 16 == 0)
            bt_world_remove_column(world, x / 16, z / 16);
        else if (role == 2)
            result = bt_world_set_block(world, x, step % 16, z, step % 2 ? stone : BT_MATERIAL_AIR, NULL);
        else
            result = bt_world_prepare(world, 2, NULL, NULL);
        if (result != BT_OK)
            worker_failed = true;
    }
}

static void many_threads_end_with_the_latest_of_every_section(void **state) {
    (void)state;
    uint64_t incremental[16];
    for (int i = 0; i < 16; i++)
        shown[i] = bti_hash(NULL, 0);
    bti_run_workers(5, play_role, NULL);
    for (int fresh = 0; fresh < 2; fresh++) {
        memcpy(incremental, shown, sizeof shown);
        if (fresh)
            assert_ok(bti_world_attach(world, BT_EXTRAS_NONE, false, &error));
        assert_ok(bt_world_prepare(world, UINT32_MAX, NULL, &error));
        show();
    }
    bti_world_detach(world);
    assert_false(worker_failed);
    assert_memory_equal(incremental, shown, sizeof shown);
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(blocks_survive_every_palette_size),
        WORLD_TEST(repeated_edits_merge),
        WORLD_TEST(the_nearest_go_first_within_the_budget_and_edits_before_them),
        WORLD_TEST(a_blas_waits_for_the_neighbouring_columns),
        WORLD_TEST(buried_bricks_are_left_out_until_a_dig_uncovers_them),
        WORLD_TEST(removing_everything_leaves_nothing),
        WORLD_TEST(variants_and_offsets_follow_the_games_hash),
        WORLD_TEST(fluids_slope_and_flow_downhill),
        WORLD_TEST(materials_are_interned_up_to_the_limit),
        WORLD_TEST(bad_input_is_named_and_changes_nothing),
        WORLD_TEST(many_threads_end_with_the_latest_of_every_section),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
