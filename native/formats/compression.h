// Unpacks the compressed forms that NBT is stored in, and parses the result.
#pragma once

#include "formats/nbt.h"

typedef BT_ARRAY(uint8_t) bti_bytes;

// Numbered as in a region file.
typedef enum bti_compression {
    BT_COMPRESSION_GZIP = 1,
    BT_COMPRESSION_ZLIB,
    BT_COMPRESSION_NONE,
    BT_COMPRESSION_LZ4,
} bti_compression;

// One thread's buffers, kept from one document to the next. Zero is ready for use.
typedef struct bti_document {
    bti_bytes packed; // Filled by the caller.
    bti_bytes unpacked;
    bti_nbt tags;
    struct libdeflate_decompressor *inflater;
} bti_document;

// Unpacks `packed` to at most `limit` bytes and parses it. `*root` lives until the document is used again.
bt_result bti_document_parse(bti_document *document, int compression, size_t limit, const bti_tag **root,
                             bt_error *error);
// Replaces `packed` with what it unpacks to.
bt_result bti_document_unwrap(bti_document *document, int compression, size_t limit, bt_error *error);
void bti_document_free(bti_document *document);
