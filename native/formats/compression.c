#include "formats/compression.h"

#include <stdlib.h>

#include <libdeflate.h>
#include <lz4.h>

#include "base/fail.h"
#include "formats/signature.h"

static uint32_t little32(const uint8_t *at) {
    return __builtin_bswap32(bti_big32(at));
}

static bt_result too_large(size_t limit, bt_error *error) {
    return bti_fail(error, BT_ERROR_LIMIT, "the data unpacks to more than the limit of %d MiB", (int)(limit >> 20));
}

// A gzip file may be several joined end to end, as parallel compressors write it.
static enum libdeflate_result inflate_members(struct libdeflate_decompressor *inflater, const bti_bytes *in,
                                              size_t room, bti_bytes *out) {
    size_t at = 0;
    out->count = 0;
    do {
        size_t used, made;
        enum libdeflate_result result = libdeflate_gzip_decompress_ex(
            inflater, in->items + at, in->count - at, out->items + out->count, room - out->count, &used, &made);
        if (result != LIBDEFLATE_SUCCESS)
            return result;
        at += used;
        out->count += made;
    } while (bti_signature_of(in->items + at, in->count - at) == BT_SIGNATURE_GZIP);
    return LIBDEFLATE_SUCCESS;
}

// libdeflate needs room for the whole result, so this starts again with more until it fits.
static bt_result inflate_all(bti_document *document, bool gzip, size_t limit, bt_error *error) {
    if (!document->inflater)
        document->inflater = libdeflate_alloc_decompressor();
    const bti_bytes *in = &document->packed;
    bti_bytes *out = &document->unpacked;
    // gzip ends with the unpacked size. A file that is cut short ends with anything, so one attempt comes first.
    uint64_t stated = gzip && in->count >= 4 ? little32(in->items + in->count - 4) : 0;
    uint64_t room = BT_MAX(out->capacity, (uint64_t)in->count * 32 + 65536);
    for (room = stated ? BT_MIN(room, stated) : room;; room = stated > room ? stated : room * 4) {
        room = BT_MIN(room, limit);
        if (!document->inflater || !BT_RESERVE(*out, room))
            return bti_out_of_memory(error);
        enum libdeflate_result result =
            gzip ? inflate_members(document->inflater, in, room, out)
                 : libdeflate_zlib_decompress(document->inflater, in->items, in->count, out->items, room, &out->count);
        if (result == LIBDEFLATE_SUCCESS)
            return BT_OK;
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE)
            return bti_fail(error, BT_ERROR_FORMAT, "the %s data is damaged or cut short", gzip ? "gzip" : "zlib");
        if (room == limit || stated > limit)
            return too_large(limit, error);
        free(out->items);
        *out = (bti_bytes){0};
    }
}

// lz4-java's stream. Each block has "LZ4Block", a method, its two sizes and a checksum; an empty one ends the stream.
static bt_result unpack_lz4(const bti_bytes *in, bti_bytes *out, size_t limit, bt_error *error) {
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
            return bti_out_of_memory(error);
        char *target = (char *)out->items + out->count;
        if (method == STORED && packed == size)
            memcpy(target, block, size);
        else if (method != COMPRESSED ||
                 LZ4_decompress_safe((const char *)block, target, (int)packed, (int)size) != (int)size)
            break;
        out->count += size;
        at += HEADER + packed;
    }
    return bti_fail(error, BT_ERROR_FORMAT, "the LZ4 data is damaged or cut short");
}

static bt_result unpack(bti_document *document, int compression, size_t limit, bt_error *error) {
    if (compression == BT_COMPRESSION_GZIP || compression == BT_COMPRESSION_ZLIB)
        return inflate_all(document, compression == BT_COMPRESSION_GZIP, limit, error);
    if (compression == BT_COMPRESSION_LZ4)
        return unpack_lz4(&document->packed, &document->unpacked, limit, error);
    return bti_fail(error, BT_ERROR_UNSUPPORTED, "compression type %d is not gzip, zlib, LZ4 or none", compression);
}

bt_result bti_document_unwrap(bti_document *document, int compression, size_t limit, bt_error *error) {
    BT_TRY(unpack(document, compression, limit, error));
    free(document->packed.items);
    document->packed = document->unpacked;
    document->unpacked = (bti_bytes){0};
    return BT_OK;
}

bt_result bti_document_parse(bti_document *document, int compression, size_t limit, const bti_tag **root,
                             bt_error *error) {
    if (document->packed.count == 0)
        return bti_fail(error, BT_ERROR_FORMAT, "the data is empty");
    if (compression != BT_COMPRESSION_NONE)
        BT_TRY(unpack(document, compression, limit, error));
    const bti_bytes *plain = compression == BT_COMPRESSION_NONE ? &document->packed : &document->unpacked;
    BT_TRY(bti_nbt_parse(&document->tags, plain->items, plain->count, error));
    *root = document->tags.items;
    return BT_OK;
}

void bti_document_free(bti_document *document) {
    free(document->packed.items);
    free(document->unpacked.items);
    free(document->tags.items);
    libdeflate_free_decompressor(document->inflater);
    *document = (bti_document){0};
}
