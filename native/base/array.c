#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool bti_array_reserve(void *items, size_t *capacity, size_t total, size_t item_size) {
    if (total <= *capacity)
        return true;
    size_t wanted = BT_MAX(total, *capacity + *capacity / 2 + 8);
    if (wanted > SIZE_MAX / item_size)
        return false;
    void *old;
    memcpy(&old, items, sizeof old);
    void *grown = realloc(old, wanted * item_size);
    if (!grown)
        return false;
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}
