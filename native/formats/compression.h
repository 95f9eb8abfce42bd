// Unpacks the compressed forms that NBT is stored in, and parses the result.
#pragma once

#include "formats/nbt.h"

typedef BT_ARRAY(uint8_t) bt_bytes;

// Numbered as in a region file.
typedef enum bt_compression {
    BT_COMPRESSION_GZIP = 1,
    BT_COMPRESSION_ZLIB,
    BT_COMPRESSION_NONE,
    BT_COMPRESSION_LZ4,
} bt_compression;

// One thread's buffers, kept from one document to the next. Zero is ready for use.
typedef struct bt_document {
    bt_bytes packed; // Filled by the caller.
    bt_bytes unpacked;
    bt_nbt tags;
    struct libdeflate_decompressor *inflater;
} bt_document;

// Unpacks `packed` to at most `limit` bytes and parses it. `*root` lives until the document is used again.
bt_result bt_document_parse(bt_document *document, int compression, size_t limit, const bt_tag **root, bt_error *error);
// Replaces `packed` with what it unpacks to.
bt_result bt_document_unwrap(bt_document *document, int compression, size_t limit, bt_error *error);
void bt_document_free(bt_document *document);
