package dev.bricktrace.core;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.bricktrace.bridge.Device;
import dev.bricktrace.io.AtomicFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the check found, kept between runs for each card. A result holds only for the driver and the library that it was
 * made with. The file is a cache: one that makes no sense, or is of a later version, counts as empty.
 */
record CheckResults(Path file) {
    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");
    private static final Gson GSON = new GsonBuilder().setPrettyPrinting().create();
    private static final int VERSION = 1;

    /** {@code findings} has a line for each backend. */
    record Result(String card, String driver, String library, Device.@Nullable Backend best, List<String> findings) {}

    private record Stored(int version, List<Result> results) {}

    Optional<Result> find(Device.Info device, String library) {
        return read().stream()
                .filter(result -> device.name().equals(result.card)
                        && device.driver().equals(result.driver)
                        && library.equals(result.library))
                .findFirst();
    }

    /** Replaces what was known of that card. */
    void keep(Result result) throws IOException {
        List<Result> results = new ArrayList<>(read());
        results.removeIf(old -> result.card.equals(old.card));
        results.add(result);
        AtomicFiles.write(file, (GSON.toJson(new Stored(VERSION, results)) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    private List<Result> read() {
        try {
            Stored stored = GSON.fromJson(Files.readString(file), Stored.class);
            if (stored != null && stored.version == VERSION && stored.results != null) {
                return stored.results.stream()
                        .filter(result -> result != null && result.best != null && result.findings != null)
                        .toList();
            }
        } catch (IOException | JsonParseException e) {
            LOG.debug("No results of a check", e);
        }
        return List.of();
    }
}
