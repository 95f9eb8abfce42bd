#include "photo/frame_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

typedef struct gap {
    const char *start, *end;
    int digits;
} gap;

static gap find_gap(const char *path) {
    const char *name = bti_path_name(path), *hashes = strstr(name, "##"), *percent = strchr(name, '%');
    if (hashes)
        return (gap){hashes, hashes + strspn(hashes, "#"), (int)strspn(hashes, "#")};
    size_t digits = percent ? strspn(percent + 1, "0123456789") : 0;
    if (percent && (!digits || (digits == 2 && percent[1] == '0')) && percent[1 + digits] == 'd')
        return (gap){percent, percent + digits + 2, digits ? percent[2] - '0' : 1};
    return (gap){0};
}

bool frame_name_is_pattern(const char *path) {
    return find_gap(path).start;
}

bt_result frame_name(const char *path, int64_t number, char out[BT_PATH_SIZE], bt_error *error) {
    gap place = find_gap(path);
    const char *joint = place.start ? "" : "_";
    if (!place.start) {
        const char *extension = strrchr(path, '.');
        place.start = place.end = extension ? extension : path + strlen(path);
        place.digits = 4;
    }
    if (snprintf(out, BT_PATH_SIZE, "%.*s%s%0*d%s", (int)(place.start - path), path, joint, place.digits, (int)number,
                 place.end) >= BT_PATH_SIZE)
        return bti_fail(error, BT_ERROR_LIMIT, "a path is past the limit of %d bytes", BT_PATH_SIZE - 1);
    return BT_OK;
}
