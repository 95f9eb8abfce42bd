package dev.bricktrace.bridge;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** RGB light before exposure, row 0 first. It lies outside the Java heap, and belongs to the thread that made it. */
public final class LinearImage implements AutoCloseable {
    final ByteBuffer bytes;

    private final Arena arena = Arena.ofConfined();
    private final int width;
    private final int height;

    public LinearImage(int width, int height) {
        this.width = width;
        this.height = height;
        bytes = Wire.allocate(arena, 3L * Float.BYTES * width * height);
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public FloatBuffer values() {
        return bytes.asFloatBuffer();
    }

    @Override
    public void close() {
        arena.close();
    }
}
