// Reads and writes direct buffers field by field, in native byte order, so that Java need not know how C lays out
// a struct. The Java class named beside each use has the same fields in the same order.
#pragma once

#include <jni.h>

#include <bricktrace/result.h>

typedef struct bt_wire {
    uint8_t *at;
    size_t left;
    bool overrun; // Sticks. From then on reads give zero and writes do nothing.
} bt_wire;

// The whole capacity of a buffer. One that is null or not direct is empty.
bt_wire bt_wire_open(JNIEnv *env, jobject buffer);
// Fails if anything so far went past the end. `what` names the contents.
bt_result bt_wire_check(const bt_wire *wire, const char *what, bt_error *error);

// Steps over `count` items and returns the first, or NULL if they are not all there or not aligned.
void *bt_wire_take(bt_wire *wire, uint64_t count, size_t item_size, size_t alignment);
#define BT_WIRE_ARRAY(wire, type, count) ((type *)bt_wire_take(wire, count, sizeof(type), _Alignof(type)))

void bt_wire_read(bt_wire *wire, void *out, size_t size);
uint32_t bt_wire_u32(bt_wire *wire);
float bt_wire_f32(bt_wire *wire);

void bt_wire_put_u64(bt_wire *wire, uint64_t value);
void bt_wire_put_f64(bt_wire *wire, double value);
// The length as 64 bits, then the bytes.
void bt_wire_put_text(bt_wire *wire, const char *text);
