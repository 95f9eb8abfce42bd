#include "assets/entities/drawing.h"

#include "assets/builtin/color.h"
#include "assets/entities/sheets.h"

#include <stdio.h>
#include <stdlib.h>

#define COPLANAR_GAP 0.0005f // Blocks.

bool bti_drawing_forgive(bti_drawing *d, bt_result result, bt_error *error) {
    if (bti_packs_forgive(&d->cache->assets->packs, result, error) != BT_OK)
        bti_error_set(&d->error, BT_ERROR_MEMORY, "%s", error->message);
    return result == BT_OK;
}

void bti_drawing_omit(bti_drawing *d, bti_omission kind, const char *name) {
    bti_drawing_check(d, bti_omissions_add(&d->cache->assets->packs.omissions, kind, name, NULL) == BT_OK);
}

void *bti_cached(bti_drawing *d, bti_map *map, const char *name, size_t size, bool *added) {
    size_t length = strlen(name);
    void *value = bti_map_find(map, name, length);
    *added = !value && bti_drawing_check(d, (value = bti_map_add(map, name, length, size)) != NULL);
    return value;
}

bt_finish bti_finish_for(bti_drawing *d, bt_texture texture, bt_color color, float glow) {
    const uint32_t key[] = {texture, color, (uint32_t)(glow * 1000)};
    bt_finish *kept = bti_map_find(&d->cache->finishes, key, sizeof key), finish = 0;
    if (kept)
        return *kept;
    bt_finish_desc desc = {.texture = texture, .color = color};
    for (int channel = 0; channel < 3; channel++)
        desc.emission[channel] = glow * (color ? powf(bti_channel(color, channel) / 255, 2.2f) : 1);
    bt_error why;
    if (bt_world_add_finish(d->cache->assets->world, &desc, &finish, &why) != BT_OK)
        bti_drawing_fail(d, why.code, "%s", why.message);
    else if (bti_drawing_check(d, (kept = bti_map_add(&d->cache->finishes, key, sizeof key, sizeof *kept)) != NULL))
        *kept = finish;
    bt_texture *back = bti_map_find(&d->cache->textures, &finish, sizeof finish);
    if (!back &&
        bti_drawing_check(d, (back = bti_map_add(&d->cache->textures, &finish, sizeof finish, sizeof *back)) != NULL))
        *back = texture;
    return finish;
}

void bti_geometry_add(bti_drawing *d, bti_geometry *geometry, const bti_mesh_quad *quad) {
    bti_drawing_check(d, BT_PUSH(*geometry, *quad));
}

bti_mesh_quad bti_upright_quad(float left, float bottom, float right, float top, float z, const float uv[4]) {
    return (bti_mesh_quad){{{{left, top, z}}, {{left, bottom, z}}, {{right, bottom, z}}, {{right, top, z}}},
                           {{uv[0], uv[1]}, {uv[0], uv[3]}, {uv[2], uv[3]}, {uv[2], uv[1]}}};
}

bti_mesh_quad bti_mesh_quad_of(const bt_quad *quad, float scale, float uv_scale) {
    bti_mesh_quad out = {0};
    for (int i = 0; i < 4; i++) {
        out.corners[i] = vec3_scale(vec3_from(quad->position[i]), scale);
        out.uv[i][0] = quad->uv[i][0] * uv_scale;
        out.uv[i][1] = quad->uv[i][1] * uv_scale;
    }
    return out;
}

static vec3 middle_of(const bt_quad *quad) {
    return vec3_scale(vec3_add_scaled(vec3_from(quad->position[0]), vec3_from(quad->position[2]), 1), 0.5f);
}

static vec3 normal_of(const bt_quad *quad) {
    vec3 first = vec3_from(quad->position[0]);
    vec3 normal =
        vec3_cross(vec3_sub(vec3_from(quad->position[1]), first), vec3_sub(vec3_from(quad->position[2]), first));
    return vec3_scale(normal, 1 / (vec3_length(normal) + 1e-20f));
}

void bti_geometry_add_faces(bti_drawing *d, bti_geometry *geometry, const bti_face_list *faces) {
    for (size_t i = 0; i < faces->faces.count; i++) {
        const bt_quad *from = &faces->faces.items[i].quad;
        bti_mesh_quad quad = bti_mesh_quad_of(from, 1, 1);
        quad.color = from->color;
        quad.finish = bti_finish_for(d, from->texture, 0, from->light_level ? BT_FULL_BRIGHT : 0);
        // A mesh has no order among faces in one plane, so an overlay or a back is moved out of it.
        float gap = 0;
        for (const bti_model_face *other = faces->faces.items; other < faces->faces.items + i; other++)
            if (vec3_length(vec3_sub(middle_of(&other->quad), middle_of(from))) < COPLANAR_GAP &&
                fabsf(vec3_dot(normal_of(&other->quad), normal_of(from))) > 0.999f)
                gap += COPLANAR_GAP;
        for (int corner = 0; corner < 4; corner++)
            quad.corners[corner] = vec3_add_scaled(quad.corners[corner], normal_of(from), gap);
        bti_geometry_add(d, geometry, &quad);
    }
}

