#include "world/texture.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"

// Alpha this near to 0 or 255 is noise from an image editor, not translucency.
enum {
    ALPHA_SLACK = 5
};

enum {
    ALPHA_OPAQUE,
    ALPHA_HOLE,
    ALPHA_PARTIAL,
};

static float srgb_table[256];

static void fill_srgb_table(void) {
    for (int i = 0; i < 256; i++) {
        float value = (float)i / 255;
        srgb_table[i] = value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
    }
}

float bti_srgb_to_linear(uint8_t value) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_srgb_table);
    return srgb_table[value];
}

static uint8_t linear_to_srgb(float value) {
    return (uint8_t)(255 * (value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f) + 0.5f);
}

static uint32_t half(uint32_t side) {
    return BT_MAX(side / 2, 1);
}

// Colour is averaged in linear light and by coverage, so that what hides behind holes does not darken far leaves.
static void merge_color(const uint8_t *const *texels, int count, uint8_t out[4]) {
    float sum[3] = {0}, weight = 0;
    int alpha = 0;
    for (int i = 0; i < count; i++) {
        float coverage = (float)texels[i][3] + 1e-3f;
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += bti_srgb_to_linear(texels[i][channel]) * coverage;
        weight += coverage;
        alpha += texels[i][3];
    }
    for (int channel = 0; channel < 3; channel++)
        out[channel] = linear_to_srgb(sum[channel] / weight);
    out[3] = (uint8_t)((alpha + count / 2) / count);
}

// A specular map's green, blue and alpha name kinds of material as well as amounts, so they cannot be averaged.
static void merge_data(const uint8_t *const *texels, int count, int averaged_channels, uint8_t out[4]) {
    memcpy(out, texels[0], 4);
    for (int channel = 0; channel < averaged_channels; channel++) {
        int sum = count / 2;
        for (int i = 0; i < count; i++)
            sum += texels[i][channel];
        out[channel] = (uint8_t)(sum / count);
    }
}

static void build_mips(uint8_t (*level)[4], uint32_t width, uint32_t height, uint32_t map) {
    for (; width > 1 || height > 1; level += width * height, width = half(width), height = half(height)) {
        uint32_t columns = half(width), rows = half(height);
        for (uint32_t i = 0; i < columns * rows; i++) {
            // The last row and column of an odd size take three texels.
            uint32_t x = i % columns, y = i / columns;
            uint32_t x_end = x + 1 == columns ? width : x * 2 + 2, y_end = y + 1 == rows ? height : y * 2 + 2;
            const uint8_t *texels[9] = {level[y * 2 * width + x * 2]};
            int count = 1;
            for (uint32_t row = y * 2; row < y_end; row++)
                for (uint32_t column = x * 2 + (row == y * 2); column < x_end; column++)
                    texels[count++] = level[row * width + column];
            if (map == MAP_COLOR)
                merge_color(texels, count, level[width * height + i]);
            else
                merge_data(texels, count, map == MAP_NORMAL ? 4 : 1, level[width * height + i]);
        }
    }
}

static bt_result plan_chain(const bt_bitmap *bitmap, bti_mip_chain *chain, bt_error *error) {
    uint32_t width = bitmap->width, height = bitmap->height, frames = BT_MAX(bitmap->frame_count, 1);
    if (!width || !height || (bitmap->step_count && !bitmap->steps))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a bitmap has no width, no height, or a step count without steps");
    if (width > BT_MAX_TEXTURE_SIDE || height > BT_MAX_TEXTURE_SIDE ||
        (uint64_t)width * height * frames > BT_MAX_TEXTURE_TEXELS)
        return bti_fail(error, BT_ERROR_LIMIT,
                        "a texture of %u x %u with %u frames is past the limits of %d a side and %d texels", width,
                        height, frames, BT_MAX_TEXTURE_SIDE, BT_MAX_TEXTURE_TEXELS);
    *chain = (bti_mip_chain){.width = width, .height = height, .frame_count = frames, .frame_texels = 1};
    for (; width > 1 || height > 1; width = half(width), height = half(height))
        chain->frame_texels += width * height;

    chain->interpolate = bitmap->interpolate;
    chain->step_count = bitmap->step_count ? bitmap->step_count : frames;
    chain->steps = calloc(chain->step_count, sizeof *chain->steps);
    if (!chain->steps)
        return bti_out_of_memory(error);
    for (uint32_t i = 0; i < chain->step_count; i++) {
        bt_animation_step step = bitmap->step_count ? bitmap->steps[i] : (bt_animation_step){i, 1};
        if (step.frame >= frames)
            return bti_fail(error, BT_ERROR_ARGUMENT, "an animation names frame %u of %u", step.frame, frames);
        chain->steps[i] = (bt_animation_step){step.frame, BT_MAX(step.ticks, 1)};
        chain->period += chain->steps[i].ticks;
    }
    return BT_OK;
}

