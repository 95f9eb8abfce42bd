#include "photo/effects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "scene_file/schema.h"
#include "scene_file/values.h"

#define MIDDLE_GREY 0.18f

typedef struct pixel_buffer {
    int width, height;
    float (*pixels)[3];
    float (*spare)[3];  // As large, for an effect's own use.
    float grey;         // The luminance that will be displayed as middle grey.
    const float *alpha; // May be NULL.
    float (*halo)[3];   // If set, bloom adds what it scatters here too.
} pixel_buffer;

static float luminance(const float rgb[3]) {
    return fmaxf(0.2126f * rgb[0] + 0.7152f * rgb[1] + 0.0722f * rgb[2], 0);
}

static size_t pixel_count(const pixel_buffer *self) {
    return (size_t)self->width * self->height;
}

// Past an edge, the pixel at the edge.
static size_t place(const pixel_buffer *self, int x, int y) {
    return (size_t)BT_CLAMP(y, 0, self->height - 1) * self->width + BT_CLAMP(x, 0, self->width - 1);
}

// The index in a line that is mirrored at both ends, so that no light is lost there.
static int mirrored(int index, int length) {
    if (index >= 0 && index < length)
        return index;
    index = (index % (2 * length) + 2 * length) % (2 * length);
    return index < length ? index : 2 * length - 1 - index;
}

// Three box filters, which together are nearly a Gaussian. `line` has room for `length` pixels.
static void blur_line(float (*pixels)[3], size_t stride, int length, int radius, float (*line)[3]) {
    for (int pass = 0; pass < 3; pass++) {
        for (int i = 0; i < length; i++)
            memcpy(line[i], pixels[i * stride], sizeof *line);
        double sum[3] = {0};
        for (int i = -2 * radius; i < length; i++) {
            const float *entering = line[mirrored(i + radius, length)], *leaving = line[mirrored(i - radius, length)];
            for (int channel = 0; channel < 3; channel++) {
                sum[channel] += entering[channel];
                if (i < 0)
                    continue;
                pixels[i * stride][channel] = (float)fmax(sum[channel] / (2 * radius + 1), 0);
                sum[channel] -= leaving[channel];
            }
        }
    }
}

static float bloom_strength(const json_t *settings) {
    return (float)get_number(settings, "strength", 0.1);
}

// Scatters a share of all light, as a lens does, in three halos of growing size.
static bool bloom(const pixel_buffer *self, const json_t *settings) {
    float strength = bloom_strength(settings), (*line)[3] = calloc(BT_MAX_IMAGE_SIDE, sizeof *line);
    if (!line)
        return false;
    size_t count = pixel_count(self);
    memcpy(self->spare, self->pixels, count * sizeof *self->spare);
    for (size_t i = 0; i < count * 3; i++)
        self->pixels[i / 3][i % 3] *= 1 - strength;
    for (int shrink = 9; shrink >= 1; shrink /= 3) {
        int radius = (int)fmax(round(get_number(settings, "radius", 0.05) * self->height / shrink), 1);
        for (int y = 0; y < self->height; y++)
            blur_line(self->spare + place(self, 0, y), 1, self->width, radius, line);
        for (int x = 0; x < self->width; x++)
            blur_line(self->spare + x, self->width, self->height, radius, line);
        for (size_t i = 0; i < count * 3; i++)
            self->pixels[i / 3][i % 3] += strength / 3 * self->spare[i / 3][i % 3];
        for (size_t i = 0; self->halo && i < count * 3; i++)
            self->halo[i / 3][i % 3] += strength / 3 * self->spare[i / 3][i % 3];
    }
    free(line);
    return true;
}

static bool grade(const pixel_buffer *self, const json_t *settings) {
    float contrast = (float)get_number(settings, "contrast", 1), warmth = (float)get_number(settings, "temperature", 0);
    float saturation = (float)get_number(settings, "saturation", 1), tint = (float)get_number(settings, "tint", 0);
    const float balance[3] = {exp2f(warmth / 2), exp2f(-tint / 2), exp2f(-warmth / 2)}, gain = 1 / luminance(balance);
    for (size_t i = 0; i < pixel_count(self); i++) {
        float *rgb = self->pixels[i];
        for (int channel = 0; channel < 3; channel++)
            rgb[channel] *= balance[channel] * gain;
        float light = luminance(rgb), grey = self->grey * (self->alpha ? fmaxf(self->alpha[i], 1e-5f) : 1);
        float factor = light > 0 ? fminf(powf(light / grey, contrast - 1), 1e4f) : 0;
        for (int channel = 0; channel < 3; channel++)
            rgb[channel] = fmaxf(light + saturation * (rgb[channel] - light), 0) * factor;
    }
    return true;
}

