#include "rtbench/statistics.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

spread spread_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return (spread){
        .median = (values[(count - 1) / 2] + values[count / 2]) / 2,
        .p95 = values[(count * 95 + 99) / 100 - 1],
        .min = values[0],
    };
}

json_t *describe_spread(spread times) {
    return json_pack("{sososo}", "median", json_measure(times.median), "p95", json_measure(times.p95), "min",
                     json_measure(times.min));
}

static double mean_luminance(const float *image, size_t pixels) {
    double sum = 0;
    for (const float *rgb = image; rgb < image + pixels * 3; rgb += 3)
        sum += 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
    return sum / (double)pixels;
}

static double tone(double value) {
    return value < 0 ? 0 : pow(value / (1 + value), 1 / 2.2);
}

image_error compare_images(const float *image, const float *reference, size_t pixels) {
    double brightness = mean_luminance(reference, pixels), exposure = brightness > 0 ? 0.18 / brightness : 1;
    double squares = 0;
    for (size_t i = 0; i < pixels * 3; i++) {
        double difference = tone(image[i] * exposure) - tone(reference[i] * exposure);
        squares += difference * difference;
    }
    return (image_error){sqrt(squares / (double)(pixels * 3)), mean_luminance(image, pixels) / brightness};
}
