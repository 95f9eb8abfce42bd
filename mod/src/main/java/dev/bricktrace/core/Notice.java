package dev.bricktrace.core;

import dev.bricktrace.bridge.BridgeException;
import java.util.Locale;

/** Something to tell the player. Each kind's text, in the language file, gives the cause and the cure. */
public record Notice(Kind kind, String detail) {
    /** What happened. */
    public enum Kind {
        OPENGL,
        UNFIT_DEVICE,
        UNSUPPORTED_SYSTEM,
        LIBRARY,
        CONFLICT,
        HOOK,
        MEMORY,
        FAR_DROPPED,
        TOO_SLOW,
        ERROR,
        ENTITIES,
        SETTINGS_DAMAGED,
        SETTINGS_UNSAVED,
        ON,
        OFF,
        STARTING,
        NOT_TRACING,
        SCREENSHOT,
        SCREENSHOT_CANCELLED,
        DUMPED,
        DUMP_FAILED,
        LIBRARY_REFUSED,
        FAR_TERRAIN_MOD,
        FAR_STOPPED,
        BACKEND_MISSING,
        CHECKING,
        CHECK_PASSED,
        CHECK_FAILED,
        CHECK_STOPPED,
        REPORTED,
        REPORT_FAILED
    }

    public Notice(Kind kind) {
        this(kind, "");
    }

    /** The translation key. Its text has the detail as its one argument. */
    public String key() {
        return "bricktrace.notice." + kind.name().toLowerCase(Locale.ROOT);
    }

    static Notice of(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure) {
            case Failure known -> known.notice();
            case OutOfMemoryError _ -> new Notice(Kind.MEMORY, message);
            case BridgeException e when e.code() == BridgeException.Code.MEMORY -> new Notice(Kind.MEMORY, message);
            case BridgeException e
            when e.code() == BridgeException.Code.UNSUPPORTED -> new Notice(Kind.UNFIT_DEVICE, message);
            case BridgeException _ -> new Notice(Kind.ERROR, message);
            // A class or a member of the game is not as it was when the mod was compiled.
            case LinkageError _ -> new Notice(Kind.HOOK, message);
            default -> new Notice(Kind.ERROR, failure.toString());
        };
    }
}
