// What the library does at a device's limits, and how it shares out memory.
#include "faults/game.h"

#include "base/array.h"
#include "base/map.h"
#include "faults/schedule.h"
#include "gpu/memory.h"

#define MIB ((uint64_t)1 << 20)

static void the_widest_and_tallest_pictures_fit_a_dispatch(void **state) {
    for (bt_backend backend = BT_BACKEND_RT; backend <= BT_BACKEND_QUERY; backend++) {
        game played;
        game_start(&played, MOCK_CARD, backend);
        bt_frame frame = scenery_frame(0, 0, BT_PRESET_ULTRA, &played.props);
        game_frame(&played, &frame, BT_MAX_IMAGE_SIDE, 1);
        game_frame(&played, &frame, 1, BT_MAX_IMAGE_SIDE);
        frame.quality = bt_preset_quality(BT_PRESET_LOW);
        game_frame(&played, &frame, BT_MAX_IMAGE_SIDE, BT_MAX_IMAGE_PIXELS / BT_MAX_IMAGE_SIDE);
        game_quit(&played);
    }
}

static void a_buffer_past_the_largest_allocation_is_refused(void **state) {
    game played;
    game_start(&played, MOCK_CARD, BT_BACKEND_RT);
    bt_frame frame = scenery_frame(0, 0, BT_PRESET_HIGH, NULL);
    assert_fails(bt_renderer_render(played.renderer, &frame, &(bt_image){4096, 3072, 1}, &error), BT_ERROR_MEMORY,
                 "limit of 1024 MiB");
    game_quit(&played);
}

static void a_full_heap_spills_into_the_next_until_all_are_full(void **state) {
    game played;
    game_start(&played, MOCK_INTEGRATED, BT_BACKEND_COMPUTE);
    bt_frame frame = scenery_frame(0, 0, BT_PRESET_HIGH, NULL);
    game_frame(&played, &frame, 3840, 2160);
    assert_true(mock_allocated_bytes() > 2 * MOCK_LOCAL_MIB * MIB);
    assert_fails(mock_host_frame(&played.host, played.renderer, &frame, 8192, 8192, &error), BT_ERROR_MEMORY,
                 "out of GPU memory");
    game_quit(&played);
}

static void sections_make_room_for_a_larger_picture(void **state) {
    game played;
    game_start(&played, MOCK_CARD, BT_BACKEND_RT);
    for (int i = 0; i < 81; i++)
        assert_ok(scenery_load_column(&played.scenery, i % 9 - 4, i / 9 - 4, &error));
    bt_world_finish_loading(played.scenery.world);
    bt_frame frame = scenery_frame(0, 0, BT_PRESET_HIGH, NULL);
    game_settle(&played, &frame.camera);
    bti_buffer others[2];
    uint64_t taken = bti_device_spare_bytes(played.device) - 300 * MIB;
    for (int i = 0; i < 2; i++)
        assert_ok(bti_buffer_create(played.device, BT_MEMORY_DEVICE, taken / 2, &others[i], &error));
    bt_renderer_stats stats;
    game_frame(&played, &frame, 640, 360);
    bt_renderer_get_stats(played.renderer, &stats);
    assert_int_equal(stats.dropped_sections, 0);
    game_frame(&played, &frame, 1920, 1080);
    bt_renderer_get_stats(played.renderer, &stats);
    assert_true(stats.sections < 81);
    assert_in_range(stats.screen_bytes, 128 * MIB, 256 * MIB);
    assert_in_range(stats.cache_bytes, 1, 64 * MIB);
    for (int i = 0; i < 2; i++)
        bti_buffer_destroy(played.device, &others[i]);
    game_quit(&played);
}

// Asking the driver is a call into the kernel.
static void with_room_to_spare_most_frames_do_not_ask_for_the_budget(void **state) {
    game played;
    game_start(&played, MOCK_CARD, BT_BACKEND_RT);
    bt_frame frame = scenery_frame(0, 0, BT_PRESET_MEDIUM, NULL);
    game_frame(&played, &frame, 33, 19);
    uint32_t before = mock_budget_queries();
    for (int i = 0; i < 32; i++)
        game_frame(&played, &frame, 33, 19);
    assert_in_range(mock_budget_queries() - before, 1, 4);
    game_quit(&played);
}

static void targets_and_queues_that_cannot_work_are_refused(void **state) {
    game played;
    game_start(&played, MOCK_CARD, BT_BACKEND_RT);
    bt_renderer *renderer;
    bt_renderer_params params = game_renderer_params;
    params.depth_format = VK_FORMAT_D24_UNORM_S8_UINT;
    assert_fails(bt_renderer_create(played.device, &params, &renderer, &error), BT_ERROR_UNSUPPORTED, "depth target");
    params.color_format = VK_FORMAT_R8G8B8_UNORM;
    assert_fails(bt_renderer_create(played.device, &params, &renderer, &error), BT_ERROR_UNSUPPORTED, "colour target");
    bt_device *device;
    bt_host_device host = played.host.device;
    host.queue_family = 0;
    assert_fails(bt_device_adopt(&host, &device, &error), BT_ERROR_ARGUMENT, "lacks graphics or compute");
    game_quit(&played);
}

static void swiftshader_is_listed_but_refused(void **state) {
    mock_start(MOCK_SWIFTSHADER);
    bt_device_info info;
    uint32_t count;
    assert_ok(bt_device_list(NULL, &info, 1, &count, &error));
    assert_true(count == 1 && !info.chosen && !info.supports_compute && !info.supports_rt && !info.supports_query);
    assert_contains(info.missing, "SwiftShader");
    bt_device *device;
    assert_fails(bt_device_create(NULL, &device, &error), BT_ERROR_UNSUPPORTED, "lavapipe");
    mock_host host;
    mock_host_create(&host, BT_BACKEND_COMPUTE);
    assert_fails(bt_device_adopt(&host.device, &device, &error), BT_ERROR_UNSUPPORTED, "SwiftShader");
    mock_host_destroy(&host);
    assert_int_equal(mock_object_count(), 0);
}

