// How much light a shape gives, and from where.
//
// A block's light level fixes its total power, as it fixes its reach in the game. That power is spread over whatever
// glows, so the few texels of a torch's flame are far brighter than the faces of a lamp.
#include "base/array.h"
#include "world/shape.h"

#define LAMP_RADIANCE 0.8f  // Of a white cube of level 15, where white ground at noon is about 1.
#define MOST_RADIANCE 160.f // So that one stray bright texel does not become a star.
#define FLUID_SHARE 0.4f    // Lava comes by the lake.
#define MAP_RADIANCE 0.4f   // At full glow, for a block with no light level that a specular map makes glow.
#define FLAME_GREEN 0.6f    // Relative to red, in linear light.
#define FLAME_BLUE 0.25f

enum {
    GRID = 16,  // Samples along each edge of a quad.
    FRAMES = 4, // Frames of an animation that are sampled.
};

typedef struct glow_survey {
    float brightest, greenest;
    bool mapped; // Some specular map marks a glowing texel.
    vec3 flux;   // Area times glow times colour.
    bti_aabb box;
} glow_survey;

static float map_glow(const uint8_t *specular) {
    return specular && specular[3] < 255 ? (float)specular[3] / 254 : 0;
}

// Grey counts for less than colour unless it is nearly white, so that the stone of a lit furnace stays dark.
static float glow_brightness(const uint8_t *texel) {
    float most = (float)BT_MAX(texel[0], BT_MAX(texel[1], texel[2])) / 255;
    float least = (float)BT_MIN(texel[0], BT_MIN(texel[1], texel[2])) / 255;
    return most - GLOW_GREY * least * (1 - powf(most, 8));
}

static void survey_quad(const gpu_quad *quad, const bti_patch *patch, uint32_t frame, bool summing,
                        glow_survey *found) {
    float area = vec3_length(vec3_cross(patch->a, patch->b)) / (GRID * GRID * FRAMES);
    for (int i = 0; i < GRID * GRID; i++) {
        int column = i % GRID, row = i / GRID;
        float a = ((float)column + 0.5f) / GRID, b = ((float)row + 0.5f) / GRID;
        const float uv[2] = {quad->uv_origin.x + a * quad->uv_matrix.x + b * quad->uv_matrix.z,
                             quad->uv_origin.y + a * quad->uv_matrix.y + b * quad->uv_matrix.w};
        const uint8_t *texel = bti_texture_texel(patch->texture, MAP_COLOR, frame, uv);
        if (((quad->flags & QUAD_TRIANGLE) && a + b > 1) || texel[3] < (quad->flags & QUAD_CUTOUT ? 128 : 6))
            continue;
        float mapped = map_glow(bti_texture_texel(patch->texture, MAP_SPECULAR, frame, uv));
        float brightness = glow_brightness(texel);
        if (!summing) {
            found->brightest = fmaxf(found->brightest, brightness);
            found->mapped |= mapped > 0;
            continue;
        }
        float rise = BT_CLAMP((brightness / found->brightest - GLOW_FROM) / (GLOW_FULL - GLOW_FROM), 0, 1);
        float glow = found->mapped ? mapped : rise * rise * (3 - 2 * rise);
        if (glow <= 0)
            continue;
        found->greenest = fmaxf(found->greenest, (float)texel[1] / 255);
        for (int channel = 0; channel < 3; channel++)
            found->flux.at[channel] += area * glow * bti_srgb_to_linear(texel[channel]) *
                                       bti_srgb_to_linear((uint8_t)(quad->color >> (16 - channel * 8)));
        for (int end = 0; end < 4; end++) {
            vec3 point = vec3_add_scaled(patch->origin, patch->a, (float)(column + (end & 1)) / GRID);
            bti_aabb_add(&found->box, vec3_add_scaled(point, patch->b, (float)(row + (end >> 1)) / GRID));
        }
    }
}

static void survey_shape(const bti_shape *shape, bool summing, glow_survey *found) {
    for (uint32_t i = 0; i < shape->header.quad_count; i++)
        for (uint32_t step = 0; step < FRAMES; step++)
            survey_quad(&shape->quads[i], &shape->patches[i],
                        step * shape->patches[i].texture->maps[MAP_COLOR].frame_count / FRAMES, summing, found);
}

