#include "render/gpu_world/tables.h"

#include <stdlib.h>
#include <string.h>

static bt_result copy_shapes(bti_tables *tables, const bti_catalog *catalog, bt_error *error) {
    BT_TRY(bti_mirror_grow(&tables->shapes, catalog->element_count * sizeof(gpu_quad), error));
    for (; tables->shape_count < catalog->shapes.count; tables->shape_count++) {
        const bti_shape *shape = catalog->shapes.items[tables->shape_count];
        size_t quad_bytes = shape->header.quad_count * sizeof(gpu_quad);
        char *at = bti_mirror_change(&tables->shapes, shape->index * sizeof(gpu_quad), sizeof(gpu_shape) + quad_bytes);
        memcpy(at, &shape->header, sizeof(gpu_shape));
        memcpy(at + sizeof(gpu_shape), shape->quads, quad_bytes);
    }
    return BT_OK;
}

// The pool can be hundreds of megabytes, so it grows by a copy on the GPU and has no mirror.
static bt_result grow_texels(bti_tables *tables, VkDeviceSize size, bti_batch *batch, bt_error *error) {
    bti_buffer old = tables->texels;
    if (size <= old.size)
        return BT_OK;
    VkDeviceSize roomy = BT_MIN(old.size * 3 / 2, batch->device->max_buffer_bytes);
    BT_TRY(bti_batch_replace_buffer(batch, &tables->texels, BT_MAX(size, roomy), error));
    if (old.size) {
        batch->device->vk.vkCmdCopyBuffer(batch->commands, old.handle, tables->texels.handle, 1,
                                          &(VkBufferCopy){.size = old.size});
        bti_batch_barrier(batch);
    }
    return BT_OK;
}

static void show_frame(bti_tables *tables, bti_animated entry) {
    gpu_bitmap records[MAP_COUNT];
    bti_texture_records(entry.texture, tables->tick, records);
    bti_mirror_set(&tables->bitmaps, entry.index, records, sizeof records);
}

static bt_result copy_textures(bti_tables *tables, const bti_catalog *catalog, bti_batch *batch, bt_error *error) {
    if (tables->texture_count == catalog->textures.count)
        return BT_OK;
    BT_TRY(bti_mirror_grow(&tables->bitmaps, catalog->textures.count * MAP_COUNT * sizeof(gpu_bitmap), error));
    BT_TRY(grow_texels(tables, (VkDeviceSize)catalog->texel_count * 4, batch, error));
    for (; tables->texture_count < catalog->textures.count; tables->texture_count++) {
        bti_animated entry = {catalog->textures.items[tables->texture_count], tables->texture_count};
        size_t bytes = (size_t)entry.texture->texel_count * 4;
        void *memory;
        BT_TRY(bti_batch_upload(batch, tables->texels.handle, (VkDeviceSize)entry.texture->pool_offset * 4, bytes,
                                &memory, error));
        memcpy(memory, entry.texture->texels, bytes);
        show_frame(tables, entry);
        if (entry.texture->animated && !BT_PUSH(tables->animated, entry))
            return bti_out_of_memory(error);
    }
    return BT_OK;
}

bt_result bti_tables_update(bti_tables *tables, bti_catalog *catalog, double ticks, bti_batch *batch, bt_error *error) {
    if (floor(ticks) != tables->tick) {
        tables->tick = floor(ticks);
        for (size_t i = 0; i < tables->animated.count; i++)
            show_frame(tables, tables->animated.items[i]);
    }
    pthread_mutex_lock(&catalog->lock);
    bt_result result = copy_shapes(tables, catalog, error);
    if (result == BT_OK)
        result = copy_textures(tables, catalog, batch, error);
    pthread_mutex_unlock(&catalog->lock);
    BT_TRY(result);
    BT_TRY(bti_mirror_upload(&tables->shapes, batch, error));
    return bti_mirror_upload(&tables->bitmaps, batch, error);
}

void bti_tables_free(bti_tables *tables, bt_device *device) {
    bti_mirror_free(&tables->shapes, device);
    bti_mirror_free(&tables->bitmaps, device);
    bti_buffer_destroy(device, &tables->texels);
    free(tables->animated.items);
    *tables = (bti_tables){0};
}
