package dev.bricktrace.core;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.LinearImage;
import dev.bricktrace.bridge.Renderer;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.joml.Matrix4f;

/**
 * A large still of one frame, traced a little at a time between the game's frames. The game's queue has no lock, so
 * only its own thread may submit; and no piece of work may be long, since the game crashes on a long wait.
 */
final class Screenshot implements AutoCloseable {
    private static final int TILE_SIDE = 256;
    private static final int MAX_SIDE = 16_384;
    private static final int MAX_PIXELS = 1 << 24;
    private static final long SLICE_NANOS = 20_000_000;
    private static final int MAX_BATCH = 64;

    private final Renderer renderer;
    private final Frame frame;
    private final Path directory;
    private final LinearImage picture;
    private final LinearImage tile;
    private final TileAverage average;
    private final int columns;
    private final int tileCount;
    private int tilesDone;
    private int batch = 1;
    private int seed;

    /** The size is that of {@code window} times {@code scale}, or as near as the limits allow. */
    Screenshot(Renderer renderer, Frame frame, Renderer.Target window, double scale, Path directory) {
        this.renderer = renderer;
        this.frame = frame;
        this.directory = directory;
        double largest = Math.min(
                Math.sqrt((double) MAX_PIXELS / window.width() / window.height()),
                (double) MAX_SIDE / Math.max(window.width(), window.height()));
        int width = Math.max(1, (int) (window.width() * Math.min(scale, largest)));
        int height = Math.max(1, (int) (window.height() * Math.min(scale, largest)));
        columns = Math.ceilDiv(width, TILE_SIDE);
        int rows = Math.ceilDiv(height, TILE_SIDE);
        tileCount = columns * rows;
        // All tiles are of one size, so the renderer keeps its buffers. The last may overhang.
        tile = new LinearImage(Math.ceilDiv(width, columns), Math.ceilDiv(height, rows));
        average = new TileAverage(tile.values().capacity());
        picture = new LinearImage(width, height);
    }

    int percentDone() {
        return 100 * tilesDone / tileCount;
    }

    /** Traces for one slice of time, or one sample of one tile if that is longer. Returns whether all is traced. */
    boolean advance() {
        long start = System.nanoTime();
        while (tilesDone < tileCount && System.nanoTime() - start < SLICE_NANOS) {
            traceBatch();
        }
        return tilesDone == tileCount;
    }

    private void traceBatch() {
        int left = tilesDone % columns * tile.width();
        int top = tilesDone / columns * tile.height();
        long start = System.nanoTime();
        renderer.trace(frame.still(crop(left, top), frame.instances()), ++seed, batch, tile);
        long nanos = Math.max(System.nanoTime() - start, 1);
        average.add(tile.values(), batch);
        batch = Math.clamp(batch * SLICE_NANOS / 2 / nanos, 1, Math.min(2 * batch, MAX_BATCH));
        // The other views have no noise.
        if (frame.quality().view() != Frame.View.COLOR || average.isConverged()) {
            keepTile(left, top);
            average.clear();
            tilesDone++;
            // The next tile may cost far more than this one, if this was sky.
            batch = 1;
        }
    }

    private Frame.Camera crop(int left, int top) {
        float zoomX = (float) picture.width() / tile.width();
        float zoomY = (float) picture.height() / tile.height();
        Matrix4f matrix = new Matrix4f()
                .translation(zoomX - 1 - 2f * left / tile.width(), zoomY - 1 - 2f * top / tile.height(), 0)
                .scale(zoomX, zoomY, 1)
                .mul(frame.camera().viewProjection());
        return new Frame.Camera(frame.camera().position(), matrix);
    }

    private void keepTile(int left, int top) {
        FloatBuffer values = picture.values();
        int rowValues = 3 * Math.min(tile.width(), picture.width() - left);
        for (int y = 0; y < Math.min(tile.height(), picture.height() - top); y++) {
            for (int i = 0; i < rowValues; i++) {
                values.put(3 * ((top + y) * picture.width() + left) + i, average.mean(3 * y * tile.width() + i));
            }
        }
    }

    /** Exposes the whole picture, and writes it on another thread, which the JVM waits for when the game quits. */
    CompletableFuture<Notice> save() {
        int[] pixels = renderer.develop(frame, picture);
        Thread.Builder thread =
                Thread.ofPlatform().name("BrickTrace screenshot").daemon(false);
        return CompletableFuture.supplyAsync(() -> write(pixels), thread::start);
    }

    private Notice write(int[] pixels) {
        try {
            Path file = PngFiles.write(pixels, picture.width(), picture.height(), directory, "bricktrace-photo");
            return new Notice(Notice.Kind.DUMPED, file.getFileName().toString());
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            return new Notice(Notice.Kind.DUMP_FAILED, e.toString());
        }
    }

    @Override
    public void close() {
        tile.close();
        picture.close();
    }
}
