// Entry points for devices and renderers.
#include <stdlib.h>

#include <bricktrace/mesh.h>
#include <bricktrace/still.h>
#include <bricktrace/vulkan.h>

#include "base/array.h"
#include "base/fail.h"
#include "bridge.h"
#include "frame.h"

// Vulkan's handles and function pointers are Java longs.
#define FROM_LONG(type, value) ((type)(uintptr_t)(value)) // NOLINT(performance-no-int-to-ptr)

static jlong adopt_device(BT_JNI_STATIC, jlong get_instance_proc_addr, jlong instance, jlong physical_device,
                          jlong device, jlong queue, jint queue_family, jboolean ray_tracing, jboolean ray_query,
                          jboolean primitive_culling, jboolean indirect_trace, jint backend) {
    bt_host_device host = {
        .get_instance_proc_addr = FROM_LONG(PFN_vkGetInstanceProcAddr, get_instance_proc_addr),
        .instance = FROM_LONG(VkInstance, instance),
        .physical_device = FROM_LONG(VkPhysicalDevice, physical_device),
        .device = FROM_LONG(VkDevice, device),
        .queue = FROM_LONG(VkQueue, queue),
        .queue_family = (uint32_t)queue_family,
        .ray_tracing_enabled = ray_tracing,
        .ray_query_enabled = ray_query,
        .primitive_culling_enabled = primitive_culling,
        .indirect_trace_enabled = indirect_trace,
        .backend = (bt_backend)backend,
    };
    bt_error error;
    bti_object contents = {.kind = BT_OBJECT_DEVICE};
    int64_t handle = 0;
    bt_result result = bt_device_adopt(&host, &contents.device, &error);
    if (result == BT_OK)
        result = bti_handle_open(contents, &handle, &error);
    bti_jni_check(env, result, &error);
    return handle;
}

// Device.Info.
static bt_result write_device_info(const bt_device *device, bti_wire wire, bt_error *error) {
    const bt_device_info *info = bt_device_get_info(device);
    bti_wire_put_text(&wire, info->name);
    bti_wire_put_text(&wire, bt_backend_name(info->backend));
    bti_wire_put_text(&wire, info->driver);
    return bti_wire_check(&wire, "a device's description", error);
}

static void device_info(BT_JNI_STATIC, jlong handle, jobject buffer) {
    BT_JNI_CALL(handle, BT_OBJECT_DEVICE, write_device_info(object->device, bti_wire_open(env, buffer), error));
}

static bt_result open_renderer(int64_t device, const bt_renderer_params *params, int64_t *out, bt_error *error) {
    bti_object contents = {.kind = BT_OBJECT_RENDERER};
    BT_TRY(bti_object_acquire(device, BT_OBJECT_DEVICE, &contents.its_device, error));
    bt_result result = bt_renderer_create(contents.its_device->device, params, &contents.renderer, error);
    if (result == BT_OK)
        return bti_handle_open(contents, out, error);
    bti_object_release(contents.its_device);
    return result;
}

static jlong create_renderer(BT_JNI_STATIC, jlong device, jint color_format, jint depth_format, jboolean meshes,
                             jboolean far_terrain, jobject cache) {
    bti_wire wire = bti_wire_open(env, cache);
    bt_renderer_params params = {
        .color_format = color_format,
        .depth_format = depth_format,
        .host_prepares = true,
        .compile_now = true,
        .cache = wire.left ? wire.at : NULL,
        .cache_size = wire.left,
        .listener = bti_jni_listener(),
        .meshes = meshes,
        .far_terrain = far_terrain,
    };
    bt_error error;
    int64_t handle = 0;
    bti_jni_check(env, open_renderer(device, &params, &handle, &error), &error);
    return handle;
}

