// Open addressing with linear probing. Each entry is one allocation: header, value, key.
#include "base/map.h"

#include <stdlib.h>
#include <string.h>

typedef struct entry {
    size_t key_size, value_size;
    _Alignas(16) unsigned char bytes[];
} entry;

struct bti_map_slot {
    uint64_t hash;
    entry *entry;
};

uint64_t bti_hash(const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    uint64_t hash = size, word;
    for (; size >= 8; size -= 8, at += 8) {
        memcpy(&word, at, 8);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    for (word = 0; size; size--)
        word = word << 8 | *at++;
    hash ^= word;
    return bti_random(&hash);
}

static const entry *entry_of(const void *value) {
    return (const entry *)((const unsigned char *)value - offsetof(entry, bytes));
}

const void *bti_map_key(const void *value) {
    return (const unsigned char *)value + entry_of(value)->value_size;
}

void *bti_map_find(const bti_map *map, const void *key, size_t key_size) {
    if (!map->count)
        return NULL;
    uint64_t hash = bti_hash(key, key_size);
    size_t mask = map->capacity - 1;
    for (size_t i = hash & mask; map->slots[i].entry; i = (i + 1) & mask) {
        entry *found = map->slots[i].entry;
        if (map->slots[i].hash == hash && found->key_size == key_size &&
            memcmp(found->bytes + found->value_size, key, key_size) == 0)
            return found->bytes;
    }
    return NULL;
}

static void place(bti_map *map, struct bti_map_slot slot) {
    size_t mask = map->capacity - 1, i = slot.hash & mask;
    while (map->slots[i].entry)
        i = (i + 1) & mask;
    map->slots[i] = slot;
}

static bool grow(bti_map *map) {
    bti_map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].entry)
            place(&grown, map->slots[i]);
    free(map->slots);
    *map = grown;
    return true;
}

void *bti_map_add(bti_map *map, const void *key, size_t key_size, size_t value_size) {
    if (map->count * 2 >= map->capacity && !grow(map))
        return NULL;
    entry *added = calloc(1, sizeof *added + value_size + key_size + 1);
    if (!added)
        return NULL;
    added->key_size = key_size;
    added->value_size = value_size;
    memcpy(added->bytes + value_size, key, key_size);
    place(map, (struct bti_map_slot){bti_hash(key, key_size), added});
    map->count++;
    return added->bytes;
}

void bti_map_remove(bti_map *map, void *value) {
    const entry *gone = entry_of(value);
    size_t mask = map->capacity - 1, hole = bti_hash(bti_map_key(value), gone->key_size) & mask;
    while (map->slots[hole].entry != gone)
        hole = (hole + 1) & mask;
    free(map->slots[hole].entry);
    // Close the hole, so that no later entry of the run becomes unreachable.
    for (size_t i = (hole + 1) & mask; map->slots[i].entry; i = (i + 1) & mask) {
        if (((i - map->slots[i].hash) & mask) >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole].entry = NULL;
    map->count--;
}

void *bti_map_next(const bti_map *map, size_t *cursor) {
    while (*cursor < map->capacity) {
        entry *found = map->slots[(*cursor)++].entry;
        if (found)
            return found->bytes;
    }
    return NULL;
}

void bti_map_free(bti_map *map) {
    for (size_t i = 0; i < map->capacity; i++)
        free(map->slots[i].entry);
    free(map->slots);
    *map = (bti_map){0};
}
