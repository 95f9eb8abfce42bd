// The options that choose a Vulkan device, and opening it.
#pragma once

#include <bricktrace/device.h>

#include "cli/console.h"
#include "cli/options.h"

#define BACKEND_CHOICES "auto|rt|compute|query" // In the order of bt_backend.

typedef struct device_options {
    int backend;
    int64_t index;
    bool validate;
} device_options;

// Sets the defaults.
option_group device_option_group(device_options *options);

bt_device_params device_options_as_given(const device_options *options, console *user);
// The same, but auto becomes the backend that `bricktrace check` found best on the device, if it has been run.
bt_device_params device_options_params(const device_options *options, console *user);
// Also tells the user which device and backend it is.
bt_result device_options_open(const device_options *options, console *user, bt_device **out, bt_error *error);

// The device that bt_device_create would take, or its reason for taking none.
bt_result device_choose(const bt_device_params *params, bt_device_info *out, bt_error *error);
bool device_supports(const bt_device_info *device, bt_backend backend);
// Whether it is a software device, some thousand times slower than a GPU.
bool device_is_cpu(const bt_device *device);
