#include "wire.h"

#include <string.h>

#include "base/fail.h"

bti_wire bti_wire_open(JNIEnv *env, jobject buffer) {
    uint8_t *start = buffer ? (*env)->GetDirectBufferAddress(env, buffer) : NULL;
    return (bti_wire){.at = start, .left = start ? (size_t)(*env)->GetDirectBufferCapacity(env, buffer) : 0};
}

bt_result bti_wire_check(const bti_wire *wire, const char *what, bt_error *error) {
    if (wire->overrun)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the buffer for %s is too short, misaligned or not direct", what);
    return BT_OK;
}

void *bti_wire_take(bti_wire *wire, uint64_t count, size_t item_size, size_t alignment) {
    wire->overrun |= !wire->at || count > wire->left / item_size || (uintptr_t)wire->at % alignment != 0;
    if (wire->overrun)
        return NULL;
    uint8_t *first = wire->at;
    wire->at += count * item_size;
    wire->left -= count * item_size;
    return first;
}

void bti_wire_read(bti_wire *wire, void *out, size_t size) {
    const uint8_t *bytes = BT_WIRE_ARRAY(wire, uint8_t, size);
    if (bytes)
        memcpy(out, bytes, size);
    else
        memset(out, 0, size);
}

uint32_t bti_wire_u32(bti_wire *wire) {
    uint32_t value;
    bti_wire_read(wire, &value, sizeof value);
    return value;
}

float bti_wire_f32(bti_wire *wire) {
    float value;
    bti_wire_read(wire, &value, sizeof value);
    return value;
}

static void put(bti_wire *wire, const void *data, size_t size) {
    uint8_t *bytes = BT_WIRE_ARRAY(wire, uint8_t, size);
    if (bytes)
        memcpy(bytes, data, size);
}

const char *bti_wire_text(bti_wire *wire) {
    const uint8_t *end = wire->left ? memchr(wire->at, 0, wire->left) : NULL;
    const char *text = bti_wire_take(wire, (end ? (size_t)(end - wire->at) : wire->left) + 1, 1, 1);
    return text ? text : "";
}

void bti_wire_put_u64(bti_wire *wire, uint64_t value) {
    put(wire, &value, sizeof value);
}

void bti_wire_put_f64(bti_wire *wire, double value) {
    put(wire, &value, sizeof value);
}

void bti_wire_put_text(bti_wire *wire, const char *text) {
    bti_wire_put_u64(wire, strlen(text));
    put(wire, text, strlen(text));
}
