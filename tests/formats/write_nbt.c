#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/saves.h"

void test_append(test_bytes *out, const void *bytes, size_t size) {
    require(BT_RESERVE(*out, out->count + size + 1) && out->items);
    if (size)
        memcpy(out->items + out->count, bytes, size);
    out->count += size;
}

void test_append_number(test_bytes *out, uint64_t value, int size) {
    while (size--)
        test_append(out, &(uint8_t){(uint8_t)(value >> 8 * size)}, 1);
}

void test_save_bytes(const char *path, test_bytes bytes) {
    test_write_file(path, bytes.items, bytes.count);
    free(bytes.items);
}

static void append_text(test_bytes *out, const char *text) {
    test_append_number(out, strlen(text), 2);
    test_append(out, text, strlen(text));
}

static void start_tag(test_bytes *out, const char *name, int type) {
    if (!name)
        return;
    test_append_number(out, type, 1);
    append_text(out, name);
}

void nbt_begin(test_bytes *out, const char *name) {
    start_tag(out, name, NBT_COMPOUND);
}

void nbt_end(test_bytes *out) {
    test_append_number(out, 0, 1);
}

void nbt_list(test_bytes *out, const char *name, int type, uint32_t count) {
    start_tag(out, name, NBT_LIST);
    test_append_number(out, type, 1);
    test_append_number(out, count, 4);
}

void nbt_number(test_bytes *out, const char *name, int type, int64_t value) {
    start_tag(out, name, type);
    test_append_number(out, value, (int[]){0, 1, 2, 4, 8, 4, 8}[type]);
}

void nbt_string(test_bytes *out, const char *name, const char *text) {
    start_tag(out, name, NBT_STRING);
    append_text(out, text);
}

void nbt_bytes(test_bytes *out, const char *name, test_bytes bytes) {
    start_tag(out, name, NBT_BYTES);
    test_append_number(out, bytes.count, 4);
    test_append(out, bytes.items, bytes.count);
    free(bytes.items);
}

void nbt_ints(test_bytes *out, const char *name, const int32_t *values, uint32_t count) {
    start_tag(out, name, NBT_INTS);
    test_append_number(out, count, 4);
    for (uint32_t i = 0; i < count; i++)
        test_append_number(out, values[i], 4);
}

void nbt_packed(test_bytes *out, const char *name, const uint16_t *indices, size_t count, uint32_t palette_size,
                unsigned min_bits, bool spanning) {
    unsigned bits = BT_MAX(min_bits, palette_size > 1 ? 32u - __builtin_clz(palette_size - 1) : 1);
    uint64_t *longs = calloc(count + 1, sizeof *longs), position = 0;
    require(longs);
    for (size_t i = 0; i < count; i++) {
        if (!spanning && position % 64 + bits > 64)
            position += 64 - position % 64;
        for (unsigned bit = 0; bit < bits; bit++, position++)
            longs[position / 64] |= (uint64_t)(indices[i] >> bit & 1) << position % 64;
    }
    start_tag(out, name, NBT_LONGS);
    test_append_number(out, (position + 63) / 64, 4);
    for (size_t i = 0; i < (position + 63) / 64; i++)
        test_append_number(out, longs[i], 8);
    free(longs);
}

// Writes the properties last to first, since readers must not count on their order.
static void write_state(test_bytes *out, const char *state, bool old_form) {
    char text[4096];
    snprintf(text, sizeof text, "%s", state);
    char *properties = strchr(text, '[');
    if (properties) {
        text[strlen(text) - 1] = 0;
        *properties = ',';
        nbt_begin(out, old_form ? "Properties" : "properties");
        for (char *comma; (comma = strrchr(text, ','));) {
            char *equals = strchr(comma, '=');
            require(equals);
            *comma = *equals = 0;
            nbt_string(out, comma + 1, equals + 1);
        }
        nbt_end(out);
    }
    nbt_string(out, old_form ? "Name" : properties ? "id" : "", text);
    nbt_end(out);
}

void nbt_palette(test_bytes *out, const char *name, const char *const *states, uint32_t count, int32_t data_version) {
    bool old_form = data_version < TEST_26_3, bare = !old_form;
    for (uint32_t i = 0; i < count; i++)
        bare &= !strchr(states[i], '[');
    nbt_list(out, name, bare ? NBT_STRING : NBT_COMPOUND, count);
    for (uint32_t i = 0; i < count; i++) {
        if (bare)
            nbt_string(out, NULL, states[i]);
        else
            write_state(out, states[i], old_form);
    }
}
