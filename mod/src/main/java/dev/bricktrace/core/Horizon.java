package dev.bricktrace.core;

import dev.bricktrace.bridge.FarTerrain;
import dev.bricktrace.bridge.Frame;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the terrain that the player has seen in view. A thread of its own does all the work, from reading the cache to
 * writing it at the end; the game's thread, for which the methods are, only leaves a note of the camera.
 */
final class Horizon {
    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");
    private static final Duration IDLE = Duration.ofMillis(100);
    /** A crash loses at most so much of what is still loaded. */
    private static final Duration BETWEEN_SAVES = Duration.ofMinutes(5);

    private static final Duration LONGEST_EXIT = Duration.ofSeconds(10);
    private static final int FRAMES_TO_CLEAR = 120;
    /** The share of its distance at which the fog begins. */
    private static final float FOG_START = 0.8f;

    private final FarTerrain terrain;
    private final Thread thread;
    /** Completes when this and all earlier horizons have written their caches. */
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    private volatile FarTerrain.View view;
    private volatile long chunks;
    private volatile boolean closed;
    /** Counts the changes that the game's thread knows of, and the last that the thread has caught up with. */
    private volatile long changes = 1;

    private volatile long caughtUp;
    private boolean worldWasSettled;
    /** From 0, with the game's fog at the render distance, to 1, with ours at the horizon. */
    private float clearness;

    /** Takes over the terrain, and starts once the {@code previous} one, which may share its cache, has ended. */
    Horizon(FarTerrain terrain, FarTerrain.View first, CompletableFuture<Void> previous, Consumer<Notice> failed) {
        this.terrain = terrain;
        view = first;
        thread = Thread.ofPlatform()
                .name("BrickTrace worker for far terrain")
                .daemon()
                .priority(Thread.MIN_PRIORITY)
                .unstarted(() -> run(previous, failed));
    }

    /** Returns what completes when the cache is written. */
    CompletableFuture<Void> start() {
        try {
            thread.start();
        } catch (Error e) {
            terrain.close();
            throw e;
        }
        return ended;
    }

    /** For when the game quits. */
    static void await(CompletableFuture<Void> end) {
        end.copy()
                .completeOnTimeout(null, LONGEST_EXIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private void run(CompletableFuture<Void> previous, Consumer<Notice> failed) {
        try (terrain) {
            previous.join();
            work();
        } catch (RuntimeException | Error e) {
            LOG.error("Far terrain stopped", e);
            failed.accept(new Notice(Notice.Kind.FAR_STOPPED, e.toString()));
        } finally {
            chunks = 0;
            ended.complete(null);
        }
    }

    private void work() {
        long savedAt = System.nanoTime();
        while (!closed) {
            long seen = changes;
            boolean worked = terrain.work(view);
            chunks = terrain.chunks();
            if (System.nanoTime() - savedAt > BETWEEN_SAVES.toNanos()) {
                terrain.save();
                savedAt = System.nanoTime();
            }
            if (!worked) {
                caughtUp = seen;
                LockSupport.parkNanos(IDLE.toNanos());
            }
        }
    }

    /** Once a frame. {@code streaming} says that the world's columns are changing. */
    void follow(FarTerrain.View next, boolean streaming, boolean cut) {
        FarTerrain.View last = view;
        view = next;
        if (streaming || !next.equals(last)) {
            changes = changes + 1;
        }
        float step = cut ? 1 : 1f / FRAMES_TO_CLEAR;
        clearness = Math.clamp(clearness + (chunks > 0 ? step : -step), 0, 1);
    }

    /** Moves the fog that hides the edge of the loaded world out, once there is something behind it. */
    Frame.Fog edge(Frame.Fog game) {
        float end = 16f * view.radius();
        if (clearness == 0 || game.end() <= 0 || game.end() >= end) {
            return game;
        }
        end = game.end() * (float) Math.pow(end / game.end(), clearness);
        return new Frame.Fog(Math.max(game.start(), FOG_START * end), end, game.red(), game.green(), game.blue());
    }

    long chunks() {
        return chunks;
    }

    /** Whether all that the view needs has been handed to the world. If not, it also hurries the thread. */
    boolean isSettled(boolean worldSettled) {
        // Far terrain makes way for a column only once a frame has taken that.
        if (!worldSettled || !worldWasSettled) {
            changes = changes + 1;
        }
        worldWasSettled = worldSettled;
        boolean settled = caughtUp == changes || ended.isDone();
        if (!settled && worldSettled) {
            LockSupport.unpark(thread);
        }
        return settled;
    }

    /** Does not wait. */
    void close() {
        closed = true;
        LockSupport.unpark(thread);
    }
}