static uint32_t scan_alpha(const bti_texture_data *texture, const uint32_t low[2], const uint32_t end[2]) {
    uint8_t worst = ALPHA_OPAQUE;
    for (uint32_t y = low[1]; y < end[1] && worst != ALPHA_PARTIAL; y++)
        for (uint32_t x = low[0]; x < end[0]; x++)
            worst = BT_MAX(worst, texture->alpha_kinds[y * texture->full_size[0] + x]);
    return worst == ALPHA_PARTIAL ? QUAD_TRANSLUCENT : worst == ALPHA_HOLE ? QUAD_CUTOUT : 0;
}

static bt_result sort_alpha(const bt_bitmap *color, bti_texture_data *texture, bt_error *error) {
    size_t area = (size_t)color->width * color->height;
    texture->full_size[0] = color->width;
    texture->full_size[1] = color->height;
    for (size_t i = 0; i < area * texture->maps[MAP_COLOR].frame_count; i++) {
        uint8_t alpha = color->rgba[i * 4 + 3], kind = alpha <= ALPHA_SLACK ? ALPHA_HOLE : ALPHA_PARTIAL;
        if (alpha >= 255 - ALPHA_SLACK)
            continue;
        if (!texture->alpha_kinds && !(texture->alpha_kinds = calloc(area, 1)))
            return bti_out_of_memory(error);
        texture->alpha_kinds[i % area] = BT_MAX(texture->alpha_kinds[i % area], kind);
    }
    texture->alpha_flags = texture->alpha_kinds ? scan_alpha(texture, (uint32_t[]){0, 0}, texture->full_size) : 0;
    return BT_OK;
}

// Single texels, not averages, so that what glows is as bright as at full size.
static void copy_samples(const bti_texture_data *texture, bti_mip_chain *chain, uint8_t (*out)[4]) {
    bti_texel_samples *samples = &chain->samples;
    samples->texels = (const uint8_t (*)[4])out;
    for (uint32_t row = 0; row < chain->frame_count * samples->height; row++) {
        uint32_t y = (row % samples->height * 2 + 1) * chain->height / (2 * samples->height);
        uint32_t start = chain->first + row / samples->height * chain->frame_texels + y * chain->width;
        for (uint32_t x = 0; x < samples->width; x++)
            memcpy(out++, texture->texels[start + (x * 2 + 1) * chain->width / (2 * samples->width)], 4);
    }
}

static bt_result take_samples(bti_texture_data *texture, bt_error *error) {
    bti_mip_chain *chains[] = {&texture->maps[MAP_COLOR], &texture->maps[MAP_SPECULAR]};
    bool may_shrink = bti_texture_reduced_size(texture, 1) < texture->texel_count;
    size_t ends[BT_COUNT(chains) + 1] = {0};
    for (size_t i = 0; i < BT_COUNT(chains); i++) {
        bti_mip_chain *chain = chains[i];
        uint32_t width = BT_MIN(chain->width, BT_KEPT_TEXTURE_SIDE),
                 height = BT_MIN(chain->height, BT_KEPT_TEXTURE_SIDE);
        chain->samples = (bti_texel_samples){(const uint8_t (*)[4])texture->texels + chain->first, width, height,
                                             may_shrink ? width * height : chain->frame_texels};
        ends[i + 1] = ends[i] + (size_t)width * height * chain->frame_count;
    }
    if (!may_shrink)
        return BT_OK;
    texture->sample_memory = malloc(BT_MAX(ends[BT_COUNT(chains)], 1) * 4);
    if (!texture->sample_memory)
        return bti_out_of_memory(error);
    for (size_t i = 0; i < BT_COUNT(chains); i++)
        copy_samples(texture, chains[i], texture->sample_memory + ends[i]);
    return BT_OK;
}

static bt_result fill_texture(const bt_texture_desc *desc, bti_texture_data *texture, bt_error *error) {
    const bt_bitmap *bitmaps[MAP_COUNT] = {&desc->color, &desc->normal, &desc->specular};
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        bti_mip_chain *chain = &texture->maps[map];
        if (!bitmaps[map]->rgba)
            continue;
        BT_TRY(plan_chain(bitmaps[map], chain, error));
        chain->first = texture->texel_count;
        texture->texel_count += chain->frame_texels * chain->frame_count;
        texture->animated |= chain->step_count > 1;
    }
    texture->texels = calloc(BT_MAX(texture->texel_count, 1), 4);
    texture->in_use = calloc(1, sizeof *texture->in_use);
    if (!texture->texels || !texture->in_use)
        return bti_out_of_memory(error);
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        const bti_mip_chain *chain = &texture->maps[map];
        size_t frame_bytes = (size_t)chain->width * chain->height * 4;
        for (uint32_t frame = 0; bitmaps[map]->rgba && frame < chain->frame_count; frame++) {
            uint8_t (*level)[4] = texture->texels + chain->first + frame * chain->frame_texels;
            memcpy(level, bitmaps[map]->rgba + frame * frame_bytes, frame_bytes);
            build_mips(level, chain->width, chain->height, map);
        }
    }
    BT_TRY(sort_alpha(&desc->color, texture, error));
    return take_samples(texture, error);
}

