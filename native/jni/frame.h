// A frame on its way from Java.
#pragma once

#include <bricktrace/renderer.h>

#include "handles.h"
#include "wire.h"

// Reads a Frame. Its instances lie in the renderer's object until the next call.
bt_result bti_jni_read_frame(bti_object *renderer, bti_wire wire, bt_frame *frame, bt_error *error);
