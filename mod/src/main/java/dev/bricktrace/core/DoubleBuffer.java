package dev.bricktrace.core;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Hands work from the game's thread to workers. The game fills one side, with no lock, while the workers drain the
 * other. At most two sides' worth of snapshots exist, so what is nearest now is never behind a long queue.
 */
final class DoubleBuffer<T> {
    private final int capacity;
    private Queue<T> filling = new ArrayDeque<>();
    private Queue<T> draining = new ArrayDeque<>();

    DoubleBuffer(int capacity) {
        this.capacity = capacity;
    }

    /** On the game's thread. */
    boolean hasRoom() {
        return filling.size() < capacity;
    }

    /** On the game's thread. */
    void add(T item) {
        filling.add(item);
    }

    /** On the game's thread. Swaps the sides if the workers have emptied theirs, and wakes none of them. */
    synchronized void publish() {
        if (draining.isEmpty() && !filling.isEmpty()) {
            Queue<T> filled = filling;
            filling = draining;
            draining = filled;
        }
    }

    /** On any thread. Wakes the workers if there is something to poll. */
    synchronized void announce() {
        if (!draining.isEmpty()) {
            notifyAll();
        }
    }

    synchronized @Nullable T poll() {
        return draining.poll();
    }

    /** Returns when there is something to poll, or the time is up. */
    synchronized void await(long milliseconds) throws InterruptedException {
        if (draining.isEmpty()) {
            wait(milliseconds);
        }
    }

    synchronized void wake() {
        notifyAll();
    }
}
