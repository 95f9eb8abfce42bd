// Changes one value of a JSON document, and leaves it valid JSON.
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "base/map.h"
#include "fuzz/harness.h"

#define PICK(list, random) (list)[bti_random(random) % BT_COUNT(list)]

// A value, and where it is held: by `key` in an object, or else by `index`.
typedef struct slot {
    json_t *owner, *value;
    const char *key;
    size_t index;
} slot;

typedef BT_ARRAY(slot) slot_list;

static void list_slots(json_t *owner, slot_list *out) {
    for (void *at = json_object_iter(owner); at; at = json_object_iter_next(owner, at)) {
        require(BT_PUSH(*out, (slot){owner, json_object_iter_value(at), json_object_iter_key(at)}));
        list_slots(json_object_iter_value(at), out);
    }
    for (size_t i = 0; i < json_array_size(owner); i++) {
        require(BT_PUSH(*out, (slot){owner, json_array_get(owner, i), NULL, i}));
        list_slots(json_array_get(owner, i), out);
    }
}

static json_t *edge_number(uint64_t *random) {
    static const double edges[] = {0,   1,    2,     3,      0.5,   16,    45,    90,         180,   256,
                                   257, 4096, 86400, 100000, 1e6,   6e7,   1e9,   2147483648, 1e19,  1e300,
                                   0.1, 0.01, 1e-4,  1e-6,   1e-20, 1e-38, 1e-45, 1e-300,     5e-324};
    double edge = PICK(edges, random);
    return json_real(bti_random(random) % 4 ? edge : -edge);
}

static json_t *odd_value(uint64_t *random) {
    static const char *const texts[] = {"",  "#",  ":",    "!",    "*",    "|",  "=,=,",  ".",
                                        "é", "\t", "%s%n", "a//b", "a\\b", "\"", "1e999", "90"};
    static const char *const others[] = {"null", "true", "false", "[]", "{}", "[[]]", "[{}]"};
    if (bti_random(random) % 2)
        return json_string(PICK(texts, random));
    return json_loads(PICK(others, random), JSON_DECODE_ANY, NULL);
}

static void replace(const slot *at, json_t *value) {
    if (at->key)
        json_object_set_new(at->owner, at->key, value);
    else
        json_array_set_new(at->owner, at->index, value);
}

// Prefers one that has the same key, and then one of the same type.
static const slot *find_like(const slot_list *list, const slot *like, uint64_t *random) {
    const slot *found = NULL;
    for (int tries = 0; tries < 40; tries++) {
        found = &list->items[bti_random(random) % list->count];
        bool same_key = like->key && found->key && strcmp(like->key, found->key) == 0;
        if (same_key || (tries > 30 && json_typeof(found->value) == json_typeof(like->value)))
            break;
    }
    return found;
}

// Faults of arithmetic often need several extremes at once.
static void push_to_edges(const slot *at, uint64_t *random) {
    slot_list inner = {0};
    list_slots(at->value, &inner);
    for (size_t i = 0; i < inner.count; i++)
        if (json_is_number(inner.items[i].value) && bti_random(random) % 2)
            replace(&inner.items[i], edge_number(random));
    if (!inner.count)
        replace(at, json_is_number(at->value) ? edge_number(random) : odd_value(random));
    free(inner.items);
}

static void change(const slot *at, const slot_list *donors, uint64_t *random) {
    const slot *other = &donors->items[bti_random(random) % donors->count];
    switch (bti_random(random) % 10) {
    case 0:
        replace(at, odd_value(random));
        break;
    case 1:
        if (at->key)
            json_object_del(at->owner, at->key);
        else
            json_array_remove(at->owner, at->index);
        break;
    case 2:
        if (at->key)
            json_object_set_new(at->owner, other->key ? other->key : "", json_deep_copy(other->value));
        else
            for (uint64_t copies = 1 << bti_random(random) % 5; copies; copies--)
                json_array_append_new(at->owner, json_deep_copy(at->value));
        break;
    case 3: // Into itself, for depth.
        replace(at, json_deep_copy(at->owner));
        break;
    case 4:
    case 5:
        replace(at, json_deep_copy(find_like(donors, at, random)->value));
        break;
    default:
        push_to_edges(at, random);
    }
}

test_bytes fuzz_mutate_json(const test_bytes *input, const test_bytes *donor, uint64_t *random) {
    json_t *root = json_loadb((const char *)input->items, input->count, JSON_DECODE_INT_AS_REAL, NULL);
    json_t *spare = json_loadb((const char *)donor->items, donor->count, JSON_DECODE_INT_AS_REAL, NULL);
    slot_list slots = {0}, donors = {0};
    list_slots(root, &slots);
    list_slots(spare, &donors);
    test_bytes out = {0};
    if (slots.count && donors.count) {
        change(&slots.items[bti_random(random) % slots.count], &donors, random);
        char *text = json_dumps(root, JSON_COMPACT);
        require(text);
        out = (test_bytes){(uint8_t *)text, strlen(text)};
    }
    free(slots.items);
    free(donors.items);
    json_decref(root);
    json_decref(spare);
    return out;
}
