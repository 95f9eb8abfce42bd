// The report as text: a line for each key of the JSON, so that the two never differ.
#include <string.h>

#include "rtbench/bench.h"

enum {
    KEY_WIDTH = 36
};

static void print_value(const char *key, const json_t *value) {
    size_t length = strlen(key);
    if (json_is_string(value))
        console_write_text(stdout, json_string_value(value));
    else if (json_is_boolean(value))
        printf("%s", json_is_true(value) ? "yes" : "no");
    else if (json_is_integer(value) && length > 6 && !strcmp(key + length - 6, "_bytes"))
        printf("%.2f MiB", json_number_value(value) / (1 << 20));
    else if (json_is_number(value))
        printf("%.*f", json_is_integer(value) ? 0 : json_number_value(value) < 1 ? 4 : 2, json_number_value(value));
    else
        printf("-");
}

// Prints a value, or the members of a short list or of a spread, on one line.
static void print_line(int indent, const char *key, json_t *value) {
    printf("%*s%-*s", indent, "", KEY_WIDTH - indent, key);
    const char *name;
    json_t *member;
    size_t index;
    json_object_foreach(value, name, member) {
        printf("%s ", name);
        print_value(name, member);
        printf("%s", strcmp(name, "min") ? ", " : "");
    }
    json_array_foreach(value, index, member) {
        printf("%s", index ? " " : "");
        print_value(key, member);
    }
    if (!json_is_object(value) && !json_is_array(value))
        print_value(key, value);
    putchar('\n');
}

// Leaves out the keys that `except`, which may be NULL, has.
static void print_members(json_t *object, const json_t *except) {
    const char *key, *inner_key;
    json_t *value, *inner;
    json_object_foreach(object, key, value) {
        if (json_object_get(except, key) || !strcmp(key, "compare"))
            continue;
        if (!json_is_object(value) || json_object_get(value, "median")) {
            print_line(0, key, value);
            continue;
        }
        printf("%s\n", key);
        json_object_foreach(value, inner_key, inner) print_line(2, inner_key, inner);
    }
}

void print_report(json_t *report) {
    json_t *entries = json_object_get(report, "compare"), *entry;
    size_t index;
    print_members(report, json_array_get(entries, 0));
    json_array_foreach(entries, index, entry) {
        putchar('\n');
        print_members(entry, NULL);
    }
}