const bti_geometry *bti_unit_square(bti_drawing *d) {
    bool added;
    bti_geometry *geometry = bti_cached(d, &d->cache->geometries, "square", sizeof *geometry, &added);
    if (added) {
        bti_mesh_quad quad = bti_upright_quad(0, 0, 1, 1, 0, (float[]){0, 0, 1, 1});
        bti_geometry_add(d, geometry, &quad);
    }
    return geometry;
}

const bti_geometry *bti_block_geometry(bti_drawing *d, const char *state) {
    char key[BT_MAX_STATE_LENGTH + 16];
    snprintf(key, sizeof key, "block %d %s", bti_state_era(d->entity.data_version), state);
    bool added;
    bti_geometry *geometry = bti_cached(d, &d->cache->geometries, key, sizeof *geometry, &added);
    bti_state parsed;
    if (!added || !bti_state_parse(state, d->entity.data_version, &parsed))
        return geometry;
    bti_face_list faces = {0};
    bt_error why;
    if (bti_drawing_forgive(d, bti_assets_block_faces(d->cache->assets, &parsed, NULL, &faces, &why), &why))
        bti_geometry_add_faces(d, geometry, &faces);
    bti_face_list_free(&faces);
    return geometry;
}

void bti_draw_piece(bti_drawing *d, const bti_geometry *geometry, const bti_sheet *sheet, bt_color color,
                    bti_affine at) {
    if (d->pieces.count >= BT_MAX_ENTITY_PIECES)
        bti_drawing_fail(d, BT_ERROR_LIMIT, "past the limit of %d pieces", BT_MAX_ENTITY_PIECES);
    else if (geometry && geometry->count)
        bti_drawing_check(d, BT_PUSH(d->pieces, (bti_piece){geometry, sheet, color, .transform = at}));
}

static const bti_geometry *glowing_geometry(bti_drawing *d, const bti_geometry *plain) {
    char key[BT_WORD_SIZE];
    snprintf(key, sizeof key, "glowing %p", (const void *)plain);
    bool added;
    bti_geometry *geometry = bti_cached(d, &d->cache->geometries, key, sizeof *geometry, &added);
    for (size_t i = 0; added && i < plain->count; i++) {
        bti_mesh_quad quad = plain->items[i];
        const bt_texture *texture = bti_map_find(&d->cache->textures, &quad.finish, sizeof quad.finish);
        quad.finish = bti_finish_for(d, texture ? *texture : 0, quad.color, BT_FULL_BRIGHT);
        quad.color = 0;
        bti_geometry_add(d, geometry, &quad);
    }
    return geometry ? geometry : plain;
}

void bti_light_up(bti_drawing *d, size_t first) {
    for (size_t i = first; i < d->pieces.count; i++) {
        bti_piece *piece = &d->pieces.items[i];
        if (piece->sheet)
            piece->sheet = bti_glowing_sheet(d, piece->sheet, piece->color, BT_FULL_BRIGHT);
        else
            piece->geometry = glowing_geometry(d, piece->geometry);
        piece->color = 0;
    }
}

bti_placement bti_placement_of(const bti_drawing *d) {
    const double *at = d->entity.position;
    return (bti_placement){{at[0], at[1], at[2]}, .transform = BT_IDENTITY};
}

// An instance's transform needs an inverse.
static bool is_flat(const bti_affine *m) {
    float largest = 0;
    for (int i = 0; i < 9; i++)
        largest = fmaxf(largest, fabsf(m->at[i / 3][i % 3]));
    return largest < 1e-4f || fabsf(bti_determinant(m)) < 1e-5f * largest * largest * fmaxf(largest, 0.01f);
}

void bti_place(bti_drawing *d, bti_placement placement) {
    size_t first = d->groups.count ? d->groups.items[d->groups.count - 1].end : 0;
    if (first == d->pieces.count)
        return;
    if (is_flat(&placement.transform)) {
        for (bti_piece *piece = d->pieces.items + first; piece < d->pieces.items + d->pieces.count; piece++)
            piece->transform = bti_compose(placement.transform, piece->transform);
        placement.transform = BT_IDENTITY;
    }
    bti_drawing_check(d, BT_PUSH(d->groups, (bti_group){placement, d->pieces.count}));
}

const char *bti_column_state(const bt_source_column *column, const double position[3]) {
    const int32_t x = (int32_t)floor(position[0]), y = (int32_t)floor(position[1]), z = (int32_t)floor(position[2]);
    if (!column || x >> 4 != column->x || z >> 4 != column->z)
        return NULL;
    for (uint32_t i = 0; i < column->section_count; i++) {
        const bt_source_section *section = &column->sections[i];
        if (section->y == y >> 4)
            return section->states[section->blocks ? section->blocks[(y & 15) * 256 + (z & 15) * 16 + (x & 15)] : 0];
    }
    return "minecraft:air";
}

bool bti_drawing_state(const bti_drawing *d, const double position[3], bti_state *out) {
    const char *text = bti_column_state(d->column, position);
    return text && bti_state_parse(text, d->column->data_version, out);
}

float bti_state_yaw(const bti_state *state) {
    const char *facing = bti_state_get(state, "facing");
    int quarters = bti_find_choice("south|west|north|east", facing, strlen(facing));
    return quarters >= 0 ? 90.0f * (float)quarters : 22.5f * (float)bti_state_number(state, "rotation", 0, 15);
}
