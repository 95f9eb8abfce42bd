package dev.bricktrace.bridge;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.Programs;
import dev.bricktrace.host.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeLibraryTest {
    private static final String LINUX = "natives/linux-x64/libbricktrace_jni.so";

    @TempDir
    Path directory;

    @Test
    void gamesThatStartAtOnceAllGetAWholeLibrary() throws Exception {
        int games = 8;
        CyclicBarrier start = new CyclicBarrier(games);
        Callable<byte[]> game = () -> {
            start.await();
            return Files.readAllBytes(NativeLibrary.extract(directory));
        };
        try (ExecutorService threads = Executors.newFixedThreadPool(games)) {
            for (Future<byte[]> library : threads.invokeAll(Collections.nCopies(games, game))) {
                assertArrayEquals(Resources.read(LINUX), library.get());
            }
        }
        try (Stream<Path> files = Files.walk(directory)) {
            assertEquals(1, files.filter(Files::isRegularFile).count());
        }
    }

    @Test
    void aDamagedCopyIsReplaced() throws IOException {
        Files.writeString(NativeLibrary.extract(directory), "cut short");
        assertArrayEquals(Resources.read(LINUX), Files.readAllBytes(NativeLibrary.extract(directory)));
    }

    @Test
    void theLinuxLibraryNeedsOnlyTheCLibraryAndExportsOnlyJni() throws Exception {
        List<String> needed = find("NEEDED +(\\S+)", LINUX, "objdump", "-p");
        assertTrue(needed.contains("libc.so.6"));
        needed.forEach(
                name -> assertTrue(name.matches("(libc|libm|libdl|libpthread|ld-linux-x86-64)\\.so\\.\\d"), name));
        assertEquals(List.of("JNI_OnLoad"), find(" \\w (\\S+)", LINUX, "nm", "-D", "--defined-only"));
    }

    /** The toolchain's copy of glibc 2.28 resolves every symbol, as Debian 10's or RHEL 8's would. */
    @Test
    @Tag("slow")
    void theLinuxLibraryLoadsWithGlibc228() throws Exception {
        String libraries = System.getProperty("host.oldGlibc");
        String[] loader = {
            "env",
            "LD_TRACE_LOADED_OBJECTS=1",
            "LD_BIND_NOW=1",
            "LD_WARN=1",
            libraries + "/ld-2.28.so",
            "--library-path",
            libraries
        };
        assertEquals(List.of(libraries), find("libc.so.6 => (\\S+)/libc", LINUX, loader));
        assertEquals(List.of(), find("(not found|undefined symbol.*)", LINUX, loader));
    }

    @Test
    @Tag("slow")
    void theLicencesOfWhatTheLibrariesHoldAreBesideThem() {
        for (String name : List.of("volk", "vma", "vulkan-headers", "gcc-runtime", "mingw-w64")) {
            assertTrue(Resources.read("natives/licenses/" + name + ".txt").length > 0, name);
        }
    }

    @Test
    @Tag("slow")
    void theWindowsLibraryNeedsOnlyTheSystemsAndExportsOnlyJni() throws Exception {
        String library = "natives/windows-x64/bricktrace_jni.dll";
        String objdump = "x86_64-w64-mingw32-objdump";
        assertEquals(
                Set.of("KERNEL32.dll", "msvcrt.dll"), Set.copyOf(find("DLL Name: (\\S+)", library, objdump, "-p")));
        assertEquals(
                List.of("JNI_OnLoad"),
                find("(?m)^\\t\\[ +\\d+\\] (?:.* )?([A-Za-z_]\\w+)(?<!RVA)$", library, objdump, "-p"));
    }

    /** Runs a program on a library in the jar, and returns the first group of each match in its output. */
    private List<String> find(String pattern, String library, String... program) throws Exception {
        List<String> command = new ArrayList<>(List.of(program));
        command.add(Files.write(directory.resolve("library"), Resources.read(library))
                .toString());
        return Pattern.compile(pattern)
                .matcher(Programs.run(command))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
