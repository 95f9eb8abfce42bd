#include "formats/server.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/fail.h"

enum {
    MAX_PROPERTIES_BYTES = 1 << 20
};

static const char *after_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

// Reads one "\uXXXX", which is how Java writes all but ASCII.
static bool take_utf16(const char **at, const char *end, uint32_t *out) {
    if (end - *at < 6 || memcmp(*at, "\\u", 2) != 0)
        return false;
    char digits[5] = {0}, *stop;
    memcpy(digits, *at + 2, 4);
    *out = (uint32_t)strtoul(digits, &stop, 16) & 0xffff;
    *at += stop == digits + 4 ? 6 : 0;
    return stop == digits + 4;
}

static char *put_utf8(char *out, uint32_t code) {
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (char)(more ? 0xff80 >> more | code >> 6 * more : code);
    while (more--)
        *out++ = (char)(0x80 | (code >> 6 * more & 63));
    return out;
}

static void unescape(const char *at, const char *end, char out[BT_PATH_SIZE]) {
    char *next = out;
    while (at < end && next < out + BT_PATH_SIZE - 4) {
        uint32_t code, low;
        if (take_utf16(&at, end, &code)) {
            if (code >> 10 == 0xd800 >> 10 && take_utf16(&at, end, &low))
                code = 0x10000 + ((code & 1023) << 10 | (low & 1023));
            next = put_utf8(next, code);
        } else {
            at += *at == '\\' && at + 1 < end;
            *next++ = *at++;
        }
    }
    *next = 0;
}

void bti_level_name(bti_text properties, char out[BT_PATH_SIZE]) {
    static const char key[] = "level-name", byte_order_mark[] = "\xef\xbb\xbf";
    const char *at = properties.chars ? properties.chars : "", *end = at + (properties.chars ? properties.length : 0);
    if (end - at >= 3 && memcmp(at, byte_order_mark, 3) == 0)
        at += 3;
    *out = 0;
    while (at < end) {
        const char *line = after_blanks(at, end), *stop = line;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        at = stop + (stop < end);
        if (stop - line < (ptrdiff_t)sizeof key || memcmp(line, key, strlen(key)) != 0 ||
            !strchr("=: \t", line[strlen(key)]))
            continue;
        const char *value = after_blanks(line + strlen(key), stop);
        value += value < stop && (*value == '=' || *value == ':');
        unescape(after_blanks(value, stop), stop, out); // Of several, the last counts.
    }
    if (!*out)
        snprintf(out, BT_PATH_SIZE, "world");
}

bt_result bti_server_world(bti_zip *zip, const char *server, char out[BT_PATH_SIZE], bt_error *error) {
    BT_TRY(bti_path_join(out, server, BT_SERVER_PROPERTIES, error));
    bti_bytes text = {0};
    char name[BT_PATH_SIZE];
    bt_error why;
    bt_result result = bti_load_file(zip, out, MAX_PROPERTIES_BYTES, &text, &why);
    bti_level_name((bti_text){(const char *)text.items, text.count}, name);
    free(text.items);
    if (result != BT_OK)
        return bti_fail(error, result, BT_SERVER_PROPERTIES ": %s", why.message);
    const char *relative = strncmp(name, "./", 2) == 0 ? name + 2 : name;
    bool absolute = name[0] == '/' || (isalpha((unsigned char)name[0]) && name[1] == ':');
    BT_TRY(bti_path_join(out, absolute ? "" : server, relative, error));
    bti_path_tidy(out);
    return BT_OK;
}
