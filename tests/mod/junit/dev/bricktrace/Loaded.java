package dev.bricktrace;

import dev.bricktrace.bridge.NativeLibrary;
import java.io.IOException;
import java.nio.file.Path;

/** Loads the jar's library for tests that call it without the mod. */
public final class Loaded {
    private Loaded() {}

    public static void library() throws IOException {
        NativeLibrary.load(Path.of("build/mod/extracted"));
    }
}
