package dev.bricktrace.core;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The thread that records ahead of the next frame while the game finishes this one. A frame does not wait for it to
 * start: if it has not had its turn, that frame does the work itself. The methods are for the game's thread.
 */
final class Recorder {
    private final AtomicReference<@Nullable Runnable> requested = new AtomicReference<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Thread thread;
    private volatile boolean closed;

    Recorder() {
        // Unlike the workers it has the game's priority, since the game's next use of the renderer waits for a call.
        thread = Thread.ofPlatform().name("BrickTrace recorder").daemon().start(this::run);
    }

    private void run() {
        try {
            while (!closed) {
                Runnable work = requested.getAndSet(null);
                if (work == null) {
                    LockSupport.park(this);
                } else {
                    work.run();
                }
            }
            ended.complete(null);
        } catch (RuntimeException | Error e) {
            ended.completeExceptionally(e);
        }
    }

    /** Replaces a request that has not been started. Throws, wrapped, whatever has stopped the thread. */
    void request(Runnable work) {
        ended.getNow(null);
        requested.set(work);
        LockSupport.unpark(thread);
    }

    /** Waits for work that is under way, and drops what has not been started. */
    void close() {
        closed = true;
        LockSupport.unpark(thread);
        ended.exceptionally(_ -> null).join();
    }
}
