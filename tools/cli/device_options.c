#include "cli/device_options.h"

#include <string.h>

option_group device_option_group(device_options *options) {
    static const option table[] = {
        {"--backend", BACKEND_CHOICES, OPTION_CHOICE, offsetof(device_options, backend),
         "rt is the ray tracing pipeline; compute works on GPUs without it. Default auto: the best one"},
        {"--device", "N", OPTION_INTEGER, offsetof(device_options, index),
         "The device's number in 'bricktrace devices'. Default: the best one", 0, 255},
        {"--validate", NULL, OPTION_FLAG, offsetof(device_options, validate),
         "Turn on Vulkan's validation layer; any message from it gives exit status 1"},
        {0},
    };
    *options = (device_options){.backend = BT_BACKEND_AUTO, .index = OPTION_UNSET};
    return (option_group){"Device", table, options};
}

bt_device_params device_options_params(const device_options *options, console *user) {
    return (bt_device_params){
        .backend = options->backend,
        .use_index = options->index != OPTION_UNSET,
        .index = (uint32_t)BT_MAX(options->index, 0),
        .validate = options->validate,
        .listener = options->validate ? console_validation_listener(user) : console_listener(user),
    };
}

bt_result device_options_open(const device_options *options, console *user, bt_device **out, bt_error *error) {
    bt_device_params params = device_options_params(options, user);
    BT_TRY(bt_device_create(&params, out, error));
    const bt_device_info *info = bt_device_get_info(*out);
    console_note(user, "Device %u: %s (%s), %s backend", info->index, info->name, info->type,
                 bt_backend_name(info->backend));
    return BT_OK;
}

bool device_is_cpu(const bt_device *device) {
    return !strcmp(bt_device_get_info(device)->type, "cpu");
}
