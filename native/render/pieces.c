// From a mesh's description to the pieces that shaders read.
#include <stdlib.h>

#include "render/meshes.h"

#define MAX_COORDINATE 1e6f

static bool within_limit(const float *values, int count) {
    bool within = true;
    for (int i = 0; i < count; i++)
        within &= fabsf(values[i]) <= MAX_COORDINATE;
    return within;
}

static uint32_t pack_signed(const float v[3], float scale) {
    uint32_t bits = 0;
    for (int axis = 0; axis < 3; axis++)
        bits |= (uint32_t)((int)roundf(BT_CLAMP(v[axis] * scale, -511, 511)) & 1023) << axis * 10;
    return bits;
}

static bool fill_triangle(const bt_mesh_desc *desc, const bt_triangle *triangle, gpu_piece *piece) {
    vec4 *corners[] = {&piece->a, &piece->b, &piece->c};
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
        piece->normals[i] = pack_signed(vertex->normal, 511 / fmaxf(vec3_length(vec3_from(vertex->normal)), 1e-20f));
        piece->motions[i] = pack_signed(vertex->motion, SHIFT_UNITS);
    }
    piece->more = (vec4){v[0], v[1], v[2], PIECE_TRIANGLE};
    piece->color = triangle->color ? triangle->color : piece->color;
    return true;
}

static bool fill_sphere(const bt_sphere *sphere, gpu_piece *piece) {
    piece->a = (vec4){sphere->centre[0], sphere->centre[1], sphere->centre[2], sphere->radius};
    piece->more.w = PIECE_SPHERE;
    return within_limit(sphere->centre, 3) && sphere->radius > 0 && sphere->radius <= MAX_COORDINATE;
}

static bool fill_band(const bt_band *band, gpu_piece *piece) {
    piece->a = (vec4){band->from[0], band->from[1], band->to[0], band->to[1]};
    piece->b = (vec4){band->from_normal[0], band->from_normal[1], band->to_normal[0], band->to_normal[1]};
    piece->more.w = PIECE_BAND;
    return within_limit(band->from, 2) && within_limit(band->to, 2) && within_limit(band->from_normal, 2) &&
           within_limit(band->to_normal, 2) && band->from[0] >= 0 && band->to[0] >= 0;
}

bt_box bt_piece_bounds(const gpu_piece *piece) {
    bt_box box = BT_EMPTY_BOX;
    const vec4 a = piece->a, corners[] = {a, piece->b, piece->c};
    float radius = fmaxf(a.x, a.z);
    if (piece->more.w == PIECE_SPHERE)
        box = (bt_box){{{a.x - a.w, a.y - a.w, a.z - a.w}}, {{a.x + a.w, a.y + a.w, a.z + a.w}}};
    else if (piece->more.w == PIECE_BAND)
        box = (bt_box){{{-radius, fminf(a.y, a.w), -radius}}, {{radius, fmaxf(a.y, a.w), radius}}};
    for (int i = 0; i < 3 && piece->more.w == PIECE_TRIANGLE; i++)
        bt_box_add(&box, (vec3){{corners[i].x, corners[i].y, corners[i].z}});
    for (int axis = 0; axis < 3; axis++) {
        float padding = 1e-5f + 2e-6f * fmaxf(-box.low.at[axis], box.high.at[axis]);
        box.low.at[axis] -= padding;
        box.high.at[axis] += padding;
    }
    return box;
}

