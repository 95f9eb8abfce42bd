#include "assets/entities/meshing.h"

#include <stdlib.h>

#define MAX_COORDINATE 1e5f
#define TEXEL_INSET 0.002f // Keeps the texels next door from showing along an edge.

// Also pulls the UVs in a little.
static bool shows_texels(bti_mesh_quad *quad, const bti_png *image) {
    const float size[2] = {(float)image->width, (float)image->height};
    uint32_t first[2], end[2];
    for (int k = 0; k < 2; k++) {
        float low = fminf(quad->uv[0][k], quad->uv[2][k]), high = fmaxf(quad->uv[0][k], quad->uv[2][k]);
        float inset = fminf(TEXEL_INSET / size[k], (high - low) / 2);
        for (int i = 0; i < 4; i++)
            quad->uv[i][k] = BT_CLAMP(quad->uv[i][k], low + inset, high - inset);
        first[k] = (uint32_t)BT_CLAMP((low + inset) * size[k], 0, size[k]);
        end[k] = (uint32_t)BT_CLAMP(floorf((high - inset) * size[k]) + 1, 0, size[k]);
    }
    for (uint32_t y = first[1]; y < end[1]; y++)
        for (uint32_t x = first[0]; x < end[0]; x++)
            if (image->rgba[((size_t)y * image->width + x) * 4 + 3])
                return true;
    return false;
}

static bool add_quad(bti_triangles *out, bti_mesh_quad quad, const bti_piece *piece, const bti_affine *at) {
    const bti_png *image = piece->sheet ? piece->sheet->image : NULL;
    bool shows = true;
    for (int i = 0; i < 4; i++) {
        quad.corners[i] = bti_affine_point(at, quad.corners[i]);
        shows &= vec3_length(quad.corners[i]) <= MAX_COORDINATE;
        if (image && piece->square_texels)
            quad.uv[i][1] *= (float)image->width / (float)image->height;
    }
    vec3 normal = vec3_cross(vec3_sub(quad.corners[2], quad.corners[0]), vec3_sub(quad.corners[3], quad.corners[1]));
    if (!shows || vec3_length(normal) < 1e-12f || (image && !shows_texels(&quad, image)))
        return true;
    if (!BT_RESERVE(out->vertices, out->vertices.count + 4) || !BT_RESERVE(out->triangles, out->triangles.count + 2))
        return false;
    const uint32_t first = (uint32_t)out->vertices.count;
    const bool mirrored = bti_determinant(at) < 0;
    for (int i = 0; i < 4; i++) {
        const int from = mirrored ? 3 - i : i;
        const float *corner = quad.corners[from].at;
        out->vertices.items[out->vertices.count++] =
            (bt_vertex){{corner[0], corner[1], corner[2]}, .uv = {quad.uv[from][0], quad.uv[from][1]}};
    }
    for (uint32_t i = 1; i < 3; i++)
        out->triangles.items[out->triangles.count++] = (bt_triangle){{first, first + i, first + i + 1},
                                                                     piece->sheet ? piece->sheet->finish : quad.finish,
                                                                     piece->color ? piece->color : quad.color};
    return true;
}

bool bti_triangles_add(bti_triangles *out, const bti_piece *pieces, size_t count, bti_affine at) {
    for (const bti_piece *piece = pieces; piece < pieces + count; piece++) {
        const bti_affine whole = bti_compose(at, piece->transform);
        for (size_t i = 0; i < piece->geometry->count; i++)
            if (!add_quad(out, piece->geometry->items[i], piece, &whole))
                return false;
    }
    return true;
}

bt_result bti_triangles_upload(const bti_triangles *triangles, bt_renderer *renderer, bt_mesh *mesh, bt_error *error) {
    const bt_mesh_desc desc = {triangles->vertices.items, (uint32_t)triangles->vertices.count,
                               triangles->triangles.items, (uint32_t)triangles->triangles.count};
    return bt_renderer_set_mesh(renderer, &desc, mesh, error);
}

void bti_triangles_free(bti_triangles *triangles) {
    free(triangles->vertices.items);
    free(triangles->triangles.items);
    *triangles = (bti_triangles){0};
}

bti_aabb bti_pieces_bounds(const bti_piece *pieces, size_t count) {
    bti_aabb bounds = BT_EMPTY_AABB;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < pieces[i].geometry->count * 4; k++)
            bti_aabb_add(&bounds,
                         bti_affine_point(&pieces[i].transform, pieces[i].geometry->items[k / 4].corners[k % 4]));
    return bounds;
}
