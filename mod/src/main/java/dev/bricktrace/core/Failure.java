package dev.bricktrace.core;

import java.io.Serial;
import org.jspecify.annotations.Nullable;

/** A failure whose cause is known, and so has its own notice. */
final class Failure extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private final Notice.Kind kind;

    Failure(Notice.Kind kind, String detail, @Nullable Throwable cause) {
        super(detail, cause);
        this.kind = kind;
    }

    Notice notice() {
        return new Notice(kind, getMessage());
    }
}
