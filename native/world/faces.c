// Meshes a section's exposed faces, for the triangle layout that the bricks are measured against.
#include <string.h>

#include "world/encode.h"

// Stands in for the tie-breaks of the brick walk, which triangles have no say in.
#define LIFT (1.0f / 8192)

typedef struct mesher {
    bti_encoded *encoded;
    gpu_hit hit;
    vec3 origin;
} mesher;

// `lift` moves the face along its normal. A face seen from behind is a second one, wound the other way.
static bool add_face(const mesher *mesh, const vec3 corners[4], uint32_t quad, uint32_t hit_flags, bool tested,
                     float lift) {
    vec3 normal = vec3_cross(vec3_sub(corners[2], corners[0]), vec3_sub(corners[3], corners[1]));
    vec3 origin = vec3_add_scaled(mesh->origin, normal, lift / fmaxf(vec3_length(normal), 1e-12f));
    bti_exposed_face face = {.hit = mesh->hit};
    face.hit.entry |= hit_flags;
    face.hit.cell_y_quad |= quad << 16;
    for (int i = 0; i < 4; i++)
        memcpy(face.corners[hit_flags & HIT_BACK ? (4 - i) % 4 : i], vec3_add_scaled(corners[i], origin, 1).at,
               sizeof(vec3));
    return BT_PUSH(mesh->encoded->faces[tested], face);
}

static bool add_fluid(const mesher *mesh, const bti_shape *shape, uint32_t faces) {
    bt_quad box[6];
    bt_box_quads((float[]){0, 0, 0}, (float[]){1, 1, 1}, &(bt_quad){0}, box);
    bool clear = bti_surface_is_clear(shape->header.surface), stored = true;
    for (uint32_t face = 0; face < 6; face++) {
        if (!(faces >> face & 1))
            continue;
        vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i] = vec3_from(box[face].position[i]);
            int corner = (int)corners[i].at[0] + 2 * (int)corners[i].at[2];
            corners[i].at[1] *= (float)(mesh->hit.extra >> corner * 6 & 63) / FLUID_UNITS;
        }
        stored &= add_face(mesh, corners, face, clear ? HIT_TRANSLUCENT : 0, false, 0);
        if (clear)
            stored &= add_face(mesh, corners, face, HIT_TRANSLUCENT | HIT_BACK, false, LIFT);
    }
    return stored;
}

// Coplanar quads are stacked in order. Opaque cubes need none of this, since their overlays are drawn when shading.
static float stacking(const bti_shape *shape, uint32_t index) {
    vec4 plane = shape->quads[index].plane;
    float lift = LIFT;
    for (uint32_t i = 0; i < index; i++) {
        vec4 other = shape->quads[i].plane;
        if (fabsf(other.x - plane.x) + fabsf(other.y - plane.y) + fabsf(other.z - plane.z) + fabsf(other.w - plane.w) <
            1e-5f)
            lift += LIFT;
    }
    return lift;
}

bool bti_encode_faces(const bti_shape *shape, uint32_t entry, uint32_t extra, const int cell[3], bti_encoded *encoded) {
    mesher mesh = {encoded, {entry, extra, (uint32_t)(cell[0] | cell[2] << 16), (uint32_t)cell[1]}};
    uint32_t faces = entry >> ENTRY_FACES_SHIFT & 63;
    bool general = shape->kind == KIND_QUADS, stored = true;
    for (int axis = 0; axis < 3; axis++) {
        int shift = general ? (int32_t)(extra << (22 - axis * 10)) >> 22 : 0;
        mesh.origin.at[axis] = (float)cell[axis] + (float)shift / SHIFT_UNITS;
    }
    if (shape->kind == KIND_FLUID)
        return add_fluid(&mesh, shape, faces);

    for (uint32_t i = 0; i < (general ? shape->header.quad_count : 6); i++) {
        const bti_patch *patch = &shape->patches[i];
        uint32_t flags = shape->quads[i].flags;
        if (general ? flags & QUAD_CULL_MASK & ~faces : !(faces >> i & 1))
            continue;
        // A cube's patches follow the axes, so those on its low sides face inwards.
        bool flipped = !general && !(i & 1), tested = flags & (QUAD_CUTOUT | QUAD_TRANSLUCENT);
        vec3 a = flipped ? patch->b : patch->a, b = flipped ? patch->a : patch->b;
        vec3 corners[4] = {patch->origin, vec3_add_scaled(patch->origin, a, 1)};
        corners[3] = vec3_add_scaled(patch->origin, b, 1);
        corners[2] = flags & QUAD_TRIANGLE ? corners[3] : vec3_add_scaled(corners[1], b, 1);
        float lift = general ? stacking(shape, i) : 0;
        stored &= add_face(&mesh, corners, i, 0, tested, lift);
        if (flags & QUAD_TWO_SIDED)
            stored &= add_face(&mesh, corners, i, HIT_BACK, tested, -lift);
        else if (shape->kind == KIND_SHEER && bti_surface_is_clear(shape->header.surface))
            stored &= add_face(&mesh, corners, i, HIT_BACK | HIT_TRANSLUCENT, false, LIFT);
    }
    return stored;
}
