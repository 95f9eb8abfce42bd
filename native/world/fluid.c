// The slope and flow of a fluid's surface, by the game's rules, and whether a point is under it.
#include "world/world.h"

#define IGNORED (-1.0f) // The height of a solid neighbour, which does not pull the surface down.

typedef struct fluid_site {
    const bti_catalog *catalog;
    const bt_material *block;
    uint8_t kind;
} fluid_site;

static const bti_material_data *material_at(const fluid_site *here, int offset) {
    return here->catalog->materials[here->block[offset]];
}

static float own_height(const bti_material_data *material) {
    return (float)(material->fluid_level >= 8 ? 8 : 8 - material->fluid_level) / 9;
}

static float height_at(const fluid_site *here, int offset) {
    const bti_material_data *material = material_at(here, offset);
    if (material->fluid_kind != here->kind)
        return material->solid ? IGNORED : 0;
    return material_at(here, offset + PADDED_Y)->fluid_kind == here->kind ? 1 : own_height(material);
}

static float corner_height(const fluid_site *here, int along_x, int along_z) {
    float heights[4] = {height_at(here, 0), height_at(here, along_x), height_at(here, along_z), IGNORED};
    if (heights[1] > 0 || heights[2] > 0)
        heights[3] = height_at(here, along_x + along_z);
    float sum = 0, weights = 0;
    for (int i = 0; i < 4; i++) {
        if (heights[i] >= 1)
            return 1;
        float weight = heights[i] >= 0.8f ? 10.0f : (float)(heights[i] >= 0);
        sum += heights[i] * weight;
        weights += weight;
    }
    return sum / weights;
}

// How strongly the fluid runs towards a neighbour: down to lower fluid, or over an edge into fluid below.
static float pull_towards(const fluid_site *here, int offset) {
    const bti_material_data *beside = material_at(here, offset), *below = material_at(here, offset - PADDED_Y);
    float height = own_height(material_at(here, 0));
    if (beside->fluid_kind == here->kind)
        return height - own_height(beside);
    if (!beside->fluid_kind && !beside->solid && below->fluid_kind == here->kind)
        return height - own_height(below) + 8.0f / 9;
    return 0;
}

uint32_t bti_fluid_surface(const bti_catalog *catalog, const bt_material *block) {
    const fluid_site here = {catalog, block, catalog->materials[*block]->fluid_kind};
    uint32_t surface = 0;
    for (int corner = 0; corner < 4; corner++) {
        float height = corner_height(&here, corner & 1 ? PADDED_X : -PADDED_X, corner & 2 ? PADDED_Z : -PADDED_Z);
        surface |= (uint32_t)fmaxf(roundf(height * FLUID_UNITS), 1) << corner * 6;
    }
    float flow_x = pull_towards(&here, PADDED_X) - pull_towards(&here, -PADDED_X);
    float flow_z = pull_towards(&here, PADDED_Z) - pull_towards(&here, -PADDED_Z);
    if (fabsf(flow_x) + fabsf(flow_z) < 1e-3f)
        return surface;
    float steps = roundf((atan2f(flow_z, flow_x) / (2 * (float)M_PI) + 1) * FLUID_FLOW_STEPS);
    return surface | ((uint32_t)steps % (uint32_t)FLUID_FLOW_STEPS + 1) << FLUID_FLOW_SHIFT;
}

static bool is_submerged(bt_world *world, const int32_t block[3], const double point[3]) {
    bt_material padded[2 * PADDED_Y + 2 * PADDED_Z + 3] = {0}, *middle = &padded[PADDED_Y + PADDED_Z + PADDED_X];
    for (int i = 0; i < 27; i++) {
        int x = i % 3 - 1, y = i / 9 - 1, z = i / 3 % 3 - 1;
        middle[x * PADDED_X + y * PADDED_Y + z * PADDED_Z] =
            bt_world_get_block(world, block[0] + x, block[1] + y, block[2] + z);
    }
    uint32_t surface = bti_fluid_surface(&world->catalog, middle);
    double x = point[0] - block[0], z = point[2] - block[2], along = fmax(x, z), across = fmin(x, z);
    double height = (surface & 63) * (1 - along) + (surface >> (x >= z ? 6 : 12) & 63) * (along - across) +
                    (surface >> 18 & 63) * across;
    return point[1] - block[1] < height / FLUID_UNITS;
}

uint32_t bti_world_medium(bt_world *world, const double point[3]) {
    const int32_t block[3] = {(int32_t)floor(point[0]), (int32_t)floor(point[1]), (int32_t)floor(point[2])};
    const bti_material_data *material =
        world->catalog.materials[bt_world_get_block(world, block[0], block[1], block[2])];
    const bti_shape *shape = bti_choose_shape(material, block);
    if (shape && shape->kind == KIND_SHEER && bti_surface_is_clear(shape->header.surface))
        return shape->header.surface << 24 | 0xffffff;
    if (material->fluid_kind != BT_FLUID_WATER || !is_submerged(world, block, point))
        return 0;

    pthread_mutex_lock(&world->lock);
    const bti_section *section = bti_world_find(world, block[0] >> 4, block[1] >> 4, block[2] >> 4);
    int cell = (block[1] >> 2 & 3) * 16 + (block[2] >> 2 & 3) * 4 + (block[0] >> 2 & 3);
    bt_biome_colors biome = bti_blocks_biome(section ? section->blocks : NULL, cell);
    pthread_mutex_unlock(&world->lock);
    const gpu_quad *look = &material->fluid->quads[0];
    const bt_color tints[] = {0xffffff, biome.grass, biome.foliage, biome.dry_foliage, biome.water};
    uint32_t tint = tints[look->flags >> QUAD_TINT_SHIFT & 7], medium = SURFACE_WATER << 24;
    for (int shift = 0; shift < 24; shift += 8)
        medium |= (tint >> shift & 255) * (look->color >> shift & 255) / 255 << shift;
    return medium;
}
