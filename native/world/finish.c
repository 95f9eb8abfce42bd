// The materials of meshes. Each is kept as a shape of one quad, whose (a, b) are the texture's (u, v).
#include <bricktrace/mesh.h>

#include "base/fail.h"
#include "world/world.h"

static bt_result check_finish(const bt_finish_desc *desc, bt_error *error) {
    bool valid = (unsigned)desc->kind <= BT_FINISH_GLASS && desc->roughness >= 0 && desc->roughness <= 1 &&
                 (desc->index == 0 || (desc->index >= 1 && desc->index <= 3));
    for (int channel = 0; channel < 3; channel++)
        valid &= desc->emission[channel] >= 0 && desc->emission[channel] <= 1e6f;
    return valid ? BT_OK
                 : bti_fail(error, BT_ERROR_ARGUMENT, "a finish's kind, roughness, index or emission is out of range");
}

static bt_result keep_finish(bti_catalog *catalog, const bti_shape *shape, bt_finish *out, bt_error *error) {
    pthread_mutex_lock(&catalog->lock);
    bt_finish *id = bti_map_find(&catalog->finish_lookup, &shape->index, sizeof shape->index);
    if (!id && BT_RESERVE(catalog->finishes, catalog->finishes.count + 1) &&
        (id = bti_map_add(&catalog->finish_lookup, &shape->index, sizeof shape->index, sizeof *id)) != NULL) {
        *id = (bt_finish)catalog->finishes.count;
        catalog->finishes.items[catalog->finishes.count++] = shape;
    }
    if (id)
        *out = *id;
    pthread_mutex_unlock(&catalog->lock);
    return id ? BT_OK : bti_out_of_memory(error);
}

bt_result bt_world_add_finish(bt_world *world, const bt_finish_desc *desc, bt_finish *out, bt_error *error) {
    if (!world || !desc || !out)
        return bti_fail(error, BT_ERROR_ARGUMENT, "adding a finish needs a world, a description and an output");
    BT_TRY(check_finish(desc, error));
    const uint32_t surfaces[] = {SURFACE_MATTE, SURFACE_METAL, desc->roughness > 0 ? SURFACE_FROSTED : SURFACE_GLASS};
    bt_quad quad = {.position = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                    .uv = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                    .texture = desc->texture,
                    .color = desc->color};
    bti_shape_desc wanted = {.quads = &quad,
                             .quad_count = 1,
                             .surface = surfaces[desc->kind],
                             .finish = {desc->roughness, desc->index ? desc->index : 1.5f},
                             .emission = {desc->emission[0], desc->emission[1], desc->emission[2]}};
    const bti_shape *shape;
    BT_TRY(bti_catalog_intern_shape(&world->catalog, wanted, &shape, error));
    return keep_finish(&world->catalog, shape, out, error);
}
