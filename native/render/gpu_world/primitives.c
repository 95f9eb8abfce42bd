// From a mesh's description to the primitives that shaders read.
#include <stdlib.h>

#include "render/gpu_world/mesh_tree.h"

#define MAX_COORDINATE 1e6f
#define MOST_SCANNED_TEXELS 1024 // Of one triangle.

static bool within_limit(const float *values, int count) {
    bool within = true;
    for (int i = 0; i < count; i++)
        within &= fabsf(values[i]) <= MAX_COORDINATE;
    return within;
}

static uint32_t pack_signed(const float v[3], float scale) {
    uint32_t bits = 0;
    for (int axis = 0; axis < 3; axis++) {
        float value = BT_CLAMP(v[axis] * scale, -511, 511);
        bits |= (uint32_t)((int)(value + copysignf(0.5f, value)) & 1023) << axis * 10;
    }
    return bits;
}

static bool fill_triangle(const bt_mesh_desc *desc, const bt_triangle *triangle, gpu_primitive *primitive) {
    vec4 *corners[] = {&primitive->a, &primitive->b, &primitive->c};
    float v[3];
    for (int i = 0; i < 3; i++) {
        if (triangle->vertices[i] >= desc->vertex_count)
            return false;
        const bt_vertex *vertex = &desc->vertices[triangle->vertices[i]];
        if (!within_limit(vertex->position, 3) || !within_limit(vertex->normal, 3) || !within_limit(vertex->uv, 2) ||
            !within_limit(vertex->motion, 3))
            return false;
        *corners[i] = (vec4){vertex->position[0], vertex->position[1], vertex->position[2], vertex->uv[0]};
        v[i] = vertex->uv[1];
        primitive->normals[i] = pack_signed(vertex->normal, 511 / (vec3_length(vec3_from(vertex->normal)) + 1e-20f));
        primitive->motions[i] = pack_signed(vertex->motion, SHIFT_UNITS);
    }
    primitive->v = (gpu_vec3){v[0], v[1], v[2]};
    primitive->kind = PRIMITIVE_TRIANGLE;
    primitive->color = triangle->color ? triangle->color : primitive->color;
    return true;
}

static bool fill_sphere(const bt_sphere *sphere, gpu_primitive *primitive) {
    primitive->a = (vec4){sphere->centre[0], sphere->centre[1], sphere->centre[2], sphere->radius};
    primitive->kind = PRIMITIVE_SPHERE;
    return within_limit(sphere->centre, 3) && sphere->radius > 0 && sphere->radius <= MAX_COORDINATE;
}

static bool fill_band(const bt_band *band, gpu_primitive *primitive) {
    primitive->a = (vec4){band->from[0], band->from[1], band->to[0], band->to[1]};
    primitive->b = (vec4){band->from_normal[0], band->from_normal[1], band->to_normal[0], band->to_normal[1]};
    primitive->kind = PRIMITIVE_BAND;
    return within_limit(band->from, 2) && within_limit(band->to, 2) && within_limit(band->from_normal, 2) &&
           within_limit(band->to_normal, 2) && band->from[0] >= 0 && band->to[0] >= 0;
}

bti_aabb bti_primitive_bounds(const gpu_primitive *primitive) {
    bti_aabb box = BT_EMPTY_AABB;
    const vec4 a = primitive->a, corners[] = {a, primitive->b, primitive->c};
    float radius = BT_MAX(a.x, a.z);
    if (primitive->kind == PRIMITIVE_SPHERE)
        box = (bti_aabb){{{a.x - a.w, a.y - a.w, a.z - a.w}}, {{a.x + a.w, a.y + a.w, a.z + a.w}}};
    else if (primitive->kind == PRIMITIVE_BAND)
        box = (bti_aabb){{{-radius, BT_MIN(a.y, a.w), -radius}}, {{radius, BT_MAX(a.y, a.w), radius}}};
    for (int i = 0; i < 3 && primitive->kind == PRIMITIVE_TRIANGLE; i++)
        bti_aabb_add(&box, (vec3){{corners[i].x, corners[i].y, corners[i].z}});
    for (int axis = 0; axis < 3; axis++) {
        float padding = 1e-5f + 2e-6f * BT_MAX(-box.low.at[axis], box.high.at[axis]);
        box.low.at[axis] -= padding;
        box.high.at[axis] += padding;
    }
    return box;
}

