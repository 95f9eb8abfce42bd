// Tests and times every backend on one device, to find out which give right answers there, and which is the fastest.
#pragma once

#include <bricktrace/device.h>

BT_BEGIN_DECLS

enum {
    BT_MAX_CHECK_BACKENDS = 8,
    BT_MAX_CHECK_SCENES = 24,
};

typedef struct bt_check_params {
    // Which device, and whether to validate. A backend other than auto is the only one that is checked.
    // The listener gets warnings and progress, and can stop the check between two scenes or two frames.
    bt_device_params device;
    // Replaces the choice of device by the hardware that this one runs on. It may be adopted, and in use meanwhile.
    const bt_device *same_as;
    const char *shader_directory; // As in bt_renderer_params.
} bt_check_params;

// A small scene whose answer is known on paper.
typedef struct bt_check_scene {
    const char *name, *measure; // Static strings, such as "furnace" and "mean radiance".
    double value, expected, tolerance;
    bool passed;
} bt_check_scene;

typedef struct bt_check_backend {
    bt_backend backend;
    bool supported;     // By the device. If not, nothing was run.
    bool passed;        // Every scene gave its answer, and no call failed.
    char message[1024]; // Why it is not supported or did not pass.
    bt_check_scene scenes[BT_MAX_CHECK_SCENES];
    uint32_t scene_count;
    double compile_ms; // Of all pipelines, with meshes. The driver may have had them in its cache.
    double frame_ms;   // The median frame of a landscape at the high preset; 0 unless it passed.
} bt_check_backend;

typedef struct bt_check_report {
    bt_device_info device;
    bt_check_backend backends[BT_MAX_CHECK_BACKENDS];
    uint32_t backend_count;
    uint32_t width, height, chunks; // Of the timed frame and its landscape, which are smaller on a software device.
    bool passed;                    // Every supported backend did.
    // The fastest that passed, and that the host enabled if `same_as` is adopted. Auto if there is none.
    // It holds for as long as the device's name, its driver and bt_version() stay the same.
    bt_backend best;
} bt_check_report;

// Takes up to a minute on a GPU, so call it on a worker. It opens a Vulkan device of its own for each backend in turn,
// never uses a host's queue, and writes no file. `params` may be NULL.
// A backend that fails, even by losing its device, is in the report and is no error. Errors are that there is no such
// device, and BT_ERROR_CANCELLED.
bt_result bt_check(const bt_check_params *params, bt_check_report *out, bt_error *error);

BT_END_DECLS
