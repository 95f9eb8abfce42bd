package dev.bricktrace.core;

import dev.bricktrace.bridge.Device;
import dev.bricktrace.bridge.Renderer;
import dev.bricktrace.bridge.World;
import java.util.List;
import java.util.Locale;

/** What the tracer is doing. */
public sealed interface Status {
    /** The game draws its own terrain, for this reason. */
    record Idle(Notice reason) implements Status {}

    /**
     * The terrain is traced.
     *
     * @param cpuMs the time of a frame on the game's thread, smoothed
     * @param waitingColumns those that have changed and have not been converted yet
     * @param renderScale the one that {@code auto} has chosen, or 0 with another setting
     * @param farChunks those that are shown from memory, past the loaded ones
     */
    record Tracing(
            Device.Info device,
            Renderer.Stats renderer,
            World.Stats world,
            double cpuMs,
            int waitingColumns,
            float renderScale,
            long farChunks,
            boolean farSettled)
            implements Status {
        /** For the F3 screen and a bug report, which are not translated. */
        public List<String> summary() {
            String scale = renderScale == 0 ? "" : ", scale " + Math.round(100 * renderScale) + "%";
            return List.of(
                    String.format(
                            Locale.ROOT,
                            "BrickTrace: %s, GPU %.1f ms, CPU %.2f ms%s",
                            device.backend(),
                            renderer.frameMs(),
                            cpuMs,
                            scale),
                    String.format(
                            Locale.ROOT,
                            "Traced sections: %d, %d left out, %d columns waiting, %d far",
                            renderer.sections(),
                            renderer.droppedSections(),
                            waitingColumns,
                            farChunks),
                    String.format(
                            Locale.ROOT,
                            "Traced memory: %d MiB video, %d MiB blocks",
                            renderer.reservedBytes() >> 20,
                            world.sectionBytes() >> 20));
        }

        /** Whether the picture has everything that the game has. */
        public boolean isSettled() {
            return waitingColumns == 0 && world.waitingSections() == 0 && farSettled;
        }
    }
}
