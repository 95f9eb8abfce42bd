#include "scene_file/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

number_text number_as_typed(double value) {
    number_text out;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(out.text, sizeof out.text, "%.*g", digits, value);
        if (strtod(out.text, NULL) == value)
            break;
    }
    return out;
}

double get_number(const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

const char *get_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

bool text_is(const json_t *object, const char *key, const char *text) {
    const char *found = get_text(object, key);
    return found && !strcmp(found, text);
}

bool read_vector(const json_t *value, double out[3]) {
    for (size_t axis = 0; value && axis < 3; axis++)
        out[axis] = json_number_value(json_is_array(value) ? json_array_get(value, axis) : value);
    return value;
}

bool get_vector(const json_t *object, const char *key, double out[3]) {
    return read_vector(json_object_get(object, key), out);
}

bool get_color(const json_t *object, const char *key, double out[3]) {
    const char *hex = get_text(object, key);
    if (!hex)
        return get_vector(object, key, out);
    unsigned long packed = strtoul(hex + 1, NULL, 16);
    for (int channel = 0; channel < 3; channel++) {
        double value = (double)(packed >> (16 - 8 * channel) & 255) / 255;
        out[channel] = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    }
    return true;
}

bt_color color_from_linear(const double linear[3]) {
    bt_color color = 0xff;
    for (int channel = 0; channel < 3; channel++) {
        double value = fmin(fmax(linear[channel], 0), 1);
        value = value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
        color = color << 8 | (bt_color)lround(value * 255);
    }
    return color;
}
