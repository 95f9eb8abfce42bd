package dev.bricktrace.bridge;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Traces a world, for one thread at a time. Close it only when every frame that it recorded has completed. */
public final class Renderer extends NativeObject {
    private ByteBuffer scratch = Wire.allocate(Frame.WIRE_BYTES);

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
            double traceMs,
            long droppedSections,
            double keptDistance) {}

    /** What a still is busy with: {@code bt_still_stage}. */
    public enum StillStage {
        BUILDING,
        TRACING,
        TRACED
    }

    /** How far a still has got in its stage: {@code bt_still_progress}. */
    public record StillProgress(StillStage stage, long done, long total, long samples) {}

    /** Compiles every pipeline, which can take many seconds. {@code cache} is from {@link #pipelineCache}, or empty. */
    public Renderer(Device device, Formats formats, boolean meshes, byte[] cache) {
        this(device, formats, meshes, false, cache);
    }

    /** With {@code farTerrain} it also shows a world's {@link FarTerrain}. */
    public Renderer(Device device, Formats formats, boolean meshes, boolean farTerrain, byte[] cache) {
        super(create(device, formats, meshes, farTerrain, cache));
    }

    private static long create(Device device, Formats formats, boolean meshes, boolean farTerrain, byte[] cache) {
        try (Arena arena = Arena.ofConfined()) {
            return Natives.createRenderer(
                    device.handle,
                    formats.color,
                    formats.depth,
                    meshes,
                    farTerrain,
                    Wire.allocate(arena, cache.length).put(cache));
        }
    }

    public byte[] pipelineCache() {
        return Natives.pipelineCache(handle);
    }

    public void setWorld(@Nullable World world) {
        Natives.setWorld(handle, world == null ? 0 : world.handle);
    }

    /** Replaces a mesh, or makes one if {@code mesh} is 0, and returns it. It lasts until the world changes. */
    public int setMesh(int mesh, MeshBuffer quads) {
        return Natives.setMesh(handle, mesh, quads.vertices, quads.triangles, quads.quadCount());
    }

    public void removeMesh(int mesh) {
        Natives.removeMesh(handle, mesh);
    }

    private ByteBuffer write(Frame frame) {
        if (scratch.capacity() < frame.wireBytes()) {
            scratch = Wire.allocate(2 * frame.wireBytes());
        }
        return frame.write(scratch);
    }

    /** Records into a {@code VkCommandBuffer} that the caller submits. Never waits for the GPU. */
    public void record(Frame frame, long commands, Target target) {
        record(frame, commands, target, Integer.MAX_VALUE);
    }

    /** The same, but it takes sections at a steady pace, and {@code urgentSections} more. */
    public void record(Frame frame, long commands, Target target, int urgentSections) {
        Natives.record(
                handle,
                write(frame),
                commands,
                target.colorView,
                target.depthView,
                target.width,
                target.height,
                target.submission,
                target.completed,
                urgentSections);
    }

    /**
     * Takes sections in for the next frame, which then takes only edited ones, and frees what completed frames used.
     * Unlike the other methods it may be called beside them, from another thread; they then wait for each other.
     */
    public void recordAhead(int urgentSections) {
        Natives.recordAhead(handle, urgentSections);
    }

    /** Frees what completed submissions used, while no frames are being recorded. */
    public void collect(long completed) {
        Natives.collect(handle, completed);
    }

    /** Renders a still on the device's queue and waits for it. Returns ABGR pixels, row 0 first. */
    public int[] render(Frame frame, int width, int height, int samples) {
        return pixels(width, height, rgba -> Natives.render(handle, write(frame), width, height, samples, rgba));
    }

    /** The same before exposure, and never denoised. Each seed gives other samples. */
    public void trace(Frame frame, int seed, int samples, LinearImage out) {
        Natives.trace(handle, write(frame), seed, out.width(), out.height(), samples, out.bytes);
    }

    /** Applies the frame's bloom, exposure and tone mapping, and waits. Returns ABGR pixels. */
    public int[] develop(Frame frame, LinearImage image) {
        int width = image.width();
        int height = image.height();
        return pixels(width, height, rgba -> Natives.develop(handle, write(frame), width, height, image.bytes, rgba));
    }

    /**
     * Begins a still that is made in steps, and is not denoised. Submits nothing. Any other frame or picture, and
     * another world, abandon it. Path-traced pixels stop early once their noise is {@code noiseLimit} of white.
     */
    public void beginStill(Frame frame, int width, int height, int samples, float noiseLimit) {
        Natives.beginStill(handle, write(frame), width, height, samples, noiseLimit);
    }

    /** Works on the device's queue for about this long, and waits. It belongs between frames. */
    public StillProgress stepStill(double milliseconds) {
        ByteBuffer in = scratch.clear();
        Natives.stepStill(handle, milliseconds, in);
        return new StillProgress(StillStage.values()[(int) in.getLong()], in.getLong(), in.getLong(), in.getLong());
    }

    /** Ends the still, which has this size, and waits. Returns the ABGR pixels of what has been traced. */
    public int[] finishStill(int width, int height) {
        return pixels(width, height, rgba -> Natives.finishStill(handle, width, height, rgba));
    }

    /** Ends the still, if there is one, without a picture. */
    public void abandonStill() {
        Natives.abandonStill(handle);
    }

    private static int[] pixels(int width, int height, Consumer<ByteBuffer> source) {
        int[] pixels = new int[Math.multiplyExact(width, height)];
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer rgba = Wire.allocate(arena, (long) pixels.length * Integer.BYTES);
            source.accept(rgba);
            rgba.asIntBuffer().get(pixels);
        }
        return pixels;
    }

    public Stats stats() {
        ByteBuffer in = scratch.clear();
        Natives.rendererStats(handle, in);
        return new Stats(
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getDouble(),
                in.getDouble(),
                in.getLong(),
                in.getDouble());
    }

    /** Milliseconds on the GPU for each pass of the last frame that has completed, in their order. */
    public Map<String, Double> passTimes() {
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer in = Wire.allocate(arena, 4096);
            Natives.passTimes(handle, in);
            Map<String, Double> times = new LinkedHashMap<>();
            for (long left = in.getLong(); left > 0; left--) {
                times.merge(Wire.getText(in), in.getDouble(), Double::sum);
            }
            return times;
        }
    }
}
