// Writes a save of one chunk into the current folder, as save/ and as save.zip: red concrete from Y 0 to 3.
// The first is compressed with zlib and the second with LZ4, so reading both takes every library.
#include <sys/stat.h>

#include "formats/saves.h"

static void write_save(void **state) {
    (void)state;
    static const char *const states[] = {"minecraft:air", "minecraft:red_concrete"};
    uint16_t blocks[16 * 256] = {0};
    for (int i = 0; i < 4 * 256; i++)
        blocks[i] = 1;
    bt_source_section section = {.states = states, .state_count = BT_COUNT(states), .blocks = blocks};
    bt_source_column column = {.data_version = TEST_1_18, .sections = &section, .section_count = 1};

    require(mkdir("save", 0777) == 0 && mkdir("save/region", 0777) == 0);
    test_save_bytes("save/level.dat", test_level(TEST_1_18, 8, 8));
    test_write_regions("save/region", &column, 1);

    test_bytes region = {0};
    test_region_add_column(&region, &column, TEST_LZ4);
    test_zip_add("save.zip", "level.dat", test_level(TEST_1_18, 8, 8));
    test_zip_add("save.zip", "region/r.0.0.mca", region);
}

int main(void) {
    const struct CMUnitTest steps[] = {cmocka_unit_test(write_save)};
    return cmocka_run_group_tests(steps, NULL, NULL);
}
