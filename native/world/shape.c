#include "world/shape.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"

// Blocks. Rotated models land this near to where they are meant to be.
#define SNAP 1e-4f

_Static_assert(SURFACE_FROSTED == BT_SURFACE_FROSTED && SURFACE_FOLIAGE == BT_SURFACE_FOLIAGE, "one numbering");

static vec3 corner(const bt_quad *quad, int index) {
    vec3 point = vec3_from(quad->position[index]);
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(point.at[axis] - roundf(point.at[axis])) < SNAP)
            point.at[axis] = roundf(point.at[axis]);
    return point;
}

static bool is_parallelogram(const bt_quad *quad) {
    float stray = vec3_length(vec3_sub(vec3_sub(corner(quad, 1), corner(quad, 0)), //
                                       vec3_sub(corner(quad, 2), corner(quad, 3))));
    for (int axis = 0; axis < 2; axis++)
        stray += fabsf(quad->uv[1][axis] - quad->uv[0][axis] - quad->uv[2][axis] + quad->uv[3][axis]);
    return stray < 10 * SNAP;
}

static uint32_t alpha_flags(const bt_quad *quad, const bti_texture_data *texture, uint32_t surface) {
    float low[2] = {1, 1}, high[2] = {0, 0};
    for (int i = 0; i < 8; i++) {
        low[i & 1] = fminf(low[i & 1], quad->uv[i / 2][i & 1]);
        high[i & 1] = fmaxf(high[i & 1], quad->uv[i / 2][i & 1]);
    }
    uint32_t flags = bti_texture_alpha(texture, low, high);
    if (flags && bti_surface_is_clear(surface))
        return QUAD_TRANSLUCENT; // A hole in the texture is still glass.
    return flags && surface == SURFACE_FOLIAGE ? QUAD_CUTOUT : flags;
}

static vec4 coordinate_row(vec3 direction, vec3 origin) {
    return (vec4){direction.at[0], direction.at[1], direction.at[2], -vec3_dot(direction, origin)};
}

// Appends the patch that has corner `at` as its origin, and its edges towards the next and the previous corner.
static void add_patch(bti_shape *shape, const bt_quad *quad, const bti_texture_data *texture, int at, uint32_t flags) {
    int next = (at + 1) % 4, previous = (at + 3) % 4;
    vec3 origin = corner(quad, at), a = vec3_sub(corner(quad, next), origin);
    vec3 b = vec3_sub(corner(quad, previous), origin), normal = vec3_cross(a, b);
    float area = vec3_length(normal);
    if (area < 1e-8f)
        return;
    normal = vec3_scale(normal, 1 / area);
    const float (*uv)[2] = quad->uv;
    vec4 matrix = {uv[next][0] - uv[at][0], uv[next][1] - uv[at][1], uv[previous][0] - uv[at][0],
                   uv[previous][1] - uv[at][1]};
    shape->patches[shape->header.quad_count] = (bti_patch){origin, a, b, texture};
    shape->quads[shape->header.quad_count++] = (gpu_quad){
        .plane = {normal.at[0], normal.at[1], normal.at[2], vec3_dot(normal, origin)},
        .a = coordinate_row(vec3_scale(vec3_cross(b, normal), 1 / area), origin),
        .b = coordinate_row(vec3_scale(vec3_cross(normal, a), 1 / area), origin),
        .uv_matrix = matrix,
        .uv_origin = {uv[at][0], uv[at][1]},
        .texture_index = quad->texture,
        .flags = flags | (quad->cull ? 1u << (quad->cull - 1) : 0) | (quad->two_sided ? QUAD_TWO_SIDED : 0) |
                 (uint32_t)quad->tint << QUAD_TINT_SHIFT | (uint32_t)quad->light_level << QUAD_LIGHT_SHIFT,
        .color = quad->color ? quad->color : 0xffffffff,
        .uv_density = sqrtf(fabsf(matrix.x * matrix.w - matrix.y * matrix.z) / area),
    };
}

static bti_aabb patch_bounds(const bti_patch *patch, uint32_t flags) {
    bti_aabb box = BT_EMPTY_AABB;
    for (int i = 0; i < (flags & QUAD_TRIANGLE ? 3 : 4); i++)
        bti_aabb_add(&box, vec3_add_scaled(vec3_add_scaled(patch->origin, patch->a, i & 1), patch->b, i > 1));
    return box;
}

// The face of the block that a quad fills, looking outwards, or -1.
static int filled_face(const bti_shape *shape, uint32_t index) {
    const bti_patch *patch = &shape->patches[index];
    bti_aabb box = patch_bounds(patch, shape->quads[index].flags);
    vec3 area = vec3_cross(patch->a, patch->b);
    if (shape->quads[index].flags & QUAD_TRIANGLE)
        return -1;
    for (int face = 0; face < 6; face++) {
        float stray = fabsf(area.at[face / 2] - (face & 1 ? 1.0f : -1.0f));
        for (int axis = 0; axis < 3; axis++)
            stray += fabsf(box.low.at[axis] - (float)(axis == face / 2 && (face & 1))) +
                     fabsf(box.high.at[axis] - (float)(axis != face / 2 || (face & 1)));
        if (stray < SNAP)
            return face;
    }
    return -1;
}

