package dev.bricktrace.bridge;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Traces a world, for one thread at a time. Close it only when every frame that it recorded has completed. */
public final class Renderer extends NativeObject {
    private final ByteBuffer scratch = Wire.allocate(Frame.WIRE_BYTES);

    /** The {@code VkFormat}s of the host's targets. */
    public record Formats(int color, int depth) {}

    /** Where a frame goes, and the host's count of submissions: {@code bt_target}. */
    public record Target(long colorView, long depthView, int width, int height, long submission, long completed) {}

    /** Part of {@code bt_renderer_stats}. */
    public record Stats(
            long sections,
            long fallbackSections,
            long lights,
            long reservedBytes,
            long blasBuilds,
            double frameMs,
            double traceMs) {}

    /** Compiles every pipeline, which can take many seconds. {@code cache} is from {@link #pipelineCache}, or empty. */
    public Renderer(Device device, Formats formats, byte[] cache) {
        super(create(device, formats, cache));
    }

    private static long create(Device device, Formats formats, byte[] cache) {
        try (Arena arena = Arena.ofConfined()) {
            return Natives.createRenderer(
                    device.handle,
                    formats.color,
                    formats.depth,
                    Wire.allocate(arena, cache.length).put(cache));
        }
    }

    public byte[] pipelineCache() {
        return Natives.pipelineCache(handle);
    }

    public void setWorld(@Nullable World world) {
        Natives.setWorld(handle, world == null ? 0 : world.handle);
    }

    /** Records into a {@code VkCommandBuffer} that the caller submits. Never waits for the GPU. */
    public void record(Frame frame, long commands, Target target) {
        Natives.record(
                handle,
                frame.write(scratch),
                commands,
                target.colorView,
                target.depthView,
                target.width,
                target.height,
                target.submission,
                target.completed);
    }

    /** Frees what completed submissions used, while no frames are being recorded. */
    public void collect(long completed) {
        Natives.collect(handle, completed);
    }

    /** Renders a still on the device's queue and waits for it. Returns ABGR pixels, row 0 first. */
    public int[] render(Frame frame, int width, int height, int samples) {
        int[] pixels = new int[Math.multiplyExact(width, height)];
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer rgba = Wire.allocate(arena, (long) pixels.length * Integer.BYTES);
            Natives.render(handle, frame.write(scratch), width, height, samples, rgba);
            rgba.asIntBuffer().get(pixels);
        }
        return pixels;
    }

    public Stats stats() {
        ByteBuffer in = scratch.clear();
        Natives.rendererStats(handle, in);
        return new Stats(
                in.getLong(), in.getLong(), in.getLong(), in.getLong(), in.getLong(), in.getDouble(), in.getDouble());
    }
}
