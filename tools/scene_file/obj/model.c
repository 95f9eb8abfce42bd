#include "scene_file/obj/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

#define CREASE_COSINE 0.64f // 50 degrees: an octagon is round, a hexagon is not.

// These bound the work at a point where very many faces meet.
enum {
    MAX_NEIGHBOURS = 256,
    MAX_TWINS = 8,
};

typedef struct facet {
    float normal[3], area;
} facet;

typedef struct welder {
    const model *from;
    facet *facets;
    uint32_t *starts, *around; // The faces at position p are around[starts[p]] up to around[starts[p + 1]].
    uint32_t *newest, *older;  // Chains of the vertices made for each position, plus 1.
} welder;

void model_destroy(model *self) {
    free(self->positions.items);
    free(self->uvs.items);
    free(self->normals.items);
    free(self->faces.items);
    free(self->materials.items);
    *self = (model){0};
}

static double normalize(const double vector[3], float out[3]) {
    double length = sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    for (int axis = 0; axis < 3; axis++)
        out[axis] = length > 0 ? (float)(vector[axis] / length) : 0;
    return length;
}

static void index_faces(welder *self) {
    const model *from = self->from;
    for (size_t i = 0; i < from->faces.count; i++) {
        float corners[3][3];
        for (int k = 0; k < 3; k++) {
            uint32_t position = from->faces.items[i].corners[k].position;
            memcpy(corners[k], from->positions.items[position].v, sizeof corners[k]);
            self->starts[position + 2]++;
        }
        double normal[3];
        polygon_normal(corners, 3, normal);
        self->facets[i].area = (float)normalize(normal, self->facets[i].normal);
    }
    for (size_t p = 0; p < from->positions.count; p++)
        self->starts[p + 2] += self->starts[p + 1];
    for (size_t i = 0; i < from->faces.count * 3; i++)
        self->around[self->starts[from->faces.items[i / 3].corners[i % 3].position + 1]++] = (uint32_t)(i / 3);
}

static void find_normal(const welder *self, size_t face, const model_corner *corner, float out[3]) {
    if (corner->normal != MODEL_NONE) {
        const float *given = self->from->normals.items[corner->normal].v;
        if (normalize((double[]){given[0], given[1], given[2]}, out) > 0)
            return;
    }
    const model_face *faces = self->from->faces.items;
    const float *own = self->facets[face].normal;
    uint32_t start = self->starts[corner->position], end = self->starts[corner->position + 1];
    double sum[3] = {0};
    for (uint32_t i = start; faces[face].group && i < end; i += 1 + (end - start) / MAX_NEIGHBOURS) {
        const facet *other = &self->facets[self->around[i]];
        float cosine = own[0] * other->normal[0] + own[1] * other->normal[1] + own[2] * other->normal[2];
        if (cosine < CREASE_COSINE || faces[self->around[i]].group != faces[face].group)
            continue;
        for (int axis = 0; axis < 3; axis++)
            sum[axis] += (double)other->normal[axis] * other->area;
    }
    if (normalize(sum, out) == 0)
        memcpy(out, own, 3 * sizeof *own);
}

static bool alike(const bt_vertex *a, const bt_vertex *b) {
    return a->uv[0] == b->uv[0] && a->uv[1] == b->uv[1] && a->normal[0] == b->normal[0] &&
           a->normal[1] == b->normal[1] && a->normal[2] == b->normal[2];
}

static bool find_vertex(welder *self, size_t face, const model_corner *corner, geometry *out, uint32_t *index) {
    bt_vertex vertex = {0};
    memcpy(vertex.position, self->from->positions.items[corner->position].v, sizeof vertex.position);
    find_normal(self, face, corner, vertex.normal);
    const uv_transform *transform = &self->from->materials.items[self->from->faces.items[face].material].transform;
    for (int axis = 0; corner->uv != MODEL_NONE && axis < 2; axis++) {
        double along = self->from->uvs.items[corner->uv].v[axis] * transform->scale[axis] + transform->offset[axis];
        along = BT_CLAMP(along, -MAX_ATTRIBUTE, MAX_ATTRIBUTE);
        vertex.uv[axis] = (float)(axis ? 1 - along : along); // The format counts from the bottom.
    }
    uint32_t twin = self->newest[corner->position];
    for (int tries = 0; twin && tries < MAX_TWINS; tries++, twin = self->older[twin - 1]) {
        *index = twin - 1;
        if (alike(&out->vertices.items[*index], &vertex))
            return true;
    }
    *index = (uint32_t)out->vertices.count;
    self->older[*index] = self->newest[corner->position];
    self->newest[corner->position] = *index + 1;
    return BT_PUSH(out->vertices, vertex);
}

static bool weld(welder *self, geometry *out) {
    index_faces(self);
    for (size_t i = 0; i < self->from->faces.count; i++) {
        const model_face *face = &self->from->faces.items[i];
        const model_material *material = &self->from->materials.items[face->material];
        bt_triangle triangle = {.finish = material->finish, .color = face->color};
        if (self->facets[i].area == 0)
            continue;
        for (int k = 0; k < 3; k++)
            if (!find_vertex(self, i, &face->corners[k], out, &triangle.vertices[k]))
                return false;
        if (!BT_PUSH(out->triangles, triangle))
            return false;
        triangle.finish = material->second_finish;
        if (triangle.finish != MODEL_NONE && !BT_PUSH(out->triangles, triangle))
            return false;
    }
    return true;
}

bt_result model_to_geometry(const model *self, geometry *out, bt_error *error) {
    size_t faces = self->faces.count + 1, positions = self->positions.count + 2;
    welder work = {
        .from = self,
        .facets = calloc(faces, sizeof(facet)),
        .starts = calloc(positions, sizeof(uint32_t)),
        .around = calloc(faces * 3, sizeof(uint32_t)),
        .newest = calloc(positions, sizeof(uint32_t)),
        .older = calloc(faces * 3, sizeof(uint32_t)),
    };
    bool done = work.facets && work.starts && work.around && work.newest && work.older && weld(&work, out);
    free(work.facets);
    free(work.starts);
    free(work.around);
    free(work.newest);
    free(work.older);
    return done ? BT_OK : bti_out_of_memory(error);
}