// A jack o'lantern: a cube with a yellow flame in one face, whose other faces are orange enough to glow too. It goes on
// lighting every side, as in the game, but the eye is shown only the flame.
static bool has_shell(const bti_shape *shape, const glow_survey *whole) {
    bool flame = false, shell = false;
    for (uint32_t i = 0; i < 6 && shape->kind == KIND_OPAQUE && !whole->mapped; i++) {
        glow_survey face = {.brightest = whole->brightest, .box = BT_EMPTY_AABB};
        survey_quad(&shape->quads[i], &shape->patches[i], 0, true, &face);
        flame |= face.greenest > 0.9f;
        shell |= face.greenest < 0.72f && face.flux.at[0] * FRAMES > 0.2f;
    }
    return flame && shell;
}

// It gives what a cube of its level would, in a warm white.
static void make_bodiless(bti_shape *shape, uint8_t light_level) {
    float level = (float)light_level / 15, radiance = LAMP_RADIANCE * level * level * level;
    shape->header.glow_high = (gpu_vec3){1, 1, 1};
    shape->header.mean_glow = (gpu_vec3){1.1f * radiance, 0.92f * radiance, 0.68f * radiance};
    shape->header.light_power = 6 * radiance;
    shape->always_shows = true;
}

void bti_shape_find_glow(bti_shape *shape, uint8_t light_level) {
    gpu_shape *header = &shape->header;
    header->full_glow = MAP_RADIANCE;
    header->glow_tint = (gpu_vec3){1, 1, 1};
    header->shown_radiance = light_level ? powf((float)light_level / 15, 2.5f) : 1;
    if (!light_level)
        return;
    if (!header->quad_count) {
        make_bodiless(shape, light_level);
        return;
    }
    glow_survey found = {.brightest = 1e-3f, .box = BT_EMPTY_AABB};
    survey_shape(shape, false, &found);
    survey_shape(shape, true, &found);
    header->has_shell = has_shell(shape, &found);
    if (shape->kind == KIND_FLUID) {
        found.flux = vec3_scale(found.flux, 3); // Its two quads stand for six faces.
        found.box = (bti_aabb){.high = {{1, 1, 1}}};
    }
    // Flames are drawn yellow and white, which as light looks green. They are turned towards the orange of real ones.
    float red = fmaxf(found.flux.at[0], 1e-9f), green = found.flux.at[1] / red, blue = found.flux.at[2] / red;
    if (green > FLAME_GREEN && green <= 1 && blue < 0.7f * green) {
        header->glow_tint.y = FLAME_GREEN / green;
        header->glow_tint.z = fminf(FLAME_BLUE / fmaxf(blue, 1e-9f), 1);
        found.flux.at[1] *= header->glow_tint.y;
        found.flux.at[2] *= header->glow_tint.z;
    }
    // Between the mean and the strongest channel, so that neither white nor saturated lights look the brighter.
    const float *rgb = found.flux.at;
    float flux = ((rgb[0] + rgb[1] + rgb[2]) / 3 + fmaxf(rgb[0], fmaxf(rgb[1], rgb[2]))) / 2;
    float level = (float)light_level / 15, share = shape->kind == KIND_FLUID ? FLUID_SHARE : 1;
    if (flux <= 0)
        return;
    float radiance = fminf(6 * LAMP_RADIANCE * share * level * level * level / flux, MOST_RADIANCE);
    vec3 low = found.box.low, high = found.box.high, size = vec3_sub(high, low);
    float box_area = 2 * (size.at[0] * size.at[1] + size.at[1] * size.at[2] + size.at[2] * size.at[0]);
    vec3 mean = vec3_scale(found.flux, radiance / box_area);
    header->glow_low = (gpu_vec3){low.at[0], low.at[1], low.at[2]};
    header->glow_high = (gpu_vec3){high.at[0], high.at[1], high.at[2]};
    header->mean_glow = (gpu_vec3){mean.at[0], mean.at[1], mean.at[2]};
    header->full_glow = radiance;
    header->brightest_texel = found.mapped ? 0 : found.brightest;
    header->light_power = radiance * flux;
}
