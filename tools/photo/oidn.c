#include "photo/oidn.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "cli/shared_library.h"

#ifdef _WIN32
#define OIDN_NAME "OpenImageDenoise.dll"
#else
#define OIDN_NAME "libOpenImageDenoise.so.2"
#endif

// Of its C API, version 2. A build then needs none of its files.
enum {
    DEVICE_TYPE_CPU = 1, // Our pixels are in the host's memory, and the GPU's holds the world.
    FORMAT_FLOAT3 = 3,
};

#define OIDN_FUNCTIONS(X)                                                                                              \
    X(void *, NewDevice, (int type))                                                                                   \
    X(void, SetDeviceBool, (void *device, const char *name, bool value))                                               \
    X(void, CommitDevice, (void *device))                                                                              \
    X(int, GetDeviceError, (void *device, const char **message))                                                       \
    X(void, ReleaseDevice, (void *device))                                                                             \
    X(void *, NewFilter, (void *device, const char *type))                                                             \
    X(void, SetSharedFilterImage,                                                                                      \
      (void *filter, const char *name, void *pixels, int format, size_t width, size_t height, size_t offset,           \
       size_t pixel_stride, size_t row_stride))                                                                        \
    X(void, SetFilterBool, (void *filter, const char *name, bool value))                                               \
    X(void, SetFilterInt, (void *filter, const char *name, int value))                                                 \
    X(void, SetFilterFloat, (void *filter, const char *name, float value))                                             \
    X(void, CommitFilter, (void *filter))                                                                              \
    X(void, ExecuteFilter, (void *filter))                                                                             \
    X(void, ReleaseFilter, (void *filter))

enum {
    MOST_MEMORY_MB = 200 // It then works in overlapping tiles of its own.
};

struct oidn {
#define X(result, name, parameters) result(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    OIDN_FUNCTIONS(X)
#undef X
    void *device;
};

static bt_result check(const oidn *self, bt_error *error) {
    const char *message = NULL;
    if (!self->GetDeviceError(self->device, &message))
        return BT_OK;
    return bti_fail(error, BT_ERROR_UNSUPPORTED, "Open Image Denoise failed: %s. --denoiser builtin does without it",
                    message ? message : "it gives no cause");
}

static bt_result start(oidn *self, bt_error *error) {
    const char *given = getenv(OIDN_VARIABLE), *path = given && *given ? given : OIDN_NAME;
    void *library = strcmp(path, "none") ? shared_library_open(path) : NULL;
    if (!library)
        return bti_fail(error, BT_ERROR_UNSUPPORTED,
                        "Open Image Denoise 2 was not found as %s. Install it, or set " OIDN_VARIABLE " to its library",
                        path);
#define X(result, name, parameters)                                                                                    \
    if (!(self->name = shared_library_find(library, "oidn" #name)))                                                    \
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "%s is not Open Image Denoise 2: it lacks oidn" #name, path);
    OIDN_FUNCTIONS(X)
#undef X
    self->device = self->NewDevice(DEVICE_TYPE_CPU);
    if (self->device) {
        self->SetDeviceBool(self->device, "setAffinity", false); // A scheduler may have given us some of the cores.
        self->CommitDevice(self->device);
    }
    return check(self, error);
}

bt_result oidn_open(oidn **out, bt_error *error) {
    *out = calloc(1, sizeof **out);
    bt_result result = *out ? start(*out, error) : bti_out_of_memory(error);
    if (result != BT_OK)
        oidn_close(out);
    return result;
}

void oidn_close(oidn **handle) {
    if (*handle && (*handle)->device)
        (*handle)->ReleaseDevice((*handle)->device);
    free(*handle);
    *handle = NULL;
}

float oidn_input_scale(const layers *picture) {
    const size_t run = 64; // Pixels that are averaged first, since one alone may be all noise.
    const float *values = picture->at[LAYER_LINEAR];
    size_t total = (size_t)picture->box.width * picture->box.height;
    double logs = 0, count = 0;
    for (size_t start = 0; start < total; start += run) {
        double mean = 0;
        for (size_t i = start; i < start + run && i < total; i++)
            mean += values[3 * i + 1] / (double)run;
        logs += mean > 1e-7 ? log(mean) : 0;
        count += mean > 1e-7;
    }
    return count > 0 ? (float)(0.18 / exp(logs / count)) : 1;
}

static void set_image(const oidn *self, void *filter, const char *name, const layers *picture, layer which) {
    self->SetSharedFilterImage(filter, name, picture->at[which], FORMAT_FLOAT3, picture->box.width, picture->box.height,
                               0, 0, 0);
}

bt_result oidn_denoise(oidn *self, const layers *picture, float input_scale, bt_error *error) {
    void *filter = self->NewFilter(self->device, "RT");
    BT_TRY(check(self, error));
    set_image(self, filter, "color", picture, LAYER_LINEAR);
    set_image(self, filter, "albedo", picture, LAYER_GUIDE_ALBEDO);
    set_image(self, filter, "normal", picture, LAYER_GUIDE_NORMAL);
    set_image(self, filter, "output", picture, LAYER_LINEAR);
    self->SetFilterBool(filter, "hdr", true);
    self->SetFilterFloat(filter, "inputScale", input_scale);
    self->SetFilterInt(filter, "maxMemoryMB", MOST_MEMORY_MB);
    self->CommitFilter(filter);
    self->ExecuteFilter(filter);
    self->ReleaseFilter(filter);
    // Where nothing was seen, as on a transparent background, it leaves a trace of light.
    float (*linear)[3] = picture->at[LAYER_LINEAR], (*albedo)[3] = picture->at[LAYER_GUIDE_ALBEDO];
    for (size_t i = 0; i < (size_t)picture->box.width * picture->box.height; i++)
        if (albedo[i][0] + albedo[i][1] + albedo[i][2] == 0)
            memset(linear[i], 0, sizeof *linear);
    return check(self, error);
}
