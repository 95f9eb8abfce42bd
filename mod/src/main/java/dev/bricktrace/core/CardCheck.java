package dev.bricktrace.core;

import dev.bricktrace.bridge.Check;
import dev.bricktrace.bridge.Device;
import dev.bricktrace.bridge.NativeLibrary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** The check of the player's card, on a thread of its own. The rest is for the game's thread. */
final class CardCheck {
    private final Check check = new Check();
    private final CompletableFuture<Notice> verdict;

    CardCheck(Device.Host host, Path cacheDirectory) {
        verdict = GpuSession.compileOnAThread("BrickTrace check", () -> run(host, cacheDirectory));
    }

    private Notice run(Device.Host host, Path cacheDirectory) {
        try {
            GpuSession.loadLibrary(cacheDirectory);
            try (Device device = new Device(host)) {
                Check.Report report = check.run(device);
                List<String> findings =
                        report.outcomes().stream().map(CardCheck::describe).toList();
                Device.Info info = device.info();
                GpuSession.checkResults(cacheDirectory)
                        .keep(new CheckResults.Result(
                                info.name(), info.driver(), NativeLibrary.version(), report.best(), findings));
                return verdict(report);
            }
        } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
            return new Notice(Notice.Kind.CHECK_STOPPED, String.valueOf(e.getMessage()));
        }
    }

    static Notice verdict(Check.Report report) {
        return report.outcomes().stream()
                .filter(outcome -> outcome.supported() && !outcome.passed())
                .findFirst()
                .map(failed -> new Notice(Notice.Kind.CHECK_FAILED, describe(failed)))
                .orElse(new Notice(Notice.Kind.CHECK_PASSED, report.best().key()));
    }

    private static String describe(Check.Outcome outcome) {
        return outcome.backend().key() + ": "
                + (outcome.passed()
                        ? String.format(Locale.ROOT, "passed, %.1f ms a frame", outcome.frameMs())
                        : outcome.message());
    }

    Notice progress() {
        return new Notice(Notice.Kind.CHECKING, Integer.toString(check.percentDone()));
    }

    boolean isDone() {
        return verdict.isDone();
    }

    void stop() {
        check.stop();
    }

    /** Waits until it is done. */
    Notice finish() {
        return verdict.join();
    }
}
