package dev.bricktrace.core;

import dev.bricktrace.bridge.Device;
import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.NativeLibrary;
import dev.bricktrace.bridge.Renderer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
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
    private final CompletableFuture<Started> started;
    private long lastSubmission;
    private int slowFrames;

    private record Started(Renderer renderer, Device.Info info) {}

    GpuSession(Game.Gpu gpu, boolean meshes, Path cacheDirectory) {
        this.meshes = meshes;
        this.gpu = gpu;
        formats = gpu.formats();
        Device.Host host = gpu.host();
        Thread.Builder thread =
                Thread.ofPlatform().name("BrickTrace compiler").daemon().stackSize(COMPILER_STACK_BYTES);
        started = CompletableFuture.supplyAsync(() -> start(host, formats, meshes, cacheDirectory), thread::start);
    }

    private static Started start(Device.Host host, Renderer.Formats formats, boolean meshes, Path cacheDirectory) {
        loadLibrary(cacheDirectory.resolve("natives"));
        PipelineCache cache = new PipelineCache(cacheDirectory.resolve("pipelines.bin"));
        // The renderer keeps the device alive.
        try (Device device = new Device(host)) {
            Device.Info info = device.info();
            Renderer renderer = new Renderer(device, formats, meshes, cache.read());
            try {
                cache.write(renderer.pipelineCache());
            } catch (RuntimeException | Error e) {
                renderer.close();
                throw e;
            }
            LOG.info("Ready on {}, with the {} backend", info.name(), info.backend());
            return new Started(renderer, info);
        }
    }

    private static void loadLibrary(Path directory) {
        if (!NativeLibrary.supportsThisSystem()) {
            throw new Failure(
                    Notice.Kind.UNSUPPORTED_SYSTEM,
                    System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                    null);
        }
        try {
            NativeLibrary.load(directory);
        } catch (IOException | LinkageError e) {
            throw new Failure(Notice.Kind.LIBRARY, e.toString(), e);
        }
    }

    /** Throws, wrapped, whatever stopped the start. */
    boolean isReady() {
        return started.getNow(null) != null;
    }

    /** Whether the pipelines were compiled for the formats of the game's targets, and with meshes as wanted. */
    boolean fits(boolean wantsMeshes) {
        return meshes == wantsMeshes && formats.equals(gpu.formats());
    }

    Renderer renderer() {
        return started.resultNow().renderer;
    }

    Device.Info info() {
        return started.resultNow().info;
    }

    /** Puts a frame into the game's current submission, and returns where it went. */
    Renderer.Target record(Frame frame) {
        Renderer.Target target = gpu.target();
        double frameMs = renderer().stats().frameMs();
        slowFrames = frameMs > SLOW_FRAME_MS ? slowFrames + 1 : 0;
        if (slowFrames >= SLOW_FRAME_LIMIT) {
            throw new Failure(Notice.Kind.TOO_SLOW, Long.toString(Math.round(frameMs)), null);
        }
        lastSubmission = target.submission();
        gpu.execute(commands -> renderer().record(frame, commands, target));
        return target;
    }

    /** Frees what finished frames used, and logs the library's warnings. */
    void tidy() {
        renderer().collect(gpu.completed());
        NativeLibrary.drainWarnings(LOG::warn);
    }

    /** Whether {@link #close} would neither wait nor take anything from under the GPU. */
    boolean isIdle() {
        return started.isDone() && gpu.completed() >= lastSubmission;
    }

    /** Waits for a start that is under way. The GPU must have completed this session's frames. */
    void close() {
        started.thenAccept(result -> result.renderer.close())
                .exceptionally(_ -> null)
                .join();
    }
}
