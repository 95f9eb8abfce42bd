#include "wire.h"

#include <string.h>

#include "base/fail.h"

bt_wire bt_wire_open(JNIEnv *env, jobject buffer) {
    uint8_t *start = buffer ? (*env)->GetDirectBufferAddress(env, buffer) : NULL;
    return (bt_wire){.at = start, .left = start ? (size_t)(*env)->GetDirectBufferCapacity(env, buffer) : 0};
}

bt_result bt_wire_check(const bt_wire *wire, const char *what, bt_error *error) {
    if (wire->overrun)
        return bt_fail(error, BT_ERROR_ARGUMENT, "the buffer for %s is too short, misaligned or not direct", what);
    return BT_OK;
}

void *bt_wire_take(bt_wire *wire, uint64_t count, size_t item_size, size_t alignment) {
    wire->overrun |= !wire->at || count > wire->left / item_size || (uintptr_t)wire->at % alignment != 0;
    if (wire->overrun)
        return NULL;
    uint8_t *first = wire->at;
    wire->at += count * item_size;
    wire->left -= count * item_size;
    return first;
}

void bt_wire_read(bt_wire *wire, void *out, size_t size) {
    const uint8_t *bytes = BT_WIRE_ARRAY(wire, uint8_t, size);
    if (bytes)
        memcpy(out, bytes, size);
    else
        memset(out, 0, size);
}

uint32_t bt_wire_u32(bt_wire *wire) {
    uint32_t value;
    bt_wire_read(wire, &value, sizeof value);
    return value;
}

float bt_wire_f32(bt_wire *wire) {
    float value;
    bt_wire_read(wire, &value, sizeof value);
    return value;
}

static void put(bt_wire *wire, const void *data, size_t size) {
    uint8_t *bytes = BT_WIRE_ARRAY(wire, uint8_t, size);
    if (bytes)
        memcpy(bytes, data, size);
}

void bt_wire_put_u64(bt_wire *wire, uint64_t value) {
    put(wire, &value, sizeof value);
}

void bt_wire_put_f64(bt_wire *wire, double value) {
    put(wire, &value, sizeof value);
}

void bt_wire_put_text(bt_wire *wire, const char *text) {
    bt_wire_put_u64(wire, strlen(text));
    put(wire, text, strlen(text));
}
