package dev.bricktrace.bridge;

import java.io.Serial;
import java.nio.charset.StandardCharsets;

/** A failure of the native library, with its message. */
public final class BridgeException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    /** {@code bt_result}. */
    public enum Code {
        OK,
        ARGUMENT,
        MEMORY,
        IO,
        FORMAT,
        UNSUPPORTED,
        LIMIT,
        VULKAN,
        DEVICE_LOST,
        CANCELLED
    }

    private final Code code;

    /** Called from C. */
    private BridgeException(int code, byte[] message) {
        super(new String(message, StandardCharsets.UTF_8));
        this.code = Code.values()[code];
    }

    public Code code() {
        return code;
    }
}
