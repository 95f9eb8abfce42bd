#include "world/far/looks.h"

#include <stdlib.h>

#include "base/fail.h"

enum {
    RAYS = 16, // Along each edge of a side.
    FACE_UP = 3,
};

#define BRIGHTEST_FLAME 2.0f // As the eye is shown it.

typedef struct ray_sums {
    bti_rgb plain, tinted;
    float plain_cover, tinted_cover, rays;
    uint8_t tint;
} ray_sums;

static float along(vec4 row, vec3 point) {
    return row.x * point.at[0] + row.y * point.at[1] + row.z * point.at[2];
}

// Casts a ray at the block from outside `face`, through `point` on it.
static void cast(const bti_shape *shape, int face, vec3 point, ray_sums *sums) {
    vec3 direction = {0};
    direction.at[face / 2] = face & 1 ? -1 : 1;
    const gpu_quad *nearest = NULL;
    const uint8_t *texel = NULL;
    float t_best = INFINITY;
    for (uint32_t i = 0; i < shape->header.quad_count; i++) {
        const gpu_quad *quad = &shape->quads[i];
        float facing = along(quad->plane, direction);
        if (fabsf(facing) < 1e-3f || (facing > 0 && !(quad->flags & QUAD_TWO_SIDED)))
            continue;
        float t = (quad->plane.w - along(quad->plane, point)) / facing;
        vec3 hit = vec3_add_scaled(point, direction, t);
        float a = along(quad->a, hit) + quad->a.w, b = along(quad->b, hit) + quad->b.w;
        if (t > t_best + 1e-4f || a < 0 || b < 0 || (quad->flags & QUAD_TRIANGLE ? a + b : BT_MAX(a, b)) > 1)
            continue;
        const float uv[2] = {quad->uv_origin.x + a * quad->uv_matrix.x + b * quad->uv_matrix.z,
                             quad->uv_origin.y + a * quad->uv_matrix.y + b * quad->uv_matrix.w};
        const uint8_t *found = bti_texture_texel(shape->patches[i].texture, MAP_COLOR, 0, uv);
        if (found[3] < (quad->flags & QUAD_CUTOUT ? 128 : quad->flags & QUAD_TRANSLUCENT ? 6 : 0))
            continue;
        nearest = quad;
        texel = found;
        t_best = t;
    }
    sums->rays++;
    if (!nearest)
        return;
    uint8_t tint = nearest->flags >> QUAD_TINT_SHIFT & 7;
    float cover = nearest->flags & QUAD_TRANSLUCENT ? (float)texel[3] / 255 : 1;
    for (int i = 0; i < 3; i++)
        (*(tint ? &sums->tinted : &sums->plain))[i] +=
            cover * bti_srgb_to_linear((uint8_t)((texel[i] * (nearest->color >> (16 - i * 8) & 255) + 127) / 255));
    *(tint ? &sums->tinted_cover : &sums->plain_cover) += cover;
    sums->tint = tint ? tint : sums->tint;
}

// `faces` has a bit for each that it is seen from.
static bti_mean_look survey(const bti_shape *shape, unsigned faces, uint8_t *tint) {
    ray_sums sums = {0};
    for (int face = 0; face < 6; face++) {
        for (int i = 0; faces >> face & 1 && i < RAYS * RAYS; i++) {
            int column = i % RAYS, row = i / RAYS;
            vec3 point;
            point.at[face / 2] = (float)(face & 1);
            point.at[(face / 2 + 1) % 3] = ((float)column + 0.5f) / RAYS;
            point.at[(face / 2 + 2) % 3] = ((float)row + 0.5f) / RAYS;
            cast(shape, face, point, &sums);
        }
    }
    float cover = sums.plain_cover + sums.tinted_cover + 1e-9f;
    bti_mean_look mean = {sums.plain / cover, .tinted_share = sums.tinted_cover / cover, .cover = cover / sums.rays};
    for (int i = 0; i < 3; i++)
        mean.tinted[i] = bti_far_to_srgb(sums.tinted[i] / (sums.tinted_cover + 1e-9f));
    *tint = sums.tint ? sums.tint : *tint;
    return mean;
}

// From afar, a block's tinted overlay is blended over the mean of all that lies under it, hidden or not.
static bti_mean_look survey_layers(const bti_shape *shape, unsigned faces, uint8_t *tint) {
    bti_mean_look mean = survey(shape, faces, tint);
    if (shape->kind != KIND_OPAQUE || shape->header.quad_count == 6 || mean.tinted_share <= 0)
        return mean;
    bti_shape bare = *shape;
    bare.header.quad_count = 6;
    bti_mean_look under = survey(&bare, faces, tint);
    if (under.tinted_share <= 0)
        mean.plain = under.plain * (1 - mean.tinted_share);
    return mean;
}

static bti_far_face mean_texel(const bti_texture_data *texture) {
    bti_far_face sum = {0};
    float alpha = 0;
    for (int i = 0; i < RAYS * RAYS; i++) {
        int column = i % RAYS, row = i / RAYS;
        const float uv[2] = {((float)column + 0.5f) / RAYS, ((float)row + 0.5f) / RAYS};
        const uint8_t *texel = bti_texture_texel(texture, MAP_COLOR, 0, uv);
        bti_rgb color = {bti_srgb_to_linear(texel[0]), bti_srgb_to_linear(texel[1]), bti_srgb_to_linear(texel[2])};
        bti_far_face_add(&sum, &(bti_far_face){color}, 1);
        alpha += (float)texel[3] / (255 * RAYS * RAYS);
    }
    return bti_far_face_mean(&sum, alpha);
}

static bti_rgb mean_glow(const bti_shape *shape) {
    return (bti_rgb){shape->header.mean_glow.x, shape->header.mean_glow.y, shape->header.mean_glow.z};
}