bt_result bti_texture_create(const bt_texture_desc *desc, bti_texture_data **out, bt_error *error) {
    if (!desc->color.rgba)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a texture needs a colour bitmap");
    *out = calloc(1, sizeof **out);
    if (!*out)
        return bti_out_of_memory(error);
    bt_result result = fill_texture(desc, *out, error);
    if (result != BT_OK)
        bti_texture_destroy(out);
    return result;
}

void bti_texture_destroy(bti_texture_data **texture) {
    if (!*texture)
        return;
    for (uint32_t map = 0; map < MAP_COUNT; map++)
        free((*texture)->maps[map].steps);
    free((*texture)->texels);
    free((*texture)->alpha_kinds);
    free((*texture)->sample_memory);
    free((*texture)->in_use);
    free(*texture);
    *texture = NULL;
}

// The sizes of a chain without that many more levels.
static bti_mip_chain reduced_chain(const bti_mip_chain *chain, uint32_t levels) {
    bti_mip_chain less = {.width = chain->width, .height = chain->height, .frame_texels = chain->frame_texels};
    for (; levels && BT_MAX(less.width, less.height) > BT_KEPT_TEXTURE_SIDE; levels--) {
        less.frame_texels -= less.width * less.height;
        less.width = half(less.width);
        less.height = half(less.height);
    }
    return less;
}

uint32_t bti_texture_reduced_size(const bti_texture_data *texture, uint32_t levels) {
    uint32_t total = 0;
    for (const bti_mip_chain *chain = texture->maps; chain < texture->maps + MAP_COUNT; chain++)
        total += reduced_chain(chain, levels - texture->dropped_levels).frame_texels * chain->frame_count;
    return total;
}

void bti_texture_reduce(bti_texture_data *texture, uint32_t levels) {
    if (bti_texture_reduced_size(texture, levels) == texture->texel_count)
        return;
    uint32_t end = 0;
    for (bti_mip_chain *chain = texture->maps; chain < texture->maps + MAP_COUNT; chain++) {
        bti_mip_chain less = reduced_chain(chain, levels - texture->dropped_levels);
        for (uint32_t frame = 0; frame < chain->frame_count; frame++)
            memmove(texture->texels[end + frame * less.frame_texels],
                    texture->texels[chain->first + (frame + 1) * chain->frame_texels - less.frame_texels],
                    (size_t)less.frame_texels * 4);
        chain->first = end;
        chain->width = less.width;
        chain->height = less.height;
        chain->frame_texels = less.frame_texels;
        end += less.frame_texels * chain->frame_count;
    }
    texture->texel_count = end;
    texture->dropped_levels = levels;
    void *smaller = realloc(texture->texels, (size_t)BT_MAX(end, 1) * 4);
    if (smaller)
        texture->texels = smaller;
}

uint32_t bti_texture_alpha(const bti_texture_data *texture, const float low[2], const float high[2]) {
    const float size[2] = {(float)texture->full_size[0], (float)texture->full_size[1]};
    uint32_t first[2], end[2];
    bool whole = true;
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = (uint32_t)BT_CLAMP(low[axis] * size[axis] + 0.01f, 0, size[axis] - 1);
        end[axis] = (uint32_t)BT_CLAMP(high[axis] * size[axis] + 0.99f, (float)first[axis] + 1, size[axis]);
        whole &= (float)(end[axis] - first[axis]) == size[axis];
    }
    return whole || !texture->alpha_flags ? texture->alpha_flags : scan_alpha(texture, first, end);
}

const uint8_t *bti_texture_texel(const bti_texture_data *texture, uint32_t map, uint32_t frame, const float uv[2]) {
    const bti_texel_samples *samples = &texture->maps[map].samples;
    if (!samples->width)
        return NULL;
    uint32_t x = (uint32_t)BT_CLAMP(uv[0] * (float)samples->width, 0, (float)samples->width - 1);
    uint32_t y = (uint32_t)BT_CLAMP(uv[1] * (float)samples->height, 0, (float)samples->height - 1);
    return samples->texels[frame % texture->maps[map].frame_count * samples->frame_texels + y * samples->width + x];
}

void bti_texture_records(const bti_texture_data *texture, double ticks, gpu_bitmap out[MAP_COUNT]) {
    *texture->in_use = true;
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        const bti_mip_chain *chain = &texture->maps[map];
        out[map] = (gpu_bitmap){0};
        if (!chain->width)
            continue;
        double period = (double)chain->period, left = floor(ticks - floor(ticks / period) * period);
        uint32_t step = 0;
        while (step + 1 < chain->step_count && left >= chain->steps[step].ticks)
            left -= chain->steps[step++].ticks;
        uint32_t first = texture->pool_offset + chain->first;
        out[map] = (gpu_bitmap){
            .frame = first + chain->steps[step].frame * chain->frame_texels,
            .size = chain->width | chain->height << 16,
            .next_frame = first + chain->steps[(step + 1) % chain->step_count].frame * chain->frame_texels,
            .blend = chain->interpolate ? (float)(left / chain->steps[step].ticks) : 0,
        };
    }
}