// Makes a cube face's (a, b) the next two axes after its own, so that a shader need not load them.
static void align_with_axes(gpu_quad *quad, bti_patch *patch, int face) {
    vec3 origin = {0}, a = {0}, b = {0};
    origin.at[face / 2] = (float)(face & 1);
    a.at[(face / 2 + 1) % 3] = b.at[(face / 2 + 2) % 3] = 1;
    vec3 old_a = {{quad->a.x, quad->a.y, quad->a.z}}, old_b = {{quad->b.x, quad->b.y, quad->b.z}};
    vec4 m = quad->uv_matrix;
    float a0 = vec3_dot(old_a, origin) + quad->a.w, b0 = vec3_dot(old_b, origin) + quad->b.w;
    float aa = vec3_dot(old_a, a), ba = vec3_dot(old_b, a), ab = vec3_dot(old_a, b), bb = vec3_dot(old_b, b);
    quad->uv_origin = (vec2){quad->uv_origin.x + a0 * m.x + b0 * m.z, quad->uv_origin.y + a0 * m.y + b0 * m.w};
    quad->uv_matrix = (vec4){aa * m.x + ba * m.z, aa * m.y + ba * m.w, ab * m.x + bb * m.z, ab * m.y + bb * m.w};
    quad->a = coordinate_row(a, origin);
    quad->b = coordinate_row(b, origin);
    *patch = (bti_patch){origin, a, b, patch->texture};
}

// Moves quad `from` forward to `to`, keeping the order of the others.
static void move_quad(bti_shape *shape, uint32_t from, uint32_t to) {
    gpu_quad quad = shape->quads[from];
    bti_patch patch = shape->patches[from];
    memmove(&shape->quads[to + 1], &shape->quads[to], (from - to) * sizeof quad);
    memmove(&shape->patches[to + 1], &shape->patches[to], (from - to) * sizeof patch);
    shape->quads[to] = quad;
    shape->patches[to] = patch;
}

static void link_overlays(bti_shape *cube) {
    uint32_t topmost[6] = {0, 1, 2, 3, 4, 5};
    for (uint32_t i = 6; i < cube->header.quad_count; i++) {
        for (int face = 0; face < 6; face++) {
            if (filled_face(cube, i) != face)
                continue;
            cube->quads[topmost[face]].flags |= (i - topmost[face]) << QUAD_OVERLAY_SHIFT;
            topmost[face] = i;
        }
    }
}

static void classify(bti_shape *shape) {
    uint32_t count = shape->header.quad_count, filled = 0, opaque_bases = 0;
    bool only_faces = true, plain_culling = true;
    for (uint32_t i = 0; i < count; i++) {
        int face = filled_face(shape, i);
        uint32_t flags = shape->quads[i].flags;
        only_faces &= face >= 0;
        if (face < 0)
            continue;
        uint32_t bit = 1u << face, opaque = flags & (QUAD_CUTOUT | QUAD_TRANSLUCENT) ? 0 : bit;
        plain_culling &= !(flags & QUAD_CULL_MASK & ~bit) && !(flags & QUAD_TWO_SIDED);
        opaque_bases |= opaque & ~filled;
        shape->covers |= opaque;
        filled |= bit;
    }
    if (!only_faces || filled != 63 || !plain_culling || (opaque_bases != 63 && count != 6))
        return;
    shape->kind = opaque_bases == 63 ? KIND_OPAQUE : KIND_SHEER;
    for (int face = 0; face < 6; face++) {
        uint32_t from = (uint32_t)face;
        while (filled_face(shape, from) != face)
            from++;
        move_quad(shape, from, (uint32_t)face);
    }
    for (uint32_t i = 0; i < 6; i++)
        align_with_axes(&shape->quads[i], &shape->patches[i], (int)i);
    if (shape->kind == KIND_OPAQUE)
        link_overlays(shape);
}

// An upright quad that ends within its block. One whose texture runs on into the block above would tear there.
static bool has_free_tip(const gpu_quad *quad, const bti_patch *patch) {
    enum {
        SAMPLES = 16
    };
    bool a_rises = fabsf(patch->a.at[1]) > fabsf(patch->b.at[1]);
    float top = (a_rises ? patch->a : patch->b).at[1] > 0 ? 0.99f : 0.01f;
    for (int i = 0; i < SAMPLES; i++) {
        float along = ((float)i + 0.5f) / SAMPLES, a = a_rises ? top : along, b = a_rises ? along : top;
        const float uv[2] = {quad->uv_origin.x + a * quad->uv_matrix.x + b * quad->uv_matrix.z,
                             quad->uv_origin.y + a * quad->uv_matrix.y + b * quad->uv_matrix.w};
        if (bti_texture_texel(patch->texture, MAP_COLOR, 0, uv)[3] >= 128)
            return false;
    }
    return fabsf(quad->plane.y) < 0.5f;
}

