#include "cli/check_results.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/json_text.h"
#include "base/names.h"
#include "base/output_file.h"
#include "cli/device_options.h"
#include "cli/json.h"

enum {
    FORMAT_VERSION = 1,
    MAX_BYTES = 64 << 10,
    MAX_RESULTS = 32,
};

bt_result check_results_path(char out[BT_PATH_SIZE], bt_error *error) {
#ifdef _WIN32
    const char *base = getenv("LOCALAPPDATA"), *name = "BrickTrace/check.json", *variable = "LOCALAPPDATA";
#else
    const char *base = getenv("XDG_CACHE_HOME"), *name = "bricktrace/check.json", *variable = "HOME";
    if (!base || base[0] != '/') {
        base = getenv("HOME");
        name = ".cache/bricktrace/check.json";
    }
#endif
    if (!base || !base[0])
        return bti_fail(error, BT_ERROR_IO, "%s is not set", variable);
    BT_TRY(bti_path_join(out, base, name, error));
    bti_path_tidy(out);
    return BT_OK;
}

static bt_result read_document(const char *path, json_t **out, bt_error *error) {
    char bytes[MAX_BYTES + 1];
    FILE *file = fopen(path, "rb");
    if (!file)
        return bti_fail(error, BT_ERROR_IO, "it cannot be read");
    size_t size = fread(bytes, 1, sizeof bytes, file), memory = 0;
    fclose(file);
    if (size > MAX_BYTES)
        return bti_fail(error, BT_ERROR_LIMIT, "it is larger than %d KiB", MAX_BYTES >> 10);
    return bti_json_parse(bytes, size, 0, &memory, out, error);
}

// Sets `out` to a list, which the caller releases.
static bt_result read_results(const char *path, json_t **out, bt_error *error) {
    json_t *document = NULL;
    BT_TRY(read_document(path, &document, error));
    json_t *results = json_object_get(document, "devices");
    json_int_t version = json_integer_value(json_object_get(document, "version"));
    *out = version == FORMAT_VERSION && json_is_array(results) ? json_incref(results) : NULL;
    json_decref(document);
    if (version > FORMAT_VERSION)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "a later version of BrickTrace wrote it");
    return *out ? BT_OK : bti_fail(error, BT_ERROR_FORMAT, "it holds no list of results");
}

// Compares as the text was stored.
static bool holds(const json_t *result, const char *key, const char *text) {
    json_t *stored = json_text(text);
    bool same = json_equal(json_object_get(result, key), stored);
    json_decref(stored);
    return same;
}

// Two drivers may give one card the same name. The first word tells them apart, and outlasts an update.
static bool is_of_device(const json_t *result, const bt_device_info *device) {
    const char *driver = json_string_value(json_object_get(result, "driver"));
    return holds(result, "name", device->name) && driver &&
           !strncmp(driver, device->driver, strcspn(device->driver, " "));
}

static bool write_document(FILE *file, const void *document) {
    json_dumpf(document, file, JSON_INDENT(2));
    fputc('\n', file);
    return true;
}

bt_result check_results_store(const char *path, const bt_check_report *report, bt_error *error) {
    char folder[BT_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)bti_path_folder_length(path), path);
    BT_TRY(bti_create_folders(folder, error));
    json_t *results = json_array(), *earlier = NULL, *result;
    if (report->best != BT_BACKEND_AUTO)
        json_append(&results, json_pack("{sosossss}", "name", json_text(report->device.name), "driver",
                                        json_text(report->device.driver), "bricktrace", bt_version(), "backend",
                                        bt_backend_name(report->best)));
    // A file that cannot be used is replaced: any of its results can be had again in a minute.
    if (bti_is_file(path))
        read_results(path, &earlier, NULL);
    size_t index;
    json_array_foreach(earlier, index, result) {
        if (json_is_object(result) && !is_of_device(result, &report->device) && json_array_size(results) < MAX_RESULTS)
            json_append(&results, json_incref(result));
    }
    json_decref(earlier);
    json_t *document = json_pack("{siso}", "version", FORMAT_VERSION, "devices", results);
    if (!document)
        return bti_out_of_memory(error);
    bt_result written = bti_output_write(path, write_document, document, error);
    json_decref(document);
    return written;
}

static bt_result read_backend(const json_t *result, const bt_device_info *device, bt_backend *out, bt_error *error) {
    if (!holds(result, "driver", device->driver))
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "the driver has changed since");
    if (!holds(result, "bricktrace", bt_version()))
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "it is the result of another version of BrickTrace");
    const char *name = json_string_value(json_object_get(result, "backend"));
    int backend = name ? bti_find_choice(BACKEND_CHOICES, name, strlen(name)) : BT_BACKEND_AUTO;
    if (backend <= BT_BACKEND_AUTO || !device_supports(device, (bt_backend)backend))
        return bti_fail(error, BT_ERROR_FORMAT, "it names no backend that the device has");
    *out = (bt_backend)backend;
    return BT_OK;
}

bt_backend check_results_find(const char *path, const bt_device_info *device, console *user) {
    json_t *results = NULL;
    bt_error error;
    bt_backend backend = BT_BACKEND_AUTO;
    bt_result outcome = read_results(path, &results, &error);
    for (size_t i = 0; outcome == BT_OK && backend == BT_BACKEND_AUTO && i < json_array_size(results); i++)
        if (is_of_device(json_array_get(results, i), device))
            outcome = read_backend(json_array_get(results, i), device, &backend, &error);
    json_decref(results);
    if (outcome != BT_OK)
        console_note(user, "Ignoring %s: %s. Run 'bricktrace check' again", path, error.message);
    return backend;
}