// An unsharp mask that stays within its neighbours' range, so that lamps get no dark rim.
static bool sharpen(const pixel_buffer *self, const json_t *settings) {
    float amount = (float)get_number(settings, "amount", 0.5);
    memcpy(self->spare, self->pixels, pixel_count(self) * sizeof *self->spare);
    for (size_t i = 0; i < pixel_count(self) * 3; i++) {
        int x = (int)(i / 3 % self->width), y = (int)(i / 3 / self->width);
        float own = self->spare[i / 3][i % 3], low = own, high = own, mean = 0;
        for (int k = 0; k < 9; k++) {
            float other = self->spare[place(self, x + k % 3 - 1, y + k / 3 - 1)][i % 3];
            low = fminf(low, other);
            high = fmaxf(high, other);
            mean += other / 9;
        }
        self->pixels[i / 3][i % 3] = fminf(fmaxf(own + amount * (own - mean), low), high);
    }
    return true;
}

// Brightness as it will be displayed, from the spare picture that fxaa fills.
static float seen(const pixel_buffer *self, int x, int y) {
    return luminance(self->spare[place(self, x, y)]);
}

enum {
    FXAA_REACH = 16 // Pixels that an edge is followed each way.
};

// How much of its neighbour across an edge a pixel takes: up to half, next to a step of the edge's staircase.
static float edge_blend(const pixel_buffer *self, int x, int y, const int across[2]) {
    float own = seen(self, x, y), other = seen(self, x + across[0], y + across[1]), middle = (own + other) / 2;
    int lengths[2];
    bool steps_here[2];
    for (int way = 0; way < 2; way++) {
        int dx = (way ? 1 : -1) * abs(across[1]), dy = (way ? 1 : -1) * abs(across[0]), length = 0;
        float change = 0;
        while (length < FXAA_REACH && fabsf(change) < fabsf(other - own) / 4) {
            length++;
            int u = x + dx * length, v = y + dy * length;
            change = (seen(self, u, v) + seen(self, u + across[0], v + across[1])) / 2 - middle;
        }
        lengths[way] = length;
        steps_here[way] = fabsf(change) >= fabsf(other - own) / 4 && (change < 0) != (own < middle);
    }
    int near = lengths[1] < lengths[0];
    return steps_here[near] ? 0.5f - ((float)lengths[near] - 0.5f) / (float)(lengths[0] + lengths[1] - 1) : 0;
}

static void smooth_edge(const pixel_buffer *self, int x, int y) {
    float around[3][3], level = 0, upright = 0;
    for (int k = 0; k < 9; k++)
        around[k / 3][k % 3] = seen(self, x + k % 3 - 1, y + k / 3 - 1);
    for (int k = 0; k < 3; k++) {
        level += fabsf(around[0][k] + around[2][k] - 2 * around[1][k]) * (k == 1 ? 2.f : 1.f);
        upright += fabsf(around[k][0] + around[k][2] - 2 * around[k][1]) * (k == 1 ? 2.f : 1.f);
    }
    bool is_level = level >= upright;
    float before = fabsf((is_level ? around[0][1] : around[1][0]) - around[1][1]);
    float after = fabsf((is_level ? around[2][1] : around[1][2]) - around[1][1]);
    if (fmaxf(before, after) < fmaxf(0.04f, around[1][1] / 8))
        return;
    int across[2] = {0, 0};
    across[is_level] = before > after ? -1 : 1;
    // An outline is smooth already, in its alpha.
    if (self->alpha &&
        fminf(self->alpha[place(self, x, y)], self->alpha[place(self, x + across[0], y + across[1])]) < 1)
        return;
    float blend = edge_blend(self, x, y, across);
    const float *own = self->spare[place(self, x, y)], *other = self->spare[place(self, x + across[0], y + across[1])];
    for (int channel = 0; blend > 0 && channel < 3; channel++) {
        float mixed = own[channel] + blend * (other[channel] - own[channel]), squared = fminf(mixed * mixed, 0.99999f);
        self->pixels[place(self, x, y)][channel] = squared / (1 - squared) * self->grey / MIDDLE_GREY;
    }
}

// After Timothy Lottes's FXAA. It finds and blends edges in a copy that is roughly as the picture will be displayed.
static bool fxaa(const pixel_buffer *self, const json_t *settings) {
    (void)settings;
    for (size_t i = 0; i < pixel_count(self) * 3; i++) {
        float exposed = fmaxf(self->pixels[i / 3][i % 3], 0) * MIDDLE_GREY / self->grey;
        self->spare[i / 3][i % 3] = sqrtf(exposed / (1 + exposed));
    }
    for (int y = 0; y < self->height; y++)
        for (int x = 0; x < self->width; x++)
            smooth_edge(self, x, y);
    return true;
}

