#include "cli/device_options.h"

#include <string.h>

#include "base/files.h"
#include "cli/check_results.h"

enum {
    MAX_DEVICES = 32
};

option_group device_option_group(device_options *options) {
    static const option table[] = {
        {"--backend", BACKEND_CHOICES, OPTION_CHOICE, offsetof(device_options, backend),
         "rt is the ray tracing pipeline, and query is ray queries; compute needs neither. Default auto: the one that "
         "'bricktrace check' found best, or else the likeliest"},
        {"--device", "N", OPTION_INTEGER, offsetof(device_options, index),
         "The device's number in 'bricktrace devices'. Default: the best one", 0, 255},
        {"--validate", NULL, OPTION_FLAG, offsetof(device_options, validate),
         "Turn on Vulkan's validation layer; any message from it gives exit status 1"},
        {0},
    };
    *options = (device_options){.backend = BT_BACKEND_AUTO, .index = OPTION_UNSET};
    return (option_group){"Device", table, options};
}

bt_device_params device_options_as_given(const device_options *options, console *user) {
    return (bt_device_params){
        .backend = options->backend,
        .use_index = options->index != OPTION_UNSET,
        .index = (uint32_t)BT_MAX(options->index, 0),
        .validate = options->validate,
        .listener = options->validate ? console_validation_listener(user) : console_listener(user),
    };
}

bt_result device_choose(const bt_device_params *params, bt_device_info *out, bt_error *error) {
    bt_device_info infos[MAX_DEVICES];
    uint32_t count = 0;
    BT_TRY(bt_device_list(params, infos, MAX_DEVICES, &count, error));
    for (uint32_t i = 0; i < count; i++) {
        if (infos[i].chosen) {
            *out = infos[i];
            return BT_OK;
        }
    }
    // Only creating a device explains why none will do.
    bt_device *device = NULL;
    BT_TRY(bt_device_create(params, &device, error));
    *out = *bt_device_get_info(device);
    bt_device_destroy(&device);
    return BT_OK;
}

static void follow_check(bt_device_params *params, const bt_device_info *device, const char *path, console *user) {
    bt_backend best = check_results_find(path, device, user);
    if (best == BT_BACKEND_AUTO || best == device->backend)
        return;
    console_note(user, "'bricktrace check' found %s to be the best backend on this device", bt_backend_name(best));
    params->backend = best;
    params->use_index = true;
    params->index = device->index;
}

bt_device_params device_options_params(const device_options *options, console *user) {
    bt_device_params params = device_options_as_given(options, user);
    char path[BT_PATH_SIZE];
    if (params.backend != BT_BACKEND_AUTO || check_results_path(path, NULL) != BT_OK || !bti_is_file(path))
        return params;
    bt_device_info chosen;
    if (device_choose(&params, &chosen, NULL) == BT_OK) // Whoever opens the device reports a failure.
        follow_check(&params, &chosen, path, user);
    return params;
}

bt_result device_options_open(const device_options *options, console *user, bt_device **out, bt_error *error) {
    bt_device_params params = device_options_params(options, user);
    BT_TRY(bt_device_create(&params, out, error));
    const bt_device_info *info = bt_device_get_info(*out);
    console_note(user, "Device %u: %s (%s), %s backend", info->index, info->name, info->type,
                 bt_backend_name(info->backend));
    return BT_OK;
}

bool device_supports(const bt_device_info *device, bt_backend backend) {
    switch (backend) {
    case BT_BACKEND_RT:
        return device->supports_rt;
    case BT_BACKEND_QUERY:
        return device->supports_query;
    case BT_BACKEND_AUTO:
    case BT_BACKEND_COMPUTE:
        break;
    }
    return device->supports_compute;
}

bool device_is_cpu(const bt_device *device) {
    return !strcmp(bt_device_get_info(device)->type, "cpu");
}
