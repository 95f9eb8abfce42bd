// Reads values from JSON that the schema has passed. The object, or its key, may be missing.
#pragma once

#include <jansson.h>

#include <bricktrace/material.h>

// A number of a scene file, for a message: the fewest digits that are still that number, so none is rounded to a limit.
typedef struct number_text {
    char text[32];
} number_text;
number_text number_as_typed(double value);

double get_number(const json_t *object, const char *key, double otherwise);
// NULL if it is missing.
const char *get_text(const json_t *object, const char *key);
bool text_is(const json_t *object, const char *key, const char *text);

// A list of up to three numbers, or one number for all three. If it is missing, returns false and leaves `out` alone.
bool read_vector(const json_t *value, double out[3]);
bool get_vector(const json_t *object, const char *key, double out[3]);
// The same for a colour, which comes out linear.
bool get_color(const json_t *object, const char *key, double out[3]);

bt_color color_from_linear(const double linear[3]);
