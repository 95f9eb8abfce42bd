package dev.bricktrace.host;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.LongSupplier;

/** Adds up CPU time on the game's thread. */
public enum Stopwatch {
    /** The game's methods that the mod hooks, which do next to nothing themselves. */
    HOOKS,
    /** Part of the driver's share of that. */
    DRIVER;

    private final ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    private long nanos;

    public long time(LongSupplier work) {
        long start = clock.getCurrentThreadCpuTime();
        long result = work.getAsLong();
        nanos += clock.getCurrentThreadCpuTime() - start;
        return result;
    }

    public void run(Runnable work) {
        time(() -> {
            work.run();
            return 0;
        });
    }

    /** The time since the last call. */
    public double takeMs() {
        double milliseconds = nanos / 1e6;
        nanos = 0;
        return milliseconds;
    }
}
