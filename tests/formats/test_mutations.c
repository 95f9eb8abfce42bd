// Seeded damage to every kind of file. Each must load or be refused with a reason; the targets check what loads.
#include <stdlib.h>

#include "formats/checks.h"
#include "fuzz/targets.h"

static void mutate(test_bytes *bytes, uint64_t *random) {
    static const uint32_t edges[] = {0, 1, 255, 4096, 4097, 65535, 65536, INT32_MAX, 1u << 31, UINT32_MAX};
    // Most of a region file is padding, and most of a chunk is indices, so look for a place with text or lengths.
    size_t at = bti_random(random) % bytes->count, from = bti_random(random) % bytes->count;
    for (int tries = (int)(bti_random(random) % 16); tries && !bytes->items[at]; tries--)
        at = bti_random(random) % bytes->count;
    size_t back = bti_random(random) % 4;
    at -= BT_MIN(at, back);
    size_t length = 1 + bti_random(random) % 32;
    length = BT_MIN(length, bytes->count - BT_MAX(at, from));
    uint32_t edge = __builtin_bswap32(edges[bti_random(random) % BT_COUNT(edges)]);
    switch (bti_random(random) % 8) {
    case 0:
        bytes->count = at + 1;
        break;
    case 1:
        memmove(bytes->items + at, bytes->items + from, length);
        break;
    case 2:
        memcpy(bytes->items + at, &edge, BT_MIN(sizeof edge, bytes->count - at));
        break;
    case 3:
        bytes->items[at] = bti_random(random) % (NBT_LONGS + 2);
        break;
    default:
        bytes->items[at] ^= 1 << bti_random(random) % 8;
    }
}

static bool mutate_text(const fuzz_target *target, test_bytes *bytes, uint64_t *random) {
    test_bytes changed = fuzz_mutate(target, bytes, random);
    free(changed.count ? bytes->items : changed.items);
    if (changed.count)
        *bytes = changed;
    return changed.count;
}

static void survives(const char *name, int rounds) {
    const fuzz_target *target = fuzz_find_target(name);
    uint64_t random = 2026;
    int loaded_count = 0, tried = 0;
    test_bytes seed;
    for (int index = 0; (seed = target->seed(index)).items; index++) {
        assert_true(target->run(seed.items, seed.count));
        for (int round = 0; round < rounds; round++, tried++) {
            test_bytes damaged = {malloc(seed.count), seed.count};
            require(damaged.items);
            memcpy(damaged.items, seed.items, seed.count);
            for (int changes = 1 + round % 3; changes; changes--)
                if (!target->mutate || round % 4 == 0 || !mutate_text(target, &damaged, &random))
                    mutate(&damaged, &random);
            uint8_t *exact = realloc(damaged.items, damaged.count); // So that a sanitizer sees any read past it.
            require(exact);
            loaded_count += target->run(exact, damaged.count);
            free(exact);
        }
        free(seed.items);
    }
    print_message("%d of %d loaded without complaint\n", loaded_count, tried);
    assert_in_range(loaded_count, tried / 100 + 1, tried - tried / 10); // Both outcomes are well covered.
}

TEST(nbt_and_chunks) {
    survives("nbt", 3000);
}

TEST(regions) {
    survives("region", 400);
}

TEST(zips) {
    survives("zip", 400);
}

TEST(schematics) {
    survives("schematic", 1000);
    survives("schematic_file", 200);
}

TEST(levels_and_servers) {
    survives("level", 500);
    survives("server_properties", 500);
}

TEST(packs) {
    survives("blockstate", 300);
    survives("model", 300);
    survives("animation", 200);
    survives("pack_mcmeta", 200);
    survives("pack_zip", 200);
    survives("mod_jar", 100);
    survives("save_packs", 100);
    survives("model_loader", 60);
    survives("model_obj", 100);
    survives("model_mtl", 100);
    survives("atlas", 100);
    survives("biome", 60);
}

TEST(entities) {
    survives("entity", 60);
    survives("entity_schematic", 60);
    survives("entity_save", 30);
    survives("item", 40);
    survives("item_model", 40);
    survives("font", 40);
}

TEST(models) {
    survives("obj", 1000);
    survives("mtl", 500);
}

TEST(scenes) {
    survives("scene", 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nbt_and_chunks), cmocka_unit_test(regions),
        cmocka_unit_test(zips),           cmocka_unit_test(schematics),
        cmocka_unit_test(packs),          cmocka_unit_test(models),
        cmocka_unit_test(scenes),         cmocka_unit_test(levels_and_servers),
        cmocka_unit_test(entities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
