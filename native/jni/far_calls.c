// Entry points for far terrain.
#include <bricktrace/far.h>

#include "base/array.h"
#include "base/fail.h"
#include "bridge.h"
#include "wire.h"

static bt_result open_terrain(int64_t world, bti_wire wire, int64_t *out, bt_error *error) {
    bt_far_params params = {.listener = bti_jni_listener()};
    params.keep_caves = bti_wire_u32(&wire);
    params.cache = bti_wire_text(&wire);
    params.name = bti_wire_text(&wire);
    BT_TRY(bti_wire_check(&wire, "far terrain's description", error));
    bti_object contents = {.kind = BT_OBJECT_FAR_TERRAIN};
    BT_TRY(bti_object_acquire(world, BT_OBJECT_WORLD, &contents.its_world, error));
    bt_result result = bt_far_create(contents.its_world->world, &params, &contents.far_terrain, error);
    if (result == BT_OK)
        return bti_handle_open(contents, out, error);
    bti_object_release(contents.its_world);
    return result;
}

static jlong create_terrain(BT_JNI_STATIC, jlong world, jobject buffer) {
    bt_error error;
    int64_t handle = 0;
    bti_jni_check(env, open_terrain(world, bti_wire_open(env, buffer), &handle, &error), &error);
    return handle;
}

static bt_result work_on(bt_far_terrain *terrain, const bt_far_view *view, bool *worked, bt_error *error) {
    BT_TRY(bt_far_set_view(terrain, view, error));
    return bt_far_work(terrain, worked, error);
}

static jboolean work(BT_JNI_STATIC, jlong handle, jdouble x, jdouble z, jint radius, jdouble detail, jdouble zoom,
                     jdouble yaw, jdouble spread) {
    const bt_far_view view = {.position = {x, 0, z},
                              .radius = (uint32_t)radius,
                              .detail = detail,
                              .zoom = zoom,
                              .yaw = yaw,
                              .spread = spread};
    bool worked = false;
    BT_JNI_CALL(handle, BT_OBJECT_FAR_TERRAIN, work_on(object->far_terrain, &view, &worked, error));
    return worked;
}

static void save(BT_JNI_STATIC, jlong handle) {
    BT_JNI_CALL(handle, BT_OBJECT_FAR_TERRAIN, bt_far_save(object->far_terrain, error));
}

static jlong count_chunks(BT_JNI_STATIC, jlong handle) {
    bt_far_stats stats = {0};
    BT_JNI_CALL(handle, BT_OBJECT_FAR_TERRAIN, (bt_far_get_stats(object->far_terrain, &stats), BT_OK));
    return (jlong)stats.chunks;
}

jint bti_jni_register_far_terrain(JNIEnv *env, jclass natives) {
    static const JNINativeMethod methods[] = {
        {"createFarTerrain", "(J" BT_JAVA_BUFFER ")J", create_terrain},
        {"workOnFarTerrain", "(JDDIDDDD)Z", work},
        {"saveFarTerrain", "(J)V", save},
        {"farChunks", "(J)J", count_chunks},
    };
    return (*env)->RegisterNatives(env, natives, methods, BT_COUNT(methods));
}
