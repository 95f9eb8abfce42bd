// What the entry points share. Their Java side is dev.bricktrace.bridge.Natives.
#pragma once

#include <jni.h>

#include "handles.h"

#define BT_JAVA_BUFFER "Ljava/nio/ByteBuffer;"

// The first two parameters of every entry point.
#define BT_JNI_STATIC __attribute__((unused)) JNIEnv *env, __attribute__((unused)) jclass natives

// The body of an entry point: evaluates `call`, in which `object` and `error` are in scope, and throws if it fails.
#define BT_JNI_CALL(handle, kind, call)                                                                                \
    do {                                                                                                               \
        bt_error failure, *error = &failure;                                                                           \
        bti_object *object;                                                                                            \
        bt_result result = bti_object_enter(handle, kind, &object, error);                                             \
        if (result == BT_OK) {                                                                                         \
            result = (call);                                                                                           \
            bti_object_leave(object);                                                                                  \
        }                                                                                                              \
        bti_jni_check(env, result, error);                                                                             \
    } while (0)

// Throws a BridgeException unless `result` is BT_OK. Returns whether it was.
bool bti_jni_check(JNIEnv *env, bt_result result, const bt_error *error);

// NULL, with an exception pending, when the Java heap is full.
jbyteArray bti_jni_bytes(JNIEnv *env, const void *data, size_t size);

// Keeps the library's warnings until Java fetches them, so that no native thread ever calls into the JVM.
bt_listener bti_jni_listener(void);

// Each binds its file's entry points, and returns JNI_OK or an error.
jint bti_jni_register_world(JNIEnv *env, jclass natives);
jint bti_jni_register_far_terrain(JNIEnv *env, jclass natives);
jint bti_jni_register_check(JNIEnv *env, jclass natives);
jint bti_jni_register_meshes(JNIEnv *env, jclass natives);
jint bti_jni_register_renderer(JNIEnv *env, jclass natives);
