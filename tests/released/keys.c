#include "released/keys.h"

#include <stdio.h>
#include <string.h>

static bool has_type(const json_t *value, const char *type) {
    static const char *const names[] = {[JSON_OBJECT] = "object",   [JSON_ARRAY] = "array", [JSON_STRING] = "string",
                                        [JSON_INTEGER] = "integer", [JSON_REAL] = "number", [JSON_TRUE] = "boolean",
                                        [JSON_FALSE] = "boolean",   [JSON_NULL] = "null"};
    return !strcmp(type, "any") || !strcmp(type, names[json_typeof(value)]) ||
           (!strcmp(type, "number") && json_is_integer(value));
}

void assert_released_keys(json_t *report, const char *part) {
    static char list[32768];
    read_file(RELEASED "/json-keys.txt", list, sizeof list);
    int checked = 0;
    for (char *rest, *line = strtok_r(list, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char owner[32], type[32], path[128];
        require(sscanf(line, "%31s %31s %127[^\n]", owner, type, path) == 3);
        if (strcmp(owner, part) != 0)
            continue;
        if (!has_type(member(report, path), type))
            fail_msg("%s is no longer of the type %s", path, type);
        checked++;
    }
    assert_true(checked > 0);
}
