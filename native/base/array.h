// Growable arrays that report a failed allocation instead of aborting.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define BT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define BT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BT_MAX(a, b) ((a) > (b) ? (a) : (b))
#define BT_CLAMP(value, low, high) BT_MIN(BT_MAX(value, low), high)

// Zero is an empty array; free(items) releases it.
#define BT_ARRAY(type)                                                                                                 \
    struct {                                                                                                           \
        __typeof__(type) *items;                                                                                       \
        size_t count, capacity;                                                                                        \
    }

// Both evaluate to false when memory runs out, and leave the array as it was.
#define BT_RESERVE(array, total) bti_array_reserve(&(array).items, &(array).capacity, total, sizeof(*(array).items))
#define BT_PUSH(array, ...)                                                                                            \
    (BT_RESERVE(array, (array).count + 1) && ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

// `items` is the address of the array's pointer.
bool bti_array_reserve(void *items, size_t *capacity, size_t total, size_t item_size);