static bt_result copy_cache(JNIEnv *env, bt_renderer *renderer, jbyteArray *out, bt_error *error) {
    size_t size = 0;
    BT_TRY(bt_renderer_get_cache(renderer, NULL, &size, error));
    void *data = malloc(size + 1);
    if (!data)
        return bti_out_of_memory(error);
    bt_result result = bt_renderer_get_cache(renderer, data, &size, error);
    if (result == BT_OK)
        *out = bti_jni_bytes(env, data, size);
    free(data);
    return result;
}

static jbyteArray pipeline_cache(BT_JNI_STATIC, jlong handle) {
    jbyteArray bytes = NULL;
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER, copy_cache(env, object->renderer, &bytes, error));
    return bytes;
}

static bt_result show_world(bti_object *renderer, int64_t handle, bt_error *error) {
    bti_object *world = NULL;
    if (handle)
        BT_TRY(bti_object_acquire(handle, BT_OBJECT_WORLD, &world, error));
    bt_result result = bt_renderer_set_world(renderer->renderer, world ? world->world : NULL, error);
    bti_object_release(result == BT_OK ? renderer->its_world : world);
    if (result == BT_OK)
        renderer->its_world = world;
    return result;
}

static void set_world(BT_JNI_STATIC, jlong handle, jlong world) {
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER, show_world(object, world, error));
}

// Sections come in bursts, a row of columns at a time, which this spreads out.
static uint32_t section_budget(const bti_object *renderer, uint32_t urgent) {
    enum {
        LEAST = 8,
        MOST = 128,
        BACKLOG_UNIT = 64,
    };
    bt_world_stats queue;
    bt_world_get_stats(renderer->its_world ? renderer->its_world->world : NULL, &queue);
    uint64_t backlog = queue.prepared_sections;
    return (uint32_t)BT_MIN(LEAST + (uint64_t)urgent + backlog * backlog / BACKLOG_UNIT / BACKLOG_UNIT, MOST);
}

static bt_result record_from(bti_object *object, bti_wire wire, uint32_t urgent, const bt_target *target,
                             bt_error *error) {
    bt_frame frame;
    BT_TRY(bti_jni_read_frame(object, wire, &frame, error));
    frame.idle_rebuilds = true;
    frame.section_budget = section_budget(object, urgent);
    return bt_renderer_record(object->renderer, &frame, target, error);
}

static void record(BT_JNI_STATIC, jlong handle, jobject frame, jlong commands, jlong color, jlong depth, jint width,
                   jint height, jlong submission, jlong completed, jint urgent) {
    bt_target target = {
        .commands = FROM_LONG(VkCommandBuffer, commands),
        .color = FROM_LONG(VkImageView, color),
        .depth = FROM_LONG(VkImageView, depth),
        .width = (uint32_t)width,
        .height = (uint32_t)height,
        .submission = (uint64_t)submission,
        .completed = (uint64_t)completed,
    };
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER,
                record_from(object, bti_wire_open(env, frame), (uint32_t)urgent, &target, error));
}

static void record_ahead(BT_JNI_STATIC, jlong handle, jint urgent) {
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER,
                bt_renderer_record_ahead(object->renderer, section_budget(object, (uint32_t)urgent), error));
}

static void collect(BT_JNI_STATIC, jlong handle, jlong completed) {
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER, (bt_renderer_collect(object->renderer, (uint64_t)completed), BT_OK));
}

static bt_result take_rgba(bti_wire wire, bt_image *image, bt_error *error) {
    image->rgba = bti_wire_take(&wire, (uint64_t)image->width * image->height, 4, 1);
    return bti_wire_check(&wire, "an image", error);
}

static bt_result render_from(bti_object *object, bti_wire wire, bt_image image, bti_wire pixels, bt_error *error) {
    bt_frame frame;
    BT_TRY(bti_jni_read_frame(object, wire, &frame, error));
    BT_TRY(take_rgba(pixels, &image, error));
    return bt_renderer_render(object->renderer, &frame, &image, error);
}

static void render(BT_JNI_STATIC, jlong handle, jobject frame, jint width, jint height, jint samples, jobject pixels) {
    bt_image image = {.width = (uint32_t)width, .height = (uint32_t)height, .samples = (uint32_t)samples};
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER,
                render_from(object, bti_wire_open(env, frame), image, bti_wire_open(env, pixels), error));
}

