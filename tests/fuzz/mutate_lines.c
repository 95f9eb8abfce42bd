// Changes one word or one line of an OBJ or MTL file.
#include <string.h>

#include "base/map.h"
#include "fuzz/harness.h"

typedef struct span {
    size_t start, end;
} span;

// What lies between two of the separators, somewhere in the text.
static span pick(const test_bytes *text, const char *separators, uint64_t *random) {
    span found;
    found.start = found.end = bti_random(random) % text->count;
    while (found.start && !strchr(separators, text->items[found.start - 1]))
        found.start--;
    while (found.end < text->count && !strchr(separators, text->items[found.end]))
        found.end++;
    return found;
}

test_bytes fuzz_mutate_lines(const test_bytes *input, const test_bytes *donor, uint64_t *random) {
    static const char *const edges[] = {"0",
                                        "-1",
                                        "1",
                                        "2",
                                        "3",
                                        "-3",
                                        "0,5",
                                        "1e6",
                                        "-1e6",
                                        "1e9",
                                        "1e39",
                                        "1e-20",
                                        "nan",
                                        "-inf",
                                        "1e-45",
                                        "1e999",
                                        "0x1p3",
                                        "4294967296",
                                        "-9223372036854775808",
                                        "1.#IND",
                                        "\\",
                                        "#",
                                        "\"",
                                        "-s",
                                        "",
                                        "%s%n",
                                        "\xe9",
                                        "\r",
                                        "."};
    test_bytes out = {0};
    if (!input->count)
        return out;
    uint64_t kind = bti_random(random) % 8;
    const char *separators = kind < 2 ? "\n" : " /\n";
    span gone = pick(input, separators, random), spare = pick(donor, separators, random);
    const char *edge = edges[bti_random(random) % BT_COUNT(edges)];
    test_append(&out, input->items, gone.start);
    if (kind == 0 || kind == 2) { // Inserts, and keeps what was there.
        for (uint64_t copies = 1 << bti_random(random) % 6; copies; copies--) {
            spare = pick(input, separators, random);
            test_append(&out, input->items + spare.start, spare.end - spare.start);
            test_append(&out, separators, 1);
        }
        gone.end = gone.start;
    } else if (kind < 4) {
        test_append(&out, donor->items + spare.start, spare.end - spare.start);
    } else {
        test_append(&out, edge, strlen(edge));
    }
    test_append(&out, input->items + gone.end, input->count - gone.end);
    return out;
}
