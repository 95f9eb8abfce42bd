package dev.bricktrace.core;

import dev.bricktrace.bridge.FarTerrain;
import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.World;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The traced copy of one level, and the workers that fill it. */
final class LevelSession<S> {
    /** The game goes on drawing its terrain until the columns this near have been converted. */
    private static final int READY_RADIUS = 3;

    private static final int SECTIONS_PER_PREPARE = 256;
    /** How soon a worker looks again for sections that the library itself has queued. */
    private static final long IDLE_MILLISECONDS = 50;
    /** For this long after a jump, the terrain matters more than the time of a frame. */
    private static final int FRAMES_TO_ARRIVE = 240;
    /** A block in a corner touches so many. */
    private static final int SECTIONS_PER_EDIT = 8;

    private final GameLevel<S> level;
    private final World world = new World();
    private final Materials<S> materials;
    private final ChunkStreamer<S> streamer;
    private volatile boolean closed;
    private volatile @Nullable Throwable workerFailure;
    private @Nullable Horizon horizon;
    private boolean ready;
    private int hurriedFrames;

    LevelSession(GameLevel<S> level, Vector3dc camera) {
        this.level = level;
        materials = new Materials<>(level, world);
        try {
            streamer = new ChunkStreamer<>(level, world, materials, chunk(camera.x()), chunk(camera.z()));
        } catch (RuntimeException | Error e) {
            world.close();
            throw e;
        }
    }

    private static int chunk(double coordinate) {
        return (int) Math.floor(coordinate / 16);
    }

    void startWorkers() {
        // The game's own meshing and its server need cores too.
        int count = Math.clamp(Runtime.getRuntime().availableProcessors() / 3, 1, 4);
        Thread.Builder threads = Thread.ofPlatform()
                .name("BrickTrace worker ", 1)
                .daemon()
                .priority(Thread.NORM_PRIORITY - 1)
                .uncaughtExceptionHandler((_, failure) -> workerFailure = failure);
        for (int i = 0; i < count; i++) {
            threads.start(this::work);
        }
    }

    /** The arguments are those of {@link Horizon}, and so is the result. */
    CompletableFuture<Void> startHorizon(
            Path cache,
            Frame.Sky sky,
            FarTerrain.View view,
            CompletableFuture<Void> previous,
            Consumer<Notice> failed) {
        Optional<String> name = level.name();
        FarTerrain terrain =
                new FarTerrain(world, name.isPresent() ? cache : null, name.orElse(""), sky != Frame.Sky.OVERWORLD);
        horizon = new Horizon(terrain, view, previous, failed);
        return horizon.start();
    }

    @Nullable
    Horizon horizon() {
        return horizon;
    }

    private void work() {
        ColumnConverter<S> converter = new ColumnConverter<>(world, materials);
        try {
            while (!closed) {
                if (!streamer.convertNext(converter) && world.prepare(SECTIONS_PER_PREPARE) == 0) {
                    streamer.awaitSnapshots(IDLE_MILLISECONDS);
                }
            }
        } catch (InterruptedException e) {
            workerFailure = e;
        }
    }

    GameLevel<S> level() {
        return level;
    }

    World world() {
        return world;
    }

    ChunkStreamer<S> streamer() {
        return streamer;
    }

    /** Once a frame. Returns whether there is enough to show, and throws, wrapped, whatever stopped a worker. */
    boolean update(Vector3dc camera) {
        if (workerFailure != null) {
            throw new CompletionException(workerFailure);
        }
        streamer.update(chunk(camera.x()), chunk(camera.z()));
        ready = ready || streamer.isSettledWithin(READY_RADIUS);
        return ready;
    }

    /** Once a frame: how many sections it should take beyond its steady pace. */
    int takeUrgentSections(boolean cut) {
        hurriedFrames = cut ? FRAMES_TO_ARRIVE : Math.max(hurriedFrames - 1, 0);
        int edits = streamer.takeEditCount();
        return hurriedFrames > 0 ? Integer.MAX_VALUE : SECTIONS_PER_EDIT * edits;
    }

    /** The same for those that are taken ahead of the next frame, among which there are no edits. */
    int hurriedSections() {
        return hurriedFrames > 0 ? Integer.MAX_VALUE : 0;
    }

    /** Does not wait: a worker in the middle of a column ends at its next call, on the stale handle. */
    void close() {
        closed = true;
        materials.abandon();
        streamer.wakeWorkers();
        if (horizon != null) {
            horizon.close();
        }
        world.close();
    }
}