static uint8_t describe_fluid(const bti_material_data *material, bti_far_look *look) {
    const bti_shape *shape = material->fluid;
    look->water_texture = mean_texel(shape->patches[0].texture);
    look->water_color = shape->quads[0].color;
    look->water_tint = shape->quads[0].flags >> QUAD_TINT_SHIFT & 7;
    if (material->fluid_kind == BT_FLUID_WATER)
        return BLOCK_WATER;
    look->top = (bti_mean_look){look->water_texture.color, .cover = 1};
    for (int i = 0; i < 3; i++)
        look->top.plain[i] *= bti_srgb_to_linear((uint8_t)(look->water_color >> (16 - i * 8)));
    look->side = look->top;
    look->glow = mean_glow(shape);
    return BLOCK_SOLID;
}

static uint8_t describe_shape(const bti_shape *shape, bti_far_look *look) {
    uint32_t surface = shape->header.surface;
    look->top = survey_layers(shape, 1 << FACE_UP, &look->tint);
    look->side = survey_layers(shape, 0x33, &look->tint);
    float height = shape->bounds.high.at[1], power = shape->header.light_power;
    bool clear = bti_surface_is_clear(surface), cube = shape->kind != KIND_QUADS;
    bool solid = surface != SURFACE_FOLIAGE && look->top.cover > (clear ? 0.6f : 0.85f) && look->side.cover > 0.4f;
    bool film = !solid && height < 0.45f && look->top.cover > look->side.cover;
    look->kind = !solid                                 ? (surface != SURFACE_FOLIAGE ? FAR_THIN
                                                           : cube                     ? FAR_LEAVES
                                                                                      : FAR_PLANTS)
                 : surface == SURFACE_METAL             ? FAR_METAL
                 : surface == SURFACE_POLISHED || clear ? FAR_POLISHED
                                                        : FAR_MATTE;
    // A plant is seen edge-on from straight above, and from nowhere else.
    if (look->top.cover < 0.1f * look->side.cover) {
        float cover = look->top.cover;
        look->top = look->side;
        look->top.cover = cover;
    }
    uint8_t flags = solid ? BLOCK_SOLID : film ? BLOCK_FILM : look->side.cover > 1e-3f ? BLOCK_SHEER : 0;
    if (power <= 0)
        return flags;
    bti_rgb glow = mean_glow(shape);
    if (solid) {
        look->glow = glow;
        return flags;
    }
    float mean = (glow[0] + glow[1] + glow[2]) / 3;
    float strength = (mean + BT_MAX(glow[0], BT_MAX(glow[1], glow[2]))) / 2;
    look->power = glow * (power / strength);
    // Its outline is a quarter of its area.
    float share = BT_MIN(power / strength / 4 / (look->side.cover + 1e-3f), 1);
    look->glow = glow * (share * BT_MIN(BRIGHTEST_FLAME / strength, 1));
    return flags | BLOCK_LAMP;
}

bt_result bti_far_looks_learn(bti_far_looks *looks, bt_material material, bt_error *error) {
    if (material >= looks->catalog->material_count)
        return bti_fail(error, BT_ERROR_ARGUMENT, "material %u was not added to this world", material);
    const bti_material_data *data = looks->catalog->materials[material];
    pthread_mutex_lock(&looks->lock);
    bti_far_look *look = looks->looks[material];
    if (!look && (look = calloc(1, sizeof *look)) != NULL) {
        uint8_t flags = data->choice_count ? describe_shape(data->choices[0].shape, look) : 0;
        if (data->fluid && !(flags & BLOCK_SOLID))
            flags = (data->fluid_kind == BT_FLUID_WATER ? flags : 0) | describe_fluid(data, look);
        look->kind = flags & BLOCK_SOLID && !bti_far_is_solid(look->kind) ? FAR_MATTE : look->kind;
        looks->looks[material] = look;
        looks->flags[material] = flags | BLOCK_KNOWN;
    }
    pthread_mutex_unlock(&looks->lock);
    return look ? BT_OK : bti_out_of_memory(error);
}

void bti_far_looks_free(bti_far_looks *looks) {
    for (uint32_t i = 0; i < looks->catalog->material_count; i++)
        free(looks->looks[i]);
    pthread_mutex_destroy(&looks->lock);
}

static bt_color tint_of(uint8_t tint, const bt_biome_colors *biome) {
    return (bt_color[]){0xffffff, biome->grass, biome->foliage, biome->dry_foliage, biome->water}[tint];
}

// The game multiplies in sRGB.
static float tinted(uint32_t value, bt_color tint, int channel) {
    return bti_srgb_to_linear((uint8_t)((value * (tint >> (16 - channel * 8) & 255) + 127) / 255));
}

static bti_far_face tinted_face(const bti_far_look *look, const bti_mean_look *mean, const bt_biome_colors *biome) {
    bti_far_face face = {mean->plain, look->glow, mean->cover};
    for (int i = 0; mean->tinted_share > 0 && i < 3; i++)
        face.color[i] += mean->tinted_share * tinted(mean->tinted[i], tint_of(look->tint, biome), i);
    return face;
}

void bti_far_look_tint(const bti_far_looks *looks, bt_material material, const bt_biome_colors *biome,
                       bti_tinted_look *out) {
    const bti_far_look *look = looks->looks[material];
    *out = (bti_tinted_look){material,
                             biome,
                             look->kind,
                             tinted_face(look, &look->top, biome),
                             tinted_face(look, &look->side, biome),
                             {.weight = 1},
                             look->water_texture};
    for (int i = 0; i < 3; i++)
        out->water.color[i] = tinted(look->water_color >> (16 - i * 8) & 255, tint_of(look->water_tint, biome), i);
}
