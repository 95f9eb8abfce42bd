#include "scene_file/obj/mtl_maps.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/fail.h"
#include "base/path.h"

enum {
    MAX_REPEATED_SIDE = 4096, // A map that repeats within the texture does not make it larger than this.
    DARKEST_GLOW = 12,        // In sRGB. What is darker is noise from compression.
};

// Light that is less than this share of what a surface reflects by day is not worth the surface's colour.
#define FAINTEST_GLOW 0.05

typedef struct baker {
    mtl_map maps[MTL_MAP_KINDS]; // Their transforms start from the texture's coordinates.
    double opacity;
    bt_finish_desc finish;
    int size[2];
} baker;

static bool same_transform(const uv_transform *a, const uv_transform *b) {
    return a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1] && a->offset[0] == b->offset[0] &&
           a->offset[1] == b->offset[1];
}

// A transform that all the maps share is left to the model's coordinates, where it is exact. Others are baked in.
static uv_transform take_shared_transform(mtl_map maps[MTL_MAP_KINDS]) {
    const mtl_map *first = NULL;
    for (int kind = 0; kind < MTL_MAP_KINDS; kind++) {
        if (first && maps[kind].image && !same_transform(&first->transform, &maps[kind].transform))
            return UV_IDENTITY;
        first = !first && maps[kind].image ? &maps[kind] : first;
    }
    uv_transform shared = first ? first->transform : UV_IDENTITY;
    for (int kind = 0; kind < MTL_MAP_KINDS; kind++)
        maps[kind].transform = UV_IDENTITY;
    return shared;
}

static bool repeats_color(const baker *self, mtl_map_kind kind) {
    const mtl_map *map = &self->maps[kind], *color = &self->maps[MTL_COLOR];
    return map->image == color->image && same_transform(&map->transform, &color->transform);
}

static bool has_alpha(const palette_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (image->rgba[i * 4 + 3] != 255)
            return true;
    return false;
}

static void choose_size(baker *self) {
    for (int i = 0; i < MTL_MAP_KINDS * 2; i++) {
        const mtl_map *map = &self->maps[i / 2];
        int axis = i % 2, side = !map->image ? 1 : (axis ? map->image->height : map->image->width);
        double repeated = fmin(ceil(side * fabs(map->transform.scale[axis])), MAX_REPEATED_SIDE);
        self->size[axis] = BT_MAX(self->size[axis], BT_MAX(side, (int)repeated));
    }
}

// The map's texel at the middle of one of the texture's. White where there is no map.
static const uint8_t *sample(const baker *self, mtl_map_kind kind, size_t texel) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    const mtl_map *map = &self->maps[kind];
    if (!map->image)
        return white;
    size_t column = texel % self->size[0], row = texel / self->size[0];
    double u = ((double)column + 0.5) / self->size[0] * map->transform.scale[0] + map->transform.offset[0];
    double v = (1 - ((double)row + 0.5) / self->size[1]) * map->transform.scale[1] + map->transform.offset[1];
    int width = map->image->width, height = map->image->height;
    int x = BT_MIN((int)((u - floor(u)) * width), width - 1), y = BT_MIN((int)((ceil(v) - v) * height), height - 1);
    return map->image->rgba + ((size_t)y * width + x) * 4;
}

static uint8_t alpha_at(const baker *self, size_t texel) {
    static const char channels[] = {'r', 'g', 'b', 'm'};
    const uint8_t *mask = sample(self, MTL_OPACITY, texel);
    const char *channel = memchr(channels, self->maps[MTL_OPACITY].channel, sizeof channels);
    double masked = channel ? mask[channel - channels] : (mask[0] + mask[1] + mask[2]) / 3.0;
    return (uint8_t)lround(sample(self, MTL_COLOR, texel)[3] * self->opacity * masked / 255);
}

// In sRGB, where a finish's colour multiplies its texture.
static double albedo_at(const baker *self, size_t texel, int channel) {
    bt_color color = self->finish.color ? self->finish.color : 0xffffff;
    return sample(self, MTL_COLOR, texel)[channel] * (double)(color >> (16 - 8 * channel) & 255) / 255;
}

// `gains` turn the emission map's sRGB values into those of the light.
static bool glows_at(const baker *self, const double gains[3], size_t texel) {
    const uint8_t *emission = sample(self, MTL_EMISSION, texel);
    double light = 0, albedo = 0;
    for (int channel = 0; channel < 3; channel++) {
        light = fmax(light, emission[3] && emission[channel] >= DARKEST_GLOW ? emission[channel] * gains[channel] : 0);
        albedo = fmax(albedo, albedo_at(self, texel, channel));
    }
    return light > albedo;
}

