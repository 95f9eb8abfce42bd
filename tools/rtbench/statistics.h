// The arithmetic behind the reported figures.
#pragma once

#include <stddef.h>

#include "cli/json.h"

typedef struct spread {
    double median, p95, min; // The 95th percentile is by nearest rank.
} spread;

// Sorts the values, of which there must be at least one.
spread spread_of(double *values, size_t count);
json_t *describe_spread(spread times);

typedef struct image_error {
    double rmse;             // Over all channels, after the tone curve; 0 to 1.
    double brightness_ratio; // Of mean linear luminance, to the reference's.
} image_error;

// Compares linear RGB images. The tone curve is (v / (1 + v)) ^ (1 / 2.2), where v is scaled so that the reference's
// mean luminance is middle grey: a cave then counts as much as a meadow.
image_error compare_images(const float *image, const float *reference, size_t pixels);
