#include "formats/compression.h"

#include <stdlib.h>

#include <libdeflate.h>
#include <lz4.h>

#include "base/fail.h"

static uint32_t little32(const uint8_t *at) {
    return __builtin_bswap32(bt_big32(at));
}

static bt_result too_large(size_t limit, bt_error *error) {
    return bt_fail(error, BT_ERROR_LIMIT, "the data unpacks to more than the limit of %d MiB", (int)(limit >> 20));
}

// libdeflate needs room for the whole result, so this starts again with more until it fits.
static bt_result inflate_all(bt_document *document, bool gzip, size_t limit, bt_error *error) {
    if (!document->inflater)
        document->inflater = libdeflate_alloc_decompressor();
    const bt_bytes *in = &document->packed;
    bt_bytes *out = &document->unpacked;
    // gzip ends with the unpacked size. A file that is cut short ends with anything, so one attempt comes first.
    uint64_t stated = gzip && in->count >= 4 ? little32(in->items + in->count - 4) : 0;
    uint64_t room = BT_MAX(out->capacity, (uint64_t)in->count * 32 + 65536);
    for (room = stated ? BT_MIN(room, stated) : room;; room = stated > room ? stated : room * 4) {
        room = BT_MIN(room, limit);
        if (!document->inflater || !BT_RESERVE(*out, room))
            return bt_out_of_memory(error);
        enum libdeflate_result result = (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
            document->inflater, in->items, in->count, out->items, room, &out->count);
        if (result == LIBDEFLATE_SUCCESS)
            return BT_OK;
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE)
            return bt_fail(error, BT_ERROR_FORMAT, "the %s data is damaged or cut short", gzip ? "gzip" : "zlib");
        if (room == limit || stated > limit)
            return too_large(limit, error);
        free(out->items);
        *out = (bt_bytes){0};
    }
}

// lz4-java's stream. Each block has "LZ4Block", a method, its two sizes and a checksum; an empty one ends the stream.
static bt_result unpack_lz4(const bt_bytes *in, bt_bytes *out, size_t limit, bt_error *error) {
    enum {
        HEADER = 21,
        STORED = 1,
        COMPRESSED = 2
    };
    out->count = 0;
    for (size_t at = 0; in->count - at >= HEADER && memcmp(in->items + at, "LZ4Block", 8) == 0;) {
        const uint8_t *header = in->items + at, *block = header + HEADER;
        uint32_t method = header[8] >> 4, packed = little32(header + 9), size = little32(header + 13);
        if (size == 0)
            return BT_OK;
        if (packed > in->count - at - HEADER)
            break;
        if (size > limit - out->count)
            return too_large(limit, error);
        if (!BT_RESERVE(*out, out->count + size))
            return bt_out_of_memory(error);
        char *target = (char *)out->items + out->count;
        if (method == STORED && packed == size)
            memcpy(target, block, size);
        else if (method != COMPRESSED ||
                 LZ4_decompress_safe((const char *)block, target, (int)packed, (int)size) != (int)size)
            break;
        out->count += size;
        at += HEADER + packed;
    }
    return bt_fail(error, BT_ERROR_FORMAT, "the LZ4 data is damaged or cut short");
}

bt_result bt_document_parse(bt_document *document, int compression, size_t limit, const bt_tag **root,
                            bt_error *error) {
    if (document->packed.count == 0)
        return bt_fail(error, BT_ERROR_FORMAT, "the data is empty");
    const bt_bytes *plain = &document->unpacked;
    if (compression == BT_COMPRESSION_GZIP || compression == BT_COMPRESSION_ZLIB)
        BT_TRY(inflate_all(document, compression == BT_COMPRESSION_GZIP, limit, error));
    else if (compression == BT_COMPRESSION_LZ4)
        BT_TRY(unpack_lz4(&document->packed, &document->unpacked, limit, error));
    else if (compression == BT_COMPRESSION_NONE)
        plain = &document->packed;
    else
        return bt_fail(error, BT_ERROR_UNSUPPORTED, "compression type %d is not gzip, zlib, LZ4 or none", compression);
    BT_TRY(bt_nbt_parse(&document->tags, plain->items, plain->count, error));
    *root = document->tags.items;
    return BT_OK;
}

void bt_document_free(bt_document *document) {
    free(document->packed.items);
    free(document->unpacked.items);
    free(document->tags.items);
    libdeflate_free_decompressor(document->inflater);
    *document = (bt_document){0};
}
