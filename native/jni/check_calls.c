// The entry point for checking a device's backends.
#include <stdatomic.h>

#include <bricktrace/check.h>

#include "base/fail.h"
#include "bridge.h"
#include "wire.h"

// Check.progress, which another thread reads and writes meanwhile.
typedef struct shared_progress {
    atomic_int percent, stop;
} shared_progress;

static bool note_progress(void *user, const char *stage, uint64_t done, uint64_t total) {
    (void)stage;
    shared_progress *progress = user;
    progress->percent = total ? (int)(100 * done / total) : 0;
    return !progress->stop;
}

// Check.Report.
static bt_result write_report(const bt_check_report *report, bti_wire wire, bt_error *error) {
    bti_wire_put_u64(&wire, report->best);
    bti_wire_put_u64(&wire, report->backend_count);
    for (uint32_t i = 0; i < report->backend_count; i++) {
        const bt_check_backend *backend = &report->backends[i];
        bti_wire_put_u64(&wire, backend->backend);
        bti_wire_put_u64(&wire, backend->supported);
        bti_wire_put_u64(&wire, backend->passed);
        bti_wire_put_f64(&wire, backend->frame_ms);
        bti_wire_put_text(&wire, backend->message);
    }
    return bti_wire_check(&wire, "a check's report", error);
}

static bt_result check_into(const bt_device *device, bti_wire progress, bti_wire out, bt_error *error) {
    bt_check_params params = {.device.listener = bti_jni_listener(), .same_as = device};
    params.device.listener.progress = note_progress;
    params.device.listener.user = BT_WIRE_ARRAY(&progress, shared_progress, 1);
    BT_TRY(bti_wire_check(&progress, "a check's progress", error));
    bt_check_report report;
    BT_TRY(bt_check(&params, &report, error));
    return write_report(&report, out, error);
}

static void check(BT_JNI_STATIC, jlong handle, jobject progress, jobject report) {
    BT_JNI_CALL(handle, BT_OBJECT_DEVICE,
                check_into(object->device, bti_wire_open(env, progress), bti_wire_open(env, report), error));
}

jint bti_jni_register_check(JNIEnv *env, jclass natives) {
    static const JNINativeMethod methods[] = {
        {"check", "(J" BT_JAVA_BUFFER BT_JAVA_BUFFER ")V", check},
    };
    return (*env)->RegisterNatives(env, natives, methods, BT_COUNT(methods));
}
