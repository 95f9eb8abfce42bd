// Builds a program's JSON report with jansson. NULL stands for a failed allocation, and spreads to the whole report.
#pragma once

#include <jansson.h>

#include <bricktrace/device.h>

// Both take over `value`. On failure they release the container and set it to NULL.
void json_put(json_t **object, const char *key, json_t *value);
void json_append(json_t **array, json_t *value);

json_t *json_count(uint64_t count);
// Rounded to what a measurement is good for; null if it is not finite.
json_t *json_measure(double value);
// For text from files and drivers. If it is not UTF-8, its bytes past ASCII become '?'.
json_t *json_text(const char *text);
// Puts a device's `type`, `driver`, `vulkan` and `memory_bytes`.
void json_put_device(json_t **object, const bt_device_info *device);

// Prints a report to standard output and releases it.
bt_result json_print(json_t *report, bt_error *error);
