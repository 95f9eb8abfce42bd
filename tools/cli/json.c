#include "cli/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

static void discard(json_t **container) {
    json_decref(*container);
    *container = NULL;
}

void json_put(json_t **object, const char *key, json_t *value) {
    if (json_object_set_new(*object, key, value) != 0)
        discard(object);
}

void json_append(json_t **array, json_t *value) {
    if (json_array_append_new(*array, value) != 0)
        discard(array);
}

json_t *json_count(uint64_t count) {
    return json_integer((json_int_t)count);
}

json_t *json_measure(double value) {
    return isfinite(value) ? json_real(round(value * 1e6) / 1e6) : json_null();
}

json_t *json_text(const char *text) {
    json_t *value = json_string(text);
    char *plain = value ? NULL : strdup(text);
    if (!plain)
        return value;
    for (char *byte = plain; *byte; byte++)
        *byte = *byte & 0x80 ? '?' : *byte;
    value = json_string(plain);
    free(plain);
    return value;
}

void json_put_device(json_t **object, const bt_device_info *device) {
    json_put(object, "type", json_string(device->type));
    json_put(object, "driver", json_text(device->driver));
    json_put(object, "vulkan", json_sprintf("%u.%u", device->api_major, device->api_minor));
    json_put(object, "memory_bytes", json_count(device->memory_bytes));
}

bt_result json_print(json_t *report, bt_error *error) {
    if (!report)
        return bti_out_of_memory(error);
    int failed = json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(14));
    json_decref(report);
    if (failed || putchar('\n') == EOF)
        return bti_fail(error, BT_ERROR_IO, "cannot write to standard output");
    return BT_OK;
}
