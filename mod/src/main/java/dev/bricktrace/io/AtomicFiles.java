package dev.bricktrace.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes files so that a reader, or a crash, never meets half of one. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Creates the file's folder if need be. */
    public static void write(Path file, byte[] contents) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        Path temporary = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID() + ".tmp");
        try {
            Files.write(temporary, contents, StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC);
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** The first of {@code STEM + SUFFIX}, {@code STEM-2 + SUFFIX} and so on that does not exist in the folder. */
    public static Path unusedName(Path directory, String stem, String suffix) {
        Path file = directory.resolve(stem + suffix);
        for (int number = 2; Files.exists(file); number++) {
            file = directory.resolve(stem + "-" + number + suffix);
        }
        return file;
    }
}
