// A picture of the sky, and the alias table that samples it by its brightness.
#include "render/sky_image.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/map.h"

#define MOST_RADIANCE 1e9f
// Of the mean, so that no direction is left to paths alone.
#define LEAST_CELL_SHARE 0.02

enum {
    MOST_CELL_COLUMNS = 1024,
    MOST_CELL_ROWS = 512,
};

static uint32_t pack_texel(const float rgb[3]) {
    int exponent;
    float most = fmaxf(rgb[0], fmaxf(rgb[1], rgb[2]));
    frexpf(most, &exponent);
    if (most < 1e-30f)
        return 0;
    uint32_t bits = (uint32_t)(exponent + 128) << 24;
    for (int channel = 0; channel < 3; channel++)
        bits |= (uint32_t)BT_CLAMP(lroundf(ldexpf(rgb[channel], 8 - exponent)), 0, 255) << channel * 8;
    return bits;
}

// Of one cell in a row of an equirectangular grid.
static double solid_angle(uvec2 size, uint32_t row) {
    return 2 * M_PI / size.x * (cos(M_PI * row / size.y) - cos(M_PI * (row + 1) / size.y));
}

// Packs the texels, and adds the power of each to its cell's.
static bt_result read_texels(bt_sky_image *image, const float *rgb, double *powers, bt_error *error) {
    uvec2 size = image->size, cells = image->cells_size;
    double floor_light[3] = {0};
    for (uint32_t y = 0; y < size.y; y++) {
        double angle = solid_angle(size, y);
        double above = fmax(cos(M_PI * y / size.y), 0), below = fmax(cos(M_PI * (y + 1) / size.y), 0);
        double *row = powers + (size_t)(2 * y + 1) * cells.y / (2 * (size_t)size.y) * cells.x;
        for (uint32_t x = 0; x < size.x; x++, rgb += 3) {
            for (int channel = 0; channel < 3; channel++) {
                if (!(fabsf(rgb[channel]) <= MOST_RADIANCE))
                    return bti_fail(error, BT_ERROR_ARGUMENT,
                                    "the sky image's pixel %u, %u is not a number, or passes the limit of %g", x, y,
                                    MOST_RADIANCE);
                floor_light[channel] += fmaxf(rgb[channel], 0) * (above * above - below * below) / size.x;
            }
            image->texels[(size_t)y * size.x + x] = pack_texel(rgb);
            row[(2 * x + 1) * cells.x / (2 * size.x)] += fmaxf(rgb[0] + rgb[1] + rgb[2], 0) * angle;
        }
    }
    image->upper_mean = (gpu_vec3){(float)floor_light[0], (float)floor_light[1], (float)floor_light[2]};
    return BT_OK;
}

// Turns the cells' powers into their chances times their number, and notes their densities.
static void normalize(bt_sky_image *image, double *powers) {
    uint32_t columns = image->cells_size.x, count = columns * image->cells_size.y;
    double total = 1e-30;
    for (uint32_t i = 0; i < count; i++)
        total += powers[i];
    for (uint32_t i = 0; i < count; i++) {
        double angle = solid_angle(image->cells_size, i / columns), even = angle / (4 * M_PI);
        double chance = total > 1e-20 ? (1 - LEAST_CELL_SHARE) * powers[i] / total + LEAST_CELL_SHARE * even : even;
        image->cells[i] = (gpu_sky_cell){1, i, (float)(chance / angle)};
        powers[i] = chance * count;
    }
}

// Vose's method. `order` has the cells under the mean at its front, and the others at its back.
static void link_aliases(gpu_sky_cell *cells, double *shares, uint32_t *order, uint32_t count) {
    uint32_t light = 0, heavy = count;
    for (uint32_t i = 0; i < count; i++)
        order[shares[i] < 1 ? light++ : --heavy] = i;
    for (uint32_t i = 0; i < heavy && heavy < count; i++) {
        uint32_t taker = order[i], giver = order[heavy];
        cells[taker].keep = (float)shares[taker];
        cells[taker].alias = giver;
        shares[giver] -= 1 - shares[taker];
        heavy += shares[giver] < 1;
    }
}

bt_result bt_sky_image_create(const float *rgb, uint32_t width, uint32_t height, bt_sky_image **out, bt_error *error) {
    if (!rgb || !out || !width || !height)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a sky image needs pixels, a size and an output");
    if (width > BT_MAX_SKY_IMAGE_WIDTH || height > BT_MAX_SKY_IMAGE_HEIGHT)
        return bti_fail(error, BT_ERROR_LIMIT, "a sky image of %u x %u passes the limit of %d x %d", width, height,
                        BT_MAX_SKY_IMAGE_WIDTH, BT_MAX_SKY_IMAGE_HEIGHT);
    uvec2 cells = {BT_MIN(width, MOST_CELL_COLUMNS), BT_MIN(height, MOST_CELL_ROWS)};
    size_t cell_count = (size_t)cells.x * cells.y, texel_bytes = sizeof(uint32_t) * width * height;
    bt_sky_image *image = calloc(1, sizeof *image);
    double *powers = calloc(cell_count, sizeof *powers);
    uint32_t *order = calloc(cell_count, sizeof *order);
    if (image)
        *image = (bt_sky_image){.size = {width, height},
                                .cells_size = cells,
                                .texels = malloc(texel_bytes),
                                .cells = calloc(cell_count, sizeof *image->cells)};
    bool allocated = image && image->texels && image->cells && powers && order;
    bt_result result = allocated ? read_texels(image, rgb, powers, error) : bti_out_of_memory(error);
    if (allocated && result == BT_OK) {
        normalize(image, powers);
        link_aliases(image->cells, powers, order, (uint32_t)cell_count);
        image->digest = (bti_hash(image->texels, texel_bytes) + width) | 1;
        *out = image;
    } else {
        bt_sky_image_destroy(&image);
    }
    free(powers);
    free(order);
    return result;
}

void bt_sky_image_destroy(bt_sky_image **handle) {
    if (!handle || !*handle)
        return;
    free((*handle)->texels);
    free((*handle)->cells);
    free(*handle);
    *handle = NULL;
}
