package dev.bricktrace.bridge;

import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** One run of {@code bt_check}, which tests and times the backends. One thread runs it; others may watch or stop it. */
public final class Check {
    private static final VarHandle WORDS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final int PERCENT_AT = 0;
    private static final int STOP_AT = Integer.BYTES;
    private static final int REPORT_BYTES = 1 << 14;

    /** Shared with the library while it runs, since no native code calls into the JVM. */
    private final ByteBuffer progress = Wire.allocate(2 * Integer.BYTES);

    /** Part of {@code bt_check_backend}. The message says why it is not supported or did not pass. */
    public record Outcome(Device.Backend backend, boolean supported, boolean passed, double frameMs, String message) {}

    /** Part of {@code bt_check_report}. The best is {@code AUTO} if none passed. */
    public record Report(Device.Backend best, List<Outcome> outcomes) {}

    /** Takes up to a minute, on Vulkan devices of its own on the same card. {@code device} may be in use meanwhile. */
    public Report run(Device device) {
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer in = Wire.allocate(arena, REPORT_BYTES);
            Natives.check(device.handle, progress, in);
            Device.Backend best = Device.Backend.values()[(int) in.getLong()];
            List<Outcome> outcomes = new ArrayList<>();
            for (long left = in.getLong(); left > 0; left--) {
                outcomes.add(new Outcome(
                        Device.Backend.values()[(int) in.getLong()],
                        in.getLong() != 0,
                        in.getLong() != 0,
                        in.getDouble(),
                        Wire.getText(in)));
            }
            return new Report(best, outcomes);
        }
    }

    public int percentDone() {
        return (int) WORDS.getVolatile(progress, PERCENT_AT);
    }

    /** Makes {@link #run} throw soon, with the code {@code CANCELLED}. */
    public void stop() {
        WORDS.setVolatile(progress, STOP_AT, 1);
    }
}
