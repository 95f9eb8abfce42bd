// Tells what a file is by its first bytes.
#pragma once

#include "formats/store.h"

typedef enum bti_signature {
    BT_SIGNATURE_NONE,
    BT_SIGNATURE_NBT,
    BT_SIGNATURE_GZIP,
    BT_SIGNATURE_ZLIB,
    BT_SIGNATURE_LZ4,
    BT_SIGNATURE_ZIP,
    BT_SIGNATURE_LINEAR,
    BT_SIGNATURE_FOREIGN, // Known, and not read.
} bti_signature;

bti_signature bti_signature_of(const uint8_t *bytes, size_t size);
bt_result bti_file_signature(bti_zip *zip, const char *path, bti_signature *out, bt_error *error);

// Such as "a RAR archive; unpack it first". NULL for what has no signature, is NBT or is compressed NBT.
const char *bti_describe_signature(const uint8_t *bytes, size_t size);
