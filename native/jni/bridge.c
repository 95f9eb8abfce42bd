// Loading, errors, warnings, and the calls that take a handle of any kind.
#include "bridge.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"

enum {
    WARNING_CAPACITY = 32,
    WARNING_SIZE = 512,
};

static struct {
    pthread_mutex_t lock;
    char texts[WARNING_CAPACITY][WARNING_SIZE];
    unsigned first, count;
} warnings = {.lock = PTHREAD_MUTEX_INITIALIZER};

jbyteArray bti_jni_bytes(JNIEnv *env, const void *data, size_t size) {
    jbyteArray bytes = (*env)->NewByteArray(env, (jsize)size);
    if (bytes)
        (*env)->SetByteArrayRegion(env, bytes, 0, (jsize)size, data);
    return bytes;
}

bool bti_jni_check(JNIEnv *env, bt_result result, const bt_error *error) {
    if (result == BT_OK)
        return true;
    // The message crosses as bytes, since JNI's strings are not plain UTF-8. A step that fails has thrown already.
    jclass type = (*env)->FindClass(env, "dev/bricktrace/bridge/BridgeException");
    jmethodID constructor = type ? (*env)->GetMethodID(env, type, "<init>", "(I[B)V") : NULL;
    jbyteArray message = constructor ? bti_jni_bytes(env, error->message, strlen(error->message)) : NULL;
    jobject exception = message ? (*env)->NewObject(env, type, constructor, (jint)result, message) : NULL;
    if (exception)
        (*env)->Throw(env, exception);
    return false;
}

static void keep_warning(void *user, const char *message) {
    (void)user;
    pthread_mutex_lock(&warnings.lock);
    if (warnings.count < WARNING_CAPACITY)
        snprintf(warnings.texts[(warnings.first + warnings.count++) % WARNING_CAPACITY], WARNING_SIZE, "%s", message);
    pthread_mutex_unlock(&warnings.lock);
}

bt_listener bti_jni_listener(void) {
    return (bt_listener){.warning = keep_warning};
}

static jbyteArray take_warning(BT_JNI_STATIC) {
    char text[WARNING_SIZE] = "";
    pthread_mutex_lock(&warnings.lock);
    if (warnings.count) {
        memcpy(text, warnings.texts[warnings.first], sizeof text);
        warnings.first = (warnings.first + 1) % WARNING_CAPACITY;
        warnings.count--;
    }
    pthread_mutex_unlock(&warnings.lock);
    return text[0] ? bti_jni_bytes(env, text, strlen(text)) : NULL;
}

static void close_handle(BT_JNI_STATIC, jlong handle) {
    bt_error error;
    bti_jni_check(env, bti_handle_close(handle, &error), &error);
}

static jint live_objects(BT_JNI_STATIC) {
    return (jint)bti_object_count();
}

static jbyteArray version(BT_JNI_STATIC) {
    return bti_jni_bytes(env, bt_version(), strlen(bt_version()));
}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved) {
    (void)reserved;
    static const JNINativeMethod methods[] = {
        {"takeWarning", "()[B", take_warning},
        {"close", "(J)V", close_handle},
        {"liveObjects", "()I", live_objects},
        {"version", "()[B", version},
    };
    JNIEnv *env;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK)
        return JNI_ERR;
    jclass natives = (*env)->FindClass(env, "dev/bricktrace/bridge/Natives");
    bool bound = natives && (*env)->RegisterNatives(env, natives, methods, BT_COUNT(methods)) == JNI_OK &&
                 bti_jni_register_world(env, natives) == JNI_OK && bti_jni_register_renderer(env, natives) == JNI_OK &&
                 bti_jni_register_meshes(env, natives) == JNI_OK && bti_jni_register_check(env, natives) == JNI_OK &&
                 bti_jni_register_far_terrain(env, natives) == JNI_OK;
    return bound ? JNI_VERSION_1_8 : JNI_ERR;
}
