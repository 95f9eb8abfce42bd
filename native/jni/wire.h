// Reads and writes direct buffers field by field, in native byte order, so that Java need not know how C lays out
// a struct. The Java class named beside each use has the same fields in the same order.
#pragma once

#include <jni.h>

#include <bricktrace/result.h>

typedef struct bti_wire {
    uint8_t *at;
    size_t left;
    bool overrun; // Sticks. From then on reads give zero and writes do nothing.
} bti_wire;

// The whole capacity of a buffer. One that is null or not direct is empty.
bti_wire bti_wire_open(JNIEnv *env, jobject buffer);
// Fails if anything so far went past the end. `what` names the contents.
bt_result bti_wire_check(const bti_wire *wire, const char *what, bt_error *error);

// Steps over `count` items and returns the first, or NULL if they are not all there or not aligned.
void *bti_wire_take(bti_wire *wire, uint64_t count, size_t item_size, size_t alignment);
#define BT_WIRE_ARRAY(wire, type, count) ((type *)bti_wire_take(wire, count, sizeof(type), _Alignof(type)))

void bti_wire_read(bti_wire *wire, void *out, size_t size);
uint32_t bti_wire_u32(bti_wire *wire);
float bti_wire_f32(bti_wire *wire);
// UTF-8 up to a zero byte, in place.
const char *bti_wire_text(bti_wire *wire);

void bti_wire_put_u64(bti_wire *wire, uint64_t value);
void bti_wire_put_f64(bti_wire *wire, double value);
// The length as 64 bits, then the bytes.
void bti_wire_put_text(bti_wire *wire, const char *text);
