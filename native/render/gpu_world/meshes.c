// Meshes from the host's call to the GPU.
#include <stdlib.h>
#include <string.h>

#include "render/renderer.h"

bt_result bt_renderer_set_mesh(bt_renderer *renderer, const bt_mesh_desc *desc, bt_mesh *mesh, bt_error *error) {
    if (!renderer || !desc || !mesh || !renderer->pipelines.meshes || !renderer->gpu_world->world)
        return bti_fail(
            error, BT_ERROR_ARGUMENT,
            "a mesh needs a description, a handle, and a renderer that has a world and was created with `meshes`");
    bti_meshes *meshes = &renderer->gpu_world->meshes;
    bti_mesh_data *data = bti_map_find(&meshes->by_handle, mesh, sizeof *mesh);
    if (*mesh && (!data || data->removed))
        return bti_fail(error, BT_ERROR_ARGUMENT, "mesh %u has been removed, or is another world's", *mesh);
    bti_primitives primitives;
    BT_TRY(bti_primitives_make(desc, &renderer->gpu_world->world->catalog, !bti_device_has_accels(renderer->device),
                               &primitives, error));
    if (!data) {
        bt_mesh handle = ++renderer->last_mesh;
        data = bti_map_add(&meshes->by_handle, &handle, sizeof handle, sizeof *data);
        if (!data) {
            bti_primitives_free(&primitives);
            return bti_out_of_memory(error);
        }
        *mesh = handle;
    }
    bti_primitives_free(&data->primitives);
    data->primitives = primitives;
    data->dirty = meshes->dirty = true;
    return BT_OK;
}

void bt_renderer_remove_mesh(bt_renderer *renderer, bt_mesh *mesh) {
    if (!renderer || !mesh)
        return;
    bti_mesh_data *data = bti_map_find(&renderer->gpu_world->meshes.by_handle, mesh, sizeof *mesh);
    if (data) {
        bti_primitives_free(&data->primitives);
        data->primitives.count = 0;
        data->removed = data->dirty = renderer->gpu_world->meshes.dirty = true;
    }
    *mesh = 0;
}

static bt_result prepare_build(bti_gpu_world *gpu_world, bti_mesh_data *mesh, bti_batch *batch, bt_error *error) {
    const bti_primitives *primitives = &mesh->primitives;
    // The corners are read where they lie among the primitives, as vertices of 16 bytes.
    const uint32_t vertices_per_primitive = sizeof(gpu_primitive) / sizeof(vec4);
    bti_span input;
    bti_build build;
    BT_TRY(bti_batch_stage(batch, primitives->count * (primitives->exact ? sizeof(bti_aabb) : 3 * sizeof(uint32_t)), 16,
                           &input, error));
    for (uint32_t i = 0; primitives->exact && i < primitives->count; i++)
        ((bti_aabb *)input.mapped)[i] = bti_primitive_bounds(&primitives->items[i]);
    for (uint32_t i = 0; !primitives->exact && i < primitives->count * 3; i++)
        ((uint32_t *)input.mapped)[i] = i / 3 * vertices_per_primitive + i % 3;
    bti_build_start(&build, primitives->exact ? VK_GEOMETRY_TYPE_AABBS_KHR : VK_GEOMETRY_TYPE_TRIANGLES_KHR, 1);
    if (primitives->exact)
        bti_build_set_boxes(&build, input.address, primitives->count);
    else
        bti_build_set_triangles(&build, 0, mesh->data.address, sizeof(vec4), primitives->count * vertices_per_primitive,
                                input.address, primitives->count);
    build.geometries[0].flags = primitives->has_alpha && !primitives->exact ? 0 : VK_GEOMETRY_OPAQUE_BIT_KHR;
    build.info.flags = primitives->changes_often ? VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_BUILD_BIT_KHR
                                                 : VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR;
    BT_TRY(bti_build_place(&build, &mesh->blas, &gpu_world->pools, batch, error));
    return BT_PUSH(gpu_world->meshes.builds, build) ? BT_OK : bti_out_of_memory(error);
}

static bt_result upload_mesh(bti_gpu_world *gpu_world, bti_mesh_data *mesh, bti_batch *batch, bt_error *error) {
    BT_TRY(bti_batch_reserve_garbage(batch, 2, error));
    bti_batch_retire(batch, (bti_garbage){.span = mesh->data});
    bti_accel_retire(&mesh->blas, batch);
    mesh->data = (bti_span){0};
    mesh->dirty = false;
    mesh->changed_at = gpu_world->updates;
    size_t primitive_bytes = mesh->primitives.count * sizeof(gpu_primitive),
           node_bytes = mesh->primitives.nodes.count * sizeof(gpu_node);
    if (!primitive_bytes)
        return BT_OK;
    void *memory;
    BT_TRY(bti_pool_allocate(gpu_world->device, &gpu_world->data_pool, primitive_bytes + node_bytes, 16, &mesh->data,
                             error));
    BT_TRY(bti_batch_upload(batch, mesh->data.buffer, mesh->data.offset, mesh->data.size, &memory, error));
    memcpy(memory, mesh->primitives.items, primitive_bytes);
    if (node_bytes)
        memcpy((char *)memory + primitive_bytes, mesh->primitives.nodes.items, node_bytes);
    else
        BT_TRY(prepare_build(gpu_world, mesh, batch, error));
    bti_primitives_free(&mesh->primitives);
    return BT_OK;
}

bt_result bti_meshes_upload(bti_gpu_world *gpu_world, bti_batch *batch, bt_error *error) {
    bti_meshes *meshes = &gpu_world->meshes;
    gpu_world->tlas.small.stale |= meshes->dirty;
    size_t cursor = 0;
    for (bti_mesh_data *mesh; meshes->dirty && (mesh = bti_map_next(&meshes->by_handle, &cursor)) != NULL;) {
        if (mesh->dirty)
            BT_TRY(upload_mesh(gpu_world, mesh, batch, error));
        if (mesh->removed) {
            bti_map_remove(&meshes->by_handle, mesh);
            cursor = 0;
        }
    }
    meshes->dirty = false;
    return BT_OK;
}

void bti_meshes_free(bti_meshes *meshes, bt_device *device) {
    size_t cursor = 0;
    for (bti_mesh_data *mesh; (mesh = bti_map_next(&meshes->by_handle, &cursor)) != NULL;) {
        bti_primitives_free(&mesh->primitives);
        bti_span_free(device, &mesh->data);
        bti_accel_destroy(&mesh->blas, device);
    }
    bti_map_free(&meshes->by_handle);
    bti_mirror_free(&meshes->instances, device);
    bti_mirror_free(&meshes->nodes, device);
    bti_mirror_free(&meshes->lamps, device);
    free(meshes->builds.items);
    free(meshes->listed.items);
    free(meshes->order.items);
    bti_instance_tree_free(&meshes->tree);
}
