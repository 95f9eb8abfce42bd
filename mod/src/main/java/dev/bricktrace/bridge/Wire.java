package dev.bricktrace.bridge;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Direct buffers in native byte order: the Java side of {@code native/jni/wire.h}. */
final class Wire {
    private Wire() {}

    /** A buffer to keep and reuse. */
    static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }

    /** A buffer that is freed with the arena, and so does not wait for the garbage collector. */
    static ByteBuffer allocate(Arena arena, long bytes) {
        return arena.allocate(bytes, Long.BYTES).asByteBuffer().order(ByteOrder.nativeOrder());
    }

    static int flag(boolean value) {
        return value ? 1 : 0;
    }

    static void putFloats(ByteBuffer buffer, float[] values) {
        for (float value : values) {
            buffer.putFloat(value);
        }
    }

    static String getText(ByteBuffer buffer) {
        byte[] bytes = new byte[(int) buffer.getLong()];
        buffer.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
