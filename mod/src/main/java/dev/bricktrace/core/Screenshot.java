package dev.bricktrace.core;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.Renderer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/**
 * A large still of one frame, traced a little at a time between the game's frames. The game's queue has no lock, so
 * only its own thread may submit; and no piece of work may be long, since the game crashes on a long wait.
 */
final class Screenshot implements AutoCloseable {
    private static final int MAX_SIDE = 16_384;
    private static final int MAX_PIXELS = 1 << 24;
    private static final long SLICE_NANOS = 20_000_000;
    private static final double STEP_MILLISECONDS = 10;
    private static final int DIRECT_SAMPLES = 32;
    private static final int PATH_TRACED_SAMPLES = 1024;
    /** As a share of white. */
    private static final float NOISE_LIMIT = 0.01f;

    private final Renderer renderer;
    private final Path directory;
    private final int width;
    private final int height;
    private int percentDone;

    /** The size is that of {@code window} times {@code scale}, or as near as the limits allow. */
    Screenshot(Renderer renderer, Frame frame, Renderer.Target window, double scale, Path directory) {
        this.renderer = renderer;
        this.directory = directory;
        double largest = Math.min(
                Math.sqrt((double) MAX_PIXELS / window.width() / window.height()),
                (double) MAX_SIDE / Math.max(window.width(), window.height()));
        width = Math.max(1, (int) (window.width() * Math.min(scale, largest)));
        height = Math.max(1, (int) (window.height() * Math.min(scale, largest)));
        int samples = frame.quality().preset() == Frame.Preset.LOW ? DIRECT_SAMPLES : PATH_TRACED_SAMPLES;
        renderer.beginStill(frame, width, height, samples, NOISE_LIMIT);
    }

    int percentDone() {
        return percentDone;
    }

    /** Works for one slice of time, or for one step if that is longer. Returns whether all is traced. */
    boolean advance() {
        long start = System.nanoTime();
        Renderer.StillProgress progress;
        do {
            progress = renderer.stepStill(STEP_MILLISECONDS);
        } while (progress.stage() != Renderer.StillStage.TRACED && System.nanoTime() - start < SLICE_NANOS);
        if (progress.stage() != Renderer.StillStage.BUILDING) {
            percentDone = (int) (100 * progress.done() / progress.total());
        }
        return progress.stage() == Renderer.StillStage.TRACED;
    }

    /** Exposes the whole picture, and writes it on another thread, which the JVM waits for when the game quits. */
    CompletableFuture<Notice> save() {
        int[] pixels = renderer.finishStill(width, height);
        Thread.Builder thread =
                Thread.ofPlatform().name("BrickTrace screenshot").daemon(false);
        return CompletableFuture.supplyAsync(() -> write(pixels), thread::start);
    }

    private Notice write(int[] pixels) {
        try {
            Path file = PngFiles.write(pixels, width, height, directory, "bricktrace-photo");
            return new Notice(Notice.Kind.DUMPED, file.getFileName().toString());
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            return new Notice(Notice.Kind.DUMP_FAILED, e.toString());
        }
    }

    @Override
    public void close() {
        renderer.abandonStill();
    }
}