// Call with the catalog's lock.
static bt_result fill_pieces(const bt_mesh_desc *desc, const bt_catalog *catalog, bt_pieces *out, bt_error *error) {
    for (uint32_t i = 0; i < out->count; i++) {
        gpu_piece *piece = &out->items[i];
        piece->color = 0xffffffff;
        bool sphere = i < desc->sphere_count;
        uint32_t index = out->exact && !sphere ? i - desc->sphere_count : i;
        const char *kind = !out->exact ? "triangle" : sphere ? "sphere" : "band";
        bt_finish finish = !out->exact ? desc->triangles[i].finish
                           : sphere    ? desc->spheres[i].finish
                                       : desc->bands[index].finish;
        if (finish >= catalog->finishes.count)
            return bt_fail(error, BT_ERROR_ARGUMENT, "%s %u has a finish that was not added to this world", kind,
                           index);
        if (!(!out->exact ? fill_triangle(desc, &desc->triangles[i], piece)
              : sphere    ? fill_sphere(&desc->spheres[i], piece)
                          : fill_band(&desc->bands[index], piece)))
            return bt_fail(error, BT_ERROR_ARGUMENT, "%s %u has a missing vertex, a bad radius, or a number past %g",
                           kind, index, MAX_COORDINATE);
        const bt_shape *shape = catalog->finishes.items[finish];
        piece->entry = shape->index | ENTRY_MESH | KIND_QUADS << ENTRY_KIND_SHIFT |
                       (bt_surface_is_clear(shape->header.surface) ? ENTRY_CLEAR : 0);
        out->has_alpha |= (shape->quads[0].flags & (QUAD_CUTOUT | QUAD_TRANSLUCENT)) != 0;
        bt_box box = bt_piece_bounds(piece);
        bt_box_add(&out->bounds, box.low);
        bt_box_add(&out->bounds, box.high);
    }
    return BT_OK;
}

static bt_result add_nodes(bt_pieces *pieces, bt_error *error) {
    bt_bounded *order = malloc(pieces->count * sizeof *order);
    gpu_piece *sorted = malloc(pieces->count * sizeof *sorted);
    for (uint32_t i = 0; order && i < pieces->count; i++)
        order[i] = (bt_bounded){bt_piece_bounds(&pieces->items[i]), i};
    bool built = order && sorted && bt_hierarchy_build(order, pieces->count, pieces->exact ? 1 : 3, &pieces->nodes);
    for (uint32_t i = 0; built && i < pieces->count; i++)
        sorted[i] = pieces->items[order[i].index];
    free(order);
    free(pieces->items);
    pieces->items = sorted;
    return built ? BT_OK : bt_out_of_memory(error);
}

bt_result bt_pieces_make(const bt_mesh_desc *desc, bt_catalog *catalog, bool with_nodes, bt_pieces *out,
                         bt_error *error) {
    uint64_t exact = (uint64_t)desc->sphere_count + desc->band_count, count = exact + desc->triangle_count;
    *out = (bt_pieces){
        .count = (uint32_t)count, .bounds = BT_EMPTY_BOX, .exact = exact, .changes_often = desc->changes_often};
    if (count > BT_MAX_MESH_PIECES)
        return bt_fail(error, BT_ERROR_LIMIT, "a mesh has more than %d triangles or shapes", BT_MAX_MESH_PIECES);
    if (exact && desc->triangle_count)
        return bt_fail(error, BT_ERROR_ARGUMENT, "a mesh has either triangles or exact shapes, not both");
    if ((desc->triangle_count && (!desc->triangles || !desc->vertices)) || (desc->sphere_count && !desc->spheres) ||
        (desc->band_count && !desc->bands))
        return bt_fail(error, BT_ERROR_ARGUMENT, "a mesh has a count without its array");
    if (!count)
        return BT_OK;
    out->items = calloc(count, sizeof *out->items);
    if (!out->items)
        return bt_out_of_memory(error);
    pthread_mutex_lock(&catalog->lock);
    bt_result result = fill_pieces(desc, catalog, out, error);
    pthread_mutex_unlock(&catalog->lock);
    if (result == BT_OK && with_nodes)
        result = add_nodes(out, error);
    if (result != BT_OK)
        bt_pieces_free(out);
    return result;
}

void bt_pieces_free(bt_pieces *pieces) {
    free(pieces->items);
    free(pieces->nodes.items);
    pieces->items = NULL;
    pieces->nodes = (bt_node_list){0};
}
