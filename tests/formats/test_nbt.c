// The NBT parser, the compressed forms around it, and their limits.
#include <stdlib.h>

#include "formats/checks.h"
#include "formats/compression.h"

static bt_result parse(test_bytes packed, int compression, size_t limit, bt_error *error) {
    bti_document document = {.packed = {packed.items, packed.count, packed.capacity}};
    const bti_tag *root;
    bt_result result = bti_document_parse(&document, compression, limit, &root, error);
    bti_document_free(&document);
    return result;
}

static test_bytes every_type(void) {
    test_bytes out = {0}, bytes = {0};
    nbt_begin(&out, "a name");
    nbt_number(&out, "byte", NBT_BYTE, -5);
    nbt_number(&out, "short", NBT_SHORT, -300);
    nbt_number(&out, "long", NBT_LONG, 1);
    nbt_number(&out, "float", NBT_FLOAT, 1);
    nbt_list(&out, "doubles", NBT_DOUBLE, 1);
    nbt_number(&out, NULL, NBT_DOUBLE, 1);
    test_append(&bytes, "abc", 3);
    nbt_bytes(&out, "bytes", bytes);
    nbt_packed(&out, "longs", (uint16_t[]){1, 2}, 2, 3, 1, false);
    nbt_list(&out, "empty", 0, 0);
    nbt_list(&out, "lists", NBT_LIST, 2);
    for (int i = 0; i < 2; i++) {
        nbt_list(&out, NULL, NBT_STRING, 1);
        nbt_string(&out, NULL, i ? "second" : "first");
    }
    nbt_begin(&out, "inner");
    nbt_ints(&out, "position", (int32_t[]){-1, 2, 3}, 3);
    nbt_end(&out);
    nbt_number(&out, "int", NBT_INT, INT32_MIN);
    nbt_end(&out);
    return out;
}

TEST(reads_every_type) {
    test_bytes bytes = every_type();
    bti_nbt nbt = {0};
    assert_ok(bti_nbt_parse(&nbt, bytes.items, bytes.count, &error));
    const bti_tag *root = nbt.items, *lists = bti_tag_get(root, "lists");
    assert_int_equal(bti_tag_int(bti_tag_get(root, "byte"), 0), -5);
    assert_int_equal(bti_tag_int(bti_tag_get(root, "short"), 0), -300);
    assert_int_equal(bti_tag_int(bti_tag_get(root, "int"), 0), INT32_MIN);
    assert_int_equal(bti_tag_int(bti_tag_get(root, "bytes"), 7), 7);
    assert_memory_equal(bti_tag_array(bti_tag_get(root, "bytes"), BT_NBT_BYTES), "abc", 3);
    assert_true(
        bti_text_is(bti_tag_text(bti_tag_next(bti_tag_next(lists, bti_tag_next(lists, NULL)), NULL)), "second"));
    assert_null(bti_tag_get(root, "position"));
    int32_t position[3];
    assert_true(bti_tag_position(bti_tag_get(bti_tag_get(root, "inner"), "position"), position));
    assert_memory_equal(position, ((int32_t[]){-1, 2, 3}), sizeof position);
    free(nbt.items);
    free(bytes.items);
}

TEST(refuses_every_truncation) {
    for (int compression = TEST_GZIP; compression <= TEST_LZ4; compression++) {
        test_bytes whole = test_compress(every_type(), compression);
        for (size_t size = 1; size < whole.count; size++) {
            test_bytes cut = {malloc(size), size, size}; // Exactly, so that a sanitizer sees any read past it.
            require(cut.items);
            memcpy(cut.items, whole.items, size);
            assert_int_equal(parse(cut, compression, 1 << 20, NULL), BT_ERROR_FORMAT);
        }
        assert_ok(parse(whole, compression, 1 << 20, &error));
    }
}

static test_bytes nested(int depth, bool lists) {
    test_bytes out = {0};
    nbt_begin(&out, "");
    for (int level = 2; level <= depth; level++) {
        if (lists)
            nbt_list(&out, level == 2 ? "" : NULL, NBT_LIST, level < depth);
        else
            nbt_begin(&out, "");
    }
    for (int level = lists ? 1 : depth; level; level--)
        nbt_end(&out);
    return out;
}

TEST(limits_nesting) {
    for (int lists = 0; lists < 2; lists++) {
        assert_ok(parse(nested(BT_MAX_NBT_DEPTH, lists), TEST_UNCOMPRESSED, 0, &error));
        assert_fails(parse(nested(BT_MAX_NBT_DEPTH + 1, lists), TEST_UNCOMPRESSED, 0, &error), BT_ERROR_LIMIT, "512");
        assert_fails(parse(nested(200000, lists), TEST_UNCOMPRESSED, 0, &error), BT_ERROR_LIMIT, "nested");
    }
}

// A list that claims `count` elements, and `zeros` bytes after it.
static test_bytes long_list(int type, uint32_t count, size_t zeros) {
    test_bytes out = {0};
    nbt_begin(&out, "");
    nbt_list(&out, "list", type, count);
    require(BT_RESERVE(out, out.count + zeros));
    memset(out.items + out.count, 0, zeros);
    out.count += zeros;
    return out;
}

TEST(does_not_believe_lengths) {
    for (int type = 0; type <= NBT_LONGS + 1; type++)
        assert_fails(parse(long_list(type, UINT32_MAX, 64), TEST_UNCOMPRESSED, 0, &error), BT_ERROR_FORMAT, "NBT");
}

TEST(limits_tags) {
    assert_fails(parse(long_list(NBT_COMPOUND, BT_MAX_NBT_TAGS, BT_MAX_NBT_TAGS + 1), TEST_UNCOMPRESSED, 0, &error),
                 BT_ERROR_LIMIT, "tags");
    // A list that reaches the limit exactly, and one tag after it.
    test_bytes bytes = long_list(NBT_COMPOUND, BT_MAX_NBT_TAGS - 2, BT_MAX_NBT_TAGS - 2);
    nbt_number(&bytes, "one more", NBT_BYTE, 0);
    nbt_end(&bytes);
    assert_fails(parse(bytes, TEST_UNCOMPRESSED, 0, &error), BT_ERROR_LIMIT, "tags");
}

TEST(limits_the_unpacked_size) {
    const int compressions[] = {TEST_GZIP, TEST_ZLIB, TEST_LZ4};
    const size_t limit = 4 << 20, header = 15;
    for (size_t i = 0; i < BT_COUNT(compressions); i++) {
        test_bytes fits = test_compress(long_list(NBT_BYTE, 1, limit - header), compressions[i]);
        test_bytes bomb = test_compress(long_list(NBT_BYTE, 1, limit - header + 1), compressions[i]);
        assert_ok(parse(fits, compressions[i], limit, &error));
        assert_fails(parse(bomb, compressions[i], limit, &error), BT_ERROR_LIMIT, "limit of 4 MiB");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_type), cmocka_unit_test(refuses_every_truncation),
        cmocka_unit_test(limits_nesting),   cmocka_unit_test(does_not_believe_lengths),
        cmocka_unit_test(limits_tags),      cmocka_unit_test(limits_the_unpacked_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
