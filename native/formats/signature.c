#include "formats/signature.h"

#include "base/fail.h"

typedef struct row {
    const char *start;
    size_t length;
    bti_signature signature;
    const char *what;
} row;

#define START(text) text, sizeof(text) - 1

// The first that matches counts.
static const row rows[] = {
    {START("\x1f\x8b"), BT_SIGNATURE_GZIP},
    {START("\x78\x01"), BT_SIGNATURE_ZLIB},
    {START("\x78\x5e"), BT_SIGNATURE_ZLIB},
    {START("\x78\x9c"), BT_SIGNATURE_ZLIB},
    {START("\x78\xda"), BT_SIGNATURE_ZLIB},
    {START("LZ4Block"), BT_SIGNATURE_LZ4},
    {START("PK\3\4"), BT_SIGNATURE_ZIP, "a zip inside another archive; unpack that first"},
    {START("\xc3\xff\x13\x18\x3c\xca\x9d\x9a"), BT_SIGNATURE_LINEAR, "a region file in the Linear format"},
    {START("\x0a\xe5\xbb\x36"), BT_SIGNATURE_FOREIGN, "an Axiom blueprint; export it as a .schem"},
    {START("\x0a\0\0\3\x0e\0format_version"), BT_SIGNATURE_FOREIGN, "a Bedrock Edition structure"},
    {START("\x0a\0"), BT_SIGNATURE_NBT}, // A compound with a short name.
    {START("Rar!\x1a\x07"), BT_SIGNATURE_FOREIGN, "a RAR archive; unpack it first"},
    {START("7z\xbc\xaf\x27\x1c"), BT_SIGNATURE_FOREIGN, "a 7-Zip archive; unpack it first"},
    {START("\x28\xb5\x2f\xfd"), BT_SIGNATURE_FOREIGN, "compressed with Zstandard; unpack it first"},
    {START("\xfd\x37zXZ"), BT_SIGNATURE_FOREIGN, "compressed with xz; unpack it first"},
    {START("\x04\x22\x4d\x18"), BT_SIGNATURE_FOREIGN, "compressed with the lz4 program; unpack it first"},
    {START("BZh"), BT_SIGNATURE_FOREIGN, "compressed with bzip2; unpack it first"},
    {START("<!DOCTYPE"), BT_SIGNATURE_FOREIGN, "a web page; download the file itself"},
    {START("<!doctype"), BT_SIGNATURE_FOREIGN, "a web page; download the file itself"},
    {START("<html"), BT_SIGNATURE_FOREIGN, "a web page; download the file itself"},
    {START("version https://git-lfs"), BT_SIGNATURE_FOREIGN, "a Git LFS pointer; fetch the file itself"},
};

static const row *find_row(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < BT_COUNT(rows); i++)
        if (size >= rows[i].length && memcmp(bytes, rows[i].start, rows[i].length) == 0)
            return &rows[i];
    return NULL;
}

bti_signature bti_signature_of(const uint8_t *bytes, size_t size) {
    const row *found = find_row(bytes, size);
    return found ? found->signature : BT_SIGNATURE_NONE;
}

bt_result bti_file_signature(bti_zip *zip, const char *path, bti_signature *out, bt_error *error) {
    uint8_t start[32];
    size_t count = 0;
    bti_file *file;
    BT_TRY(bti_file_open(zip, path, sizeof start, &file, error));
    bt_result result = bti_file_read_some(file, 0, sizeof start, start, &count, error);
    bti_file_close(&file);
    *out = bti_signature_of(start, count);
    return result;
}

const char *bti_describe_signature(const uint8_t *bytes, size_t size) {
    enum {
        TAR_MARK = 257
    };
    const row *found = find_row(bytes, size);
    if (!found && size >= TAR_MARK + 5 && memcmp(bytes + TAR_MARK, "ustar", 5) == 0)
        return "a tar archive; unpack it first";
    return found ? found->what : NULL;
}