// Skins have holes, but most of a mob shows none.
static bool shows_only_opaque(const bti_texture_data *texture, const gpu_primitive *triangle) {
    const float corners[2][3] = {{triangle->a.w, triangle->b.w, triangle->c.w},
                                 {triangle->v.x, triangle->v.y, triangle->v.z}};
    float low[2], high[2], texels = 1;
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = BT_MIN(corners[axis][0], BT_MIN(corners[axis][1], corners[axis][2]));
        high[axis] = BT_MAX(corners[axis][0], BT_MAX(corners[axis][1], corners[axis][2]));
        if (low[axis] < 0 || high[axis] > 1)
            return false;
        texels *= (high[axis] - low[axis]) * (float)texture->full_size[axis] + 1;
    }
    return texels <= MOST_SCANNED_TEXELS && !bti_texture_alpha(texture, low, high);
}

static uint32_t entry_of(const bti_catalog *catalog, bt_finish finish, const gpu_primitive *primitive, bool scans) {
    const bti_shape *shape = catalog->finishes.items[finish];
    const bti_texture_data *texture = catalog->textures.items[shape->quads[0].texture_index];
    const gpu_vec3 emission = shape->header.glow_tint;
    const bool open =
        shape->quads[0].flags & (QUAD_CUTOUT | QUAD_TRANSLUCENT) && !(scans && shows_only_opaque(texture, primitive));
    const bool glows = emission.x + emission.y + emission.z > 0 || texture->maps[MAP_SPECULAR].width;
    return shape->index | ENTRY_MESH | KIND_QUADS << ENTRY_KIND_SHIFT | (open ? MESH_MAY_BE_OPEN : 0) |
           (glows ? MESH_MAY_GLOW : 0) | (bti_surface_is_clear(shape->header.surface) ? ENTRY_CLEAR : 0);
}

// Call with the catalog's lock.
static bt_result fill_primitives(const bt_mesh_desc *desc, const bti_catalog *catalog, bti_primitives *out,
                                 bt_error *error) {
    for (uint32_t i = 0; i < out->count; i++) {
        gpu_primitive *primitive = &out->items[i];
        primitive->color = 0xffffffff;
        bool sphere = i < desc->sphere_count;
        uint32_t index = out->exact && !sphere ? i - desc->sphere_count : i;
        const char *kind = !out->exact ? "triangle" : sphere ? "sphere" : "band";
        bt_finish finish = !out->exact ? desc->triangles[i].finish
                           : sphere    ? desc->spheres[i].finish
                                       : desc->bands[index].finish;
        if (finish >= catalog->finishes.count)
            return bti_fail(error, BT_ERROR_ARGUMENT, "%s %u has a finish that was not added to this world", kind,
                            index);
        if (!(!out->exact ? fill_triangle(desc, &desc->triangles[i], primitive)
              : sphere    ? fill_sphere(&desc->spheres[i], primitive)
                          : fill_band(&desc->bands[index], primitive)))
            return bti_fail(error, BT_ERROR_ARGUMENT, "%s %u has a missing vertex, a bad radius, or a number past %g",
                            kind, index, MAX_COORDINATE);
        primitive->entry = entry_of(catalog, finish, primitive, !out->exact && !out->changes_often);
        out->has_alpha |= (primitive->entry & MESH_MAY_BE_OPEN) != 0;
        bti_aabb box = bti_primitive_bounds(primitive);
        bti_aabb_add(&out->bounds, box.low);
        bti_aabb_add(&out->bounds, box.high);
    }
    return BT_OK;
}

bt_result bti_primitives_make(const bt_mesh_desc *desc, bti_catalog *catalog, bool with_nodes, bti_primitives *out,
                              bt_error *error) {
    uint64_t exact = (uint64_t)desc->sphere_count + desc->band_count, count = exact + desc->triangle_count;
    *out = (bti_primitives){
        .count = (uint32_t)count, .bounds = BT_EMPTY_AABB, .exact = exact, .changes_often = desc->changes_often};
    if (count > BT_MAX_MESH_PIECES)
        return bti_fail(error, BT_ERROR_LIMIT, "a mesh has more than %d triangles or shapes", BT_MAX_MESH_PIECES);
    if (exact && desc->triangle_count)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a mesh has either triangles or exact shapes, not both");
    if ((desc->triangle_count && (!desc->triangles || !desc->vertices)) || (desc->sphere_count && !desc->spheres) ||
        (desc->band_count && !desc->bands))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a mesh has a count without its array");
    if (!count)
        return BT_OK;
    out->items = calloc(count, sizeof *out->items);
    if (!out->items)
        return bti_out_of_memory(error);
    pthread_mutex_lock(&catalog->lock);
    bt_result result = fill_primitives(desc, catalog, out, error);
    pthread_mutex_unlock(&catalog->lock);
    if (result == BT_OK && with_nodes && !bti_mesh_tree_build(out))
        result = bti_out_of_memory(error);
    if (result != BT_OK)
        bti_primitives_free(out);
    return result;
}

void bti_primitives_free(bti_primitives *primitives) {
    free(primitives->items);
    free(primitives->nodes.items);
    primitives->items = NULL;
    primitives->nodes = (bti_node_list){0};
}
