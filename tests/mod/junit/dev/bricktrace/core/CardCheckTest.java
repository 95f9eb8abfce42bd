package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bricktrace.bridge.Check;
import dev.bricktrace.bridge.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CardCheckTest {
    @TempDir
    Path directory;

    @Test
    void aResultHoldsOnlyForItsCardDriverAndLibrary() throws IOException {
        CheckResults results = new CheckResults(directory.resolve("check.json"));
        CheckResults.Result first = new CheckResults.Result("A", "1", "0.2", Device.Backend.QUERY, List.of("fine"));
        results.keep(new CheckResults.Result("A", "1", "0.2", Device.Backend.RT, List.of()));
        results.keep(first);
        results.keep(new CheckResults.Result("B", "1", "0.2", Device.Backend.RT, List.of()));
        assertEquals(Optional.of(first), results.find(new Device.Info("A", "rt", "1"), "0.2"));
        assertEquals(Optional.empty(), results.find(new Device.Info("A", "rt", "2"), "0.2"));
        assertEquals(Optional.empty(), results.find(new Device.Info("A", "rt", "1"), "0.3"));
        String sound = Files.readString(results.file());
        for (String text : List.of(
                "",
                "[]",
                "{\"version\": 1, \"results\": [null, {}]}",
                sound.substring(0, 40),
                sound.replace("QUERY", "NEWER"),
                sound.replace("\"version\": 1", "\"version\": 2"))) {
            Files.writeString(results.file(), text);
            assertEquals(Optional.empty(), results.find(new Device.Info("A", "rt", "1"), "0.2"), text);
        }
    }

    @Test
    void aBackendThatFailsIsNamedAndOneThatIsMissingIsNot() {
        Check.Outcome missing = new Check.Outcome(Device.Backend.QUERY, false, false, 0, "no rayQuery");
        Check.Outcome wrong = new Check.Outcome(Device.Backend.RT, true, false, 0, "the furnace is dark");
        assertEquals(
                new Notice(Notice.Kind.CHECK_PASSED, "compute"),
                CardCheck.verdict(new Check.Report(Device.Backend.COMPUTE, List.of(missing))));
        assertEquals(
                new Notice(Notice.Kind.CHECK_FAILED, "rt: the furnace is dark"),
                CardCheck.verdict(new Check.Report(Device.Backend.COMPUTE, List.of(missing, wrong))));
    }

    @Test
    void aLibraryThatTheSystemRefusesGivesTheSystemsReason() {
        String file = directory.resolve("0f-1/libbricktrace_jni.so").toString();
        String reason = "/lib/libc.so.6: version `GLIBC_2.28' not found";
        LinkageError error = new UnsatisfiedLinkError(file + ": " + reason + " (required by " + file + ")");
        assertEquals(
                new Notice(Notice.Kind.LIBRARY_REFUSED, reason),
                GpuSession.refusal(error, directory).notice());
    }
}