// LinearImage.
static bt_result take_linear(bti_wire wire, bt_image *image, bt_error *error) {
    image->linear = bti_wire_take(&wire, (uint64_t)image->width * image->height, 3 * sizeof(float), _Alignof(float));
    return bti_wire_check(&wire, "a linear image", error);
}

static bt_result trace_from(bti_object *object, bti_wire wire, uint32_t seed, bt_image image, bti_wire linear,
                            bt_error *error) {
    bt_frame frame;
    BT_TRY(bti_jni_read_frame(object, wire, &frame, error));
    BT_TRY(take_linear(linear, &image, error));
    frame.seed = seed;
    // The caller averages many of these, and a denoiser's blur would not average out.
    frame.quality.denoise = false;
    frame.quality.bloom = 0;
    return bt_renderer_render(object->renderer, &frame, &image, error);
}

static void trace(BT_JNI_STATIC, jlong handle, jobject frame, jint seed, jint width, jint height, jint samples,
                  jobject linear) {
    bt_image image = {.width = (uint32_t)width, .height = (uint32_t)height, .samples = (uint32_t)samples};
    BT_JNI_CALL(
        handle, BT_OBJECT_RENDERER,
        trace_from(object, bti_wire_open(env, frame), (uint32_t)seed, image, bti_wire_open(env, linear), error));
}

static bt_result develop_from(bti_object *object, bti_wire wire, bt_image image, bti_wire linear, bti_wire pixels,
                              bt_error *error) {
    bt_frame frame;
    BT_TRY(bti_jni_read_frame(object, wire, &frame, error));
    BT_TRY(take_linear(linear, &image, error));
    BT_TRY(take_rgba(pixels, &image, error));
    return bt_renderer_develop(object->renderer, &frame, &image, error);
}

static void develop(BT_JNI_STATIC, jlong handle, jobject frame, jint width, jint height, jobject linear,
                    jobject pixels) {
    bt_image image = {.width = (uint32_t)width, .height = (uint32_t)height, .samples = 1};
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER,
                develop_from(object, bti_wire_open(env, frame), image, bti_wire_open(env, linear),
                             bti_wire_open(env, pixels), error));
}

static bt_result begin_from(bti_object *object, bti_wire wire, const bt_image *image, bt_error *error) {
    bt_frame frame;
    BT_TRY(bti_jni_read_frame(object, wire, &frame, error));
    // At a screenshot's size, the denoiser would need gigabytes beside the game's.
    frame.quality.denoise = false;
    return bt_still_begin(object->renderer, &frame, image, error);
}

static void begin_still(BT_JNI_STATIC, jlong handle, jobject frame, jint width, jint height, jint samples,
                        jfloat noise_limit) {
    bt_image image = {(uint32_t)width, (uint32_t)height, (uint32_t)samples, .noise_limit = noise_limit};
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER, begin_from(object, bti_wire_open(env, frame), &image, error));
}

// Renderer.StillProgress.
static bt_result step_into(bt_renderer *renderer, double milliseconds, bti_wire wire, bt_error *error) {
    bt_still_progress progress;
    BT_TRY(bt_still_step(renderer, milliseconds, &progress, error));
    bti_wire_put_u64(&wire, progress.stage);
    bti_wire_put_u64(&wire, progress.done);
    bti_wire_put_u64(&wire, progress.total);
    bti_wire_put_u64(&wire, progress.samples);
    return bti_wire_check(&wire, "a still's progress", error);
}

static void step_still(BT_JNI_STATIC, jlong handle, jdouble milliseconds, jobject progress) {
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER,
                step_into(object->renderer, milliseconds, bti_wire_open(env, progress), error));
}

static bt_result finish_into(bt_renderer *renderer, bt_image image, bti_wire pixels, bt_error *error) {
    BT_TRY(take_rgba(pixels, &image, error));
    return bt_still_finish(renderer, &image, error);
}

