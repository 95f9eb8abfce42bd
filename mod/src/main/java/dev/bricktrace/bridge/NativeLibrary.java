package dev.bricktrace.bridge;

import dev.bricktrace.io.AtomicFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Consumer;

/** Extracts this system's library from the jar, and loads it. */
public final class NativeLibrary {
    private static boolean loaded;

    private NativeLibrary() {}

    /** Whether the jar is meant to hold a library for this system. */
    public static boolean supportsThisSystem() {
        String system = System.getProperty("os.name");
        return (system.startsWith("Windows") || system.equals("Linux"))
                && "amd64".equals(System.getProperty("os.arch"));
    }

    /** Loads the library from a folder under {@code directory}. A process loads it once. */
    @SuppressWarnings("restricted")
    public static synchronized void load(Path directory) throws IOException {
        Path file = extract(directory);
        if (!loaded) {
            System.load(file.toAbsolutePath().toString());
            loaded = true;
        }
    }

    /** Hands over the library's warnings since the last call. */
    public static void drainWarnings(Consumer<String> consumer) {
        for (byte[] text = Natives.takeWarning(); text != null; text = Natives.takeWarning()) {
            consumer.accept(new String(text, StandardCharsets.UTF_8));
        }
    }

    /**
     * Safe when several games start at once: the folder is named after the contents, so versions never meet, and the
     * file appears whole or not at all.
     */
    static Path extract(Path directory) throws IOException {
        boolean windows = System.getProperty("os.name").startsWith("Windows");
        String name = System.mapLibraryName("bricktrace_jni");
        byte[] library = resource("/natives/" + (windows ? "windows" : "linux") + "-x64/" + name);
        Path file =
                directory.resolve(UUID.nameUUIDFromBytes(library).toString()).resolve(name);
        try {
            if (!holds(file, library)) {
                AtomicFiles.write(file, library);
            }
        } catch (IOException e) {
            // Windows will not replace a library that another game has just written and loaded.
            if (!holds(file, library)) {
                throw e;
            }
        }
        return file;
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = NativeLibrary.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new FileNotFoundException("the jar was built without " + name);
            }
            return in.readAllBytes();
        }
    }

    private static boolean holds(Path file, byte[] contents) throws IOException {
        return Files.isRegularFile(file) && Arrays.equals(Files.readAllBytes(file), contents);
    }

    /** {@code bt_version}. */
    public static String version() {
        return new String(Natives.version(), StandardCharsets.UTF_8);
    }
}
