package dev.bricktrace.core;

import dev.bricktrace.io.AtomicFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The file that a player attaches to a bug report. It is in English, for those who will read it. */
final class Report {
    private Report() {}

    /** Returns the new file. */
    static Path write(Path directory, List<String> game, Settings settings, Status status, Map<String, Double> passes)
            throws IOException {
        List<String> lines = new ArrayList<>(game);
        lines.add("Java: " + Runtime.version() + ", " + System.getProperty("java.vendor"));
        lines.add("System: "
                + Stream.of("os.name", "os.version", "os.arch")
                        .map(System::getProperty)
                        .collect(Collectors.joining(" ")));
        lines.add("Settings: "
                + Stream.of(Option.values())
                        .map(option -> option.key() + "=" + settings.get(option))
                        .collect(Collectors.joining(" ")));
        switch (status) {
            case Status.Idle(Notice reason) ->
                lines.add(("Not tracing: " + reason.kind() + " " + reason.detail()).strip());
            case Status.Tracing tracing -> lines.addAll(tracing.summary());
        }
        passes.forEach((name, ms) -> lines.add(String.format(Locale.ROOT, "Pass %s: %.2f ms", name, ms)));
        Path file = AtomicFiles.unusedName(directory, "bricktrace-report", ".txt");
        AtomicFiles.write(file, (String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8));
        return file;
    }
}
