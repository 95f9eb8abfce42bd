// Takes each backend through the known answers and the timing.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/system.h"
#include "check/lab.h"
#include "gpu/device.h"

enum {
    // Frames run until there are enough or the time is up. The warm-up lets a GPU's clock rise.
    MIN_FRAMES = 4,
    MAX_FRAMES = 64,
    WARM_UP_MS = 700,
    TIMING_MS = 1500,
    STEPS = 100, // Of progress, for each backend.
};

typedef struct checker {
    const bt_check_params *params;
    bt_device_params device; // With its index.
    bt_check_report *report;
    bt_check_backend *current;
    int32_t chunks_across;
    bti_lab lab;
} checker;

// Backends are numbered from 1 without gaps, and what lies past the last has the name of auto.
static bool is_backend(int number) {
    return strcmp(bt_backend_name((bt_backend)number), bt_backend_name(BT_BACKEND_AUTO)) != 0;
}

static bt_result report_progress(const checker *self, uint64_t step, bt_error *error) {
    char stage[64];
    snprintf(stage, sizeof stage, "Checking %s", bt_backend_name(self->current->backend));
    uint64_t done = (uint64_t)(self->current - self->report->backends) * STEPS + step;
    if (!bti_progress(&self->device.listener, stage, done, (uint64_t)self->report->backend_count * STEPS))
        return bti_fail(error, BT_ERROR_CANCELLED, "the check was stopped");
    return BT_OK;
}

