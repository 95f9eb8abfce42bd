#include "tools/shots.h"

#include <string.h>

static struct {
    console user;
    scene_options options;
    shot subject;
} current;

const char *write_text(const char *name, const char *content) {
    const char *path = test_path("%s", name);
    test_write_file(path, content, strlen(content));
    return path;
}

const char *write_json(const char *name, const char *content) {
    char json[8192] = {0};
    require(strlen(content) < sizeof json);
    for (size_t i = 0; content[i]; i++)
        json[i] = content[i] == '\'' ? '"' : content[i];
    return write_text(name, json);
}

int close_shot(void **state) {
    (void)state;
    shot_close(&current.subject);
    if (current.user.program)
        console_finish(&current.user, BT_OK, NULL);
    current.user.program = NULL;
    return 0;
}

bt_result try_open(const char *path, bt_error *error) {
    close_shot(NULL);
    console_init(&current.user, "test");
    scene_option_group(&current.options);
    current.options.source = path;
    return shot_open(&current.options, &current.user.reporter, &current.subject, error);
}

shot *open_shot(const char *path) {
    assert_ok(try_open(path, &error));
    return &current.subject;
}

bool shot_said(const char *words) {
    size_t cursor = 0;
    for (const void *message; (message = bti_map_next(&current.user.said, &cursor));)
        if (strstr(bti_map_key(message), words))
            return true;
    return false;
}

size_t shot_message_count(void) {
    return current.user.said.count;
}
