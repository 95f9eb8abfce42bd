// Entry points for meshes and their finishes.
#include <bricktrace/mesh.h>

#include "base/array.h"
#include "base/fail.h"
#include "bridge.h"
#include "wire.h"

static jint add_finish(BT_JNI_STATIC, jlong handle, jint texture, jfloat red, jfloat green, jfloat blue) {
    bt_finish_desc desc = {.texture = (bt_texture)texture, .roughness = 1, .emission = {red, green, blue}};
    bt_finish finish = 0;
    BT_JNI_CALL(handle, BT_OBJECT_WORLD, bt_world_add_finish(object->world, &desc, &finish, error));
    return (jint)finish;
}

// MeshBuffer.
static bt_result set_quads(bt_renderer *renderer, bti_wire vertices, bti_wire triangles, uint32_t quads, bt_mesh *mesh,
                           bt_error *error) {
    _Static_assert(sizeof(bt_vertex) == 44 && sizeof(bt_triangle) == 20, "meshes are read in place");
    bt_mesh_desc desc = {
        .vertices = BT_WIRE_ARRAY(&vertices, bt_vertex, 4ULL * quads),
        .vertex_count = 4 * quads,
        .triangles = BT_WIRE_ARRAY(&triangles, bt_triangle, 2ULL * quads),
        .triangle_count = 2 * quads,
        .changes_often = true,
    };
    BT_TRY(bti_wire_check(&vertices, "a mesh's vertices", error));
    BT_TRY(bti_wire_check(&triangles, "a mesh's triangles", error));
    return bt_renderer_set_mesh(renderer, &desc, mesh, error);
}

static jint set_mesh(BT_JNI_STATIC, jlong handle, jint old, jobject vertices, jobject triangles, jint quads) {
    bt_mesh mesh = (bt_mesh)old;
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER,
                set_quads(object->renderer, bti_wire_open(env, vertices), bti_wire_open(env, triangles),
                          (uint32_t)quads, &mesh, error));
    return (jint)mesh;
}

static void remove_mesh(BT_JNI_STATIC, jlong handle, jint old) {
    bt_mesh mesh = (bt_mesh)old;
    BT_JNI_CALL(handle, BT_OBJECT_RENDERER, (bt_renderer_remove_mesh(object->renderer, &mesh), BT_OK));
}

jint bti_jni_register_meshes(JNIEnv *env, jclass natives) {
    static const JNINativeMethod methods[] = {
        {"addFinish", "(JIFFF)I", add_finish},
        {"removeMesh", "(JI)V", remove_mesh},
        {"setMesh", "(JI" BT_JAVA_BUFFER BT_JAVA_BUFFER "I)I", set_mesh},
    };
    return (*env)->RegisterNatives(env, natives, methods, BT_COUNT(methods));
}