static void mark_swaying_quads(bti_shape *shape) {
    for (uint32_t i = 0; i < shape->header.quad_count; i++) {
        gpu_quad *quad = &shape->quads[i];
        if (shape->kind == KIND_SHEER)
            quad->flags |= QUAD_SWAYS;
        else if (shape->kind == KIND_QUADS && (quad->flags & QUAD_CUTOUT) && has_free_tip(quad, &shape->patches[i]))
            quad->flags |= QUAD_ROOTED;
    }
}

static void measure(bti_shape *shape) {
    shape->bounds = BT_EMPTY_AABB;
    for (uint32_t i = 0; i < shape->header.quad_count; i++) {
        uint8_t cull = shape->quads[i].flags & QUAD_CULL_MASK;
        bti_aabb box = patch_bounds(&shape->patches[i], shape->quads[i].flags);
        bti_aabb_add(&shape->bounds, box.low);
        bti_aabb_add(&shape->bounds, box.high);
        shape->cull_faces |= cull;
        shape->always_shows |= !cull;
        for (int axis = 0; axis < 3; axis++)
            shape->cull_overhangs |= cull && (box.low.at[axis] < -SNAP || box.high.at[axis] > 1 + SNAP);
    }
    for (int axis = 0; axis < 3; axis++) {
        shape->header.low |= (uint32_t)BT_CLAMP(floorf(shape->bounds.low.at[axis] * 64 + 64), 0, 192) << axis * 8;
        shape->header.high |= (uint32_t)BT_CLAMP(ceilf(shape->bounds.high.at[axis] * 64 + 64), 0, 192) << axis * 8;
    }
}

bt_result bti_shape_create(const bti_shape_desc *desc, bti_shape **out, bt_error *error) {
    bti_shape *shape = *out = calloc(1, sizeof *shape);
    if (!shape)
        return bti_out_of_memory(error);
    shape->quads = calloc(desc->quad_count * 2 + 1, sizeof *shape->quads);
    shape->patches = calloc(desc->quad_count * 2 + 1, sizeof *shape->patches);
    if (!shape->quads || !shape->patches) {
        bti_shape_destroy(out);
        return bti_out_of_memory(error);
    }
    shape->header.surface = desc->surface;
    shape->kind = desc->surface == SURFACE_WATER || desc->surface == SURFACE_LAVA ? KIND_FLUID : KIND_QUADS;
    for (uint32_t i = 0; i < desc->quad_count; i++) {
        const bt_quad *quad = &desc->quads[i];
        uint32_t flags = alpha_flags(quad, desc->textures[i], desc->surface);
        if (is_parallelogram(quad)) {
            add_patch(shape, quad, desc->textures[i], 0, flags);
        } else {
            // The game's two triangles: corners 0 1 2 and 2 3 0.
            add_patch(shape, quad, desc->textures[i], 1, flags | QUAD_TRIANGLE);
            add_patch(shape, quad, desc->textures[i], 3, flags | QUAD_TRIANGLE);
        }
    }
    if (shape->kind == KIND_QUADS && !desc->shifted)
        classify(shape);
    if (desc->surface == SURFACE_FOLIAGE)
        mark_swaying_quads(shape);
    measure(shape);
    shape->cull_overhangs |= desc->shifted && shape->cull_faces;
    bti_shape_find_glow(shape, desc->light_level);
    shape->header.roughness = desc->finish[0];
    shape->header.refractive_index = desc->finish[1];
    if (desc->finish[1] > 0)
        shape->header.glow_tint = (gpu_vec3){desc->emission[0], desc->emission[1], desc->emission[2]};
    return BT_OK;
}

void bti_shape_destroy(bti_shape **shape) {
    if (!*shape)
        return;
    free((*shape)->quads);
    free((*shape)->patches);
    free(*shape);
    *shape = NULL;
}

void bt_box_quads(const float low[3], const float high[3], const bt_quad *look, bt_quad out[6]) {
    // For each face, the axes along which u and v grow; negative where they run against the axis, less one.
    static const int uv_axes[6][2] = {{2, -2}, {-3, -2}, {0, -3}, {0, 2}, {-1, -2}, {0, -2}};
    static const int corner_ends[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    const bt_quad base = *look;
    for (int face = 0; face < 6; face++) {
        float level = face & 1 ? high[face / 2] : low[face / 2];
        out[face] = base;
        out[face].cull = level == (float)(face & 1) ? (bt_side)(face + 1) : BT_SIDE_NONE;
        for (int i = 0; i < 8; i++) {
            int code = uv_axes[face][i & 1], axis = code < 0 ? -code - 1 : code;
            float along = corner_ends[i / 2][i & 1] != (code < 0) ? high[axis] : low[axis];
            out[face].position[i / 2][face / 2] = level;
            out[face].position[i / 2][axis] = along;
            out[face].uv[i / 2][i & 1] = code < 0 ? 1 - along : along;
        }
    }
}
