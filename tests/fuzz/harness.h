// What the targets share.
#pragma once

#include "fuzz/targets.h"

enum {
    FUZZ_MAX_TEXT_SEEDS = 8
};

// Each ends with a target that has no name.
extern const fuzz_target fuzz_save_targets[], fuzz_pack_targets[], fuzz_shot_targets[], fuzz_entity_targets[];

#define promise(condition) ((condition) ? (void)0 : fuzz_broken(#condition, ""))
// `call` passes `&error`, which this macro declares.
#define promise_ok(call)                                                                                               \
    do {                                                                                                               \
        bt_error error = {0};                                                                                          \
        if ((call) != BT_OK)                                                                                           \
            fuzz_broken(#call, error.message);                                                                         \
    } while (0)

_Noreturn void fuzz_broken(const char *condition, const char *message);
// A failure must say why, and no input of a fuzzer's size may run out of memory.
bool fuzz_succeeded(bt_result result, const bt_error *error);
// A listener's `warning`, whose `user` is an int.
void fuzz_count_warning(void *user, const char *message);

void fuzz_put(const char *path, const uint8_t *bytes, size_t size);
// Reads a small file and removes it.
test_bytes fuzz_take_file(const char *path);
// Entry `index` of a list of texts, in which ' stands for ". Empty past its end.
test_bytes fuzz_text(const char *const *texts, size_t count, int index);
#define FUZZ_TEXT(texts, index) fuzz_text(texts, BT_COUNT(texts), index)
// Writes a PNG whose texels all differ, in their alpha too.
void fuzz_put_picture(const char *path, int width, int height);

test_bytes fuzz_mutate_json(const test_bytes *input, const test_bytes *donor, uint64_t *random);
test_bytes fuzz_mutate_lines(const test_bytes *input, const test_bytes *donor, uint64_t *random);

test_bytes fuzz_chunk_seed(int index);
test_bytes fuzz_region_seed(int index);
test_bytes fuzz_zip_seed(int index);
test_bytes fuzz_schematic_seed(int index);
test_bytes fuzz_schematic_file_seed(int index);
test_bytes fuzz_level_seed(int index);
test_bytes fuzz_server_properties_seed(int index);
