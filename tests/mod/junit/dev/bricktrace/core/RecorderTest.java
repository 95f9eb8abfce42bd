package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class RecorderTest {
    private final Recorder recorder = new Recorder();

    @Test
    void aBusyThreadIsNotWaitedForAndTakesOnlyTheLastRequest() {
        List<String> done = new CopyOnWriteArrayList<>();
        CompletableFuture<Thread> started = new CompletableFuture<>();
        Semaphore gate = new Semaphore(0);
        Semaphore lastStarted = new Semaphore(0);
        recorder.request(() -> {
            started.complete(Thread.currentThread());
            gate.acquireUninterruptibly();
        });
        assertNotSame(Thread.currentThread(), started.join());
        recorder.request(() -> done.add("overtaken"));
        recorder.request(() -> {
            lastStarted.release();
            done.add("last");
        });
        gate.release();
        lastStarted.acquireUninterruptibly();
        recorder.close();
        assertEquals(List.of("last"), done);
    }

    @Test
    void aFailureReachesTheGamesThread() {
        RuntimeException failure = new IllegalStateException();
        Semaphore started = new Semaphore(0);
        recorder.request(() -> {
            started.release();
            throw failure;
        });
        started.acquireUninterruptibly();
        recorder.close();
        assertSame(
                failure,
                assertThrows(CompletionException.class, () -> recorder.request(() -> {}))
                        .getCause());
    }
}