static bt_result run_scenes(checker *self, const bti_known_answer *answers, bt_error *error) {
    bt_check_backend *out = self->current;
    for (; answers->name && out->scene_count < BT_MAX_CHECK_SCENES; answers++) {
        BT_TRY(report_progress(self, 30 + 2 * out->scene_count, error));
        bt_check_scene scene = {answers->name, answers->measure, NAN, answers->expected, answers->tolerance};
        BT_TRY(bti_lab_new_world(&self->lab, error));
        bt_result result = answers->measure_scene(&self->lab, &scene.value, error);
        if (result != BT_OK)
            return bti_fail(error, result, "in the scene '%s': %s", scene.name, error->message);
        scene.passed = fabs(scene.value - scene.expected) <= scene.tolerance;
        out->scenes[out->scene_count++] = scene;
    }
    return BT_OK;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bt_result time_frames(checker *self, bt_frame *frame, double limit_ms, uint64_t step, double *median_ms,
                             bt_error *error) {
    double times[MAX_FRAMES], start = bti_now_ms();
    size_t count = 0;
    while (count < MIN_FRAMES || (count < MAX_FRAMES && bti_now_ms() - start < limit_ms)) {
        BT_TRY(report_progress(self, step, error));
        frame->camera.yaw += count % 2 ? 0.25 : -0.25;
        double before = bti_now_ms();
        bt_image image = {.width = self->report->width, .height = self->report->height};
        BT_TRY(bt_renderer_render(self->lab.renderer, frame, &image, error));
        bt_renderer_stats stats;
        bt_renderer_get_stats(self->lab.renderer, &stats);
        times[count++] = stats.frame_ms > 0 ? stats.frame_ms : bti_now_ms() - before;
    }
    qsort(times, count, sizeof *times, compare_times);
    *median_ms = times[count / 2];
    return BT_OK;
}

static bt_result measure(checker *self, bt_device *device, bt_error *error) {
    bt_check_backend *out = self->current;
    bt_renderer_params params = {.compile_now = true,
                                 .shader_directory = self->params->shader_directory,
                                 .listener = {self->device.listener.warning, .user = self->device.listener.user},
                                 .meshes = true};
    double start = bti_now_ms();
    BT_TRY(bt_renderer_create(device, &params, &self->lab.renderer, error));
    out->compile_ms = bti_now_ms() - start;
    BT_TRY(run_scenes(self, bti_geometry_answers, error));
    BT_TRY(run_scenes(self, bti_light_answers, error));
    for (const bt_check_scene *scene = out->scenes; scene < out->scenes + out->scene_count; scene++)
        if (!scene->passed)
            return bti_fail(error, BT_ERROR_VULKAN, "the scene '%s' gave %.4g for its %s, not %.4g", scene->name,
                            scene->value, scene->measure, scene->expected);

    bt_frame frame;
    double warm_up_ms;
    BT_TRY(bti_lab_new_world(&self->lab, error));
    BT_TRY(bti_landscape_load(&self->lab, self->chunks_across, &frame, error));
    BT_TRY(time_frames(self, &frame, WARM_UP_MS, 80, &warm_up_ms, error));
    return time_frames(self, &frame, TIMING_MS, 90, &out->frame_ms, error);
}

// Only being stopped is an error. Anything else is this backend's result.
static bt_result check_backend(checker *self, bt_error *error) {
    BT_TRY(report_progress(self, 0, error));
    bt_check_backend *out = self->current;
    bt_device_params params = self->device;
    params.backend = out->backend;
    bt_device *device = NULL;
    bt_error cause = {0};
    bt_result result = bt_device_create(&params, &device, &cause);
    out->supported = result != BT_ERROR_UNSUPPORTED;
    if (result == BT_OK)
        result = measure(self, device, &cause);
    bt_renderer_destroy(&self->lab.renderer);
    bt_world_destroy(&self->lab.world);
    bt_device_destroy(&device);
    if (result == BT_ERROR_CANCELLED)
        return bti_fail(error, result, "%s", cause.message);
    out->passed = result == BT_OK;
    snprintf(out->message, sizeof out->message, "%s", out->passed ? "" : cause.message);
    return report_progress(self, STEPS, error);
}

static VkPhysicalDeviceIDProperties identify(const bti_instance *instance, VkPhysicalDevice hardware) {
    VkPhysicalDeviceIDProperties identity = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    instance->vkGetPhysicalDeviceProperties2(
        hardware, &(VkPhysicalDeviceProperties2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &identity});
    return identity;
}

// A host's instance may list its devices in another order than ours does.
static bt_result find_same_hardware(const bti_instance *instance, const bt_device *other, bt_device_params *params,
                                    bt_error *error) {
    bti_adapter adapters[BT_MAX_ADAPTERS];
    uint32_t count;
    BT_TRY(bti_adapter_list(instance, params, adapters, &count, error));
    VkPhysicalDeviceIDProperties wanted = identify(&other->instance, other->adapter.handle);
    for (uint32_t i = 0; i < count; i++) {
        if (!adapters[i].info.supports_compute)
            continue;
        VkPhysicalDeviceIDProperties found = identify(instance, adapters[i].handle);
        if (!memcmp(found.deviceUUID, wanted.deviceUUID, VK_UUID_SIZE) &&
            !memcmp(found.driverUUID, wanted.driverUUID, VK_UUID_SIZE)) {
            params->use_index = true;
            params->index = i;
            return BT_OK;
        }
    }
    return bti_fail(error, BT_ERROR_UNSUPPORTED, "the system's Vulkan loader does not list %s",
                    other->adapter.info.name);
}

static bt_result choose_device(checker *self, bt_error *error) {
    if (self->params->same_as) {
        bti_instance instance;
        bt_result result = bti_instance_create(&instance, &self->device, error);
        if (result == BT_OK)
            result = find_same_hardware(&instance, self->params->same_as, &self->device, error);
        bti_instance_destroy(&instance);
        BT_TRY(result);
    }
    // A device that cannot be opened with the usual backend may still work with another.
    bt_device_info infos[BT_MAX_ADAPTERS];
    uint32_t count;
    BT_TRY(bt_device_list(&self->device, infos, BT_COUNT(infos), &count, error));
    for (uint32_t i = 0; i < count; i++) {
        if (infos[i].chosen) {
            self->report->device = infos[i];
            self->device.use_index = true;
            self->device.index = i;
            return BT_OK;
        }
    }
    bt_device *device = NULL; // Trying to open one gives the account of what is missing.
    BT_TRY(bt_device_create(&self->device, &device, error));
    bt_device_destroy(&device);
    return bti_fail(error, BT_ERROR_DEVICE_LOST, "the list of devices has changed");
}

static bool host_allows(const bt_device *device, bt_backend backend) {
    if (!device || device->owned)
        return true;
    bt_host_device host = device->host;
    host.backend = backend;
    bt_device *trial = NULL;
    bool allowed = bt_device_adopt(&host, &trial, NULL) == BT_OK;
    bt_device_destroy(&trial);
    return allowed;
}

static bt_result check_all(checker *self, bt_error *error) {
    bt_check_report *report = self->report;
    BT_TRY(choose_device(self, error));
    bool software = !strcmp(report->device.type, "cpu");
    self->chunks_across = software ? 4 : 24;
    report->chunks = (uint32_t)(self->chunks_across * self->chunks_across);
    report->width = software ? 96 : 1280;
    report->height = report->width * 9 / 16;
    for (int backend = 1; backend <= BT_MAX_CHECK_BACKENDS && is_backend(backend); backend++)
        if (self->device.backend == BT_BACKEND_AUTO || (int)self->device.backend == backend)
            report->backends[report->backend_count++].backend = (bt_backend)backend;

    bool all_passed = true, any_passed = false;
    double best_ms = INFINITY;
    for (uint32_t i = 0; i < report->backend_count; i++) {
        const bt_check_backend *checked = self->current = &report->backends[i];
        BT_TRY(check_backend(self, error));
        all_passed &= checked->passed || !checked->supported;
        any_passed |= checked->passed;
        if (checked->passed && checked->frame_ms < best_ms && host_allows(self->params->same_as, checked->backend)) {
            report->best = checked->backend;
            best_ms = checked->frame_ms;
        }
    }
    report->passed = all_passed && any_passed;
    return BT_OK;
}

bt_result bt_check(const bt_check_params *params, bt_check_report *out, bt_error *error) {
    if (!out)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a check needs somewhere to put its report");
    *out = (bt_check_report){0};
    checker *self = calloc(1, sizeof *self);
    if (!self)
        return bti_out_of_memory(error);
    const bt_check_params wanted = params ? *params : (bt_check_params){0};
    self->params = &wanted;
    self->device = wanted.device;
    self->report = out;
    bt_result result = check_all(self, error);
    free(self);
    if (result != BT_OK)
        out->best = BT_BACKEND_AUTO;
    return result;
}
