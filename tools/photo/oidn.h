// Intel Open Image Denoise, which is loaded at run time where it is installed.
#pragma once

#include "cli/layers.h"

#define OIDN_VARIABLE "BRICKTRACE_OIDN" // The library's file, or "none". Default: the system's.

typedef struct oidn oidn;

// BT_ERROR_UNSUPPORTED if it is not installed.
bt_result oidn_open(oidn **out, bt_error *error);
void oidn_close(oidn **handle);

// The factor that brings a picture to the brightness that the denoiser expects. All tiles need the same.
float oidn_input_scale(const layers *picture);
// Denoises the linear layer, with the two guides.
bt_result oidn_denoise(oidn *self, const layers *picture, float input_scale, bt_error *error);
