package dev.bricktrace.host;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.LongSupplier;
import net.minecraft.client.Minecraft;

/** Adds up time on the game's thread. Work on another thread runs untimed. */
public enum Stopwatch {
    /** The game's methods that the mod hooks, which do next to nothing themselves. */
    HOOKS,
    /** Part of the driver's share of that. */
    DRIVER;

    private final ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    private long nanos;
    private long wallNanos;

    public long time(LongSupplier work) {
        if (!Minecraft.getInstance().isSameThread()) {
            return work.getAsLong();
        }
        long wallStart = System.nanoTime();
        long start = clock.getCurrentThreadCpuTime();
        long result = work.getAsLong();
        nanos += clock.getCurrentThreadCpuTime() - start;
        wallNanos += System.nanoTime() - wallStart;
        return result;
    }

    public void run(Runnable work) {
        time(() -> {
            work.run();
            return 0;
        });
    }

    /** The CPU time since the last call. */
    public double takeMs() {
        double milliseconds = nanos / 1e6;
        nanos = 0;
        return milliseconds;
    }

    /** The time by the clock since the last call, which includes waits for locks and for a core. */
    public double takeWallMs() {
        double milliseconds = wallNanos / 1e6;
        wallNanos = 0;
        return milliseconds;
    }
}
