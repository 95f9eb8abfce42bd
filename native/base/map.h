// A hash map from byte strings to fixed-size values. Not thread safe.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Zero is an empty map. A value, and the map's copy of its key, never move until the entry is removed.
typedef struct bti_map {
    struct bti_map_slot *slots;
    size_t count, capacity;
} bti_map;

// Returns the value, or NULL.
void *bti_map_find(const bti_map *map, const void *key, size_t key_size);
// Adds a key that is not in the map yet and returns its zeroed value, or NULL when memory runs out.
void *bti_map_add(bti_map *map, const void *key, size_t key_size, size_t value_size);
// Removes and frees the entry that holds `value`. This ends any iteration.
void bti_map_remove(bti_map *map, void *value);
// The key of a value, followed by a zero byte.
const void *bti_map_key(const void *value);
// Iterates in no particular order: start with `*cursor` 0; returns NULL after the last value.
void *bti_map_next(const bti_map *map, size_t *cursor);
void bti_map_free(bti_map *map);

uint64_t bti_hash(const void *bytes, size_t size);

// The next value of a seeded sequence (SplitMix64).
static inline uint64_t bti_random(uint64_t *state) {
    uint64_t z = *state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}

// In [0, 1).
static inline float bti_random_float(uint64_t *state) {
    return (float)(bti_random(state) >> 40) * 0x1p-24f;
}
