package dev.bricktrace.core;

import dev.bricktrace.bridge.Device;
import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.NativeLibrary;
import dev.bricktrace.bridge.Renderer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A renderer on the game's device. It is created on a thread of its own, since the game crashes on a long frame. */
final class GpuSession {
    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");

    /** The game crashes after waiting 5 s for the GPU, with two frames in flight. */
    private static final double SLOW_FRAME_MS = 1500;

    private static final int SLOW_FRAME_LIMIT = 4;
    /** Some drivers' shader compilers recurse deeply. */
    private static final long COMPILER_STACK_BYTES = 16 << 20;

    private final Game.Gpu gpu;
    private final Renderer.Formats formats;
    private final boolean meshes;
    private final boolean farTerrain;
    private final Device.Backend backend;
    private final CompletableFuture<Started> started;
    private @Nullable Recorder recorder;
    private long lastSubmission;
    private boolean recordedSinceTidy;
    private int slowFrames;
    private int height;

    private record Started(Renderer renderer, Device.Info info, List<String> findings) {}

    GpuSession(Game.Gpu gpu, Settings settings, Path cacheDirectory) {
        meshes = settings.capturesEntities();
        farTerrain = settings.farDistance() > 0;
        backend = settings.backend();
        this.gpu = gpu;
        formats = gpu.formats();
        Device.Host host = gpu.host();
        started = compileOnAThread("BrickTrace compiler", () -> start(host, cacheDirectory));
    }

    static <T> CompletableFuture<T> compileOnAThread(String name, Supplier<T> work) {
        return CompletableFuture.supplyAsync(
                work, Thread.ofPlatform().name(name).daemon().stackSize(COMPILER_STACK_BYTES)::start);
    }

    static CheckResults checkResults(Path cacheDirectory) {
        return new CheckResults(cacheDirectory.resolve("check.json"));
    }

    private Started start(Device.Host host, Path cacheDirectory) {
        loadLibrary(cacheDirectory);
        Optional<CheckResults.Result> checked;
        try (Device device = new Device(host)) {
            checked = checkResults(cacheDirectory).find(device.info(), NativeLibrary.version());
        }
        Device.Backend chosen = backend != Device.Backend.AUTO && host.allows(backend)
                ? backend
                : checked.map(CheckResults.Result::best).filter(host::allows).orElse(Device.Backend.AUTO);
        PipelineCache cache = new PipelineCache(cacheDirectory.resolve("pipelines.bin"));
        // The renderer keeps the device alive.
        try (Device device = new Device(host, chosen)) {
            Device.Info info = device.info();
            Renderer renderer = new Renderer(device, formats, meshes, farTerrain, cache.read());
            try {
                cache.write(renderer.pipelineCache());
            } catch (RuntimeException | Error e) {
                renderer.close();
                throw e;
            }
            LOG.info("Ready on {}, with the {} backend", info.name(), info.backend());
            return new Started(
                    renderer, info, checked.map(CheckResults.Result::findings).orElse(List.of()));
        }
    }

    static void loadLibrary(Path cacheDirectory) {
        Path directory = cacheDirectory.resolve("natives");
        if (!NativeLibrary.supportsThisSystem()) {
            throw new Failure(
                    Notice.Kind.UNSUPPORTED_SYSTEM,
                    System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                    null);
        }
        try {
            NativeLibrary.load(directory);
        } catch (IOException e) {
            throw new Failure(Notice.Kind.LIBRARY, e.toString(), e);
        } catch (LinkageError e) {
            throw refusal(e, directory);
        }
    }

    /** The system's loader names the file several times before its reason, which a toast would then cut off. */
    static Failure refusal(LinkageError error, Path directory) {
        String path = Pattern.quote(directory.toAbsolutePath().toString()) + "[^:)]*";
        String reason =
                String.valueOf(error.getMessage()).replaceAll(" \\(required by " + path + "\\)|" + path + ": ", "");
        return new Failure(Notice.Kind.LIBRARY_REFUSED, reason, error);
    }

    /** Throws, wrapped, whatever stopped the start. */
    boolean isReady() {
        return started.getNow(null) != null;
    }

    /** Whether the pipelines were compiled for the formats of the game's targets, and as the settings want them. */
    boolean fits(Settings settings) {
        return meshes == settings.capturesEntities()
                && farTerrain == settings.farDistance() > 0
                && backend == settings.backend()
                && formats.equals(gpu.formats());
    }

    Renderer renderer() {
        return started.resultNow().renderer;
    }

    Device.Info info() {
        return started.resultNow().info;
    }

    /** What the last check of this card found, if there has been one and the start has got that far. */
    List<String> findings() {
        return started.state() == Future.State.SUCCESS ? started.resultNow().findings : List.of();
    }

    /** Of the last frame, in pixels; 0 before the first. */
    int height() {
        return height;
    }

    boolean isCompiling() {
        return !started.isDone();
    }

    /** Puts a frame into the game's current submission, and returns where it went. The last took {@code frameMs}. */
    Renderer.Target record(Frame frame, double frameMs, int urgentSections) {
        Renderer.Target target = gpu.target();
        slowFrames = frameMs > SLOW_FRAME_MS ? slowFrames + 1 : 0;
        if (slowFrames >= SLOW_FRAME_LIMIT) {
            throw new Failure(Notice.Kind.TOO_SLOW, Long.toString(Math.round(frameMs)), null);
        }
        height = target.height();
        lastSubmission = target.submission();
        gpu.execute(commands -> renderer().record(frame, commands, target, urgentSections));
        recordedSinceTidy = true;
        return target;
    }

    /** After a frame. Has the recorder take in sections for the next, and then run {@code afterwards}. */
    void recordAhead(int urgentSections, Runnable afterwards) {
        if (recorder == null) {
            recorder = new Recorder();
        }
        recorder.request(() -> {
            renderer().recordAhead(urgentSections);
            afterwards.run();
        });
    }

    /** Logs the library's warnings. Once frames have stopped, it also frees what the last ones used. */
    void tidy() {
        if (!recordedSinceTidy) {
            renderer().collect(gpu.completed());
        }
        recordedSinceTidy = false;
        NativeLibrary.drainWarnings(LOG::warn);
    }

    /** Whether {@link #close} would neither wait nor take anything from under the GPU. */
    boolean isIdle() {
        return started.isDone() && gpu.completed() >= lastSubmission;
    }

    /** Waits for a start that is under way. The GPU must have completed this session's frames. */
    void close() {
        if (recorder != null) {
            recorder.close();
        }
        started.thenAccept(result -> result.renderer.close())
                .exceptionally(_ -> null)
                .join();
    }
}