// A quiet frame makes no call that must succeed, on a real driver, after the device is lost.
static void a_loss_that_only_the_timestamps_show_is_reported(void **state) {
    game played;
    game_start(&played, MOCK_CARD, BT_BACKEND_COMPUTE);
    bt_frame frame = scenery_frame(0, 0, BT_PRESET_LOW, NULL);
    for (int i = 0; i < 6; i++)
        game_frame(&played, &frame, 16, 9);
    schedule_fault(&(fault){"lost", VK_ERROR_DEVICE_LOST}, 0);
    assert_fails(mock_host_frame(&played.host, played.renderer, &frame, 16, 9, &error), BT_ERROR_DEVICE_LOST,
                 "device lost");
    assert_string_equal(schedule_struck(), "vkGetQueryPoolResults");
    schedule_fault(NULL, 0);
    game_quit(&played);
}

static void spare_memory_follows_the_budget_or_the_heaps(void **state) {
    const uint64_t expected[] = {[MOCK_CARD] = (MOCK_CARD_BUDGET_MIB - MOCK_CARD_OTHERS_MIB) * MIB,
                                 [MOCK_INTEGRATED] = (MOCK_LOCAL_MIB + MOCK_SYSTEM_MIB) * MIB / 5 * 4};
    for (mock_model model = MOCK_CARD; model <= MOCK_INTEGRATED; model++) {
        game played;
        game_start(&played, model, BT_BACKEND_COMPUTE);
        uint64_t before = bti_device_spare_bytes(played.device);
        assert_near((double)before, (double)expected[model], 16);
        bti_buffer small, large;
        assert_ok(bti_buffer_create(played.device, BT_MEMORY_DEVICE, 4096, &small, &error));
        assert_ok(bti_buffer_create(played.device, BT_MEMORY_DEVICE, 100 * MIB, &large, &error));
        assert_int_equal(bti_device_spare_bytes(played.device), before - 100 * MIB - 4096);
        bti_buffer_destroy(played.device, &small);
        bti_buffer_destroy(played.device, &large);
        assert_int_equal(bti_device_spare_bytes(played.device), before);
        game_quit(&played);
    }
}

static void spans_are_aligned_never_overlap_and_fill_their_holes(void **state) {
    game played;
    game_start(&played, MOCK_CARD, BT_BACKEND_RT);
    bti_pool pool = {0};
    bti_span spans[300] = {0};
    uint64_t seed = 1, spare = bti_device_spare_bytes(played.device);
    for (int step = 0; step < 20000; step++) {
        bti_span *span = &spans[bti_random(&seed) % BT_COUNT(spans)];
        VkDeviceSize size = 1 + bti_random(&seed) % (step % 2 ? 100000 : 500), alignment = 1 << bti_random(&seed) % 9;
        bti_span_free(played.device, span);
        assert_ok(bti_pool_allocate(played.device, &pool, size, alignment, span, &error));
        require(span->size == size && span->address % alignment == 0 && span->offset + size <= 4 * MIB);
        for (const bti_span *other = spans; other < spans + BT_COUNT(spans); other++)
            require(other == span || other->address + other->size <= span->address ||
                    span->address + size <= other->address);
    }
    // 7.2 MiB are in use, on average.
    assert_in_range(bti_pool_bytes(&pool), 4 * MIB, 12 * MIB);
    assert_int_equal(bti_pool_bytes(&pool), spare - bti_device_spare_bytes(played.device));
    for (size_t i = 0; i < BT_COUNT(spans); i++)
        bti_span_free(played.device, &spans[i]);
    assert_int_equal(bti_pool_bytes(&pool), 0);
    game_quit(&played);
}

// VMA's lists grow at moments of their own, which a short life does not reach.
static void vma_survives_on_the_reserve_with_many_buffers(void **state) {
    game played;
    game_start(&played, MOCK_CARD, BT_BACKEND_RT);
    static bti_buffer buffers[1600];
    static const fault after_the_reserve = {"allocations", VK_SUCCESS, true};
    for (size_t i = 0; i < BT_COUNT(buffers); i++) {
        // The reserve is whole at first, and after that each call has used it and must get another.
        schedule_fault(&after_the_reserve, i > 0);
        assert_ok(bti_buffer_create(played.device, BT_MEMORY_DEVICE, 300, &buffers[i], &error));
        require(schedule_struck());
    }
    schedule_fault(NULL, 0);
    for (size_t i = 0; i < BT_COUNT(buffers); i++)
        bti_buffer_destroy(played.device, &buffers[i]);
    game_quit(&played);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_widest_and_tallest_pictures_fit_a_dispatch),
        cmocka_unit_test(a_buffer_past_the_largest_allocation_is_refused),
        cmocka_unit_test(a_full_heap_spills_into_the_next_until_all_are_full),
        cmocka_unit_test(sections_make_room_for_a_larger_picture),
        cmocka_unit_test(with_room_to_spare_most_frames_do_not_ask_for_the_budget),
        cmocka_unit_test(targets_and_queues_that_cannot_work_are_refused),
        cmocka_unit_test(swiftshader_is_listed_but_refused),
        cmocka_unit_test(a_loss_that_only_the_timestamps_show_is_reported),
        cmocka_unit_test(spare_memory_follows_the_budget_or_the_heaps),
        cmocka_unit_test(spans_are_aligned_never_overlap_and_fill_their_holes),
        cmocka_unit_test(vma_survives_on_the_reserve_with_many_buffers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