// The geometric mean of the pixels that are not black.
static float find_grey(const pixel_buffer *self) {
    double sum = 0, count = 0;
    for (size_t i = 0; i < pixel_count(self); i++) {
        float light = luminance(self->pixels[i]);
        sum += light > 1e-6f ? logf(light) : 0;
        count += light > 1e-6f;
    }
    return count > 0 ? (float)exp(sum / count) : MIDDLE_GREY;
}

void add_enlarged(const bt_image *small, const float *from, int channels, const bt_image *tile, float *to) {
    const pixel_buffer grid = {(int)small->width, (int)small->height};
    for (uint32_t y = 0; y < tile->height; y++) {
        double v = (y + tile->tile.top + 0.5) * small->height / tile->tile.whole_height - 0.5;
        for (uint32_t x = 0; x < tile->width; x++, to += channels) {
            double u = (x + tile->tile.left + 0.5) * small->width / tile->tile.whole_width - 0.5;
            for (int corner = 0; corner < 4; corner++) {
                int column = (int)floor(u) + corner % 2, row = (int)floor(v) + corner / 2;
                float share = (float)((1 - fabs(u - column)) * (1 - fabs(v - row)));
                for (int channel = 0; channel < channels; channel++)
                    to[channel] += share * from[place(&grid, column, row) * channels + channel];
            }
        }
    }
}

static bool apply(const pixel_buffer *self, const json_t *effect) {
    static const struct {
        const char *name;
        bool (*apply)(const pixel_buffer *self, const json_t *settings);
    } kinds[] = {{"bloom", bloom}, {"grade", grade}, {"sharpen", sharpen}, {"fxaa", fxaa}};
    for (size_t kind = 0; kind < BT_COUNT(kinds); kind++)
        if (text_is(effect, "type", kinds[kind].name))
            return kinds[kind].apply(self, effect);
    return true;
}

static bool apply_to_tile(const pixel_buffer *tile, const pixel_buffer *overview, const bt_image *image,
                          const json_t *effect) {
    memset(overview->halo, 0, pixel_count(overview) * sizeof *overview->halo);
    if (!apply(overview, effect))
        return false;
    if (!text_is(effect, "type", "bloom"))
        return apply(tile, effect);
    for (size_t i = 0; i < pixel_count(tile) * 3; i++)
        image->linear[i] *= 1 - bloom_strength(effect);
    add_enlarged(image->overview, overview->halo[0], 3, image, image->linear);
    return true;
}

static pixel_buffer wrap(const bt_image *image) {
    pixel_buffer self = {(int)image->width, (int)image->height, (float (*)[3])image->linear, .alpha = image->alpha};
    self.spare = calloc(pixel_count(&self), sizeof *self.spare);
    return self;
}

bt_result effects_apply(const json_t *effects, float exposure, const bt_image *image, bt_error *error) {
    pixel_buffer self = wrap(image), overview = {0};
    if (image->overview) {
        overview = wrap(image->overview);
        overview.halo = calloc(pixel_count(&overview), sizeof *overview.halo);
    }
    self.grey = overview.grey = exposure > 0 ? MIDDLE_GREY / exposure : find_grey(image->overview ? &overview : &self);
    bool done = self.spare && (!image->overview || (overview.spare && overview.halo));
    for (size_t i = 0; done && i < json_array_size(effects); i++) {
        const json_t *effect = json_array_get(effects, i);
        done = image->overview ? apply_to_tile(&self, &overview, image, effect) : apply(&self, effect);
    }
    free(self.spare);
    free(overview.spare);
    free(overview.halo);
    return done ? BT_OK : bti_out_of_memory(error);
}

bool effects_include(const json_t *effects, const char *name) {
    for (size_t i = 0; i < json_array_size(effects); i++)
        if (text_is(json_array_get(effects, i), "type", name))
            return true;
    return false;
}

bt_result effects_parse(const char *text, json_t *effects, bt_error *error) {
    if (!strcmp(text, "none"))
        return BT_OK;
    const char *at = text + strcspn(text, ":");
    json_t *effect = json_pack("{s:o}", "type", json_stringn_nocheck(text, at - text));
    if (json_array_append_new(effects, effect) != 0)
        return bti_out_of_memory(error);
    while (*at) {
        const char *key = at + 1, *equals = key + strcspn(key, "=,");
        char *end = NULL;
        double value = *equals == '=' ? strtod(equals + 1, &end) : NAN;
        if (!end || !isfinite(value) || end == equals + 1 || (*end && *end != ','))
            return bti_fail(error, BT_ERROR_FORMAT, "--effect needs NAME or NAME:KEY=NUMBER,KEY=NUMBER, not '%s'",
                            text);
        if (json_object_setn_new_nocheck(effect, key, equals - key, json_real(value)) != 0)
            return bti_out_of_memory(error);
        at = end;
    }
    return schema_check(effect, "effect", "--effect", NULL, error);
}
