#include "fuzz/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image_write.h>

void fuzz_broken(const char *condition, const char *message) {
    fprintf(stderr, "A reader broke its promise that %s\n%s\n", condition, message);
    abort();
}

bool fuzz_succeeded(bt_result result, const bt_error *error) {
    promise(result == BT_OK || (error->code == result && error->message[0] && result != BT_ERROR_MEMORY));
    return result == BT_OK;
}

void fuzz_count_warning(void *user, const char *message) {
    promise(message[0]);
    ++*(int *)user;
}

void fuzz_put(const char *path, const uint8_t *bytes, size_t size) {
    remove(path); // Some file systems flush a file that is written over.
    test_write_file(path, bytes, size);
}

test_bytes fuzz_take_file(const char *path) {
    uint8_t content[16384];
    test_bytes bytes = {0};
    FILE *file = fopen(path, "rb");
    require(file);
    test_append(&bytes, content, fread(content, 1, sizeof content, file));
    require(fclose(file) == 0 && remove(path) == 0 && bytes.count < sizeof content);
    return bytes;
}

test_bytes fuzz_text(const char *const *texts, size_t count, int index) {
    test_bytes bytes = {0};
    if ((size_t)index < count)
        test_append(&bytes, texts[index], strlen(texts[index]));
    for (size_t i = 0; i < bytes.count; i++)
        bytes.items[i] = bytes.items[i] == '\'' ? '"' : bytes.items[i];
    return bytes;
}

static void append_bytes(void *to, void *bytes, int size) {
    test_append(to, bytes, size);
}

void fuzz_put_picture(const char *path, int width, int height) {
    uint8_t rgba[1024];
    require((size_t)width * height * 4 <= sizeof rgba);
    for (size_t i = 0; i < sizeof rgba; i++)
        rgba[i] = (uint8_t)(255 - i / 4 * (i % 4 * 2 + 1));
    test_bytes file = {0};
    require(stbi_write_png_to_func(append_bytes, &file, width, height, 4, rgba, 0));
    test_save_bytes(path, file);
}