// Fills the texture of what does not glow, and that of what does. `glow` is NULL without an emission map.
static void bake(const baker *self, palette_image *plain, palette_image *glow) {
    double gains[3], albedo_sums[3] = {0}, glow_sums[3] = {0};
    for (int channel = 0; channel < 3; channel++)
        gains[channel] = pow(self->finish.emission[channel] / FAINTEST_GLOW, 1 / 2.2);
    for (size_t texel = 0; texel < (size_t)self->size[0] * self->size[1]; texel++) {
        bool glows = glow && glows_at(self, gains, texel);
        uint8_t *out = (glows ? glow : plain)->rgba + texel * 4;
        memcpy(out, sample(self, glows ? MTL_EMISSION : MTL_COLOR, texel), 3);
        out[3] = alpha_at(self, texel);
        for (int channel = 0; glows && channel < 3; channel++) {
            albedo_sums[channel] += albedo_at(self, texel, channel);
            glow_sums[channel] += out[channel];
        }
    }
    if (!glow)
        return;
    glow->tint = 0xff;
    for (int channel = 0; channel < 3; channel++)
        glow->tint = glow->tint << 8 | (bt_color)lround(255 * fmin(albedo_sums[channel] / (glow_sums[channel] + 1), 1));
}

// Says all that a texture depends on, so that materials which agree in that share it.
static void name_texture(const baker *self, const char *part, char *out, size_t size) {
    bool glows = self->maps[MTL_EMISSION].image;
    const float *emission = glows ? self->finish.emission : (const float[3]){0};
    size_t length = (size_t)snprintf(out, size, "the %s (d %g, Kd %x, Ke %g %g %g) of", part, self->opacity,
                                     glows ? self->finish.color : 0, emission[0], emission[1], emission[2]);
    for (int kind = 0; kind < MTL_MAP_KINDS && length < size; kind++) {
        const mtl_map *map = &self->maps[kind];
        const uv_transform *place = &map->transform;
        length += (size_t)snprintf(out + length, size - length, " %s (%d, %g %g, %g %g)",
                                   map->image ? (const char *)bti_map_key(map->image) : "no map", map->channel,
                                   place->scale[0], place->scale[1], place->offset[0], place->offset[1]);
    }
}

static bt_result make_textures(baker *self, palette *materials, palette_image **plain, palette_image **glow,
                               bt_error *error) {
    mtl_map *mask = &self->maps[MTL_OPACITY];
    if (mask->image && !mask->channel)
        mask->channel = has_alpha(mask->image) ? 'm' : 'l';
    choose_size(self);
    char name[(MTL_MAP_KINDS + 1) * BT_PATH_SIZE];
    bool fresh = false;
    name_texture(self, "colour", name, sizeof name);
    BT_TRY(palette_make_image(materials, name, self->size, plain, &fresh, error));
    name_texture(self, "glow", name, sizeof name);
    if (self->maps[MTL_EMISSION].image)
        BT_TRY(palette_make_image(materials, name, self->size, glow, &fresh, error));
    if (fresh)
        bake(self, *plain, *glow);
    return BT_OK;
}

bt_result mtl_maps_apply(const mtl_map maps[MTL_MAP_KINDS], double opacity, bt_finish_desc finish, palette *materials,
                         model_material *out, bt_error *error) {
    baker self = {.opacity = opacity, .finish = finish};
    memcpy(self.maps, maps, sizeof self.maps);
    *out = (model_material){.second_finish = MODEL_NONE, .transform = take_shared_transform(self.maps)};
    // A finish takes its holes and its glow from the colour's texture by itself.
    char channel = self.maps[MTL_OPACITY].channel;
    if (repeats_color(&self, MTL_OPACITY) && (!channel || channel == 'm'))
        self.maps[MTL_OPACITY].image = NULL;
    if (repeats_color(&self, MTL_EMISSION))
        self.maps[MTL_EMISSION].image = NULL;

    palette_entry plain = {finish, self.maps[MTL_COLOR].image}, glow = {finish};
    if (self.maps[MTL_OPACITY].image || self.maps[MTL_EMISSION].image || opacity < 1)
        BT_TRY(make_textures(&self, materials, &plain.image, &glow.image, error));
    if (glow.image)
        memset(plain.finish.emission, 0, sizeof plain.finish.emission);
    BT_TRY(palette_add(materials, &plain, &out->finish, error));
    if (!glow.image)
        return BT_OK;
    glow.finish.color = glow.image->tint;
    return palette_add(materials, &glow, &out->second_finish, error);
}
