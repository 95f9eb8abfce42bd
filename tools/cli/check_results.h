// The backend that `bricktrace check` found best for each device, kept in the user's cache folder.
#pragma once

#include <bricktrace/check.h>

#include "base/path.h"
#include "cli/console.h"

// Fails if the environment names no such folder.
bt_result check_results_path(char out[BT_PATH_SIZE], bt_error *error);
// Replaces the device's result, and keeps those of others.
bt_result check_results_store(const char *path, const bt_check_report *report, bt_error *error);
// Auto if there is no result for the device. The user is told of one that is damaged or out of date.
bt_backend check_results_find(const char *path, const bt_device_info *device, console *user);