static void finish_still(BT_JNI_STATIC, jlong handle, jint width, jint height, jobject pixels) {
    bt_image image = {.width = (uint32_t)width, .height = (uint32_t)height};
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER, finish_into(object->renderer, image, bti_wire_open(env, pixels), error));
}

static void abandon_still(BT_JNI_STATIC, jlong handle) {
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER, (bt_still_abandon(object->renderer), BT_OK));
}

// Renderer.Stats.
static bt_result write_stats(const bt_renderer *renderer, bti_wire wire, bt_error *error) {
    bt_renderer_stats stats;
    bt_renderer_get_stats(renderer, &stats);
    bti_wire_put_u64(&wire, stats.sections);
    bti_wire_put_u64(&wire, stats.fallback_sections);
    bti_wire_put_u64(&wire, stats.lights);
    bti_wire_put_u64(&wire, stats.reserved_bytes);
    bti_wire_put_u64(&wire, stats.blas_builds);
    bti_wire_put_f64(&wire, stats.frame_ms);
    bti_wire_put_f64(&wire, stats.trace_ms);
    bti_wire_put_u64(&wire, stats.dropped_sections);
    bti_wire_put_f64(&wire, stats.kept_distance);
    return bti_wire_check(&wire, "a renderer's statistics", error);
}

static void renderer_stats(BT_JNI_STATIC, jlong handle, jobject buffer) {
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER, write_stats(object->renderer, bti_wire_open(env, buffer), error));
}

static bt_result write_pass_times(const bt_renderer *renderer, bti_wire wire, bt_error *error) {
    bt_renderer_stats stats;
    bt_renderer_get_stats(renderer, &stats);
    bti_wire_put_u64(&wire, stats.pass_count);
    for (uint32_t i = 0; i < stats.pass_count; i++) {
        bti_wire_put_text(&wire, stats.passes[i].name);
        bti_wire_put_f64(&wire, stats.passes[i].ms);
    }
    return bti_wire_check(&wire, "the passes' times", error);
}

static void pass_times(BT_JNI_STATIC, jlong handle, jobject buffer) {
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER, write_pass_times(object->renderer, bti_wire_open(env, buffer), error));
}

jint bti_jni_register_renderer(JNIEnv *env, jclass natives) {
    static const JNINativeMethod methods[] = {
        {"adoptDevice", "(JJJJJIZZZZI)J", adopt_device},
        {"deviceInfo", "(J" BT_JAVA_BUFFER ")V", device_info},
        {"createRenderer", "(JIIZZ" BT_JAVA_BUFFER ")J", create_renderer},
        {"pipelineCache", "(J)[B", pipeline_cache},
        {"setWorld", "(JJ)V", set_world},
        {"record", "(J" BT_JAVA_BUFFER "JJJIIJJI)V", record},
        {"recordAhead", "(JI)V", record_ahead},
        {"collect", "(JJ)V", collect},
        {"render", "(J" BT_JAVA_BUFFER "III" BT_JAVA_BUFFER ")V", render},
        {"trace", "(J" BT_JAVA_BUFFER "IIII" BT_JAVA_BUFFER ")V", trace},
        {"develop", "(J" BT_JAVA_BUFFER "II" BT_JAVA_BUFFER BT_JAVA_BUFFER ")V", develop},
        {"beginStill", "(J" BT_JAVA_BUFFER "IIIF)V", begin_still},
        {"stepStill", "(JD" BT_JAVA_BUFFER ")V", step_still},
        {"finishStill", "(JII" BT_JAVA_BUFFER ")V", finish_still},
        {"abandonStill", "(J)V", abandon_still},
        {"rendererStats", "(J" BT_JAVA_BUFFER ")V", renderer_stats},
        {"passTimes", "(J" BT_JAVA_BUFFER ")V", pass_times},
    };
    return (*env)->RegisterNatives(env, natives, methods, BT_COUNT(methods));
}
